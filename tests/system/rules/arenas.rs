//! Scrolling in any direction, terrain, and a stage's own arena and handling.

use crate::support::*;
use wingmate_sim::math::Vec2;
use wingmate_sim::*;

#[test]
fn a_field_that_flies_east_meets_its_enemies_from_the_right() {
    let rules = "arena = { scroll = 2, heading = 'east' }\nactors.a.motion = { type = 'ride' }";
    let mut game = Game::in_format_2(rules, "{ at = 20, spawn = 'a', y = 0.25 }");
    assert_eq!(game.run_until(|game| !game.world.actors.is_empty()), 10);
    let actor = game.actor("a");
    assert!(actor.position.x.to_f32() > 640.0);
    assert_near(actor.velocity, (-2.0, 0.0));
    assert_eq!(game.run_until(|game| game.world.actors.is_empty()) / 10, 36);
}

const FLIGHT: &str = "arena = { size = [96, 64], scroll = 1, heading = 'east', terrain = 'rock' }
    ship.size = 8
    ship.core = [8, 8]
    ship.speed = 2
    ship.start = [0.25, 0.125]
    actors.gem = { radius = 4, pickup = { points = 5 } }";
const CAVE: [&str; 4] =
    ["....#...........", "....#...........", "................", "................"];

fn in_the_cave(objects: &[(i32, i32, &str)], steps: &str) -> Game {
    Game::over_terrain(&CAVE, objects, FLIGHT, steps)
}

#[test]
fn terrain_pushes_a_ship_back_and_crushes_it_at_the_fields_edge() {
    let mut game = in_the_cave(&[], "");
    assert_near(game.run(30).player(ANA).position, (24.0, 8.0));
    assert_near(game.run(20).player(ANA).position, (10.0, 8.0));
    assert_eq!([0, 10].map(|ticks| game.run(ticks).player(ANA).health), [100, 80]);
}

#[test]
fn a_ship_cannot_fly_into_terrain_but_slides_round_it() {
    let mut game = in_the_cave(&[], "");
    assert_near(game.hold(ANA, (1, 0), Buttons::NONE).run(20).player(ANA).position, (40.0, 8.0));
    let ana = game.hold(ANA, (1, 1), Buttons::NONE).run(60).player(ANA);
    assert!(ana.position.x.to_f32() > 60.0 && ana.health == 100);
}

#[test]
fn terrain_brings_its_own_actors_and_the_flight_stops_at_its_end() {
    let mut game =
        in_the_cave(&[(13, 3, "class=gem")], "{ until = 'distance_left == 0' }, { set = 'there' }");
    assert!(game.run(1).place(ANA, 24, 40).run(40).world.actors.is_empty());
    assert_eq!(game.run_until(|game| game.flag("there")), 160 - 41);
    assert_near(game.run(50).actor("gem").position, (13.5 * 16.0 - 160.0, 56.0));
}

#[test]
fn each_stage_can_have_its_own_arena_and_handling() {
    let pack = pack_with(
        "play = ['walk', 'drift']
        arena = { type = 'walled', size = [320, 240] }
        ship = { handling = 'walk', speed = 2 }
        stages.walk.steps = { wait = 20 }
        [stages.drift]
        arena = { type = 'wrapping', size = [200, 100] }
        ship = { handling = 'thrust', turn = 5, acceleration = 0.5, facing = 'north' }
        steps = { wait = 999 }",
    );
    let mut game = Game::begin(pack.rules.clone(), Setup::seeded(1));
    assert_near(game.hold(ANA, (0, -1), Buttons::NONE).run(10).player(ANA).velocity, (0.0, -2.0));
    game.run(31);
    assert_eq!(game.world.field(&game.rules).size, Vec2::whole(200, 100));
    assert_near(game.player(ANA).velocity, (0.0, -10.0));
}

#[test]
fn terrain_stops_the_bullets_that_are_solid_to_it() {
    let left_of = |solid_to_map| {
        let rules = format!(
            "{FLIGHT}\nbullets.dot.solid_to_map = {solid_to_map}
            actors.a.guns = {{ form = 'fan', bullet = 'dot', direction = 0, speed = 1, every = 99 }}"
        );
        let steps = "{ spawn = 'a', x = 0.75, y = 0.625, radius = 1 }";
        Game::over_terrain(&CAVE, &[], &rules, steps).run(20).bullets().len()
    };
    assert_eq!([true, false].map(left_of), [0, 1]);
}
