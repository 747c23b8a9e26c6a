//! Random streams. Replays depend on every number, so the generator is fixed here.

use super::{Fx, Real};
use serde::{Deserialize, Serialize};

/// SplitMix64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(u64);

impl Random {
    pub fn seeded(seed: u64) -> Random {
        Random(seed)
    }

    /// A stream of its own for something spawned.
    pub fn fork(&mut self) -> Random {
        Random(self.next_u64())
    }

    /// Another stream for each `number`. This one stays as it is.
    pub fn mixed_with(self, number: u32) -> Random {
        Random(self.0 ^ u64::from(number) << 32).fork()
    }

    pub fn next_u64(&mut self) -> u64 {
        self.skip();
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    fn skip(&mut self) {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
    }

    pub fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    /// From 0 up to `bound`; 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Most of a pack's ranges hold one value. The stream moves on all the same.
        if bound <= 1 {
            self.skip();
            return 0;
        }
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> Real {
        Real::from_bits(self.next_u32().into())
    }

    /// From `low` up to `high`.
    pub fn between(&mut self, low: Fx, high: Fx) -> Fx {
        low + Fx(self.below(high.0.abs_diff(low.0)).cast_signed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_splitmix64s_published_numbers() {
        let mut random = Random::seeded(1234567);
        assert_eq!(random.next_u64(), 6457827717110365317);
        assert_eq!(random.next_u64(), 3203168211198807973);
    }
}
