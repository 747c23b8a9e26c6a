//! Positions and velocities.

use super::{Angle, Real};
use core::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub};
use serde::{Deserialize, Serialize};

/// A 16.16 number, usually pixels. Operators wrap, and products round to nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fx(pub i32);

impl Fx {
    pub const ZERO: Fx = Fx(0);
    pub const HALF: Fx = Fx(1 << 15);
    pub const ONE: Fx = Fx(1 << 16);

    pub const fn whole(number: i32) -> Fx {
        Fx(number.wrapping_mul(Self::ONE.0))
    }

    /// Rounds to nearest and saturates.
    #[inline]
    pub fn from_real(real: Real) -> Fx {
        let rounded = ((real.to_bits() >> 15) + 1) >> 1;
        if i64::from(rounded as i32) == rounded {
            return Fx(rounded as i32);
        }
        Fx::furthest_toward(rounded)
    }

    #[cold]
    #[inline(never)]
    fn furthest_toward(number: i64) -> Fx {
        Fx(if number < 0 { i32::MIN } else { i32::MAX })
    }

    pub fn to_real(self) -> Real {
        Real::from_bits(i64::from(self.0) << 16)
    }

    /// For drawing and for bots. Nothing in the simulation reads the result.
    #[inline]
    pub fn to_f32(self) -> f32 {
        // Taking 16 from the exponent divides exactly.
        f32::from_bits((self.0 as f32).to_bits().saturating_sub(16 << 23))
    }

    /// `self * numerator / denominator`, toward zero. A zero denominator counts as one.
    pub fn fraction(self, numerator: u32, denominator: u32) -> Fx {
        Fx((i64::from(self.0) * i64::from(numerator) / i64::from(denominator.max(1))) as i32)
    }

    /// Saturates.
    pub fn abs(self) -> Fx {
        Fx(self.0.unsigned_abs().min(i32::MAX.cast_unsigned()).cast_signed())
    }

    /// Toward zero, so that repeating it comes to rest.
    pub fn damped(self, factor: Fx) -> Fx {
        self.fraction(factor.0.unsigned_abs(), Fx::ONE.0.unsigned_abs())
    }

    /// Exact, in 32.32.
    pub fn squared(self) -> u64 {
        u64::from(self.0.unsigned_abs()).pow(2)
    }
}

impl Add for Fx {
    type Output = Fx;
    fn add(self, other: Fx) -> Fx {
        Fx(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fx {
    type Output = Fx;
    fn sub(self, other: Fx) -> Fx {
        Fx(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fx {
    type Output = Fx;
    fn neg(self) -> Fx {
        Fx(self.0.wrapping_neg())
    }
}

impl Mul for Fx {
    type Output = Fx;
    fn mul(self, other: Fx) -> Fx {
        Fx(((i64::from(self.0) * i64::from(other.0) + (1 << 15)) >> 16) as i32)
    }
}

/// x grows to the right and y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vec2 {
    pub x: Fx,
    pub y: Fx,
}

impl Vec2 {
    pub const ZERO: Vec2 = Vec2::new(Fx::ZERO, Fx::ZERO);

    pub const fn new(x: Fx, y: Fx) -> Vec2 {
        Vec2 { x, y }
    }

    pub const fn whole(x: i32, y: i32) -> Vec2 {
        Vec2::new(Fx::whole(x), Fx::whole(y))
    }

    pub const fn both(length: Fx) -> Vec2 {
        Vec2::new(length, length)
    }

    pub fn abs(self) -> Vec2 {
        Vec2::new(self.x.abs(), self.y.abs())
    }

    pub fn min(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn max(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// Each axis held to `most` either way.
    pub(crate) fn capped(self, most: Fx) -> Vec2 {
        self.min(Vec2::both(most)).max(Vec2::both(-most))
    }

    #[inline]
    pub fn damped(self, factor: Fx) -> Vec2 {
        // Most things have no momentum.
        if self == Vec2::ZERO {
            return self;
        }
        Vec2::new(self.x.damped(factor), self.y.damped(factor))
    }

    pub fn dot(self, other: Vec2) -> Fx {
        self.x * other.x + self.y * other.y
    }

    /// Shortened, if it is longer than `length`.
    pub fn at_most(self, length: Fx) -> Vec2 {
        if self.length_squared() > length.squared() { Angle::of(self).vector(length) } else { self }
    }

    /// Multiplies each axis by its own factor.
    pub fn scaled(self, by: Vec2) -> Vec2 {
        Vec2::new(self.x * by.x, self.y * by.y)
    }

    pub(crate) fn mirrored_if(self, mirrored: bool) -> Vec2 {
        if mirrored { Vec2::new(-self.x, self.y) } else { self }
    }

    /// Exact, in 32.32.
    pub fn length_squared(self) -> u64 {
        self.x.squared() + self.y.squared()
    }

    /// Rounds down and saturates.
    pub fn length(self) -> Fx {
        Fx(i32::try_from(self.length_squared().isqrt()).unwrap_or(i32::MAX))
    }

    pub fn is_within(self, reach: Fx, of: Vec2) -> bool {
        (self - of).length_squared() < reach.squared()
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

/// Lets a rule be written once for both of a vector's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::X, Axis::Y];

    pub fn other(self) -> Axis {
        Axis::BOTH[1 - self as usize]
    }
}

impl Index<Axis> for Vec2 {
    type Output = Fx;
    fn index(&self, axis: Axis) -> &Fx {
        if axis == Axis::X { &self.x } else { &self.y }
    }
}

impl IndexMut<Axis> for Vec2 {
    fn index_mut(&mut self, axis: Axis) -> &mut Fx {
        if axis == Axis::X { &mut self.x } else { &mut self.y }
    }
}

impl Mul<Fx> for Vec2 {
    type Output = Vec2;
    fn mul(self, factor: Fx) -> Vec2 {
        Vec2::new(self.x * factor, self.y * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn length_is_within_one_unit_below_the_truth() {
        let mut random = Random::seeded(1);
        for _ in 0..100_000 {
            let mut coordinate = || Fx(random.next_u32() as i32 >> (2 + random.below(28)));
            let vector = Vec2::new(coordinate(), coordinate());
            let error =
                f64::from(vector.x.0).hypot(vector.y.0.into()) - f64::from(vector.length().0);
            assert!((-1e-6..1.0).contains(&error), "{vector:?} is off by {error}");
        }
    }

    #[test]
    fn a_float_is_the_nearest_one() {
        for bits in (i32::MIN..=i32::MAX).step_by(65_521).chain([0, 1, -1, i32::MAX]) {
            assert_eq!(Fx(bits).to_f32(), (f64::from(bits) / 65_536.0) as f32);
        }
    }

    #[test]
    fn extremes_wrap_or_saturate() {
        assert_eq!(Fx(i32::MAX) + Fx(1), Fx(i32::MIN));
        assert_eq!(Vec2::new(Fx(i32::MIN), Fx(i32::MIN)).length(), Fx(i32::MAX));
        assert_eq!(Fx::from_real(Real::MAX), Fx(i32::MAX));
        assert_eq!(Fx::whole(6).fraction(1, 0), Fx::whole(6));
    }
}
