//! The threads of bullets that still have a script to run. Other bullets pay nothing for this.

use super::Pool;
use super::thread::{Body, Thread};
use crate::bullets::{Bullets, Slot, VectorWidth};
use crate::rules::Rules;
use crate::time::Tick;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// All that a tick needs to see of a thread that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub slot: Slot,
    pub wakes: Tick,
    pub key: u32,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ScriptedBullets {
    /// In spawn order, and so by slot.
    pub entries: Vec<Entry>,
    pub threads: Pool<(Body, Thread)>,
}

clone_in_place!(ScriptedBullets { entries, threads });

impl ScriptedBullets {
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.threads.clear();
    }

    /// Closes the gaps in `bullets`, and follows each scripted one to its new slot. The threads of
    /// bullets that are gone must have been dropped, as running them does.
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
