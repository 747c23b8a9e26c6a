//! How a player has fared against each of a game's named attacks.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Past this many, attacks that are new to it aren't counted.
const MAX_ATTACKS: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub tries: u32,
    /// Those that were beaten with no hit and no bomb.
    pub clean: u32,
}

/// By `DIFFICULTY/BOSS/ATTACK`, so that it outlives changes to the game's rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackHistory(BTreeMap<String, Tally>);

impl AttackHistory {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, attack: &str) -> Tally {
        self.0.get(attack).copied().unwrap_or_default()
    }

    pub fn count(&mut self, attack: &str, Tally { tries, clean }: Tally) {
        if self.0.len() < MAX_ATTACKS || self.0.contains_key(attack) {
            let tally = self.0.entry(attack.into()).or_default();
            tally.tries = tally.tries.saturating_add(tries);
            tally.clean = tally.clean.saturating_add(clean);
        }
    }

    pub fn add(&mut self, other: &AttackHistory) {
        other.0.iter().for_each(|(attack, &tally)| self.count(attack, tally));
    }
}
