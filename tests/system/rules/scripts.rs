use crate::support::*;
use std::collections::BTreeSet;
use wingmate_sim::*;

const RULES: &str = "
    actors.a = { touch_damage = 0 }
    actors.b = { touch_damage = 0 }
    actors.brief = { steps = [{ wait = 20 }, { end = 'vanish' }] }
    scripts.pair.steps = [{ spawn = 'a', y = 0.1 }, { wait = 10 }, { spawn = 'b', y = 0.1 }]";

fn counts(game: &Game) -> (usize, usize) {
    (game.actors("a").len(), game.actors("b").len())
}

#[test]
fn loops_nest_and_calls_return() {
    let mut game = Game::of(
        RULES,
        "{ repeat = 2, steps = [{ repeat = 3, steps = { spawn = 'a', y = 0.1 } }, { call = 'pair' }] }",
    );
    assert_eq!(
        [1, 9, 1, 10, 100].map(|ticks| counts(game.run(ticks))),
        [(4, 0), (4, 0), (8, 1), (8, 2), (8, 2)]
    );
}

#[test]
fn a_started_script_runs_alongside() {
    let mut game = Game::of(RULES, "{ start = 'pair' }, { spawn = 'b', y = 0.1 }");
    assert_eq!([1, 10].map(|ticks| counts(game.run(ticks))), [(1, 1), (1, 2)]);
}

#[test]
fn a_random_choice_takes_one_branch_and_the_seed_decides_which() {
    let outcome = |seed| {
        let game = Game::of(
            RULES,
            "{ choose = [{ spawn = 'a', y = 0.1 }, [{ spawn = 'b', y = 0.1 }, { spawn = 'b', y = 0.1 }]] }",
        );
        counts(game.set_up(|setup| setup.seed = seed).run(1))
    };
    assert_eq!((0..20).map(outcome).collect::<BTreeSet<_>>(), BTreeSet::from([(1, 0), (0, 2)]));
    assert!((0..20).all(|seed| outcome(seed) == outcome(seed)));
}

#[test]
fn a_group_is_spread_out_and_can_be_mirrored() {
    let mut game = Game::of(
        RULES,
        "{ spawn = 'a', x = 0.25, y = 0.5, count = 3, every = 2, shift = [0.125, 0], mirror = true }",
    );
    let places: Vec<f32> =
        game.run(5).world.actors.iter().map(|actor| actor.position.x.to_f32()).collect();
    assert_eq!(places, [480.0, 400.0, 320.0]);
}

#[test]
fn waiting_for_clear_includes_a_groups_stragglers_and_stops_the_distance() {
    let steps = "{ spawn = 'brief', y = 0.1, count = 2, every = 50 }, { wait = 'clear' }, { at = 30, spawn = 'a', y = 0.1 }";
    let mut game = Game::of(&format!("arena.scroll = 1\n{RULES}"), steps);
    // The group's script ends on tick 100, and the stage sees that on tick 101, with 1 scrolled.
    assert_eq!(game.run_until(|game| counts(game).0 == 1), 102 + 29);
}

#[test]
fn move_to_starts_from_where_the_actor_is_and_ends_exactly_on_target() {
    for ease in [true, false] {
        let rules = format!(
            "actors.a.steps = [{{ move_to = {{ x = 0.75, y = 0.25 }}, time = 7, ease = {ease} }}, {{ move_to = {{ x = 0 }}, time = 0 }}]"
        );
        let mut game = Game::of(&rules, "{ spawn = 'a', x = 0.1, y = 0.6 }");
        assert_eq!(game.run(7).world.actors[0].position, math::Vec2::whole(480, 120));
        assert_eq!(game.run(1).world.actors[0].position, math::Vec2::whole(0, 120));
    }
}

#[test]
fn stages_follow_each_other_and_the_last_wins_the_game() {
    let manifest = "format = 1\nname = 't'\nplay = ['one', 'two']
        actors.a = {}
        stages.one.steps = [{ start = { repeat = 'forever', steps = [{ spawn = 'a', y = 0.1 }, { wait = 4 }] } }, { wait = 10 }]
        stages.two.steps = { wait = 50 }";
    let mut game = Game::compile(files(&[("pack.toml", manifest)]), "one");
    assert_eq!(game.run_until(|game| game.world.stage.index() == 1), 11);
    assert_eq!(game.run_until(|game| game.world.ending == Some(Ending::Won)), 50);
    assert_eq!(game.actors("a").len(), 3, "a stage's side scripts end with it");
}

#[test]
fn a_loop_whose_waits_all_pass_at_once_starves_no_other_script() {
    let mut game = Game::of(
        RULES,
        "{ start = [{ wait = 60 }, { win = true }] }, { repeat = 'forever', steps = { wait = 'clear' } }",
    );
    assert_eq!(game.run_until(|game| game.world.ending.is_some()), 61);
    assert_eq!(game.count(|event| matches!(event, Event::CapReached(_))), 0);
}

#[test]
fn a_group_is_complete_as_soon_as_its_last_has_been_spawned() {
    let rules = "actors.last = { steps = { end = 'explode' }, when_last_killed = { reward = { points = 7 } } }";
    let mut game = Game::of(rules, "{ spawn = 'last', y = 0.1, count = 2, every = 100 }");
    assert_eq!([game.run(100).player(ANA).score, game.run(1).player(ANA).score], [0, 7]);
}
