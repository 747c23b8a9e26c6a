//! Moves players' shots, and settles what they hit. Ties go to the oldest.

use super::{Grid, actors, fairness};
use crate::events::{Event, EventLog, Events};
use crate::math::{Angle, Axis, Fx, Vec2};
use crate::rules::{Field, Rules};
use crate::world::{Shot, World};

const MAX_MELEE_HITS: usize = 8;

pub fn advance(world: &mut World, rules: &Rules, events: &mut Events) {
    if world.shots.is_empty() {
        return;
    }
    events.grid.fill(&world.actors, rules, |kind| !kind.friendly || kind.juggle.is_some());
    let (field, map) = (world.field(rules), world.map(rules));
    let mut shots = core::mem::take(&mut world.shots);
    shots.retain_mut(|shot| {
        let weapon = &rules.weapons[shot.weapon];
        let is_walled = map.filter(|_| !weapon.melee).is_some_and(|map| {
            let free = |axis| map.sweep(shot.position, Vec2::ZERO, axis, shot.velocity[axis]);
            Axis::BOTH.into_iter().any(|axis| free(axis) != shot.velocity[axis])
        });
        shot.position += shot.velocity;
        shot.age = shot.age.saturating_add(1);
        if !shot.spent && !is_walled {
            shot.spent = strike(shot, world, &field, &events.grid, rules, &mut events.log);
        }
        (weapon.melee || !shot.spent)
            && !is_walled
            && shot.age < weapon.life
            && field.holds(shot.position, Vec2::both(rules.arena.margin))
    });
    world.shots = shots;
}

/// True if it hit anything.
#[inline]
fn strike(
    shot: &Shot,
    world: &mut World,
    field: &Field,
    grid: &Grid,
    rules: &Rules,
    log: &mut EventLog,
) -> bool {
    let weapon = &rules.weapons[shot.weapon];
    let met = grid.oldest_meeting::<MAX_MELEE_HITS>(weapon.shape, shot.position, field, |index| {
        can_be_shot(index, world, rules)
    });
    met.iter()
        .take(if weapon.melee { MAX_MELEE_HITS } else { 1 })
        .for_each(|&index| hit(shot, index, world, rules, log));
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

fn hit(shot: &Shot, index: usize, world: &mut World, rules: &Rules, log: &mut EventLog) {
    let end_of_grace = fairness::end_of_grace(world);
    let (weapon, actor) = (&rules.weapons[shot.weapon], &mut world.actors[index]);
    let kind = &rules.actors[actor.kind];
    if let Some(juggle) = kind.juggle {
        actor.momentum.y = -juggle.speed;
        return log.push_minor(Event::Juggled { at: actor.position });
    }
    if weapon.knockback > Fx::ZERO {
        actor.momentum = Angle::of(shot.velocity).vector(weapon.knockback * kind.body.lightness);
        actor.harmless_until = end_of_grace;
    }
    log.push_minor(Event::ActorHit { actor: actor.id, at: shot.position });
    actors::damage(world, index, weapon.damage, shot.seat, rules, log);
}
