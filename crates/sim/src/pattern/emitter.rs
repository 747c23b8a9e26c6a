//! Guns at work: a pattern's `top` threads, running on an actor.

use super::machine::{Host, Machine};
use crate::events::{Cap, Event, Events};
use crate::rules::{Gun, Id, MAX_THREADS, Rules, WhenDone};
use crate::time::{Period, Tick};
use crate::world::patterns::thread::{Body, Progress, Thread};
use crate::world::patterns::{Emitter, Emitters, Pool};
use crate::world::{Actor, find_actor};
use arrayvec::ArrayVec;

pub fn mount(
    mounted: &mut Emitters,
    owner: &mut Actor,
    guns: &[Id<Gun>],
    rules: &Rules,
    events: &mut Events,
) {
    for &gun in guns {
        let mut random = owner.random.fork();
        if mounted.emitters.len() >= rules.limits.guns as usize {
            events.cap_reached(Cap::Guns);
            continue;
        }
        let Gun { heading, speed, delay, .. } = rules.guns[gun];
        mounted.emitters.push(Emitter {
            owner: owner.id,
            gun,
            body: Body::new(heading, speed),
            starts_in: Some(delay.draw(&mut random)),
            random,
            threads: ArrayVec::new(),
            wakes: Tick(0),
        });
    }
}

#[inline]
pub fn run(mounted: &mut Emitters, actors: &mut [Actor], machine: &mut Machine) {
    mounted.retain(
        #[inline(always)]
        |emitter, threads| {
            find_actor(actors, emitter.owner)
                .is_some_and(|owner| run_one(emitter, owner, threads, machine))
        },
    );
}

/// False once it has nothing more to do.
#[inline(always)]
fn run_one(
    emitter: &mut Emitter,
    owner: &mut Actor,
    threads: &mut Pool<Thread>,
    machine: &mut Machine,
) -> bool {
    let gun = &machine.rules.guns[emitter.gun];
    // A gun that moves its owner has to run to bring it into view.
    if emitter.starts_in.is_some() && (owner.on_screen || gun.moves) {
        count_down(emitter, gun, threads, machine);
    }
    if emitter.wakes <= machine.now && !emitter.threads.is_empty() {
        run_threads(emitter, gun, owner, threads, machine);
    }
    if gun.moves {
        owner.steering += emitter.body.velocity();
    }
    gun.moves || emitter.starts_in.is_some() || !emitter.threads.is_empty()
}

#[inline(never)]
fn run_threads(
    emitter: &mut Emitter,
    gun: &Gun,
    owner: &mut Actor,
    threads: &mut Pool<Thread>,
    machine: &mut Machine,
) {
    let (muzzle, fired_before, now) = (owner.position + gun.offset, machine.fired, machine.now);
    let mut host = Host::new(&mut emitter.body, muzzle, owner.on_screen);
    host.arc = gun.arc;
    let mut kept = 0;
    emitter.wakes = Tick(u32::MAX);
    for index in 0..emitter.threads.len() {
        let key = emitter.threads[index];
        let Some(thread) = threads.get_mut(key) else { continue };
        thread.apply_changes(host.body, now);
        let progress = match thread.has_commands_due(now) {
            true => machine.run(thread, &mut host),
            false => thread.progress(now),
        };
        emitter.wakes = match progress {
            Progress::Until(tick) => emitter.wakes.min(tick),
            Progress::Spent => now,
            Progress::Ended => {
                threads.remove(key);
                continue;
            }
        };
        emitter.threads[kept] = key;
        kept += 1;
    }
    emitter.threads.truncate(kept);
    if let bullets @ 1.. = machine.fired - fired_before {
        machine.events.push(Event::ActorFired { actor: owner.id, at: muzzle, bullets });
    }

    if host.vanished {
        if gun.moves {
            owner.leave();
        }
        emitter.threads.drain(..).for_each(|key| threads.remove(key));
    }
    if emitter.threads.is_empty() {
        match &gun.when_done {
            WhenDone::Stop => {}
            WhenDone::Repeat { rest } => {
                emitter.starts_in = Some(
                    Period::from_ticks(machine.values.evaluate(rest, &[], &mut emitter.random))
                        .ticks(),
                )
            }
            WhenDone::Vanish => owner.leave(),
        }
    }
}

#[inline(never)]
fn count_down(emitter: &mut Emitter, gun: &Gun, threads: &mut Pool<Thread>, machine: &Machine) {
    if emitter.starts_in == Some(0) && emitter.threads.is_empty() {
        let starts = gun.entries.iter().take(MAX_THREADS).map(|&entry| {
            threads.insert(|| Thread::new(entry, machine.now, emitter.random.fork(), &[]))
        });
        emitter.threads.extend(starts);
        emitter.wakes = machine.now;
    }
    emitter.starts_in = emitter.starts_in.and_then(|ticks| ticks.checked_sub(1));
}
