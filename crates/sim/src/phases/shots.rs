//! Moves players' shots, and settles what they hit. Ties go to the oldest.

use super::{Grid, actors, lag_compensation, tracked_shots};
use crate::events::{Event, Events};
use crate::input::Seat;
use crate::math::{Angle, Axis, Fx, Vec2};
use crate::rules::{Field, Rules};
use crate::world::{Shot, Walls, World};

pub const MAX_MELEE_HITS: usize = 8;
/// The age of a shot that is about to be removed.
const ENDED: u32 = u32::MAX;

/// What a shot does to what it meets.
pub struct Blow {
    pub seat: Seat,
    pub damage: u32,
    pub knockback: Fx,
    pub at: Vec2,
    pub way: Vec2,
}

pub fn advance(world: &mut World, rules: &Rules, grid: &mut Grid, events: &mut Events) {
    let (plain, tracked) = (world.shots.len(), world.tracked_shots().len());
    if plain + tracked > 0 {
        // No hit moves or adds an actor before the scripts run, so one grid serves both kinds.
        grid.fill(world, rules, plain + tracked, |kind| !kind.friendly || kind.juggle.is_some());
    }
    if plain > 0 {
        advance_plain(world, rules, grid, events);
    }
    if tracked > 0 {
        tracked_shots::advance(world, rules, grid, events);
    }
}

#[inline(never)]
fn advance_plain(world: &mut World, rules: &Rules, grid: &Grid, events: &mut Events) {
    let (field, mut shots) = (world.field(rules), core::mem::take(&mut world.shots));
    if let Some(walls) = world.walls(rules) {
        shots.retain(|shot| rules.weapons[shot.weapon].melee || !meets_wall(shot, walls));
    }
    let margin = Vec2::both(world.arena(rules).margin);
    let mut has_any_ended = false;
    // Neighbours are mostly of one weapon, whose numbers are so looked up once.
    let mut rest = &mut shots[..];
    while let Some(id) = rest.first().map(|shot| shot.weapon) {
        let weapon = &rules.weapons[id];
        let (near_actors, life) = (grid.bounds_for(weapon.shape, &field), weapon.life);
        while rest.first().is_some_and(|next| next.weapon == id)
            && let Some(shot) = rest.split_off_first_mut()
        {
            shot.position += shot.velocity;
            shot.age = shot.age.saturating_add(1);
            if near_actors.holds(shot.position)
                && !shot.spent
                && grid.may_meet(weapon.shape, shot.position, &field)
            {
                shot.spent = strike(shot, world, &field, grid, rules, events);
                if shot.spent && !weapon.melee {
                    shot.age = ENDED;
                }
            }
            if shot.age >= life || !field.holds(shot.position, margin) {
                (shot.age, has_any_ended) = (ENDED, true);
            }
        }
    }
    if has_any_ended {
        shots.retain(|shot| shot.age != ENDED);
    }
    world.shots = shots;
}

#[inline(never)]
pub fn meets_wall(shot: &Shot, Walls { map, origin }: Walls) -> bool {
    let free = |axis| map.sweep(shot.position + origin, Vec2::ZERO, axis, shot.velocity[axis]);
    Axis::BOTH.into_iter().any(|axis| free(axis) != shot.velocity[axis])
}

/// True if it hit anything.
#[inline(never)]
fn strike(
    shot: &Shot,
    world: &mut World,
    field: &Field,
    grid: &Grid,
    rules: &Rules,
    events: &mut Events,
) -> bool {
    let weapon = &rules.weapons[shot.weapon];
    let met = grid.oldest_meeting::<MAX_MELEE_HITS>(
        weapon.shape,
        shot.position,
        field,
        usize::MAX,
        |index| can_be_shot(index, world, rules),
    );
    for &index in met.iter().take(if weapon.melee { MAX_MELEE_HITS } else { 1 }) {
        let (damage, knockback) = (weapon.damage, weapon.knockback);
        let blow =
            Blow { seat: shot.seat, damage, knockback, at: shot.position, way: shot.velocity };
        hit(blow, index, world, rules, events);
    }
    !met.is_empty()
}

pub fn can_be_shot(index: usize, world: &World, rules: &Rules) -> bool {
    let actor = &world.actors[index];
    let is_spared = rules.actors[actor.kind].juggle.is_some_and(|juggle| {
        world.players.iter().any(|ship| {
            ship.is_alive() && ship.position.is_within(juggle.spared_within, actor.position)
        })
    });
    actor.on_screen && !actor.is_gone() && !is_spared
}

pub fn hit(blow: Blow, index: usize, world: &mut World, rules: &Rules, events: &mut Events) {
    let end_of_grace = lag_compensation::end_of_grace(world);
    let actor = &mut world.actors[index];
    let kind = &rules.actors[actor.kind];
    if let Some(juggle) = kind.juggle {
        actor.momentum.y = -juggle.speed;
        return events.push_minor(Event::Juggled { at: actor.position });
    } else if actor.is_shielded() {
        return events.push_minor(Event::Deflected { at: blow.at });
    }
    if blow.knockback > Fx::ZERO {
        actor.momentum = Angle::of(blow.way).vector(blow.knockback * kind.body.lightness);
        actor.harmless_until = end_of_grace;
    }
    events.push_minor(Event::ActorHit { actor: actor.id, at: blow.at });
    actors::damage(world, index, blow.damage, blow.seat, rules, events);
}
