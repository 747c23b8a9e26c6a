//! Moves actors along their paths.

use super::solids::{self, Obstacles};
use super::{Grid, edges};
use crate::math::{Angle, Fx, Random, Vec2};
use crate::rules::{Field, Leg, Motion, Path, Rules};
use crate::world::{Actor, Player, World, index_of, nearest_living};

pub fn move_actors(world: &mut World, rules: &Rules, grid: &mut Grid) {
    let solid_actors = solids::fill_grid(&world.actors, rules, grid);
    for index in 0..world.actors.len() {
        move_actor(world, index, solid_actors, rules);
    }
}

#[inline(never)]
fn move_actor(world: &mut World, index: usize, solid_actors: Option<&Grid>, rules: &Rules) {
    let (field, map, in_cutscene) =
        (world.field(rules), world.map(rules), world.cutscene.is_some());
    let (older, rest) = world.actors.split_at_mut(index);
    let actor = &mut rest[0];
    let (kind, from) = (&rules.actors[actor.kind], actor.position);
    if in_cutscene && !actor.stance.may_glide(true) && !kind.friendly {
        actor.velocity = Vec2::ZERO;
        return;
    }
    let steering = core::mem::take(&mut actor.steering);
    let mut own = Vec2::ZERO;
    if let Some(glide) = actor.stance.glide_on(from) {
        actor.position += glide;
    } else if !(in_cutscene && kind.friendly && is_held_still(actor, &world.players)) {
        if let Some(path) = actor.route.path {
            let surroundings = Surroundings { field, players: &world.players, older };
            own = follow_path(actor, &rules.paths[path], &surroundings, rules);
        }
        own += actor.route.oriented(steering);
        actor.stance.walk(own);
        let step = own + actor.momentum;
        actor.position = if kind.body.solid_to_map || kind.body.solid_to_actors {
            let obstacles = Obstacles {
                field,
                map: map.filter(|_| kind.body.solid_to_map),
                actors: solid_actors.filter(|_| kind.body.solid_to_actors),
                ships: (&world.players, rules.ship.core.extent()),
            };
            obstacles.slide(from, kind.shape.extent(), step)
        } else {
            from + step
        };
        actor.momentum = actor.momentum.damped(kind.body.friction);
    }
    actor.velocity = actor.position - from;
    edges::keep(actor, kind, own, field, map, world.clock);
}

/// Someone who is being talked to doesn't wander off.
fn is_held_still(actor: &Actor, players: &[Player]) -> bool {
    const EARSHOT: Fx = Fx::whole(48);
    players
        .iter()
        .filter_map(|player| player.seen)
        .any(|ship| ship.is_within(EARSHOT, actor.position))
}

struct Surroundings<'a> {
    field: Field,
    players: &'a [Player],
    /// The actors that have moved already, which any master is among.
    older: &'a [Actor],
}

#[inline(never)]
fn follow_path(actor: &mut Actor, path: &Path, around: &Surroundings, rules: &Rules) -> Vec2 {
    let Some(leg) = path.legs.get(actor.route.leg as usize) else { return Vec2::ZERO };
    let mut random = actor.route.leg_random;
    let own = velocity(leg, actor, around, &mut random);
    let route = &mut actor.route;
    let fall = route.oriented(Vec2::new(Fx::ZERO, leg.fall.draw(&mut random)));

    route.leg_ticks = route.leg_ticks.saturating_add(1);
    let is_last = route.leg as usize + 1 == path.legs.len();
    let is_over = leg.ticks.is_some_and(|ticks| route.leg_ticks >= ticks.draw(&mut random));
    if is_over && (path.repeats || !is_last) {
        route.begin_leg(if is_last { 0 } else { route.leg + 1 });
    }
    (own + fall) * route.pace + rules.arena.drift() * leg.scroll
}

fn velocity(leg: &Leg, actor: &mut Actor, around: &Surroundings, random: &mut Random) -> Vec2 {
    let (at, route) = (actor.position, &mut actor.route);
    let tick = route.leg_ticks;
    let turned = |turn: Angle| Angle(turn.0.wrapping_mul(tick));
    let to_player = || {
        let way = around.field.offset(at, nearest_living(around.players, at)?);
        Some(
            leg.arc.map_or(way, |arc| Angle::of(way).within(arc, Angle::DOWN).vector(way.length())),
        )
    };
    match leg.motion {
        Motion::Ride => Vec2::ZERO,
        Motion::Sine { amplitude: [x, y], period } => {
            let (amplitude, period) =
                (Vec2::new(x.draw(random), y.draw(random)), period.draw(random));
            // The difference of two positions, so that rounding never adds up to a drift.
            let offset = |tick: u32| amplitude * Angle::of_turn(tick, period).vector(Fx::ONE).x;
            route.oriented(offset(tick.wrapping_add(1)) - offset(tick))
        }
        Motion::Swing { rate, sweep } => {
            let cosine = -turned(rate.draw(random)).vector(sweep.draw(random)).y;
            route.oriented(Vec2::new(cosine, Fx::ZERO))
        }
        Motion::Fly { heading, aimed, turn, speed, acceleration } => {
            if aimed && tick == 0 {
                route.aim = to_player().map_or(Angle::DOWN, |way| Angle::of(route.oriented(way)));
            }
            let gained =
                acceleration.draw(random).0.saturating_mul(tick.min(i32::MAX as u32) as i32);
            let speed = Fx(speed.draw(random).0.saturating_add(gained).max(0));
            let base = if aimed { route.aim } else { route.bearing };
            route.oriented((base + heading.draw(random) + turned(turn.draw(random))).vector(speed))
        }
        Motion::Seek { speed, within } => {
            let way = to_player().filter(|way| way.is_within(within, Vec2::ZERO));
            way.unwrap_or_default().at_most(speed.draw(random))
        }
        Motion::Guard { radius, turn, speed } => {
            let post = (route.bearing + turned(turn.draw(random))).vector(Fx::ONE).scaled(radius);
            let master = actor.master.and_then(|id| index_of(around.older, id));
            let way =
                master.map(|index| around.field.offset(at, around.older[index].position + post));
            way.unwrap_or_default().at_most(speed.draw(random))
        }
    }
}
