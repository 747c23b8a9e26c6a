//! Moves the shots that home, pierce or are beams, and settles what they hit.

use super::shots::{self, Blow, MAX_MELEE_HITS};
use super::{Grid, relations};
use crate::events::Events;
use crate::math::{Angle, Fx, Segment, Vec2};
use crate::rules::{Field, Rules};
use crate::world::{Actor, Beam, TrackedShot, Walls, World, index_of};
use alloc::vec::Vec;

/// A homing shot looks for a nearer enemy this often.
const SEEKING_TICKS: u32 = 12;
/// A beam is followed toward a wall in strides of this.
const BEAM_STRIDE: Fx = Fx::whole(4);

/// What is the same for every shot in a tick.
struct Setting<'a> {
    field: Field,
    margin: Vec2,
    walls: Option<Walls<'a>>,
    grid: &'a Grid,
}

#[inline(never)]
pub fn advance(world: &mut World, rules: &Rules, grid: &Grid, events: &mut Events) {
    let margin = Vec2::both(world.arena(rules).margin);
    let setting = Setting { field: world.field(rules), margin, walls: world.walls(rules), grid };
    let Some(extras) = &mut world.extras else { return };
    let mut shots = core::mem::take(&mut extras.shots);
    shots.retain_mut(|tracked| {
        let goes_on = match tracked.beam {
            Some(beam) => shine(tracked, beam, world, rules, events),
            None => fly(tracked, world, &setting, rules, events),
        };
        tracked.shot.age = tracked.shot.age.saturating_add(1);
        // A beam is still there when the next takes its place, so that it doesn't flicker.
        goes_on && tracked.shot.age < tracked.life.saturating_add(tracked.beam.is_some().into())
    });
    if let Some(extras) = &mut world.extras {
        extras.shots = shots;
    }
}

fn blow(tracked: &TrackedShot, at: Vec2, way: Vec2) -> Blow {
    Blow { seat: tracked.shot.seat, damage: tracked.damage, knockback: tracked.knockback, at, way }
}

/// False once it is used up, or has left.
#[inline(always)]
fn fly(
    tracked: &mut TrackedShot,
    world: &mut World,
    setting: &Setting,
    rules: &Rules,
    events: &mut Events,
) -> bool {
    let (Setting { field, grid, .. }, weapon) = (setting, &rules.weapons[tracked.shot.weapon]);
    if tracked.homing != Angle(0) {
        home_in(tracked, world, setting, rules, events);
    }
    if setting.walls.is_some_and(|walls| !weapon.melee && shots::meets_wall(&tracked.shot, walls)) {
        return false;
    }
    tracked.shot.position += tracked.shot.velocity;
    let at = tracked.shot.position;
    let is_near = grid.bounds_for(weapon.shape, field).holds(at);
    if !tracked.shot.spent && is_near && grid.may_meet(weapon.shape, at, field) {
        strike(tracked, world, setting, rules, events);
    }
    (weapon.melee || !tracked.shot.spent) && field.holds(at, setting.margin)
}

#[inline(never)]
fn strike(
    tracked: &mut TrackedShot,
    world: &mut World,
    setting: &Setting,
    rules: &Rules,
    events: &mut Events,
) {
    let (Setting { field, grid, .. }, weapon) = (setting, &rules.weapons[tracked.shot.weapon]);
    let (at, way) = (tracked.shot.position, tracked.shot.velocity);
    let is_new = |index: usize| !tracked.struck.contains(&world.actors[index].id);
    let counts = |index| shots::can_be_shot(index, world, rules) && is_new(index);
    for index in grid.oldest_meeting::<MAX_MELEE_HITS>(weapon.shape, at, field, usize::MAX, counts)
    {
        if tracked.shot.spent && !weapon.melee {
            break;
        }
        shots::hit(blow(tracked, at, way), index, world, rules, events);
        tracked.shot.spent = tracked.pierce == 0;
        tracked.pierce = tracked.pierce.saturating_sub(1);
        if tracked.struck.is_full() {
            tracked.struck.remove(0);
        }
        tracked.struck.push(world.actors[index].id);
        tracked.target = None;
    }
}

#[inline(never)]
fn home_in(
    tracked: &mut TrackedShot,
    world: &World,
    setting: &Setting,
    rules: &Rules,
    events: &mut Events,
) {
    let shot = &mut tracked.shot;
    let known =
        tracked.target.and_then(|id| index_of(&world.actors, id)).map(|index| &world.actors[index]);
    let known = known.filter(|actor| actor.is_vulnerable(rules));
    let has_lost_it = known.is_none() && tracked.target.is_some();
    let target = match (known, has_lost_it || shot.age.is_multiple_of(SEEKING_TICKS)) {
        (_, false) => known,
        (None, true) => relations::nearest_enemy(world, shot.position, rules, events),
        (Some(known), true) => {
            let may_search = events.may_search(world.actors.len(), rules);
            may_search.then(|| nearest_given(known, shot.position, world, setting, rules)).flatten()
        }
    };
    let target = target.filter(|actor| !tracked.struck.contains(&actor.id));
    tracked.target = target.map(|actor| actor.id);
    if let Some(target) = target {
        let heading = Angle::of(target.position - shot.position)
            .within(tracked.homing, Angle::of(shot.velocity));
        shot.velocity = heading.vector(shot.velocity.length());
    }
}

/// The same as `nearest_enemy`, but it looks no further than one that is `known`.
fn nearest_given<'w>(
    known: &Actor,
    to: Vec2,
    world: &'w World,
    setting: &Setting,
    rules: &Rules,
) -> Option<&'w Actor> {
    let (reach, mut nearest) = ((known.position - to).length(), (u64::MAX, usize::MAX));
    setting.grid.near(to, reach, &setting.field, |entry| {
        let rank = ((entry.position - to).length_squared(), entry.index);
        if rank < nearest && world.actors[entry.index].is_vulnerable(rules) {
            nearest = rank;
        }
    });
    world.actors.get(nearest.1)
}

/// Keeps a beam on its ship, and finds how far it gets. It hurts only in its first tick.
#[inline(never)]
fn shine(
    tracked: &mut TrackedShot,
    mut beam: Beam,
    world: &mut World,
    rules: &Rules,
    events: &mut Events,
) -> bool {
    if let Some((offset, angle)) = beam.mount {
        let Some(ship) = world.player(tracked.shot.seat).filter(|ship| ship.is_alive()) else {
            return false;
        };
        let facing = ship.stance.facing;
        (tracked.shot.position, tracked.shot.velocity) =
            (ship.position + facing.turn(offset), ship.velocity);
        beam.direction = facing + angle;
    }
    let (from, way) = (tracked.shot.position, beam.direction.vector(Fx::ONE));
    let (walls, radius) = (world.walls(rules), rules.weapons[tracked.shot.weapon].shape.reach());
    let strides =
        walls.map_or(0, |_| beam.full_length.0.unsigned_abs() / BEAM_STRIDE.0.unsigned_abs());
    if !events.may_search(world.actors.len() + strides as usize, rules) {
        return false;
    }
    beam.length =
        walls.and_then(|walls| first_wall(walls, from, way, strides)).unwrap_or(beam.full_length);
    let line = Segment { from, to: from + way * beam.length };
    let mut met: Vec<(Fx, usize)> = (world.actors.iter().enumerate())
        .filter_map(|(index, actor)| {
            let kind = &rules.actors[actor.kind];
            let is_met = !kind.friendly
                && line.meets(radius, kind.shape, actor.position)
                && shots::can_be_shot(index, world, rules);
            let depth = || (actor.position - from).dot(way) - kind.shape.reach() * Fx::HALF;
            is_met.then(|| (depth().max(Fx::ZERO), index))
        })
        .collect();
    met.sort_unstable();
    met.truncate((tracked.pierce as usize).saturating_add(1));
    if let Some(&(depth, _)) = met.get(tracked.pierce as usize) {
        beam.length = beam.length.min(depth);
    }
    for (depth, index) in met.into_iter().filter(|_| tracked.shot.age == 0) {
        shots::hit(blow(tracked, from + way * depth, way), index, world, rules, events);
    }
    tracked.beam = Some(beam);
    true
}

fn first_wall(walls: Walls, from: Vec2, way: Vec2, strides: u32) -> Option<Fx> {
    let mut lengths = (0..=strides).map(|stride| BEAM_STRIDE.fraction(stride, 1));
    lengths.find(|&length| walls.hold(from + way * length, Vec2::ZERO))
}
