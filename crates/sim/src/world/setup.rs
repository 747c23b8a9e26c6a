//! The choices that a run begins with.

use crate::math::Real;
use crate::rules::{Difficulty, GameMode, Id, Start};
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
    /// The whole game, on normal.
    pub fn seeded(seed: u64) -> Setup {
        Setup { seed, ..Setup::default() }
    }

    pub fn is_practice(&self) -> bool {
        self.start != Id::default() || self.rank.is_some() || self.harmless
    }
}
