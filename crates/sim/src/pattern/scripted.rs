//! The threads of bullets that still have a script to run. Other bullets pay nothing for this.

use super::machine::{Host, Machine};
use super::pool::Pool;
use super::thread::{Body, Changes, Progress, Thread};
use crate::bullets::{Bullets, Slot, VectorWidth};
use crate::rules::Rules;
use crate::time::Tick;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// All that a tick needs to see of a thread that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    slot: Slot,
    wakes: Tick,
    key: u32,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ScriptedBullets {
    /// In spawn order, and so by slot.
    entries: Vec<Entry>,
    threads: Pool<(Body, Thread)>,
}

clone_in_place!(ScriptedBullets { entries, threads });

impl ScriptedBullets {
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Runs each thread that is due, then takes in those of the bullets fired this tick.
    #[inline]
    pub fn run(&mut self, machine: &mut Machine) {
        if !self.entries.is_empty() {
            self.run_threads(machine);
        }
        if !machine.newborn.is_empty() {
            self.take_in_newborn(machine);
        }
    }

    #[inline(never)]
    fn run_threads(&mut self, machine: &mut Machine) {
        let (entries, now, mut kept) = (&mut self.entries[..], machine.now, 0);
        // Not `retain_mut`, whose closure would be called, not inlined, for each bullet.
        for index in 0..entries.len() {
            let mut entry = entries[index];
            if machine.bullets.holds(entry.slot)
                && (entry.wakes > now || run_one(&mut entry, &mut self.threads, now, machine))
            {
                entries[kept] = entry;
                kept += 1;
            } else {
                self.threads.remove(entry.key);
            }
        }
        self.entries.truncate(kept);
    }

    #[inline(never)]
    fn take_in_newborn(&mut self, machine: &mut Machine) {
        let wakes = machine.now.next();
        for born in machine.newborn.iter() {
            let start = || (born.body, Thread::new(born.entry, wakes, born.random, &born.params));
            self.entries.push(Entry { slot: born.slot, wakes, key: self.threads.insert(start) });
        }
        machine.newborn.clear();
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.threads.clear();
    }

    /// Closes the gaps in `bullets`, and follows each scripted one to its new slot. The threads of
    /// bullets that are gone must have been dropped, as `run` does.
    pub fn close_gaps(&mut self, bullets: &mut Bullets, width: VectorWidth) {
        bullets.close_gaps(width, self.entries.iter_mut().map(|entry| &mut entry.slot));
    }

    pub fn is_valid(&self, bullets: &Bullets, rules: &Rules) -> bool {
        self.entries.is_sorted_by(|a, b| a.slot < b.slot)
            && self.entries.last().is_none_or(|entry| entry.slot < bullets.slots())
            && self.entries.len() <= rules.limits.scripted_bullets as usize
            && self.threads.is_valid()
    }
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
