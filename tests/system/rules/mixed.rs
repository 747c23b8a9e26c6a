//! Any part works in any game.

use crate::support::*;
use wingmate_content::bot_playtest;
use wingmate_sim::math::{Fx, Random, Shape, Vec2};
use wingmate_sim::*;

const MEDLEY: &str = "
arena = { type = 'wrapping', size = [640, 480] }
ship = { handling = 'thrust', turn = 5, acceleration = 0.05, core = [6, 6], bomb = {}, graze = {}, weapon = { every = 9 } }
powers.wing = { shield = true, sidearms = { offsets = [[-30, 0], [30, 0]] } }
bullets.dart = {}
guns.bloom = { pattern = 'bloom.xml', bullet = 'dart' }
actors.boulder = { radius = 40, health = 4, bounces = true, guns = 'bloom', motion = { type = 'fly', heading = [0, 360], speed = 0.5 }, steps = { spawn = 'moon', count = 3, ring = true }, when_killed = { spawn = 'pebble', count = 2 } }
actors.pebble = { like = 'boulder', box = [24, 24], health = 1, steps = [], when_killed = [], when_last_killed = { say = 'That was the last.', time = 30 } }
actors.moon = { radius = 8, health = 'none', dies_with_master = true, motion = { type = 'guard', radius = 64, turn = 2 } }
actors.gift = { pickup = { power = 'wing' }, juggle = { speed = 3, spared_within = 60 }, friction = 0.9 }
";
const BLOOM: &str = "<bulletml><action label='top'><fire><bullet><action><wait>20</wait>
<changeSpeed><speed>2</speed><term>20</term></changeSpeed></action></bullet></fire><wait>50</wait></action></bulletml>";
const STEPS: &str = "{ spawn = 'gift', x = 0.5, y = 0.875 }, { spawn = 'boulder', flank = { distance = 180, clearance = 70 } }, { wait = 'clear' }, { win = true }";

#[test]
fn rocks_that_split_fire_bulletml_at_a_thrusting_ship_with_sidearms() {
    let mut game = Game::with_files(MEDLEY, STEPS, &[("bloom.xml", BLOOM)]);
    game.run(1).player_mut(ANA).stance.facing = math::Angle::RIGHT;
    game.tap(ANA);
    let across: Vec<Vec2> =
        game.world.shots.iter().map(|shot| shot.position - game.world.shots[0].position).collect();
    assert_eq!(across, [Vec2::ZERO, Vec2::whole(0, -30), Vec2::whole(0, 30)]);
    assert!(game.run(60).bullets().iter().any(|bullet| bullet.velocity.length() > Fx(0x1_F000)));

    let played =
        bot_playtest::play(&game.rules, Setup { harmless: true, ..game.world.setup }, 2, 20_000);
    assert!(
        played.ending == Some(Ending::Won) && played.peak_actors >= 8 && played.caps.is_empty(),
        "{played:?}"
    );
    (0..10).for_each(|seed| _ = wingmate_replay::fuzz::run_case(&game.rules, seed).unwrap());
}

#[test]
fn in_any_crowd_a_shot_hits_the_oldest_that_it_overlaps_just_as_a_plain_search_would() {
    let kinds = "actors.a = { radius = 3, health = 9 }\nactors.b = { box = [30, 6], health = 9 }\nactors.c = { radius = 90, health = 9 }";
    let steps = [("a", 150), ("c", 1), ("b", 150)]
        .map(|(kind, count)| {
            format!("{{ spawn = '{kind}', x = [0, 1], y = [0, 1], count = {count} }}")
        })
        .join(",");
    for (seed, arena) in (0..40).zip(["wrapping", "walled"].into_iter().cycle()) {
        let rules = format!("arena.type = '{arena}'\nship.weapon = {{ box = [8, 12] }}\n{kinds}");
        let mut game = Game::of(&rules, &steps).set_up(|setup| setup.seed = seed);
        game.run(1).protect(ANA);
        let (mut random, field) = (Random::seeded(seed), game.world.field(&game.rules));
        let shots: Vec<Vec2> = (0..60)
            .map(|_| Vec2::whole(random.below(640) as i32, random.below(480) as i32))
            .collect();
        game.world.actors.iter_mut().for_each(|actor| actor.health = 99);
        let meets = |at: Vec2, actor: &Actor| {
            game.rules.actors[actor.kind]
                .shape
                .meets(Shape::boxed(Vec2::whole(8, 12)), field.offset(at, actor.position))
        };
        let expected: Vec<ActorId> = shots
            .iter()
            .filter_map(|&at| Some(game.world.actors.iter().find(|actor| meets(at, actor))?.id))
            .collect();

        game.world.shots.extend(
            shots.iter().map(|&at| Shot::new(ANA, game.rules.ship.weapon.unwrap(), at, Vec2::ZERO)),
        );
        let hit = game.run(1).events.iter().filter_map(|event| {
            if let Event::ActorHit { actor, .. } = event { Some(*actor) } else { None }
        });
        assert!(expected.len() > 10 && hit.eq(expected), "seed {seed}");
    }
}
