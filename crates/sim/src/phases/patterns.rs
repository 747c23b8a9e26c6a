//! Runs the pattern machine over guns and bullets.

use super::Scratch;
use crate::events::{Event, Events};
use crate::pattern::{Machine, emitter, scripted};
use crate::rules::{Evaluator, Rules};
use crate::world::World;

pub fn run(
    world: &mut World,
    rules: &Rules,
    variables: &Evaluator,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    let scripted_limit = rules.limits.scripted_bullets as usize;
    let mut machine = Machine {
        rules,
        now: world.clock,
        values: Evaluator { steps_left: rules.limits.pattern_steps.into(), ..*variables },
        players: &world.players,
        bullets: &mut world.bullets,
        pending: &mut scratch.pending,
        events,
        script_room: scripted_limit.saturating_sub(world.scripted.count()),
        fired: 0,
    };
    emitter::run(&mut world.emitters, &mut world.actors, &mut machine);
    let fired_by_guns = machine.fired;
    scripted::run(&mut world.scripted, &mut machine);
    if let bullets @ 1.. = machine.fired - fired_by_guns {
        events.push(Event::BulletFired { bullets });
    }
    if world.bullets.has_many_gaps() {
        world.scripted.close_gaps(&mut world.bullets, scratch.width);
    }
}

/// Removes every bullet; each is worth `points` to each player present.
#[inline(never)]
pub fn clear_bullets(world: &mut World, points: u32, events: &mut Events) {
    for bullet in world.bullets.iter() {
        let (kind, at) = (bullet.kind, bullet.position);
        events.push_minor(Event::BulletCleared { kind, at, scored: points > 0 });
    }
    for player in world.players.iter_mut().filter(|player| player.present) {
        player.earn(u64::from(points) * u64::from(world.bullets.count()));
    }
    world.bullets.clear();
    world.scripted.clear();
}
