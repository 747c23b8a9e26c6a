//! Runs the threads of bullets that have a script.

use super::machine::{Host, Machine};
use crate::time::Tick;
use crate::world::patterns::thread::{Body, Changes, Progress, Thread};
use crate::world::patterns::{Entry, Pool, ScriptedBullets};

/// The key of an entry that is about to be removed.
const ENDED: u32 = u32::MAX;

/// Runs each thread that is due, then takes in those of the bullets fired this tick.
#[inline]
pub fn run(scripted: &mut ScriptedBullets, machine: &mut Machine) {
    if !scripted.entries.is_empty() {
        run_threads(scripted, machine);
    }
    if !machine.pending.is_empty() {
        start_threads(scripted, machine);
    }
}

#[inline(never)]
fn run_threads(scripted: &mut ScriptedBullets, machine: &mut Machine) {
    let (now, mut has_any_ended) = (machine.now, false);
    for entry in &mut scripted.entries {
        let goes_on = machine.bullets.holds(entry.slot)
            && (entry.wakes > now || run_one(entry, &mut scripted.threads, now, machine));
        if !goes_on {
            scripted.threads.remove(core::mem::replace(&mut entry.key, ENDED));
            has_any_ended = true;
        }
    }
    if has_any_ended {
        scripted.entries.retain(|entry| entry.key != ENDED);
    }
}

#[inline(never)]
fn start_threads(scripted: &mut ScriptedBullets, machine: &mut Machine) {
    let wakes = machine.now.next();
    for new in machine.pending.iter() {
        let start = || (new.body, Thread::new(new.entry, wakes, new.random, &new.params));
        scripted.entries.push(Entry { slot: new.slot, wakes, key: scripted.threads.insert(start) });
    }
    machine.pending.clear();
}

/// False once the thread or its bullet has ended.
#[inline(always)]
fn run_one(
    entry: &mut Entry,
    threads: &mut Pool<(Body, Thread)>,
    now: Tick,
    machine: &mut Machine,
) -> bool {
    let Some((body, thread)) = threads.get_mut(entry.key) else { return false };
    let changes = thread.apply_changes(body, now);
    if changes != Changes::None {
        machine.bullets.steer(entry.slot, body.velocity());
    }
    let progress = if thread.has_commands_due(now) {
        let mut host = Host::new(body, machine.bullets.position(entry.slot), true);
        let progress = machine.run(thread, &mut host);
        if host.vanished {
            machine.bullets.remove(entry.slot);
            return false;
        }
        progress
    } else if changes == Changes::GoOn {
        return true;
    } else {
        thread.progress(now)
    };
    let Progress::Until(wakes) = progress else { return false };
    entry.wakes = wakes;
    true
}
