//! What actors do at the edge of the field, and on meeting one another.

use super::Grid;
use crate::math::{Angle, Axis, Fx, Vec2};
use crate::rules::{ActorKind, Edge, Field, Map, Rules};
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::world::{Actor, World};

/// One that never comes into view is dropped after this long, so it can't hold up a stage.
const TICKS_TO_ENTER: u32 = 20 * TICKS_PER_SECOND;
pub const MAX_MOMENTUM: Fx = Fx::whole(256);

/// After a move, of which `own` was the path's part: wraps it, bounces it or drops it.
#[inline(always)]
pub fn keep(
    actor: &mut Actor,
    kind: &ActorKind,
    own: Vec2,
    field: Field,
    map: Option<&Map>,
    now: Tick,
) {
    // Most are well inside, where no edge matters.
    let inset = kind.shape.extent() + Vec2::both(Fx(1));
    if map.is_none() && field.holds(actor.position, Vec2::ZERO - inset) {
        (actor.on_screen, actor.has_entered) = (true, true);
    } else {
        keep_near_edges(actor, kind, own, &field, map, now);
    }
}

#[inline(never)]
fn keep_near_edges(
    actor: &mut Actor,
    kind: &ActorKind,
    own: Vec2,
    field: &Field,
    map: Option<&Map>,
    now: Tick,
) {
    let extent = kind.shape.extent();
    if let Some(map) = map {
        actor.position = actor.position.min(map.size()).max(Vec2::ZERO);
    } else if field.wraps {
        actor.position = field.wrap(actor.position);
    } else if actor.has_entered {
        let edges = kind.body.edges;
        let ahead = if actor.velocity.y < Fx::ZERO { edges.top } else { edges.bottom };
        meet_edge(actor, Axis::X, edges.sides, own, extent, field);
        meet_edge(actor, Axis::Y, ahead, own, extent, field);
    }
    actor.on_screen = field.holds(actor.position, extent);
    actor.has_entered |= actor.on_screen;
    let has_left = match actor.has_entered {
        true => {
            !actor.on_screen && !field.holds(actor.position, extent + Vec2::both(kind.body.roam))
        }
        false => now.since(actor.born) >= TICKS_TO_ENTER,
    };
    if has_left && map.is_none() {
        actor.leave();
    }
}

#[inline]
fn meet_edge(actor: &mut Actor, axis: Axis, edge: Edge, own: Vec2, extent: Vec2, field: &Field) {
    let way = actor.velocity[axis].0.signum();
    let (at, side, extent) = (actor.position[axis], field.size[axis], extent[axis]);
    let past_edge = if way < 0 { -at } else { at - side };
    match edge {
        Edge::Bounce | Edge::Stop if way != 0 && past_edge > -extent => {
            let overshoot = (past_edge + extent).min(actor.velocity[axis].abs());
            actor.position[axis] = at - overshoot * Fx::whole(way);
            if edge == Edge::Bounce {
                actor.momentum[axis] = actor.momentum[axis].abs() * Fx::whole(-way);
                actor.route.reversed[axis as usize] ^= own[axis].0.signum() == way;
            }
        }
        Edge::Leave if way != 0 && past_edge > extent => actor.leave(),
        Edge::Wrap if way != 0 && past_edge > extent => {
            actor.position[axis] = at - (side + extent + extent) * Fx::whole(way);
        }
        _ => {}
    }
}

/// Each swaps speeds, along the line between them, with the oldest that it is running into.
pub fn bounce_actors(world: &mut World, rules: &Rules, grid: &mut Grid) {
    if !rules.parts_in_use.bounces {
        return;
    }
    let field = world.field(rules);
    grid.fill(world, rules, world.actors.len(), |kind| kind.body.bounces);
    for index in 0..world.actors.len() {
        let (older, rest) = world.actors.split_at_mut(index);
        let (actor, kind) = (&rest[0], &rules.actors[rest[0].kind]);
        if !kind.body.bounces || actor.is_gone() {
            continue;
        }
        let impulse = |other: &Actor| {
            let line = Angle::of(field.offset(actor.position, other.position)).vector(Fx::ONE);
            let closing = (actor.velocity - other.velocity).dot(line);
            (closing > Fx::ZERO).then_some(line * closing)
        };
        let is_hit = |other: usize| impulse(&older[other]).is_some();
        let met = grid.oldest_meeting::<1>(kind.shape, actor.position, &field, index, is_hit).pop();
        if let Some((other, impulse)) = met.and_then(|other| Some((other, impulse(&older[other])?)))
        {
            older[other].momentum = (older[other].momentum + impulse).capped(MAX_MOMENTUM);
            rest[0].momentum = (rest[0].momentum - impulse).capped(MAX_MOMENTUM);
        }
    }
}
