//! The explorer finds what mashing can't, and tells a game that is stuck from one that isn't.

use crate::support::*;
use std::sync::Arc;
use wingmate_content::{Pack, builtin_game, compile_rules, find_start};
use wingmate_replay::fuzz::explore::{Corpus, Explorer, Goal, Run};
use wingmate_replay::fuzz::{Game, Simulation};
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::*;

fn pack(rules: &str) -> Arc<Pack> {
    pack_with(&format!("play = 'test'\n{rules}"))
}

/// A wrong switch puts them all back.
fn eight_switches() -> Arc<Pack> {
    let (mut rules, mut spawns) = (String::from("variables.next = 0\n"), String::new());
    for (number, place) in [0, 6, 7, 1, 4, 3, 2, 5].into_iter().enumerate() {
        let (after, x, y) =
            (number + 1, 0.12 + 0.25 * (place % 4) as f32, 0.2 + 0.35 * (place / 4) as f32);
        rules += &format!(
            "actors.s{number} = {{ friendly = true, radius = 14, when_touched = {{ set = {{ next = 'if(next == {number} or next == {after}, {after}, 0)' }} }} }}\n"
        );
        spawns += &format!("{{ spawn = 's{number}', x = {x:.2}, y = {y:.2} }}, ");
    }
    pack(&format!("{rules}stages.test.steps = [{spawns}{{ until = 'next == 8' }}]"))
}

fn search(explorer: &mut Explorer, most_rounds: u32) -> Option<Run> {
    (0..most_rounds).find_map(|_| {
        explorer.round().unwrap();
        explorer.reached()
    })
}

fn play(rules: &Rules, run: &Run) -> (World, Vec<Event>) {
    let (mut world, mut stepper, mut events) =
        (World::new(rules, run.setup), Stepper::default(), Vec::new());
    for input in &run.inputs {
        stepper.step(&mut world, rules, input);
        events.extend_from_slice(stepper.events().as_slice());
    }
    (world, events)
}

#[test]
fn it_finds_a_win_behind_eight_switches_which_plain_cases_never_reach() {
    let rules = &eight_switches().rules;
    let run =
        search(&mut Explorer::new(rules, Goal::Win, Setup::seeded(1), vec![0]), 2000).unwrap();
    assert_eq!(play(rules, &run).0.ending, Some(Ending::Won));
    for seed in 0..20 {
        let (_, coverage) = Game::new(rules).run_case(seed).unwrap();
        assert_has(&coverage.to_string(), "endings: 0 of");
    }
}

#[test]
fn a_way_through_an_attack_has_no_hit_and_no_bomb() {
    let rules = &builtin("barrage").rules;
    let (start, _) =
        rules.starts.iter().filter(|(_, start)| start.phase.is_some()).nth(20).unwrap();
    let setup = Setup { start, difficulty: Difficulty::Hard, ..Setup::seeded(1) };
    let run = search(&mut Explorer::new(rules, Goal::DodgeAttack, setup, vec![0]), 500).unwrap();
    let events = play(rules, &run).1;
    assert!(events.iter().any(|it| matches!(it, Event::PhaseEnded { .. })));
    assert!(!events.iter().any(|it| matches!(it, Event::ShipHit { .. } | Event::ShipDown { .. })));
    let bombs =
        |it: &Change| matches!(it, Change::Controls(_, held) if held.buttons.has(Buttons::BOMB));
    assert!(!run.inputs.iter().flat_map(TickInput::changes).any(bombs));
}

#[test]
fn a_hit_that_can_t_be_dodged_allows_a_win_but_not_one_with_no_hit() {
    let rules = "actors.wall = { health = 'none', radius = 900, touch_damage = 1 }
        stages.test.steps = [{ spawn = 'wall', y = 0.5 }, { wait = '6s' }, { win = true }]";
    let rules = &pack(rules).rules;
    let found =
        |goal| search(&mut Explorer::new(rules, goal, Setup::seeded(1), vec![0]), 30).is_some();
    assert_eq!((found(Goal::Win), found(Goal::WinUnhit)), (true, false));
}

fn explored(rules: &Rules, rounds: u32) -> Explorer<'_> {
    let mut explorer = Explorer::covering(rules, 1);
    (0..rounds).for_each(|_| explorer.round().unwrap());
    explorer
}

#[test]
fn a_corpus_brings_back_what_was_reached_even_after_the_game_has_changed() {
    let rules = &eight_switches().rules;
    let mut first = explored(rules, 0);
    search(&mut first, 4000).unwrap();
    let corpus = Corpus::read(&first.corpus()).unwrap();
    let mut second = explored(rules, 0);
    second.load(&corpus).unwrap();
    assert_eq!(play(rules, &second.reached().unwrap()).0.ending, Some(Ending::Won));
    let other = builtin("outpost");
    let mut third = explored(&other.rules, 0);
    third.load(&corpus).unwrap();
    assert!(third.states() > 0 && third.reached().is_none());
}

#[test]
fn a_damaged_corpus_is_refused_or_plays() {
    let rules = &pack("stages.test.steps = { wait = 40 }").rules;
    let (corpus, mut refused) = (explored(rules, 1).corpus(), 0);
    for at in 0..corpus.len() {
        assert!(Corpus::read(&corpus[..at]).is_err());
        for flip in [0x01, 0x04, 0x80] {
            let mut damaged = corpus.clone();
            damaged[at] ^= flip;
            match Corpus::read(&damaged) {
                Ok(corpus) => explored(rules, 0).load(&corpus).unwrap(),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > corpus.len());
}

fn dead_end(trap: &str, until: &str) -> Option<String> {
    let rules = format!(
        "variables = {{ spoilt = 0, won = 0 }}
        actors.trap = {{ friendly = true, radius = 20, when_touched = {{ set = {{ spoilt = {trap} }} }} }}
        actors.goal = {{ friendly = true, radius = 20, when_touched = {{ set = {{ won = '1 - spoilt' }} }} }}
        stages.test.steps = [{{ spawn = 'trap', x = 0.2, y = 0.7 }}, {{ spawn = 'goal', x = 0.8, y = 0.1 }},
            {{ until = '{until}' }}]"
    );
    let rules = &pack(&rules).rules;
    let mut explorer = explored(rules, 20);
    // Only a game that has been won can be "no longer winnable", and chance decides how soon it is.
    search(&mut explorer, 200);
    let probe = |seed| {
        explorer.round().unwrap();
        explorer.probe(seed, || true)
    };
    (0..40).find_map(probe).map(|it| it.description)
}

#[test]
fn a_script_that_waits_for_ever_and_a_game_that_can_no_longer_be_won_are_named() {
    assert_eq!(dead_end("0", "won == 1"), None);
    assert_has(&dead_end("0", "won == 2").unwrap(), "seems stuck: its script at pack.toml:8 waits");
    assert_has(
        &dead_end("1", "won == 1").unwrap(),
        "seems no longer winnable: its script at pack.toml:8",
    );
}

#[test]
fn a_ship_in_a_wall_or_off_the_field_breaks_a_rule() {
    let mut files = builtin_game("outpost").unwrap();
    files
        .insert("maps/test.tmx", tmx_of(&["...#", "...#"], &[(1, 1, "name=start")]).into())
        .unwrap();
    files
        .insert("test.toml", "stages.test.steps = [{ go_to = 'test' }, { wait = 900 }]".into())
        .unwrap();
    let (on_map, in_space) =
        (compile_rules(&files).unwrap(), pack("stages.test.steps = { wait = 900 }"));
    for (rules, x, fault) in [
        (&on_map, 56, "in a wall of maps/test.tmx"),
        (&on_map, 70, "off maps/test.tmx"),
        (&in_space.rules, -90, "off the field"),
    ] {
        let (game, start) = (Game::new(rules), find_start(rules, "test").unwrap());
        let mut world = World::new(rules, Setup { start, ..Setup::seeded(1) });
        for input in [TickInput::from_iter([Change::Join(Seat::FIRST)]), TickInput::default()] {
            game.step(&mut world, &input, &mut Stepper::default());
        }
        assert_eq!(game.broken_rule(&world), None);
        world.players[0].position = Vec2::new(Fx::whole(x), Fx::whole(8));
        assert_has(&game.broken_rule(&world).unwrap(), &format!("the ship in seat 1 is {fault}"));
    }
}
