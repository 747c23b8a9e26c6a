//! The choices that a run begins with.

use crate::math::Real;
use crate::rules::{Difficulty, GameMode, Id, Rules, Start};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub start: Id<Start>,
    /// Takes the place of the difficulty's `$rank`.
    pub rank: Option<Real>,
    /// Hits are shown and counted, but cost nothing.
    pub harmless: bool,
    /// `None` is the first.
    pub mode: Option<Id<GameMode>>,
}

impl Setup {
    /// What a hit of this strength takes in this run.
    pub(crate) fn damage(&self, strength: u32) -> u32 {
        if self.harmless { 0 } else { strength }
    }

    /// The whole game, on normal.
    pub fn seeded(seed: u64) -> Setup {
        Setup { seed, ..Setup::default() }
    }

    /// Start 0 stands for the beginning of the mode's own first stage.
    pub fn first_start<'r>(&self, rules: &'r Rules) -> Option<&'r Start> {
        let mode =
            rules.modes.get(self.mode.unwrap_or_default()).filter(|_| self.start == Id::default());
        let of_mode = mode
            .and_then(|mode| rules.starts.as_slice().iter().find(|it| it.stage == mode.stages[0]));
        of_mode.or(rules.starts.get(self.start))
    }

    pub fn is_practice(&self) -> bool {
        self.start != Id::default() || self.rank.is_some() || self.harmless
    }
}
