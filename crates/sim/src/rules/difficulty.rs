//! How hard a run is.

use crate::math::{Fx, Real};
use core::fmt;
use core::str::FromStr;
use serde::{Deserialize, Serialize};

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

/// How difficulty and the number of players strengthen the opposition.
#[derive(Clone, Debug)]
pub struct Scaling {
    /// In the order of [`Difficulty::ALL`].
    pub levels: [Level; 3],
    /// Added to enemies' health, as a share of it, for each player after the first.
    pub health_per_player: Fx,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// BulletML's `$rank`.
    pub rank: Real,
    pub health: Fx,
}

impl Default for Scaling {
    fn default() -> Scaling {
        let level = |rank, health| Level { rank: Real::lit(rank), health: Fx(health) };
        Scaling {
            levels: [level("0.125", 0xC000), level("0.5", 0x1_0000), level("1", 0x1_4000)],
            health_per_player: Fx::HALF,
        }
    }
}

impl Scaling {
    pub fn level(&self, difficulty: Difficulty) -> Level {
        self.levels[difficulty as usize]
    }

    /// To the nearest point, and at least 1.
    pub fn health(&self, base: u32, difficulty: Difficulty, players: usize) -> u32 {
        let team = Fx::ONE + self.health_per_player * Fx::whole(players.max(1) as i32 - 1);
        let factor = (self.level(difficulty).health * team).0.unsigned_abs();
        let health = (u64::from(base) * u64::from(factor) + (1 << 15)) >> 16;
        health.clamp(1, u32::MAX.into()) as u32
    }
}
