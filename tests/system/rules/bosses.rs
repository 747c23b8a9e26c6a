use crate::support::*;
use wingmate_content::find_start;
use wingmate_sim::*;

const RULES: &str = "
    ship = { weapon = { every = 1 }, bomb = { count = 3 } }
    bullets.slow = {}
    guns.crown = { form = 'fan', bullet = 'slow', direction = 0, count = 7, speed = 0.01, every = 10000 }
    [actors.boss]
    points = 5000
    phases = [
        { name = 'First', health = 10, time = 300, bonus = 1000, points_per_bullet = 3, guns = 'crown' },
        { name = 'Second Wind', health = 20, time = 200, steps = [{ wait = 10 }, { guns = 'crown' }] },
    ]";

fn boss() -> Game {
    Game::of(RULES, "{ spawn = 'boss', x = 0.5, y = 0.25 }")
}

fn phase(game: &Game) -> Option<String> {
    Some(game.rules.phases[game.world.actors.first()?.fight?.phase].name.clone())
}

#[test]
fn beating_a_phase_cleanly_pays_its_bonus_and_turns_its_bullets_into_points() {
    let mut game = boss();
    game.hold(ANA, (0, 0), Buttons::FIRE).run(1).run_until(|game| phase(game).is_none());
    assert_eq!((game.player(ANA).score, game.world.bullets.count()), (1000 + 7 * 3, 0));
    game.run_until(|game| phase(game).is_some());
    assert_eq!(
        (phase(&game).unwrap().as_str(), game.world.actors[0].full_health),
        ("Second Wind", 20)
    );
    game.run_until(|game| game.world.actors.is_empty());
    assert_eq!(game.player(ANA).score, 1021 + 7 * 10 + 5000);
}

#[test]
fn a_hit_or_a_bomb_forfeits_the_bonus() {
    let mut bombed = boss();
    bombed
        .run(5)
        .hold(ANA, (0, 0), Buttons::BOMB | Buttons::FIRE)
        .run_until(|game| phase(game).is_none());
    assert_eq!(bombed.player(ANA).score, 0);

    let mut hit = boss();
    hit.run(5).place(ANA, 320, 140).run(1).place(ANA, 320, 400).hold(ANA, (0, 0), Buttons::FIRE);
    hit.run_until(|game| phase(game).is_none());
    assert_eq!((hit.player(ANA).hits, hit.player(ANA).score), (1, 7 * 3));
}

#[test]
fn a_phase_that_times_out_pays_nothing_and_the_next_revives_the_fallen() {
    let mut game = boss();
    game.send(Change::Join(BEN)).run(1).player_mut(BEN).health = 0;
    assert_eq!(game.run_until(|game| phase(game).is_none()), 300);
    assert_eq!(
        (game.player(ANA).score, game.world.bullets.count(), game.player(BEN).health),
        (0, 0, 0)
    );
    game.run_until(|game| phase(game).is_some());
    assert_eq!(game.player(BEN).health, 50);
}

#[test]
fn a_run_can_start_at_any_phase_by_name_or_number() {
    let rules = boss().rules;
    assert_eq!(find_start(&rules, "1:2"), find_start(&rules, "TEST:second-wind"));
    let mut game = boss().starting_at("test:2");
    assert_eq!(phase(game.run(1)).unwrap(), "Second Wind");
    assert!(game.world.setup.is_practice());
    assert_eq!(
        find_start(&rules, "test:3").unwrap_err(),
        "that stage has no boss phase `3`; use `First` or `Second Wind`, or a number from 1 to 2"
    );
}

#[test]
fn each_barrage_stage_has_a_mid_boss_and_a_boss_of_several_phases() {
    let rules = builtin("barrage").rules.clone();
    for (stage, _) in rules.stages.iter() {
        let starts: Vec<_> = rules
            .starts
            .as_slice()
            .iter()
            .filter(|s| s.stage == stage && s.phase.is_some())
            .collect();
        let phases: Vec<usize> =
            starts.chunk_by(|a, b| a.command == b.command).map(<[_]>::len).collect();
        assert!(phases.len() == 2 && phases[0] >= 2 && phases[1] >= 4, "{phases:?}");
    }
    assert_eq!(rules.stages.as_slice().len(), 6);
}
