//! Units of game time.

use crate::math::Real;
use core::fmt;
use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u32 = 60;

/// Steps since the run began. Saturates, after two years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    pub fn next(self) -> Tick {
        self.plus(1)
    }

    pub fn plus(self, ticks: u32) -> Tick {
        Tick(self.0.saturating_add(ticks))
    }

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Tick) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A length of time in thousandths of a tick, in which whole milliseconds are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Period(pub u32);

impl Period {
    pub const TICK: Period = Period(1000);

    /// Rounds to nearest; a negative time is zero.
    pub fn from_ticks(ticks: Real) -> Period {
        Period(ticks.saturating_mul_int(Self::TICK.0.into()).saturating_round().saturating_to_num())
    }

    /// To the nearest tick.
    pub fn ticks(self) -> u32 {
        self.0.saturating_add(Self::TICK.0 / 2) / Self::TICK.0
    }

    /// Adds `period`, takes the whole ticks out and returns them; the remainder carries.
    pub(crate) fn carry(&mut self, period: Period) -> u32 {
        let total = self.0.saturating_add(period.0);
        self.0 = total % Self::TICK.0;
        total / Self::TICK.0
    }
}
