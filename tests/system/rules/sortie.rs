//! Sortie's core rules, as its Classic mode plays them.

use crate::support::*;
use wingmate_content::art::Frames;
use wingmate_content::builtin_game;
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::*;

const PARKED: &str = "guns = [], motion = { type = 'hold' }";
const ON_THE_SHIP: &str = "x = 0.5, y = 0.875";

fn classic() -> Game {
    Game::builtin("sortie").in_mode("classic")
}

/// Classic's stage, which has its ship, with these steps in place of its waves.
fn classic_with(steps: &str) -> Game {
    let mut files = builtin_game("sortie").unwrap();
    let stage = String::from_utf8(files.get("orbit.toml").unwrap().1.into()).unwrap();
    let steps = format!("steps = [{{ steps = [{steps}] }}, {{ wait = '3600s' }},");
    files.set("orbit.toml", stage.replacen("steps = [", &steps, 1)).unwrap();
    Game::compile(files, "picket").in_mode("classic")
}

fn pods(game: &Game) -> Vec<&str> {
    let names = game.world.actors.iter().map(|actor| game.rules.actors[actor.kind].name.as_str());
    names.filter(|name| name.starts_with("pod")).collect()
}

#[test]
fn the_ship_moves_eight_ways_and_hit_shapes_are_boxes() {
    let mut game = classic_with("");
    assert_near(
        game.hold(ANA, (-1, -1), Buttons::NONE).run(1).player(ANA).velocity,
        (-2.83, -2.83),
    );
    // A swinger is 40 by 30 and the ship's core 14 by 26, so their corners meet at 27 by 28.
    for (x, y, meets) in [(26, 27, true), (27, 0, false), (0, 28, false)] {
        let mut game = classic_with(&format!("{{ spawn = 'swinger', y = 0.1, {PARKED} }}"));
        game.run(1).put("swinger", 300 + x, 400 + y).place(ANA, 300, 400).run(1);
        assert_eq!(game.player(ANA).is_down(), meets);
    }
}

#[test]
fn a_shot_crosses_the_whole_field() {
    let mut game = classic_with(&format!("{{ spawn = 'swinger', y = 0, {PARKED} }}"));
    assert_eq!(game.run(1).place(ANA, 300, 772).tap(ANA).run(60).player(ANA).kills, 1);
}

#[test]
fn a_swinger_moves_by_the_cosine_of_its_swing_times_its_sweep() {
    let motion = "{ type = 'swing', rate = 3, sweep = 4, fall = 2 }";
    let mut game =
        classic_with(&format!("{{ spawn = 'swinger', y = 0.1, pace = 1, motion = {motion} }}"));
    for tick in 0..150 {
        assert_near(
            game.run(1).actor("swinger").velocity,
            (4.0 * (3.0 * tick as f32).to_radians().cos(), 2.0),
        );
    }
}

#[test]
fn swingers_come_in_a_trailing_line_that_each_wave_draws_anew() {
    let first_wave = |seed| {
        let mut game = classic().set_up(|setup| setup.seed = seed);
        game.run(1).protect(ANA).run_until(|game| game.world.wave == 1);
        let trail: Vec<Vec2> = (0..140).map(|_| game.run(1).actor("swinger").position).collect();
        let line = game.actors("swinger");
        assert_eq!(line.len(), 7);
        assert!(
            line.iter()
                .zip(trail.iter().rev().step_by(20))
                .all(|(swinger, &at)| swinger.position == at)
        );
        (trail[0].x, trail[1] - trail[0], trail[30].x - trail[29].x)
    };
    let [(start, step, later), (other_start, other_step, other_later)] = [1, 2].map(first_wave);
    assert!(start != other_start && step.x != other_step.x && step.y != other_step.y);
    assert!(
        (later.to_f32() / step.x.to_f32() - other_later.to_f32() / other_step.x.to_f32()).abs()
            > 0.01
    );
}

#[test]
fn once_a_second_from_a_random_phase_each_fires_straight_down_one_time_in_five() {
    let mut game = classic_with(
        "{ spawn = 'swinger', x = 0.1, y = 0.1, count = 20, motion = { type = 'hold' } }",
    );
    let mut phases = std::collections::BTreeMap::new();
    for tick in 0..6000 {
        game.events.clear();
        for event in &game.run(1).events {
            if let Event::ActorFired { actor, .. } = event {
                phases.entry(*actor).or_insert_with(Vec::new).push(tick % 60);
            }
        }
        assert!(
            game.bullets()
                .iter()
                .all(|bullet| bullet.velocity.x == Fx::ZERO && bullet.velocity.y > Fx::ZERO)
        );
    }
    assert!(phases.values().all(|phases| phases.iter().all(|phase| *phase == phases[0])));
    assert!(
        phases.values().map(|phases| phases[0]).collect::<std::collections::BTreeSet<_>>().len()
            > 10
    );
    // 2,000 chances, so 400 give or take 18.
    assert!((345..455).contains(&phases.values().map(Vec::len).sum::<usize>()));
}

#[test]
fn one_bullet_kills_a_player() {
    let mut game =
        classic_with("{ spawn = 'lancer', x = 0.5, y = 0.5, motion = { type = 'hold' } }");
    game.run(1).place(ANA, 300, 700).run_until(|game| game.player(ANA).hits == 1);
    assert_eq!(game.world.ending, Some(Ending::Lost));
}

#[test]
fn a_ram_kills_both_and_counts_as_a_kill_of_one_point() {
    let mut game =
        classic_with(&format!("{{ wait = 130 }}, {{ spawn = 'bastion', {ON_THE_SHIP} }}"));
    let ana = *game.run(131).player(ANA);
    assert!(ana.is_down() && (ana.kills, ana.score) == (1, 1) && game.actors("bastion").is_empty());
}

#[test]
fn killing_a_waves_last_alien_drops_a_pod_worth_10_or_25() {
    let mut worths = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let steps = format!(
            "{{ spawn = 'swinger', x = 0.2, y = 0.1, count = 3, every = 30, shift = [0.15, 0.1], {PARKED} }}, {{ spawn = 'supply', x = 0, y = 0.05 }}"
        );
        let mut game = classic_with(&steps).set_up(|setup| setup.seed = seed);
        for _ in 0..2 {
            // Each is the only one in sight, but more are to come.
            let swinger = game.run(30).actor("swinger");
            assert!(pods(game.shoot(swinger)).is_empty());
        }
        let last = game.run(40).actor("swinger");
        assert_eq!(pods(game.shoot(last)).len(), 1);
        game.run(240);
        worths.insert(game.player(ANA).score - 3);
    }
    assert!(worths.into_iter().eq([10, 25]));
}

#[test]
fn no_pod_when_the_last_alien_escapes_and_the_next_wave_comes_when_none_is_left() {
    let mut game = classic();
    game.run(1).protect(ANA).run(230);
    while let [first, _, ..] = game.actors("swinger")[..] {
        game.shoot(first);
    }
    game.run_until(|game| game.actor("swinger").position.y > Fx::whole(812));
    assert_eq!((game.world.wave, game.player(ANA).score), (1, 6));
    game.run_until(|game| game.actors("swinger").is_empty());
    assert!(pods(&game).is_empty() && game.player(ANA).score == 6);
    assert_eq!(game.run_until(|game| game.world.wave == 2), 31);
}

#[test]
fn a_supply_ship_crosses_now_and_then_and_drops_a_power_up_only_if_it_is_destroyed() {
    let mut game = classic_with("{ start = 'supply_runs' }");
    assert!((420..=841).contains(&game.run_until(|game| !game.actors("supply").is_empty())));
    assert!(
        game.run_until(|game| game.actors("supply").is_empty()) > 300 && pods(&game).is_empty()
    );
    game.run_until(|game| game.actors("supply").iter().any(|supply| supply.on_screen));
    (0..2).for_each(|_| _ = game.shoot(game.actor("supply")));
    assert!(matches!(pods(&game)[..], ["pod_fire" | "pod_speed" | "pod_sidearms"]));
}

#[test]
fn pods_give_faster_fire_and_more_speed_together() {
    let mut game = classic_with(&format!(
        "{{ spawn = 'pod_fire', {ON_THE_SHIP} }}, {{ spawn = 'pod_speed', {ON_THE_SHIP} }}"
    ));
    assert_near(
        game.run(1).hold(ANA, (1, 0), Buttons::FIRE).run(1).player(ANA).velocity,
        (4.0 * 1.35, 0.0),
    );
    // Every 12 / 1.7 ticks, with the remainder carried.
    assert_eq!(game.run(1198).count(|event| matches!(event, Event::ShipFired { .. })), 170);
}

#[test]
fn sidearms_fly_beside_their_ship_fire_with_it_and_explode_with_it_but_not_with_another() {
    let steps = format!(
        "{{ spawn = 'pod_sidearms', {ON_THE_SHIP} }}, {{ spawn = 'pod_sidearms', x = 0.64, y = 0.875 }}, {{ wait = 200 }}, {{ spawn = 'swinger', {ON_THE_SHIP} }}"
    );
    let mut game = classic_with(&steps);
    let sidearms = |game: &Game, seat| -> Vec<Vec2> {
        game.player(seat)
            .sidearms(game.world.items, &game.rules)
            .map(|(_, at)| at - game.player(seat).position)
            .collect()
    };
    game.send(Change::Join(BEN)).run(1).hold(BEN, (1, 0), Buttons::NONE).run(20);
    assert!(sidearms(&game, BEN)[0].x < Fx::whole(-45), "they trail a moving ship");
    game.hold(BEN, (0, 0), Buttons::NONE).run(170);
    assert_eq!(
        [sidearms(&game, ANA), sidearms(&game, BEN)],
        [[Vec2::whole(-42, 10), Vec2::whole(42, 10)]; 2]
    );

    assert!(game.run(10).player(ANA).is_down() && sidearms(&game, ANA).is_empty());
    assert_eq!(game.count(|event| matches!(event, Event::SidearmLost { seat: ANA, .. })), 2);
    assert_eq!((sidearms(&game, BEN).len(), game.tap(BEN).world.shots.len()), (2, 3));
}

#[test]
fn later_waves_bring_aliens_that_take_several_hits_and_attack_in_other_ways() {
    let mut game = classic();
    let (mut toughest, mut aims) = ([0; 9], [false; 9]);
    game.run(1).protect(ANA);
    while let wave @ ..9 = game.run(1).world.wave as usize {
        let aliens = game.world.actors.iter().filter(|actor| actor.holds_up_wave(&game.rules));
        toughest[wave] = aliens.map(|alien| alien.health).fold(toughest[wave], u32::max);
        aims[wave] |= game.bullets().iter().any(|bullet| bullet.velocity.x != Fx::ZERO);
    }
    assert_eq!(toughest[1..6], [1, 1, 1, 4, 16]);
    assert_eq!(aims[1..6], [false, false, false, true, true]);
}

#[test]
fn a_hit_shows_a_frame_a_tick_and_a_death_a_frame_every_four_over_a_backdrop_that_scrolls_at_1() {
    let art = builtin("sortie").art.clone();
    let frames = |look: &Option<String>| art.look(look.as_ref().unwrap()).unwrap().frames.clone();
    let cells =
        |frames: Frames| [0, 1, 4, 7].map(|age| frames.cell(age, Stance::default(), false)[0]);
    assert_eq!(
        [&art.scenery.hit_look, &art.scenery.death_look].map(frames).map(cells),
        [[0, 1, 4, 7], [0, 0, 1, 1]]
    );
    assert_eq!(art.scenery.backdrop_speed, 1.0);
}

#[test]
fn two_seconds_after_the_last_player_dies_a_new_run_with_its_own_replay_starts_by_itself() {
    let mut room = Scenario::new(classic_room("sortie"), 0);
    let ana = room.join(&["Ana"]);
    room.run_for(2.0).clients[ana].controls = Some(Controls::default());
    while room.runs.is_empty() {
        room.run_for(0.01);
    }
    let first = std::mem::take(&mut room.replay);
    assert!(
        room.run_for(1.98).room.inputs().is_none() && room.run_for(0.03).room.inputs().is_some()
    );
    room.run_for(3.0).finish();
    let verdicts = [first, room.replay].map(|replay| wingmate_replay::verify(&replay[..]));
    assert!(verdicts.iter().all(|report| report.verdict == wingmate_replay::Verdict::Verified));
    assert_eq!(verdicts.map(|report| report.ending), [Some(Ending::Lost), None]);
}
