//! Runs the pattern machine over guns, bullets and lasers.

use super::Scratch;
use crate::events::{Event, Events};
use crate::math::{Fx, Vec2};
use crate::pattern::{Machine, emitter, laser, scripted};
use crate::rules::{Evaluator, Rules};
use crate::world::{Extras, Situation, Subject, World, facts_of};
use core::cell::Cell;

pub fn run(
    world: &mut World,
    rules: &Rules,
    values: &Evaluator,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    if !world.emitters.emitters.is_empty()
        || world.scripted.count() > 0
        || !world.lasers().is_empty()
    {
        run_threads(world, rules, values, scratch, events);
    }
    if world.bullets.has_many_gaps() {
        world.scripted.close_gaps(&mut world.bullets, scratch.width);
    }
}

#[inline(always)]
fn run_threads(
    world: &mut World,
    rules: &Rules,
    values: &Evaluator,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    let (field, drift) = (world.field(rules), world.drift(rules));
    let (extras, mut lasers) = match world.extras.as_deref_mut() {
        Some(Extras { variables, course, checkpoints, lasers, .. }) => {
            (Some((&*variables, &*course, checkpoints.continues_used)), Some(lasers))
        }
        None => (None, None),
    };
    let (limits, facts) = (&rules.limits, facts_of!(world, rules, field, extras));
    let (subject, searched) = (Subject::default(), Cell::new(events.searched));
    let mut machine = Machine {
        rules,
        now: world.clock,
        drift,
        values: Evaluator { steps_left: limits.pattern_steps.into(), ..*values },
        world: Situation { facts, actors: &mut world.actors, subject, searched },
        new_lasers: &mut scratch.new_lasers,
        laser_room: lasers
            .as_ref()
            .map_or(0, |all| (limits.lasers as usize).saturating_sub(all.len())),
        bullets: &mut world.bullets,
        pending: &mut scratch.pending,
        events,
        script_room: (limits.scripted_bullets as usize).saturating_sub(world.scripted.count()),
        fired: 0,
    };
    emitter::run(&mut world.emitters, &mut machine);
    let fired_by_guns = machine.fired;
    if let Some(lasers) = &mut lasers {
        laser::run(lasers, &mut machine);
    }
    scripted::run(&mut world.scripted, &mut machine);
    machine.events.searched = machine.world.searched.get();
    if let bullets @ 1.. = machine.fired - fired_by_guns {
        events.push(Event::BulletFired { bullets });
    }
    if let Some(lasers) = lasers {
        lasers.append(&mut scratch.new_lasers);
    }
}

/// Removes every bullet and laser; each bullet is worth `points` to each player present.
#[inline(never)]
pub fn clear_bullets(world: &mut World, points: u32, events: &mut Events) {
    for bullet in world.bullets.iter() {
        let (kind, at) = (bullet.kind, bullet.position);
        events.push_minor(Event::BulletCleared { kind, at, scored: points > 0 });
    }
    pay_for_bullets(world, world.bullets.count(), points);
    world.remove_bullets();
}

fn pay_for_bullets(world: &mut World, bullets: u32, points: u32) {
    for player in world.players.iter_mut().filter(|player| player.present) {
        player.earn(u64::from(points) * u64::from(bullets));
    }
}

/// Removes the bullets that are within `reach` of `centre`, likewise. Lasers stay.
pub fn clear_bullets_near(
    world: &mut World,
    centre: Vec2,
    reach: Fx,
    points: u32,
    rules: &Rules,
    events: &mut Events,
) {
    // A bullet takes far less looking at than an actor does.
    if !events.may_search(world.bullets.slots() as usize / 8, rules) {
        return;
    }
    let before = world.bullets.count();
    for slot in 0..world.bullets.slots() {
        let (kind, at) = (world.bullets.kind(slot), world.bullets.position(slot));
        if world.bullets.holds(slot) && at.is_within(reach, centre) {
            world.bullets.remove(slot);
            events.push_minor(Event::BulletCleared { kind, at, scored: points > 0 });
        }
    }
    pay_for_bullets(world, before - world.bullets.count(), points);
}
