//! The choices that a run begins with.

use crate::math::Real;
use crate::rules::{Id, Start};
use core::fmt;
use core::str::FromStr;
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Normal => "normal",
            Difficulty::Hard => "hard",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Difficulty, Self::Err> {
        let named = |level: &Difficulty| level.name().eq_ignore_ascii_case(text.trim());
        Difficulty::ALL.into_iter().find(named).ok_or("the difficulties are easy, normal and hard")
    }
}
