//! Guns at work: a pattern's `top` threads, running on an actor.

use super::machine::{Host, Machine};
use crate::events::{Cap, Event, Events};
use crate::math::{Angle, Random, Vec2};
use crate::rules::{Gun, Id, MAX_THREADS, Rules, WhenDone};
use crate::time::{Period, Tick};
use crate::world::patterns::thread::{Body, Progress, Thread};
use crate::world::patterns::{Emitter, Emitters, Pool};
use crate::world::{Actor, index_of};
use arrayvec::ArrayVec;

/// `gun` is the one that `id` names, with its formulas worked out.
pub fn mount(
    mounted: &mut Emitters,
    owner: &mut Actor,
    id: Id<Gun>,
    gun: &Gun,
    rules: &Rules,
    events: &mut Events,
) {
    let mut random = owner.random.fork();
    if mounted.emitters.len() >= rules.limits.guns as usize {
        return events.cap_reached(Cap::Guns);
    }
    mounted.emitters.push(Emitter {
        owner: owner.id,
        gun: id,
        body: Body::new(gun.heading, gun.speed),
        starts_in: Some(gun.delay.draw(&mut random)),
        random,
        threads: ArrayVec::new(),
        wakes: Tick(0),
    });
}

#[inline]
pub fn run(mounted: &mut Emitters, machine: &mut Machine) {
    mounted.retain(
        #[inline(always)]
        |emitter, threads| {
            let owner = index_of(machine.world.actors, emitter.owner);
            let owner = owner.filter(|&owner| !machine.world.actors[owner].is_gone());
            owner.is_some_and(|owner| run_one(emitter, owner, threads, machine))
        },
    );
    machine.world.subject.actor = None;
}

/// `owner` is an index. False once it has nothing more to do.
#[inline(always)]
fn run_one(
    emitter: &mut Emitter,
    owner: usize,
    threads: &mut Pool<Thread>,
    machine: &mut Machine,
) -> bool {
    let gun = &machine.rules.guns[emitter.gun];
    // A gun that moves its owner has to run to bring it into view.
    if emitter.starts_in.is_some() && (machine.world.actors[owner].on_screen || gun.moves) {
        count_down(emitter, gun, threads, machine);
    }
    if emitter.wakes <= machine.now && !emitter.threads.is_empty() {
        run_threads(emitter, gun, owner, threads, machine);
    }
    if gun.moves {
        machine.world.actors[owner].steering += emitter.body.velocity();
    }
    gun.moves || emitter.starts_in.is_some() || !emitter.threads.is_empty()
}

/// Its offset and its arc.
#[cold]
fn work_out_mount(gun: &Gun, mut random: Random, machine: &mut Machine) -> (Vec2, Option<Angle>) {
    let mut copy = Gun::default();
    (copy.offset, copy.arc) = (gun.offset, gun.arc);
    gun.formulas
        .apply(&mut copy, |it| machine.values.evaluate(it, &[], &mut random, &machine.world));
    (copy.offset, copy.arc)
}

#[inline(never)]
fn run_threads(
    emitter: &mut Emitter,
    gun: &Gun,
    owner: usize,
    threads: &mut Pool<Thread>,
    machine: &mut Machine,
) {
    let (fired_before, now) = (machine.fired, machine.now);
    machine.world.subject.actor = Some(emitter.owner);
    let (offset, arc) = match gun.formulas.is_empty() {
        true => (gun.offset, gun.arc),
        false => work_out_mount(gun, emitter.random.mixed_with(now.0), machine),
    };
    let actor = &machine.world.actors[owner];
    let muzzle = actor.position + offset;
    let mut host = Host::new(&mut emitter.body, muzzle, actor.on_screen);
    (host.arc, host.target) =
        (arc, actor.relations.as_ref().and_then(|relations| relations.target));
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
        machine.events.push(Event::ActorFired { actor: emitter.owner, at: muzzle, bullets });
    }

    if host.vanished {
        if gun.moves {
            machine.world.actors[owner].leave();
        }
        emitter.threads.drain(..).for_each(|key| threads.remove(key));
    }
    if emitter.threads.is_empty() {
        match &gun.when_done {
            WhenDone::Stop => {}
            WhenDone::Repeat { rest } => {
                let rest = machine.values.evaluate(rest, &[], &mut emitter.random, &machine.world);
                emitter.starts_in = Some(Period::from_ticks(rest).ticks());
            }
            WhenDone::Vanish => machine.world.actors[owner].leave(),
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
