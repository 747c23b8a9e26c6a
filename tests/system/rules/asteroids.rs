use crate::support::*;
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::*;

const STILL: &str = "motion = { type = 'hold' }";

/// Classic, with these steps in place of its waves.
fn classic(steps: &str) -> Game {
    let mut files = builtin("asteroids").files.clone();
    let steps = if steps.is_empty() { String::new() } else { format!("{steps},") };
    let belt = String::from_utf8(files.get("belt.toml").unwrap().1.into()).unwrap();
    let first = format!("steps = [{steps} {{ wait = '3600s' }},");
    files.set("belt.toml", belt.replacen("steps = [", &first, 1)).unwrap();
    Game::compile(files, "shoals").in_mode("classic")
}

/// As `Game::shoot`, with Classic's own gun.
fn shoot(game: &mut Game, actor: Actor) -> &mut Game {
    let gun = game.player(ANA).ship(&game.rules).weapon.unwrap();
    game.shoot_with(gun, actor)
}

fn with_rock(kind: &str, x: i32, y: i32) -> Game {
    let mut game = classic(&format!("{{ spawn = '{kind}', {STILL} }}"));
    game.run(1).put(kind, x, y);
    game
}

#[test]
fn the_ship_turns_and_thrusts_at_20_units_a_second_squared_and_nothing_slows_it() {
    let mut game = classic("");
    game.hold(ANA, (0, -1), Buttons::NONE).run(60).hold(ANA, (0, 0), Buttons::NONE).run(1);
    assert_near(game.player(ANA).velocity * Fx::whole(60), (0.0, -20.0));
    // Half of a t squared, and one more tick of coasting.
    assert_near(
        game.player(ANA).position,
        (80.0, 50.0 - 20.0 * (61.0 * 60.0 / 2.0 + 60.0) / 3600.0),
    );
    game.hold(ANA, (1, 0), Buttons::NONE).run(36).hold(ANA, (0, 0), Buttons::NONE).run(600);
    assert_eq!(game.player(ANA).stance.facing.degrees().round(), 150);
    assert_near(game.player(ANA).velocity * Fx::whole(60), (0.0, -20.0));
}

#[test]
fn the_field_wraps_both_ways() {
    let mut game = classic(
        "{ spawn = 'rock', x = 0.99, y = 0.01, motion = { type = 'fly', heading = 45, speed = 4.24264 } }",
    );
    game.run(1).place(ANA, 1, 99).player_mut(ANA).momentum = Vec2::whole(-1, 0);
    assert_near(game.actor("rock").position, (1.4, 98.0));
    assert_near(game.protect(ANA).run(2).player(ANA).position, (159.0, 99.0));
}

#[test]
fn a_shot_leaves_along_the_heading_once_for_each_press_and_ends_at_the_edge() {
    let mut game = classic("");
    game.run(1).player_mut(ANA).stance.facing = Angle::RIGHT;
    game.hold(ANA, (0, 0), Buttons::FIRE).run(30);
    assert_eq!(game.world.shots.len(), 1);
    assert_near(game.world.shots[0].position, (80.0 + 5.0 + 50.0, 50.0));
    assert_eq!(game.run(14).world.shots.len(), 1);
    assert_eq!(game.run(2).world.shots.len(), 0);
    assert_eq!(game.hold(ANA, (0, 0), Buttons::NONE).run(1).tap(ANA).world.shots.len(), 1);
}

#[test]
fn a_hit_across_the_seam_counts_for_a_shot_and_for_a_ship() {
    for (x, hits) in [(155, true), (153, false)] {
        // The rock reaches 8 units from x = 2, which is to 154 on the other side.
        let mut game = with_rock("rock", 2, 20);
        game.place(ANA, x, 40).tap(ANA).run(20);
        assert_eq!(game.player(ANA).score, if hits { 100 } else { 0 });

        let mut game = with_rock("rock", 2, 20);
        assert_eq!(game.place(ANA, x, 20).run(1).player(ANA).is_down(), hits);
    }
    let mut game = with_rock("rock", 80, 97);
    assert!(game.place(ANA, 80, 4).run(1).player(ANA).is_down());
}

#[test]
fn a_hit_scores_100_and_splits_a_rock_in_two_of_half_the_radius_until_the_smallest_vanish() {
    let mut game = with_rock("large_rock", 30, 30);
    let radii = |game: &Game| -> Vec<f32> {
        game.world
            .actors
            .iter()
            .map(|rock| game.rules.actors[rock.kind].shape.radius.to_f32())
            .collect()
    };
    assert_eq!(radii(&game), [16.0]);
    let large = game.actor("large_rock");
    assert_eq!(radii(shoot(game.protect(ANA), large)), [8.0, 8.0]);
    assert!(game.world.actors.iter().all(|rock| rock.position == large.position));

    let [first, second] = game.run(1).actors("rock")[..] else { panic!() };
    [first, second]
        .iter()
        .for_each(|rock| assert_about(rock.velocity.length() * Fx::whole(60), 10.0));
    assert_ne!(first.velocity, second.velocity);
    assert_eq!(radii(shoot(&mut game, first)), [8.0, 4.0, 4.0]);
    while let Some(&rock) = game.world.actors.first() {
        shoot(&mut game, rock);
    }
    assert_eq!(game.player(ANA).score, 700);
}

#[test]
fn clearing_the_field_scores_1000_and_brings_more_rocks_as_levels_pass() {
    let mut game = Game::builtin("asteroids").in_mode("classic");
    game.run(1).protect(ANA);
    let mut counts = Vec::new();
    for level in 1..=5 {
        let before = game.player(ANA).score;
        counts.push(game.run(2).actors("large_rock").len() as u64);
        while let Some(&rock) = game.world.actors.first() {
            shoot(&mut game, rock);
        }
        game.run_until(|game| game.world.wave > level);
        assert_eq!(game.player(ANA).score - before, 700 * counts.last().unwrap() + 1000);
    }
    assert_eq!(counts, [2, 2, 4, 4, 6]);
}

#[test]
fn new_rocks_come_to_either_side_of_a_ship_moving_opposite_ways_and_never_on_or_at_anyone() {
    let first = classic(
        "{ wait = 1 }, { spawn = 'large_rock', flank = { distance = [32, 48], clearance = 8 } }",
    );
    for seed in 0..200 {
        let mut game = Game::begin(first.rules.clone(), Setup { seed, ..first.world.setup });
        let mut random = math::Random::seeded(seed);
        let team = &Seat::ALL[..=seed as usize % 4];
        team.iter().for_each(|&seat| _ = game.send(Change::Join(seat)));
        game.run(1);
        team.iter().for_each(|&seat| {
            _ = game.place(seat, random.below(160) as i32, random.below(100) as i32)
        });
        game.run_until(|game| !game.world.actors.is_empty());

        let ([left, right], field) =
            ([0, 1].map(|index| game.world.actors[index]), game.world.field(&game.rules));
        assert_near(left.velocity + right.velocity, (0.0, 0.0));
        let ways = |player: &Player| {
            [left, right].map(|rock| field.offset(player.position, rock.position - rock.velocity))
        };
        let flanks_a_ship =
            game.world.players.iter().map(ways).any(|[a, b]| (a + b).length() < Fx::HALF);
        assert!(flanks_a_ship || team.len() > 2, "seed {seed}");
        for (way, rock) in
            game.world.players.iter().flat_map(|player| ways(player).into_iter().zip([left, right]))
        {
            let nearest =
                (0..600).map(|tick| (way + rock.velocity * Fx::whole(tick)).length()).min();
            assert!(nearest.unwrap().to_f32() > 16.0 + 7.9, "seed {seed}");
        }
    }
}

#[test]
fn a_model_is_rotated_scaled_then_placed_and_a_rock_has_20_corners_of_its_own() {
    let art = builtin("asteroids").art.clone();
    let ship: Vec<Vec2> =
        art.wire("ship").unwrap().corners(0, Angle::RIGHT, Vec2::whole(10, 20)).collect();
    ship.iter()
        .zip([(15.0, 20.0), (7.5, 17.5), (7.5, 22.5)])
        .for_each(|(&corner, expected)| assert_near(corner, expected));

    let rock = art.wire("large_rock").unwrap();
    let radii = |seed| -> Vec<f32> {
        rock.corners(seed, Angle::UP, Vec2::ZERO)
            .map(|corner| corner.length().to_f32() / 16.0)
            .collect()
    };
    assert!(radii(1).len() == 20 && radii(1).iter().all(|radius| (0.8..=1.2).contains(radius)));
    assert!(radii(1) == radii(1) && radii(1) != radii(2) && rock.spin > 0.0 && ship.len() == 3);
}
