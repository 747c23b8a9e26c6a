use crate::support::*;
use wingmate_bot::{Skill, Team};
use wingmate_content::bot_playtest;
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::*;

const SCROLL: f32 = 40.0 / 60.0;

fn barrage(steps: &str) -> Game {
    Game::within("barrage", steps)
}

/// One that holds still in the middle of the top half.
fn parked(rest: &str) -> Game {
    barrage(&format!(
        "{{ spawn = 'dart', x = 0.5, y = 0.25, motion = {{ type = 'hold' }}, {rest} }}"
    ))
}

fn step_of(game: &mut Game, stick: (i32, i32), buttons: Buttons) -> Vec2 {
    game.run(1).place(ANA, 300, 300).hold(ANA, stick, buttons).run(1).player(ANA).velocity
}

#[test]
fn the_ship_is_as_fast_each_way_slows_to_focus_and_stays_still_when_let_go() {
    let (mut game, speed) = (barrage(""), 275.0 / 60.0);
    assert_near(step_of(&mut game, (1, 0), Buttons::NONE), (speed, 0.0));
    assert_near(step_of(&mut game, (0, -1), Buttons::NONE), (0.0, -speed));
    assert_near(step_of(&mut game, (0, 0), Buttons::NONE), (0.0, 0.0));
    assert_near(step_of(&mut game, (-1, 0), Buttons::FOCUS), (-125.0 / 60.0, 0.0));
}

#[test]
fn the_ship_stays_on_screen() {
    let mut game = barrage("");
    assert_near(
        game.hold(ANA, (1, 1), Buttons::NONE).run(200).player(ANA).position,
        (616.0, 456.0),
    );
    assert_near(
        game.hold(ANA, (-1, -1), Buttons::NONE).run(600).player(ANA).position,
        (24.0, 24.0),
    );
}

#[test]
fn holding_fire_shoots_at_once_and_then_steadily_and_tapping_is_no_faster() {
    let volleys = |game: &Game| game.count(|event| matches!(event, Event::ShipFired { .. }));
    let mut game = barrage("");
    assert_eq!(volleys(game.hold(ANA, (0, 0), Buttons::FIRE).run(1)), 1);
    assert_eq!(volleys(game.run(59)), 10);
    for _ in 0..30 {
        game.hold(ANA, (0, 0), Buttons::FIRE).run(1).hold(ANA, (0, 0), Buttons::NONE).run(1);
    }
    assert_eq!(volleys(&game), 20);
}

#[test]
fn focus_narrows_the_shot() {
    let spread = |buttons| {
        let mut game = barrage("");
        game.hold(ANA, (0, 0), buttons)
            .run(5)
            .world
            .tracked_shots()
            .iter()
            .map(|tracked| tracked.shot.velocity.x)
            .max()
            .unwrap()
    };
    assert_about(spread(Buttons::FIRE), 12.0 * 8f32.to_radians().sin());
    assert_about(spread(Buttons::FIRE | Buttons::FOCUS), 0.0);
}

#[test]
fn three_shots_kill_a_small_craft_and_each_is_used_up() {
    let mut game = parked("points = 70");
    game.hold(ANA, (0, 0), Buttons::FIRE | Buttons::FOCUS).run(1).hold(ANA, (0, 0), Buttons::FOCUS);
    game.run_until(|game| game.world.actors.is_empty());
    assert_eq!(game.count(|event| matches!(event, Event::ActorHit { .. })), 3);
    assert_eq!(
        (game.world.shots.len(), game.player(ANA).score, game.player(ANA).kills),
        (0, 70, 1)
    );
}

#[test]
fn a_hit_costs_twenty_uses_up_its_bullet_and_gives_brief_safety() {
    let mut game =
        parked("guns = { form = 'fan', bullet = 'rose_orb', every = 10, carried = false }");
    game.run(1).place(ANA, 320, 300).hold(ANA, (0, 0), Buttons::FOCUS);
    game.run_until(|game| game.player(ANA).hits == 1);
    assert_eq!(game.player(ANA).health, 80);
    assert_eq!(game.world.bullets.count(), game.fired() - 1);
    assert_eq!(game.run_until(|game| game.player(ANA).hits == 2), 90);
}

#[test]
fn a_near_miss_pays_once_and_only_the_core_can_be_hit() {
    let mut game =
        parked("guns = { form = 'fan', bullet = 'rose_orb', volleys = 1, then = 'stop' }");
    // The core is 2.5 and the bullet 3.5, so 7 pixels aside is a miss.
    game.run(1).place(ANA, 327, 300).hold(ANA, (0, 0), Buttons::FOCUS).run(120);
    let ana = game.player(ANA);
    assert_eq!((ana.health, ana.grazes, ana.score), (100, 1, 20));
}

#[test]
fn a_bomb_clears_bullets_and_hurts_enemies_and_there_are_only_three() {
    let mut game = parked(
        "health = 1000, guns = { form = 'ring', bullet = 'rose_orb', every = 1000, delay = 5 }",
    );
    assert_eq!(game.run(20).world.bullets.count(), 16);
    game.hold(ANA, (0, 0), Buttons::BOMB).run(200);
    assert_eq!(
        (game.player(ANA).bombs, game.world.actors[0].health),
        (2, 975),
        "holding it drops one"
    );
    assert_eq!(game.count(|event| matches!(event, Event::BulletCleared { .. })), 16);
    for _ in 0..400 {
        game.hold(ANA, (0, 0), Buttons::NONE).run(1).hold(ANA, (0, 0), Buttons::BOMB).run(1);
    }
    assert_eq!((game.player(ANA).bombs, game.world.actors[0].health), (0, 925));
}

#[test]
fn touching_a_craft_hurts() {
    let mut game = parked("health = 5");
    assert_eq!(
        game.run(1)
            .place(ANA, 320 + 27, 120)
            .hold(ANA, (0, 0), Buttons::FOCUS)
            .run(1)
            .player(ANA)
            .health,
        100
    );
    assert_eq!(game.place(ANA, 320 + 26, 120).run(1).player(ANA).health, 80);
}

#[test]
fn stage_one_opens_as_designed() {
    let mut game = Game::builtin("barrage").set_up(|setup| setup.harmless = true);
    let mut spawns = Vec::new();
    for _ in 0..800 {
        let known = game.world.actors.last().map(|actor| actor.id);
        let tick = game.run(1).world.tick.0;
        for actor in game.world.actors.iter().filter(|actor| Some(actor.id) > known) {
            let entry = actor.position - actor.velocity;
            assert_about(entry.y, -25.0);
            spawns.push((
                tick,
                game.rules.actors[actor.kind].name.clone(),
                entry.x.to_f32().round() as i32,
            ));
        }
    }
    // At 40 pixels a second, distance d comes on tick 1.5 d.
    let expected = [
        (90, "ringer", 320),
        (360, "weaver", 160),
        (360, "weaver", 480),
        (540, "gunner", 128),
        (540, "gunner", 320),
        (540, "gunner", 512),
        (750, "spinner", 320),
    ];
    assert_eq!(spawns, expected.map(|(tick, name, x)| (tick, name.to_owned(), x)));
}

#[test]
fn each_motion_goes_where_it_should() {
    let after = |motion: &str, ticks| {
        let mut game =
            barrage(&format!("{{ spawn = 'dart', x = 0.25, y = 0, motion = {motion} }}"));
        game.run(ticks).world.actors[0].position
    };
    assert_near(after("'ride'", 60), (160.0, 40.0));
    assert_near(after("'fast'", 60), (160.0, 120.0));
    // A period is 378 ticks.
    let swing = |ticks: f32| (ticks / 378.0 * std::f32::consts::TAU).sin();
    assert_near(after("'narrow_sine'", 94), (160.0 + 50.0 * swing(94.0), 94.0 * SCROLL));
    assert_near(after("'narrow_sine'", 378), (160.0, 252.0));
    assert_near(after("'wide_sine'", 283), (160.0 + 150.0 * swing(283.0), 283.0 * SCROLL));
    let sequence = "{ sequence = [{ motion = 'fast', time = 30 }, { type = 'hold', time = 30 }, { type = 'fly', heading = 90, speed = 2 }] }";
    assert_near(after(sequence, 60), (160.0, 60.0));
    assert_near(after(sequence, 70), (180.0, 60.0));
}

#[test]
fn each_enemy_keeps_its_own_motion_and_gun_and_is_dropped_below_the_bottom() {
    let mut game =
        barrage("{ spawn = 'weaver', x = 0.2, y = 0.1, guns = 'straight', count = 2, every = 5 }");
    let [first, second] = game.run(13).world.actors[..] else { panic!() };
    assert!(first.position.x > second.position.x);
    assert_eq!(game.fired(), 3, "the first on ticks 0 and 12, the second on tick 5");
    let ticks = 13 + game.run_until(|game| game.world.actors.is_empty());
    assert_eq!(ticks, 5 + ((480.0 + 24.0 + 32.0 - 48.0) / SCROLL) as u32);
}

#[test]
fn each_gun_fires_at_its_rate_and_the_scroll_carries_its_bullets() {
    let mut straight = parked("guns = 'straight'");
    assert_eq!(straight.run(60).fired(), 5);
    assert_near(straight.bullets()[0].velocity, (0.0, 3.0 + SCROLL));

    let mut ring = parked("guns = 'ring'");
    assert_eq!((ring.run(30).fired(), ring.run(1).fired()), (50, 100));
    for (index, bullet) in ring.bullets().iter().rev().take(50).rev().enumerate() {
        let (sine, cosine) = (180.0 + 7.2 * index as f32).to_radians().sin_cos();
        assert_near(bullet.velocity, (3.0 * sine, SCROLL - 3.0 * cosine));
    }

    // One every 10 ms is more than one a tick, which only a carried remainder can do.
    let mut spiral = parked("guns = 'spiral'");
    assert_eq!((spiral.run(1).fired(), spiral.run(599).fired()), (2, 1000));
    let mut spiral = parked("guns = 'spiral'");
    let drift = Vec2::new(Fx::ZERO, spiral.rules.arena.scroll);
    let headings: Vec<f32> = spiral
        .run(6)
        .bullets()
        .iter()
        .map(|b| Angle::of(b.velocity - drift).degrees().to_num())
        .collect();
    assert!(headings.windows(2).all(|pair| (pair[1] - pair[0] - 5.7).abs() < 0.01), "{headings:?}");
}

#[test]
fn enemies_neither_shoot_nor_can_be_shot_off_screen() {
    let mut game = barrage("{ spawn = 'gunner', x = 0.5, y = -0.055, motion = { type = 'hold' } }");
    game.hold(ANA, (0, 0), Buttons::FIRE | Buttons::FOCUS).run(200);
    assert_eq!((game.fired(), game.world.actors[0].health), (0, 3));
}

#[test]
fn difficulty_and_more_players_strengthen_the_opposition() {
    let strength = |difficulty, players| {
        let mut game =
            parked("health = 100, guns = 'ring'").set_up(|setup| setup.difficulty = difficulty);
        Seat::all().take(players).for_each(|seat| _ = game.send(Change::Join(seat)));
        (game.run(1).world.actors[0].health, game.fired())
    };
    assert_eq!(Difficulty::ALL.map(|level| strength(level, 1)), [(75, 27), (100, 50), (125, 80)]);
    assert_eq!(strength(Difficulty::Normal, 4), (310, 50));
}

#[test]
fn a_kill_bursts_into_1000_fragments_before_1000_stars_of_which_300_are_dimmer_and_slower() {
    let scenery = builtin("barrage").art.scenery.clone();
    let [far, near] = &scenery.star_layers[..] else { panic!("two layers") };
    assert_eq!((scenery.fragments, far.count, near.count), (1000, 300, 700));
    assert!(far.brightness < near.brightness && far.speed < near.speed);
}

#[test]
fn in_each_stage_waves_alternate_sides_and_rise_and_fall_in_intensity() {
    /// Of each two seconds: how many more craft came on the right than on the left, and in all.
    fn arrivals(game: &mut Game) -> (i32, i32) {
        let (mut lean, mut total) = (0, 0);
        for _ in 0..120 {
            let known = game.world.actors.last().map(|actor| actor.id);
            for actor in game.run(1).world.actors.iter().filter(|actor| Some(actor.id) > known) {
                lean +=
                    ((actor.position.x.to_f32() - 320.0) / 64.0).trunc().clamp(-1.0, 1.0) as i32;
                total += 1;
            }
        }
        (lean, total)
    }
    /// How often the sign changes, leaving zeros out.
    fn swings(values: impl Iterator<Item = i32>) -> usize {
        let mut signs: Vec<i32> = values.map(i32::signum).filter(|&sign| sign != 0).collect();
        signs.dedup();
        signs.len().saturating_sub(1)
    }

    let mut game = Game::builtin("barrage").set_up(|setup| setup.harmless = true);
    for stage in 0..6 {
        let mut spells = Vec::new();
        while game.world.stage.index() == stage && game.world.ending.is_none() {
            spells.push(arrivals(&mut game));
        }
        let sides = swings(spells.iter().map(|(lean, _)| *lean));
        let peaks = spells.chunk_by(|a, b| (a.1 >= 5) == (b.1 >= 5)).filter(|run| run[0].1 >= 5);
        let peaks = peaks.count();
        assert!(sides >= 8 && peaks >= 4, "stage {stage}: {sides} changes of side, {peaks} peaks");
    }
}

#[test]
fn bots_finish_the_game_on_easy_alone_and_as_four() {
    let rules = builtin("barrage").rules.clone();
    let setup = Setup { difficulty: Difficulty::Easy, ..Setup::seeded(1) };
    for players in [1, 4] {
        let team = Team::of(players).with_skill(Skill::Regular);
        let trial = bot_playtest::play_with(&rules, setup, team, 30 * 3600);
        assert!(trial.ending == Some(Ending::Won) && trial.caps.is_empty(), "{trial:?}");
        assert!(trial.ticks.0 > 16 * 3600, "six stages of over three minutes: {trial:?}");
    }
}

#[test]
fn the_last_pattern_keeps_thousands_of_bullets_alive_and_can_be_dodged() {
    let rules = builtin("barrage").rules.clone();
    let start = wingmate_content::find_start(&rules, "cinder:supernova").unwrap();
    let trial = bot_playtest::play(&rules, Setup { start, ..Setup::seeded(1) }, 1, 6000);
    assert!(
        trial.peak_bullets >= 2000 && trial.hits == 0 && trial.ending == Some(Ending::Won),
        "{trial:?}"
    );
}

#[test]
fn a_ship_that_never_moves_loses_on_normal() {
    for buttons in [Buttons::NONE, Buttons::FIRE, Buttons::FIRE | Buttons::FOCUS] {
        let mut game = Game::builtin("barrage");
        game.hold(ANA, (0, 0), buttons).run_until(|game| game.world.ending.is_some());
        assert_eq!((game.world.ending, game.world.stage.index()), (Some(Ending::Lost), 0));
    }
}
