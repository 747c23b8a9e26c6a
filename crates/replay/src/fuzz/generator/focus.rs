//! What a generated pack is to have much of. Without that, a key within a rare table is seldom met.

use crate::fuzz::declared_tables;
use std::ptr;
use wingmate_content::keys::{Key, Kind};
use wingmate_sim::math::Random;

const KEYS_DRAWN: usize = 8;

#[derive(Clone, Default)]
pub struct Focus {
    /// Each is added wherever it can be, more often than not, and mostly as a formula if it can be one.
    pub keys: Vec<&'static Key>,
    /// Of those that are built into formulas.
    pub names: Vec<&'static str>,
}

impl Focus {
    pub(super) fn drawn(random: &mut Random) -> Focus {
        let all: Vec<&Key> = declared_tables(|_| true).iter().flat_map(|it| it.keys).collect();
        let keys = [(); KEYS_DRAWN].map(|()| all[random.below(all.len() as u32) as usize]);
        Focus { keys: keys.into(), names: Vec::new() }
    }

    pub(super) fn has(&self, key: &Key) -> bool {
        self.keys.iter().any(|&it| ptr::eq(it, key))
    }

    /// Whether it is one of the keys, or its table can hold one.
    pub(super) fn leads_through(&self, key: &Key) -> bool {
        self.has(key) || self.is_in(&key.kind)
    }

    fn is_in(&self, kind: &Kind) -> bool {
        match *kind {
            Kind::Table(keys) => keys.all().into_iter().any(|key| self.has(key)),
            Kind::Named(_, each) | Kind::List(each, _) => self.is_in(each),
            Kind::Either(kinds) => kinds.iter().any(|kind| self.is_in(kind)),
            _ => false,
        }
    }
}
