//! Switches and doors.

use super::actors;
use crate::events::{Event, Events};
use crate::rules::{Rules, Switch};
use crate::world::{Asker, Subject, World};

/// Turns an actor on, if it is a switch.
pub fn operate(world: &mut World, index: usize, rules: &Rules, events: &mut Events) {
    let actor = &mut world.actors[index];
    let Switch { flag: Some(flag), stays, .. } = rules.actors[actor.kind].switch else { return };
    actor.resets = stays.map(|ticks| world.clock.plus(ticks));
    if !world.flags.has(flag) {
        world.flags.set(flag, true);
        events.push(Event::Switched { actor: actor.id, at: actor.position });
    }
}

/// Turns off the switches whose time is up, and opens the doors that can be.
pub fn run(world: &mut World, rules: &Rules, events: &mut Events) {
    if !rules.parts_in_use.switches_or_doors {
        return;
    }
    for index in 0..world.actors.len() {
        let actor = &mut world.actors[index];
        let (kind, id, at, random) =
            (&rules.actors[actor.kind], actor.id, actor.position, actor.random);
        if let Some(flag) = kind.switch.flag
            && actor.resets.take_if(|resets| *resets < world.clock).is_some()
        {
            world.flags.set(flag, false);
            events.push(Event::Switched { actor: id, at });
        }
        if let Some(condition) = &kind.opens
            && let asker = (Asker {
                subject: Subject::actor(&world.actors[index], None),
                ..Asker::party(random)
            })
            && world.working_out(asker, rules, &mut events.searched, |value| condition.holds(value))
        {
            actors::use_up(world, index, rules);
            events.push(Event::Opened { actor: id, at });
        }
    }
}

/// For when the party leaves: a switch that stays on for a while mustn't be left on for good.
pub fn release_all(world: &mut World, rules: &Rules) {
    let timed = world.actors.iter().filter(|actor| actor.resets.is_some());
    for flag in timed.filter_map(|actor| rules.actors[actor.kind].switch.flag) {
        world.flags.set(flag, false);
    }
}
