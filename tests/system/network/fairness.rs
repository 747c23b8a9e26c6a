//! Nobody is hit by what their screen didn't show.

use crate::support::{Game, *};
use wingmate_protocol::*;
use wingmate_replay::{Verdict, verify};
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
    let prediction = Prediction { hits: HitOverrides::sparing_all_but(&[ANA]), ending: None };
    for _ in 0..80 {
        stepper.predict(&mut guess, &game.rules, &TickInput::default(), prediction);
    }
    let hits = |world: &World| [0, 1].map(|place| world.players[place].hits);
    assert_eq!((hits(&guess), hits(&game.run(80).world)), ([1, 0], [0, 1]));
}

#[test]
fn a_ruling_spares_a_ship_for_half_a_second_or_hits_it_in_place_of_what_would_have() {
    let mined = || {
        let rules = "ship.safe_on_arrival = 0\nactors.mine = { touch_damage = 30 }";
        let mut game = Game::of(rules, "{ spawn = 'mine', y = 0.1 }");
        game.run(5).put("mine", 320, 420);
        game
    };
    assert_eq!(mined().send(Change::Spare(ANA)).run_until(|game| game.player(ANA).hits == 1), 31);
    let ruled = *mined().send(Change::Hit(ANA, Impact { damage: 7, recoil: 0 })).run(1).player(ANA);
    assert_eq!((ruled.hits, ruled.health, mined().run(1).player(ANA).health), (1, 93, 70));
}

/// A snapshot moves the oldest of a kind to where it hits Ana's ship. Returns how many ticks later
/// her screen shows the hit.
pub fn ticks_to_react(mut game: Game, kind: &str, (x, y): (i32, i32)) -> u32 {
    let feedback = Feedback { clock_offset: Some(100), ..Feedback::default() };
    let full = |world: &World| {
        ToClient::Full(Full { run: 1, tick: world.tick, world: world.save().into(), feedback })
    };
    let info = wingmate_protocol::Game { name: "test".into(), hash: [0; 32], bytes: 0 };
    let welcome = Welcome { room: RoomId(0), seats: vec![ANA], game: info, site: None };
    let mut session = Session::default();
    session.receive(Time(0), ToClient::Welcome(welcome.into())).unwrap();
    session.set_rules(game.rules.clone());
    (0..2).for_each(|_| session.receive(Time(0), full(&game.run(1).world)).unwrap());
    let frame = |session: &mut Session, tick| {
        session.advance(Time::ticks(tick), |_, _, _| Controls::default());
        session.view().map(|(world, _)| (world.tick, world.players[0].hits)).unwrap()
    };
    let (dropped_at, _) = (0..10).map(|tick| frame(&mut session, tick)).last().unwrap();
    session.receive(Time::ticks(10), full(&game.run(1).put(kind, x, y).world)).unwrap();
    let (hit_at, _) = (10..60).map(|tick| frame(&mut session, tick)).find(|it| it.1 > 0).unwrap();
    assert_eq!(session.stats().dropped_hazards, 1);
    hit_at.since(dropped_at)
}

#[test]
fn a_hazard_that_a_rollback_drops_on_a_ship_leaves_its_player_time_to_move() {
    let game =
        Game::of("ship.safe_on_arrival = 0\nactors.mine = {}", "{ spawn = 'mine', y = 0.1 }");
    assert_eq!(ticks_to_react(game, "mine", (320, 420)), REACTION_TICKS + 1);
}

#[test]
fn a_client_that_lies_about_its_hits_is_hit_as_an_honest_one_is() {
    let manifest = format!(
        "{HEAD}ship.health = 9999\nbullets.dot = {{}}\nactors.turret.guns = {{ form = 'ring', bullet = 'dot', count = 90, every = 50 }}
        stages.test.steps = [{{ spawn = 'turret', y = 0.5 }}, {{ wait = '99s' }}]"
    );
    let pack = pack_of(&manifest);
    let hits_with = |tampers| {
        let mut game = Scenario::new(room_config(pack.clone()), 100);
        let [ana, ben] = [game.join(&["ana"]), game.join(&["ben"])];
        game.clients.iter_mut().for_each(|client| client.controls = Some(Controls::default()));
        game.clients[ben].tampers = tampers;
        let ship = game.run_for(20.0).confirmed(ana).players[1];
        (ship.hits, ship.health)
    };
    let honest = hits_with(|_| {});
    assert!(honest.0 > 5, "{honest:?}");
    assert_eq!(hits_with(|inputs| inputs.hits.clear()), honest);
    let invents = |inputs: &mut Inputs| {
        let bullet = Bullet {
            position: Default::default(),
            velocity: Default::default(),
            kind: Default::default(),
        };
        inputs.hits = vec![(1, BEN, bullet.hazard_id(Tick(0)))];
    };
    assert_eq!(hits_with(invents), honest);
}

#[test]
fn a_liar_who_claims_a_stale_screen_is_spared_no_more_than_ranking_allows() {
    let manifest = format!(
        "{HEAD}ship.health = 9999\nbullets.dot = {{}}\nstages.test.steps = [{{ spawn = 'turret', y = 0.5 }}, {{ wait = '99s' }}]
        actors.turret.guns = {{ form = 'aimed', bullet = 'dot', every = 7, speed = 12 }}"
    );
    let pack = pack_of(&manifest);
    let mut game = Scenario::new(room_config(pack), 100);
    let [ana, ben] = [game.join(&["ana"]), game.join(&["ben"])];
    game.clients[ben].controls = Some(Controls::default());
    game.clients[ben].tampers = |inputs| {
        inputs.hits.clear();
        inputs.confirmed = Tick(inputs.confirmed.0.saturating_sub(80));
    };
    // The turret aims at whoever is nearest, and Ana keeps changing who that is.
    for turn in 0..50 {
        let stick = Stick::toward([-1, -1, 1, 0][turn % 4], 0);
        game.clients[ana].controls = Some(Controls { stick, ..Controls::default() });
        game.run_for(1.0);
    }
    assert_eq!(game.finish().counts.hits_spared, 5);
}

#[test]
fn an_honest_player_has_no_more_hits_ruled_in_than_ranking_allows() {
    let manifest = format!(
        "{HEAD}ship = {{ health = 9999, safe_after_hit = 0, bomb = {{ count = 9, safe = 0 }} }}
        bullets.dot.damage = 1\nstages.test.steps = [{{ spawn = 'turret', y = 0.5 }}, {{ wait = '99s' }}]
        actors.turret.guns = {{ form = 'aimed', bullet = 'dot', every = 3, speed = 4 }}"
    );
    let mut game = Scenario::new(room_config(pack_of(&manifest)), 150);
    let players = [game.join(&["ana"]), game.join(&["ben"])];
    // Until a screen hears of a teammate's bomb, the bullets that it cleared go on hitting.
    for bomber in players.repeat(9) {
        game.clients.iter_mut().for_each(|client| client.controls = Some(Controls::default()));
        game.run_for(2.5);
        game.clients[bomber].controls =
            Some(Controls { buttons: Buttons::BOMB, ..Controls::default() });
        game.run_for(0.1);
    }
    let upheld = game.finish().counts.hits_upheld;
    assert!(upheld >= 10, "{upheld}");
    let refusals = verify(&game.replay[..]).refusals;
    assert!(!refusals.iter().any(|why| why.contains("hits ruled")), "{refusals:?}");
}

#[test]
fn a_run_with_rulings_of_both_kinds_has_only_inputs_that_a_room_writes() {
    let mut config = room_config(builtin("swarm"));
    config.setup.difficulty = Difficulty::Hard;
    let mut rig = Rig::with_four(config, Pilot::Keys, Conditions::good(), 1);
    let runs = rig.set_conditions(0, Conditions::far_off()).run_for(600.0).finish().runs;
    let total = |of: fn(&wingmate_room::InputCounts) -> u64| {
        runs.iter().map(|run| of(&run.summary.counts)).sum::<u64>()
    };
    assert!(total(|it| it.hits_spared) > 0 && total(|it| it.hits_upheld) > 0);
    for run in &runs {
        let report = verify(&std::fs::read(run.replay.as_ref().unwrap()).unwrap()[..]);
        assert_eq!(report.verdict, Verdict::Verified);
        assert!(
            !report.refusals.iter().any(|why| why.contains("no room writes")),
            "{:?}",
            report.refusals
        );
    }
}
