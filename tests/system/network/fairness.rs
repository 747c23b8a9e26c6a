//! Nobody is hit by what their screen didn't show.

use crate::support::*;
use wingmate_room::RoomConfig;
use wingmate_sim::math::{Angle, Fx};
use wingmate_sim::*;
use wingmate_tests::{Conditions, Pilot, Rig};

#[test]
fn enemies_aim_at_where_a_player_was_at_least_the_latency_ago() {
    let gun = "{ form = 'aimed', bullet = 'dot', every = 1, speed = 0.01 }";
    for latency in [0, 1, 13, MAX_LATENCY] {
        let mut game = Game::of(
            &format!("bullets.dot = {{}}\nship.speed = 1\nactors.turret = {{ guns = {gun} }}"),
            "{ spawn = 'turret', y = 0.75 }",
        );
        game.send(Change::Latency(latency)).hold(ANA, (1, 0), Buttons::NONE).run(50);
        for _ in 0..20 {
            let ana = *game.run(1).player(ANA);
            let ticks_ago = (ana.position - ana.seen.unwrap()).x.0 / Fx::ONE.0;
            assert!(
                (0..=if latency == 0 { 0 } else { 3 }).contains(&(ticks_ago - i32::from(latency))),
                "{ticks_ago} for {latency}"
            );
            let aim = Angle::of(ana.seen.unwrap() - game.actor("turret").position).vector(Fx::ONE);
            assert_near(
                game.bullets().last().unwrap().velocity * Fx::whole(100),
                (aim.x.to_f32(), aim.y.to_f32()),
            );
        }
    }
}

#[test]
fn a_new_enemy_is_harmless_for_the_latency_but_never_over_fifteen_ticks() {
    for (latency, grace) in [(0, 0), (9, 9), (30, 15)] {
        let mut game =
            Game::of("ship.safe_on_arrival = 0\nactors.mine = {}", "{ spawn = 'mine', y = 0.875 }");
        assert_eq!(
            game.send(Change::Latency(latency)).run_until(|game| game.player(ANA).hits == 1),
            1 + grace
        );
    }
}

#[test]
fn a_cutscene_that_a_teammate_may_have_ended_leaves_everyone_safe_for_the_latency() {
    let mut game = Game::of(
        "ship.safe_on_arrival = 0\nactors.mine = {}",
        "{ spawn = 'mine', y = 0.1 }, { wait = 50 }, { say = 'Look out', time = 20 }",
    );
    game.send(Change::Latency(18))
        .run(60)
        .put("mine", 320, 420)
        .run_until(|game| game.world.cutscene.is_none());
    assert_eq!(game.run_until(|game| game.player(ANA).hits == 1), 18);
}

#[test]
fn prediction_lets_no_teammate_take_a_bullet_that_might_fly_on() {
    let mut game = Game::of(
        "bullets.dot = {}\nactors.turret.guns = { form = 'fan', bullet = 'dot', every = 999 }",
        "{ spawn = 'turret', y = 0.1 }",
    );
    game.send(Change::Join(BEN)).run(1).place(BEN, 320, 200).place(ANA, 320, 230);
    let (mut guess, mut stepper) = (game.world.clone(), Stepper::default());
    let prediction = Prediction { guessed: Seats::from_iter([BEN]), ending: None };
    for _ in 0..80 {
        stepper.predict(&mut guess, &game.rules, &TickInput::default(), prediction);
    }
    let hits = |world: &World| [0, 1].map(|place| world.players[place].hits);
    assert_eq!((hits(&guess), hits(&game.run(80).world)), ([1, 0], [0, 1]));
}

#[test]
fn on_a_bad_connection_at_most_one_hit_in_a_hundred_is_a_surprise() {
    let (mut hits, mut surprises) = (0, 0);
    for game in wingmate_content::builtin_names() {
        let pack = builtin(game);
        let last_start = pack.rules.starts.iter().last().unwrap().0;
        let mut config: RoomConfig = room_config(pack);
        (config.setup.start, config.setup.difficulty) = (last_start, Difficulty::Hard);
        let outcome =
            Rig::with_four(config, Pilot::Human, Conditions::bad(), 1).run_for(150.0).finish();
        (hits, surprises) = (hits + outcome.hits, surprises + outcome.surprise_hits);
    }
    assert!(hits >= 100 && surprises * 100 <= hits, "{surprises} of {hits}");
}
