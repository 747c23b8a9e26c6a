//! Straight and curved lasers, and bullets that change course.

use crate::support::*;
use wingmate_sim::*;

/// A turret at (320, 48) fires one such bullet straight down. The ship's core has a radius of 3.
fn fired_down(bullet: &str, gun: &str, (x, y): (i32, i32)) -> Game {
    let rules = format!(
        "ship.weapon = {{}}\nbullets.ray = {{ {bullet} }}
        actors.turret.guns = {{ form = 'fan', bullet = 'ray', every = 9999, {gun} }}"
    );
    let mut game = Game::in_format_2(&rules, "{ spawn = 'turret', y = 0.1 }");
    game.run(1).place(ANA, x, y);
    game
}

fn hits(game: &mut Game, ticks: u32) -> u32 {
    game.run(ticks).player(ANA).hits
}

#[test]
fn a_straight_laser_warns_then_burns_then_ends() {
    let mut game = fired_down("laser = { warn = 30, time = 20 }", "", (320, 400));
    assert_eq!([29, 1].map(|ticks| hits(&mut game, ticks)), [0, 1]);
    assert_eq!([19, 1].map(|ticks| game.run(ticks).world.lasers().len()), [1, 0]);
}

#[test]
fn its_hit_shape_is_its_width_and_length_with_round_ends() {
    let is_hit =
        |at| hits(&mut fired_down("laser = { warn = 2, width = 20, length = 200 }", "", at), 9) > 0;
    assert_eq!(
        [(332, 150), (334, 150), (320, 260), (320, 262), (330, 258)].map(is_hit),
        [true, false, true, false, false]
    );
}

#[test]
fn a_fast_sweep_cannot_skip_over_a_ship_and_spares_one_behind_it() {
    let ray = "laser = { warn = 5, time = 4, width = 2, turn = 20 }";
    assert_eq!([250, 390].map(|x| hits(&mut fired_down(ray, "", (x, 440)), 20)), [1, 0]);
}

#[test]
fn a_straight_laser_moves_and_dies_with_its_gun() {
    let mut game = fired_down("laser = { time = 999 }", "", (100, 400));
    assert_near(game.put("turret", 500, 60).run(1).world.lasers()[0].position, (500.0, 60.0));
    let turret = game.actor("turret");
    assert!(game.shoot(turret).world.lasers().is_empty());
}

#[test]
fn a_curved_laser_hurts_along_its_trail_and_not_inside_its_bend() {
    // It goes round a circle of radius 115 about (205, 48).
    let curl = |at| {
        fired_down("laser = { curved = true, length = 200, turn = 2, time = 80 }", "speed = 4", at)
    };
    let mut game = curl((600, 400));
    let laser = game.run(60).world.lasers()[0].clone();
    let length: f32 = laser.segments().map(|it| (it.to - it.from).length().to_f32()).sum();
    assert!((180.0..=215.0).contains(&length), "{length}");
    let whole = |at: math::Vec2| (at.x.to_f32() as i32, at.y.to_f32() as i32);
    let ((x, y), tail) = (whole(laser.points().nth(5).unwrap()), laser.points().next().unwrap());
    let (chord_x, chord_y) = whole((tail + laser.position) * math::Fx::HALF);
    assert_eq!(hits(game.place(ANA, chord_x, chord_y), 1), 0);
    assert_eq!(hits(game.place(ANA, x, y), 1), 1);
    assert!(game.run(200).world.lasers().is_empty());
}

#[test]
fn lasers_past_the_cap_are_refused() {
    let rules = "limits.lasers = 3\nbullets.ray.laser = {}\nactors.a.guns = { form = 'ring', bullet = 'ray', every = 99 }";
    let mut game = Game::in_format_2(rules, "{ spawn = 'a', y = 0.1 }");
    assert_eq!(game.run(2).world.lasers().len(), 3);
    assert_eq!(game.count(|event| *event == Event::CapReached(Cap::Lasers)), 1);
}

#[test]
fn a_bullet_freezes_and_then_aims_at_where_the_ship_is_by_then() {
    let flight =
        "speed = 4, flight = [{ after = 20, speed = 0 }, { after = 30, aim = true, speed = 2 }]";
    let mut game = fired_down("", flight, (320, 400));
    let frozen = game.run(25).bullets()[0].position;
    assert_eq!(game.run(20).bullets()[0].position, frozen);
    game.place(ANA, 100, frozen.y.to_f32() as i32);
    assert_near(game.run(15).bullets()[0].velocity, (-2.0, 0.0));
}

#[test]
fn a_bullet_can_wait_for_a_condition() {
    let mut game =
        fired_down("", "speed = 0, flight = [{ when = 'player.x < 0.25', speed = 3 }]", (500, 400));
    assert_near(game.run(50).bullets()[0].velocity, (0.0, 0.0));
    assert_near(game.place(ANA, 100, 400).run(4).bullets()[0].velocity, (0.0, 3.0));
}

#[test]
fn a_gun_that_is_like_another_changes_only_the_keys_that_it_gives() {
    let rules = "bullets.dot = {}
        guns.wide = { form = 'fan', bullet = 'dot', count = 5, gap = 20, speed = 2, every = 99 }
        guns.round = { like = 'wide', form = 'ring', speed = 1 }
        actors.a.guns = { like = 'round', count = 4 }";
    let bullets = Game::in_format_2(rules, "{ spawn = 'a', y = 0.2 }").run(50).bullets();
    assert_eq!(bullets.len(), 4);
    assert_near(bullets[1].velocity, (-1.0, 0.0));
}
