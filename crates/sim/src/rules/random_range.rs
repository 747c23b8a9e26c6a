//! Values that are left to chance.

use crate::math::{Angle, Fx, Random};

/// A value drawn at random each time, unless both ends are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Between<T> {
    pub low: T,
    pub high: T,
}

impl<T: Copy> Between<T> {
    pub fn exactly(value: T) -> Between<T> {
        Between { low: value, high: value }
    }
}

impl Between<u32> {
    /// Both ends are included.
    pub(crate) fn draw(self, random: &mut Random) -> u32 {
        self.low + random.below(self.high.saturating_sub(self.low).saturating_add(1))
    }
}

impl Between<Fx> {
    pub(crate) fn draw(self, random: &mut Random) -> Fx {
        random.between(self.low, self.high)
    }
}

impl Between<Angle> {
    /// Clockwise from `low` to `high`.
    pub(crate) fn draw(self, random: &mut Random) -> Angle {
        self.low + Angle(random.below((self.high + -self.low).0))
    }
}
