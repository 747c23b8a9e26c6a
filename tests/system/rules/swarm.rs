//! Swarm's core, as its Classic mode plays it.

use crate::support::*;
use std::sync::LazyLock;
use wingmate_content::PackFiles;
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::*;

/// A stage of these steps, under Classic's rules.
fn classic(steps: &str) -> Game {
    let mut files = PackFiles::clone(&builtin("swarm").files);
    let stage = format!("[stages.test]\nsteps = [{{ steps = [{steps}] }}, {{ wait = '3600s' }}]");
    let modes = String::from_utf8(files.get("modes.toml").unwrap().1.into()).unwrap();
    files.insert("test.toml", stage.into()).unwrap();
    files.set("modes.toml", modes.replace("play = \"hive\"", "play = 'test'")).unwrap();
    Game::compile(files, "meadow").in_mode("classic")
}

/// An enemy that neither moves nor fires.
fn parked(kind: &str, x: i32, y: i32) -> Game {
    let mut game = classic(&format!(
        "{{ spawn = '{kind}', y = 0.1, guns = [], motion = {{ type = 'hold' }} }}"
    ));
    game.run(1).put(kind, x, y).place(ANA, 256, 700);
    game
}

fn holding(power: &str) -> Game {
    let mut game = classic(&format!("{{ spawn = '{power}', x = 0.5, y = 0.93 }}"));
    game.run(1).place(ANA, 256, 714);
    game
}

fn shots(game: &Game) -> Vec<Shot> {
    game.world.tracked_shots().iter().map(|tracked| tracked.shot).collect()
}

/// Puts one of Ana's shots somewhere. It is fired first, since its numbers come from formulas.
fn launch(game: &mut Game, position: Vec2, velocity: Vec2) -> &mut Game {
    static FIRED: LazyLock<TrackedShot> =
        LazyLock::new(|| classic("").tap(ANA).world.tracked_shots()[0].clone());
    let mut tracked = FIRED.clone();
    (tracked.shot.position, tracked.shot.velocity) = (position, velocity);
    game.world.extras.as_mut().unwrap().shots.push(tracked);
    game
}

fn shoot<'a>(game: &'a mut Game, kind: &str) -> &'a mut Game {
    let at = game.actor(kind).position;
    launch(game, at, Vec2::ZERO).run(1)
}

fn clear(game: &mut Game) {
    game.world.actors.clear();
}

#[test]
fn the_ship_slides_with_friction_stops_dead_on_reversing_and_bounces_off_walls() {
    let mut game = classic("");
    let mut speed =
        |stick, ticks| game.hold(ANA, stick, Buttons::NONE).run(ticks).player(ANA).momentum;
    assert_near(speed((1, -1), 1), (1.75 * 0.9, 0.0));
    assert_near(speed((1, 0), 1), ((1.575 + 1.75) * 0.9, 0.0));
    assert_near(speed((0, 0), 1), (2.9925 * 0.9, 0.0));
    assert_near(speed((-1, 0), 1), (0.0, 0.0));

    game.place(ANA, 475, 714).player_mut(ANA).momentum.x = Fx::whole(10);
    game.hold(ANA, (0, 0), Buttons::NONE).run(1);
    assert_near(game.player(ANA).position, (512.0 - 32.0, 714.0));
    assert_near(game.run(1).player(ANA).velocity, (-8.1, 0.0));
}

#[test]
fn it_fires_every_16_ticks_at_speed_8_with_a_little_jitter() {
    let mut game = classic("");
    let shots = shots(game.hold(ANA, (0, 0), Buttons::FIRE).run(49));
    assert_eq!(shots.iter().map(|shot| shot.age).collect::<Vec<_>>(), [49, 33, 17, 1]);
    shots.iter().for_each(|shot| assert_about(shot.velocity.length(), 8.0));
    assert!(
        shots.iter().all(|shot| shot.velocity.x.abs() < Fx::HALF)
            && shots[0].velocity != shots[1].velocity
    );
}

#[test]
fn a_shot_reaches_the_top_of_the_field() {
    assert_eq!(parked("drifter", 256, 0).tap(ANA).run(90).player(ANA).kills, 1);
}

#[test]
fn in_later_waves_a_drifter_fires_fans_which_grow_with_difficulty_and_the_team() {
    let volley = |wave, difficulty, players| {
        let mut game =
            classic("{ spawn = 'drifter', y = 0.1 }").set_up(|setup| setup.difficulty = difficulty);
        Seat::all().take(players).for_each(|seat| _ = game.send(Change::Join(seat)));
        game.world.wave = wave;
        game.run_until(|game| game.fired() > 0);
        game.fired()
    };
    assert_eq!([16, 17, 34].map(|wave| volley(wave, Difficulty::Normal, 1)), [1, 2, 3]);
    assert_eq!([volley(17, Difficulty::Hard, 1), volley(17, Difficulty::Normal, 4)], [3, 3]);
}

#[test]
fn after_a_v_of_seven_wave_n_has_5_plus_n_enemies_and_every_other_a_warden() {
    let mut game = Game::builtin("swarm").in_mode("classic");
    let mut opening = game.run(1).protect(ANA).actors("drifter");
    opening.sort_by_key(|drifter| drifter.position.x);
    let heights: Vec<Fx> = opening.iter().map(|drifter| drifter.position.y).collect();
    assert!(
        heights.len() == 7 && heights[..4].is_sorted() && heights.iter().eq(heights.iter().rev())
    );

    clear(&mut game);
    for wave in 1..=9 {
        let mut seen = Vec::new();
        game.run_until(|game| game.world.wave == wave);
        while game.world.wave == wave {
            assert!(game.world.actors.iter().all(|actor| !actor.on_screen));
            seen.extend(
                game.world.actors.iter().map(|actor| game.rules.actors[actor.kind].name.clone()),
            );
            clear(&mut game);
            let next = game.world.clone();
            if game.run(1).world.wave != wave {
                game.world = next;
                break;
            }
        }
        let count = |kind: &str| seen.iter().filter(|name| *name == kind).count() as u32;
        assert_eq!(count("drifter") + count("seeker") + count("warden"), 5 + wave);
        assert_eq!((count("warden"), count("seeker")), (1 - wave % 2, wave / 3));
    }
    assert!(builtin("swarm").art.look("drifter").unwrap().colours.len() > 1);
}

#[test]
fn a_drifter_descends_at_1_75_and_wraps_from_bottom_to_top_without_a_wait() {
    let mut game = classic("{ spawn = 'drifter', x = 0.2, y = 1 }");
    assert_near(game.run(13).actor("drifter").position, (102.4, 768.0 + 13.0 * 1.75));
    assert_near(game.run(1).actor("drifter").position, (102.4, 14.0 * 1.75 - 48.0));
    assert!(game.actor("drifter").on_screen);
}

#[test]
fn a_drifter_skids_after_120_ticks_then_every_60_to_240_with_friction() {
    let mut game = classic("{ spawn = 'drifter', y = 0.1, edges = { sides = 'wrap' } }");
    game.run(1).protect(ANA);
    let (mut skids, mut last) = (Vec::new(), 0.0);
    for tick in 1..6000 {
        let speed = game.run(1).actor("drifter").momentum.x.to_f32();
        if (speed - last * 0.95).abs() > 0.001 {
            skids.push((tick, speed / 0.95));
        }
        last = speed;
    }
    assert_eq!(skids[0].0, 120);
    assert!(
        skids.len() > 25
            && skids.windows(2).all(|pair| (60..=240).contains(&(pair[1].0 - pair[0].0)))
    );
    assert!(
        skids.iter().all(|skid| skid.1.abs() <= 8.0)
            && skids.iter().any(|skid| skid.1 > 6.0)
            && skids.iter().any(|skid| skid.1 < -6.0)
    );
}

#[test]
fn drifters_bounce_off_walls_and_off_each_other() {
    let mut game = classic("{ spawn = 'drifter', x = 0.05, y = 0.1, count = 3, shift = [0.4, 0] }");
    game.run(1);
    game.world.actors[2].position.x = game.world.actors[1].position.x + Fx::whole(50);
    (game.world.actors[0].momentum.x, game.world.actors[1].momentum.x) =
        (Fx::whole(-4), Fx::whole(4));
    let speeds: Vec<Fx> =
        game.run(1).world.actors.iter().map(|drifter| drifter.momentum.x).collect();
    speeds
        .into_iter()
        .zip([3.8, 3.8 - 4.0, 4.0])
        .for_each(|(speed, expected)| assert_about(speed, expected));
    assert_about(game.world.actors[0].position.x, 24.0);
}

#[test]
fn a_drifter_fires_every_100_to_200_ticks_at_speed_8_loosely_aimed_and_mostly_downward() {
    let mut game = classic(
        "{ spawn = 'drifter', y = 0.9, x = 0.1, friction = 0, motion = { type = 'hold' } }",
    );
    game.run(1).protect(ANA);
    let (mut times, mut angles) = (Vec::new(), Vec::new());
    for count in 1..=30 {
        times.push(game.run_until(|game| game.fired() == count));
        let velocity = game.bullets().last().unwrap().velocity;
        assert_about(velocity.length(), 8.0);
        angles.push(Angle::of(velocity).degrees().to_num::<f32>());
    }
    assert!(times[1..].iter().all(|ticks| (100..=200).contains(ticks)), "{times:?}");
    // The ship is almost level with it, to the right.
    assert!(
        angles.iter().all(|angle| (147.0..=163.0).contains(angle)) && angles[0] != angles[1],
        "{angles:?}"
    );
}

#[test]
fn a_drifter_is_worth_23_and_other_kinds_more_each_with_a_bullet_of_its_own() {
    let mut looks = Vec::new();
    for kind in ["drifter", "seeker", "warden"] {
        let mut game = classic(&format!("{{ spawn = '{kind}', y = 0.1, health = 1 }}"));
        game.run(1).protect(ANA).run_until(|game| game.fired() > 0);
        looks.push(game.rules.bullets[game.bullets()[0].kind].look.0);
        let score = shoot(&mut game, kind).player(ANA).score;
        assert!(if kind == "drifter" { score == 23 } else { score > 23 });
    }
    assert!(looks[0] != looks[1] && looks[1] != looks[2] && looks[0] != looks[2]);
}

#[test]
fn a_seeker_dives_toward_a_player_pauses_then_lunges() {
    let mut game = classic("{ spawn = 'seeker', x = 0.1, y = 0.1, pace = 1 }");
    let heads_for_ana = |game: &Game| {
        let seeker = game.actor("seeker");
        assert_near(
            Angle::of(seeker.velocity).vector(Fx::ONE)
                - Angle::of(game.player(ANA).position - seeker.position).vector(Fx::ONE),
            (0.0, 0.0),
        );
        seeker.velocity.length()
    };
    assert_about(heads_for_ana(game.run(30)), 3.5);
    game.run_until(|game| game.actor("seeker").velocity == Vec2::ZERO);
    game.place(ANA, 40, 714);
    assert_eq!(game.run_until(|game| game.actor("seeker").velocity != Vec2::ZERO), 45);
    assert_about(heads_for_ana(game.run(20)), 8.0);
}

#[test]
fn blockers_ring_their_warden_take_its_shots_and_die_with_it_and_it_drops_a_power_up() {
    let mut game = classic("{ spawn = 'warden', x = 0.5, y = 0.3 }");
    game.run(1).protect(ANA).run(300);
    let (warden, blockers) = (game.actor("warden"), game.actors("blocker"));
    assert_eq!(blockers.len(), 5);
    blockers
        .iter()
        .for_each(|blocker| assert_about((blocker.position - warden.position).length(), 82.0));
    assert!(
        game.fired() > 10
            && game.count(
                |event| matches!(event, Event::ActorFired { actor, .. } if *actor != warden.id)
            ) == 0
    );

    let outside = blockers[0].position + (blockers[0].position - warden.position);
    let inward = (warden.position - outside).at_most(Fx::whole(16));
    launch(&mut game, outside, inward);
    game.run(10);
    assert_eq!((game.actor("blocker").health, game.actor("warden").health), (2, warden.health));

    (0..10).for_each(|_| _ = shoot(&mut game, "warden"));
    let [drop] = game.world.actors[..] else { panic!("{:?}", game.world.actors) };
    assert!(game.rules.actors[drop.kind].pickup.is_some());
    assert_eq!(game.player(ANA).score, 250 + 5 * 31);
}

#[test]
fn a_blocker_hurts_to_touch() {
    let mut game = parked("blocker", 256, 690);
    assert!(game.run(1).player(ANA).is_down());
}

#[test]
fn singleshot_doubles_the_rate_slipshot_adds_diagonals_and_sureshot_spreads() {
    let volley = |power, ticks| {
        let mut game = holding(power);
        assert_eq!((game.player(ANA).score, game.powers(ANA)), (100, vec![power]));
        let shots = shots(game.hold(ANA, (0, 0), Buttons::FIRE).run(ticks));
        let degrees = |shot: &Shot| {
            (Angle::of(shot.velocity) + Angle::RIGHT).degrees().to_num::<f32>() - 90.0
        };
        shots.iter().map(degrees).collect::<Vec<f32>>()
    };
    assert_eq!(volley("singleshot", 32).len(), 4);
    assert!(matches!(volley("slipshot", 1)[..], [-2.0..=2.0, -32.0..=-28.0, 28.0..=32.0]));
    assert!(matches!(volley("sureshot", 1)[..], [-19.0..=-9.0, _, -5.0..=5.0, _, 9.0..=19.0]));
}

#[test]
fn a_smartbomb_clears_the_screen() {
    let mut game = classic(
        "{ spawn = 'warden', y = 0.2 }, { spawn = 'drifter', y = 0.3, count = 3, shift = [0.1, 0] }, { wait = 100 }, { spawn = 'smartbomb', x = 0.5, y = 0.93 }",
    );
    assert!(game.run(100).world.bullets.count() > 0);
    game.run(1);
    assert_eq!(game.world.bullets.count(), 0);
    assert!(game.world.actors.iter().all(|actor| game.rules.actors[actor.kind].friendly));
    assert_eq!(game.player(ANA).score, 100 + 250 + 5 * 31 + 3 * 23);
}

#[test]
fn a_held_power_up_is_a_shield_and_a_new_one_takes_its_place() {
    let steps = "{ spawn = 'slipshot', x = 0.5, y = 0.93 }, { wait = 1 }, { spawn = 'sureshot', x = 0.5, y = 0.93 }, { wait = 200 }, { spawn = 'drifter', y = 0.9, count = 2, every = 100 }";
    let mut game = classic(steps);
    assert_eq!(game.run(2).powers(ANA), ["sureshot"]);
    assert!(game.run(210).player(ANA).is_alive() && game.powers(ANA).is_empty());
    assert!(game.run(100).player(ANA).is_down());
    // The player's explosion plays for each ram, and a ram kills.
    assert_eq!(
        (game.count(|event| matches!(event, Event::Rammed { .. })), game.player(ANA).kills),
        (2, 2)
    );
}

#[test]
fn a_juggled_power_up_stays_up_and_one_left_alone_falls_away() {
    let steps =
        "{ spawn = 'singleshot', x = 0.5, y = 0.3 }, { spawn = 'slipshot', x = 0.1, y = 0.3 }";
    let mut game = classic(steps);
    game.hold(ANA, (0, 0), Buttons::FIRE);
    for _ in 0..3600 {
        let height = game.run(1).actor("singleshot").position.y.to_f32();
        assert!((0.0..500.0).contains(&height), "{height}");
    }
    assert!(
        game.actors("slipshot").is_empty()
            && game.count(|event| matches!(event, Event::Juggled { .. })) > 10
    );
    game.hold(ANA, (0, 0), Buttons::NONE).run(600);
    assert_eq!(game.powers(ANA), ["singleshot"]);
}

#[test]
fn a_power_up_close_to_a_ship_ignores_shots() {
    for (y, is_juggled) in [(700 - 135, true), (700 - 125, false)] {
        let mut game = parked("singleshot", 256, y);
        assert_eq!(
            shoot(&mut game, "singleshot").actor("singleshot").momentum.y < Fx::ZERO,
            is_juggled
        );
        assert_eq!(shots(&game).is_empty(), is_juggled);
    }
}

#[test]
fn shots_hit_within_40_and_craft_collide_within_32_but_a_bullet_must_come_within_12() {
    for (gap, meets) in [(-1, true), (0, false)] {
        let mut game = parked("drifter", 100, 100);
        let beside = Vec2::whole(140 + gap, 100);
        launch(&mut game, beside, Vec2::ZERO);
        assert_eq!(game.run(1).world.actors.is_empty(), meets);
        assert_eq!(parked("drifter", 256 + 32 + gap, 700).run(1).player(ANA).is_down(), meets);

        let gun = "{ form = 'fan', bullet = 'sting', speed = 1, every = 999 }";
        let mut game = classic(&format!(
            "{{ spawn = 'blocker', x = 0.5, y = 0.75, dies_with_master = false, guns = {gun} }}"
        ));
        assert_eq!(
            game.run(1).place(ANA, 256 + 12 + gap, 700).run(200).player(ANA).hits == 1,
            meets
        );
    }
}

#[test]
fn a_destroyed_ship_spins_for_240_ticks_before_the_run_is_lost() {
    let mut game = parked("drifter", 256, 700);
    assert!(game.run(1).player(ANA).is_down());
    assert_eq!(game.run_until(|game| game.world.ending == Some(Ending::Lost)), 240);
    let scenery = builtin("swarm").art.scenery.clone();
    assert!(scenery.wreck_spin == 240 && scenery.bangs && scenery.pieces > 1);
    assert!(matches!(
        scenery.star_layers.iter().map(|layer| layer.speed).collect::<Vec<_>>()[..],
        [0.25, 0.3999..0.4001]
    ));
}

#[test]
fn once_all_are_down_no_new_wave_and_no_latecomer_saves_the_run() {
    let mut game = classic(
        "{ wait = 150 }, { spawn = 'drifter', y = 0.93 }, { wait = 'clear' }, { wave = true }",
    );
    game.run(160).send(Change::Join(BEN)).run(240);
    assert!(
        game.world.wave == 1
            && game.player(ANA).is_down()
            && game.world.ending == Some(Ending::Lost)
    );
}
