//! Guns that are mounted on actors.

use super::Pool;
use super::thread::{Body, Thread};
use crate::math::Random;
use crate::rules::{Gun, Id, MAX_THREADS, Rules};
use crate::time::Tick;
use crate::world::ActorId;
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Emitter {
    pub owner: ActorId,
    pub gun: Id<Gun>,
    pub body: Body,
    pub random: Random,
    /// Ticks until its threads start; `None` once they have, or when they never will again.
    pub starts_in: Option<u32>,
    pub threads: ArrayVec<u32, MAX_THREADS>,
    /// No thread has anything to do before this.
    pub wakes: Tick,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Emitters {
    pub emitters: Vec<Emitter>,
    pub threads: Pool<Thread>,
}

clone_in_place!(Emitters { emitters, threads });

impl Emitters {
    pub fn unmount(&mut self, owner: ActorId) {
        self.retain(|emitter, _| emitter.owner != owner);
    }

    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Emitter, &mut Pool<Thread>) -> bool) {
        let mut kept = 0;
        for index in 0..self.emitters.len() {
            let emitter = &mut self.emitters[index];
            if !keep(emitter, &mut self.threads) {
                emitter.threads.iter().for_each(|&key| self.threads.remove(key));
                continue;
            }
            if kept < index {
                self.emitters.swap(kept, index);
            }
            kept += 1;
        }
        self.emitters.truncate(kept);
    }

    pub fn is_valid(&self, rules: &Rules) -> bool {
        self.emitters.len() <= rules.limits.guns as usize
            && self.emitters.iter().all(|emitter| rules.guns.has(emitter.gun))
            && self.threads.is_valid()
    }
}
