//! Moves players' shots, and settles what they hit. Ties go to the oldest.

use super::{Grid, actors, lag_compensation};
use crate::events::{Event, Events};
use crate::math::{Angle, Axis, Fx, Vec2};
use crate::rules::{Field, Map, Rules};
use crate::world::{Shot, World};

const MAX_MELEE_HITS: usize = 8;

pub fn advance(world: &mut World, rules: &Rules, grid: &mut Grid, events: &mut Events) {
    if !world.shots.is_empty() {
        advance_all(world, rules, grid, events);
    }
}

#[inline(never)]
fn advance_all(world: &mut World, rules: &Rules, grid: &mut Grid, events: &mut Events) {
    grid.fill(&world.actors, rules, |kind| !kind.friendly || kind.juggle.is_some());
    let (field, map) = (world.field(rules), world.map(rules));
    let margin = Vec2::both(rules.arena.margin);
    let mut shots = core::mem::take(&mut world.shots);
    let (in_flight, mut kept) = (&mut shots[..], 0);
    // Not `retain_mut`, whose closure would be called, not inlined, for each shot.
    for index in 0..in_flight.len() {
        let shot = &mut in_flight[index];
        let weapon = &rules.weapons[shot.weapon];
        if map.is_some_and(|map| !weapon.melee && meets_wall(shot, map)) {
            continue;
        }
        shot.position += shot.velocity;
        shot.age = shot.age.saturating_add(1);
        if !shot.spent && grid.may_meet(weapon.shape, shot.position, &field) {
            shot.spent = strike(shot, world, &field, grid, rules, events);
        }
        if (weapon.melee || !shot.spent)
            && shot.age < weapon.life
            && field.holds(shot.position, margin)
        {
            in_flight[kept] = *shot;
            kept += 1;
        }
    }
    shots.truncate(kept);
    world.shots = shots;
}

#[inline(never)]
fn meets_wall(shot: &Shot, map: &Map) -> bool {
    let free = |axis| map.sweep(shot.position, Vec2::ZERO, axis, shot.velocity[axis]);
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
    let met = grid.oldest_meeting::<MAX_MELEE_HITS>(weapon.shape, shot.position, field, |index| {
        can_be_shot(index, world, rules)
    });
    met.iter()
        .take(if weapon.melee { MAX_MELEE_HITS } else { 1 })
        .for_each(|&index| hit(shot, index, world, rules, events));
    !met.is_empty()
}

fn can_be_shot(index: usize, world: &World, rules: &Rules) -> bool {
    let actor = &world.actors[index];
    let is_spared = rules.actors[actor.kind].juggle.is_some_and(|juggle| {
        world.players.iter().any(|ship| {
            ship.is_alive() && ship.position.is_within(juggle.spared_within, actor.position)
        })
    });
    actor.on_screen && !actor.is_gone() && !is_spared
}

fn hit(shot: &Shot, index: usize, world: &mut World, rules: &Rules, events: &mut Events) {
    let end_of_grace = lag_compensation::end_of_grace(world);
    let (weapon, actor) = (&rules.weapons[shot.weapon], &mut world.actors[index]);
    let kind = &rules.actors[actor.kind];
    if let Some(juggle) = kind.juggle {
        actor.momentum.y = -juggle.speed;
        return events.push_minor(Event::Juggled { at: actor.position });
    }
    if weapon.knockback > Fx::ZERO {
        actor.momentum = Angle::of(shot.velocity).vector(weapon.knockback * kind.body.lightness);
        actor.harmless_until = end_of_grace;
    }
    events.push_minor(Event::ActorHit { actor: actor.id, at: shot.position });
    actors::damage(world, index, weapon.damage, shot.seat, rules, events);
}
