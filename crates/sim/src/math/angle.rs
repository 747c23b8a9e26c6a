//! Angles, with sine and arctangent from tables that are themselves computed in integers.

use super::{Fx, Real, Vec2};
use core::ops::{Add, Neg};
use serde::{Deserialize, Serialize};

/// Clockwise from up. A full turn is 2^32, so wrapping is the geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(pub u32);

const TABLE_BITS: u32 = 10;
const STEPS: usize = 1 << TABLE_BITS;
/// The tables are worked out with this many fraction bits.
const WORKING_BITS: u32 = 60;
const TAU: i128 = fixed::types::I4F60::TAU.to_bits() as i128;
/// Sines over a full turn, in 2.30.
static SINES: [i32; STEPS] = sine_table();
/// The angles whose tangents are 0 to 1; one more entry spares interpolation a special case.
static ARCTANGENTS: [u32; STEPS + 2] = arctangent_table();

impl Angle {
    pub const UP: Angle = Angle(0);
    pub const RIGHT: Angle = Angle(1 << 30);
    pub const DOWN: Angle = Angle(1 << 31);
    pub const LEFT: Angle = Angle(3 << 30);

    /// Rounds to nearest, above -700 million degrees. Multiples of 45 are exact.
    pub fn from_degrees(degrees: Real) -> Angle {
        // Adding whole turns makes it positive, and unsigned division is the quicker.
        const WHOLE_TURNS: i64 = 360 << 53;
        Angle((degrees.to_bits().wrapping_add(WHOLE_TURNS + 180).cast_unsigned() / 360) as u32)
    }

    /// Exact, from 0 up to 360.
    pub fn degrees(self) -> Real {
        Real::from_bits(i64::from(self.0) * 360)
    }

    /// `part / whole` of a turn. A zero `whole` counts as one.
    pub fn of_turn(part: u32, whole: u32) -> Angle {
        Angle(((u64::from(part) << 32) / u64::from(whole.max(1))) as u32)
    }

    /// The direction of `vector`, within 1e-7 radians. The zero vector points down.
    pub fn of(vector: Vec2) -> Angle {
        let (across, along) = (vector.x.0.unsigned_abs(), vector.y.0.unsigned_abs());
        let from_vertical = match (across, along) {
            (0, 0) => return Angle::DOWN,
            _ if across <= along => arctangent(across, along),
            _ => Angle::RIGHT.0 - arctangent(along, across),
        };
        let rightward = if vector.y.0 > 0 { Angle::DOWN.0 - from_vertical } else { from_vertical };
        if vector.x.0 < 0 { -Angle(rightward) } else { Angle(rightward) }
    }

    /// Of up, right, down and left, the one nearest to `vector`; on a diagonal, right or left.
    #[inline]
    pub fn cardinal(vector: Vec2) -> Angle {
        let is_level = vector.x.0.unsigned_abs() >= vector.y.0.unsigned_abs();
        match (is_level, vector.x.0 < 0, vector.y.0 < 0) {
            (true, true, _) => Angle::LEFT,
            (true, false, _) => Angle::RIGHT,
            (false, _, true) => Angle::UP,
            (false, _, false) => Angle::DOWN,
        }
    }

    /// The nearest direction that is at most `arc` from `centre`.
    pub fn within(self, arc: Angle, centre: Angle) -> Angle {
        let most = arc.0.min(i32::MAX.cast_unsigned()).cast_signed();
        centre + Angle((self + -centre).0.cast_signed().clamp(-most, most).cast_unsigned())
    }

    /// `vector`, turned so that its up points this way.
    pub fn turn(self, vector: Vec2) -> Vec2 {
        (self + Angle::RIGHT).vector(vector.x) - self.vector(vector.y)
    }

    /// The vector of this direction and `length`, rounded to nearest.
    #[inline]
    pub fn vector(self, length: Fx) -> Vec2 {
        self.heading().vector(length)
    }

    #[inline]
    pub(crate) fn heading(self) -> Heading {
        let (sine, cosine) = self.sine_cosine();
        Heading { sine: sine as i32, cosine: cosine as i32 }
    }

    /// In 2.30, within 1e-8: the nearest table entry, rotated by a second-order step.
    #[inline]
    fn sine_cosine(self) -> (i64, i64) {
        const STEP_BITS: u32 = 32 - TABLE_BITS;
        let nearest = self.0.wrapping_add(1 << (STEP_BITS - 1)) >> STEP_BITS;
        let rest = i64::from(self.0.wrapping_sub(nearest << STEP_BITS).cast_signed());
        let radians = (rest * (TAU >> 30) as i64) >> 30; // 32 fraction bits.
        let half_square = (radians * radians) >> 33;
        let sine = i64::from(SINES[nearest as usize % STEPS]);
        let cosine = i64::from(SINES[(nearest as usize + STEPS / 4) % STEPS]);
        (
            sine + ((cosine * radians - sine * half_square) >> 32),
            cosine - ((sine * radians + cosine * half_square) >> 32),
        )
    }
}

/// An angle's sine and cosine in 2.30, kept by whatever goes one way at changing speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heading {
    sine: i32,
    cosine: i32,
}

impl Heading {
    #[inline]
    pub fn vector(self, length: Fx) -> Vec2 {
        let scale =
            |factor: i32| Fx(((i64::from(length.0) * i64::from(factor) + (1 << 29)) >> 30) as i32);
        Vec2::new(scale(self.sine), -scale(self.cosine))
    }
}

impl Add for Angle {
    type Output = Angle;
    fn add(self, other: Angle) -> Angle {
        Angle(self.0.wrapping_add(other.0))
    }
}

impl Neg for Angle {
    type Output = Angle;
    fn neg(self) -> Angle {
        Angle(self.0.wrapping_neg())
    }
}

/// For `opposite <= adjacent`, and `adjacent > 0`.
fn arctangent(opposite: u32, adjacent: u32) -> u32 {
    const REST_BITS: u32 = 31 - TABLE_BITS;
    let tangent = (u64::from(opposite) << 31) / u64::from(adjacent);
    let (index, rest) = ((tangent >> REST_BITS) as usize, tangent & ((1 << REST_BITS) - 1));
    let (low, high) = (ARCTANGENTS[index], ARCTANGENTS[index + 1]);
    low + ((u64::from(high - low) * rest) >> REST_BITS) as u32
}

/// Taylor's series.
const fn sine_table() -> [i32; STEPS] {
    let mut table = [0; STEPS];
    let mut index = 0;
    while index < STEPS / 2 {
        let radians = TAU * index as i128 / STEPS as i128;
        let square = (radians * radians) >> WORKING_BITS;
        let (mut term, mut sum, mut power) = (radians, 0, 1);
        while term != 0 {
            sum += term;
            term = -((term * square) >> WORKING_BITS) / ((power + 1) * (power + 2));
            power += 2;
        }
        table[index] = ((sum + (1 << 29)) >> 30) as i32;
        table[index + STEPS / 2] = -table[index];
        index += 1;
    }
    table
}

/// Euler's series, which converges quickly all the way to a tangent of 1.
const fn arctangent_table() -> [u32; STEPS + 2] {
    let mut table = [0; STEPS + 2];
    let mut index = 0;
    while index < table.len() {
        let (opposite, adjacent) = (index as i128, STEPS as i128);
        let hypotenuse_squared = opposite * opposite + adjacent * adjacent;
        let mut term = ((opposite * adjacent) << WORKING_BITS) / hypotenuse_squared;
        let (mut sum, mut even) = (0, 2);
        while term != 0 {
            sum += term;
            term = term * even * opposite * opposite / ((even + 1) * hypotenuse_squared);
            even += 2;
        }
        table[index] = (((sum << 32) + TAU / 2) / TAU) as u32;
        index += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;
    use std::f64::consts::{PI, TAU};

    fn radians(angle: Angle) -> f64 {
        f64::from(angle.0) / 2f64.powi(32) * TAU
    }

    #[test]
    fn sine_and_cosine_are_within_their_bound() {
        for angle in (0..=u32::MAX).step_by(4099).map(Angle) {
            let (sine, cosine) = angle.sine_cosine();
            let unit = 2f64.powi(30);
            assert!((sine as f64 / unit - radians(angle).sin()).abs() < 1e-8, "{angle:?}");
            assert!((cosine as f64 / unit - radians(angle).cos()).abs() < 1e-8, "{angle:?}");
        }
    }

    #[test]
    fn arctangent_is_within_its_bound() {
        let mut random = Random::seeded(2);
        for _ in 0..500_000 {
            let mut coordinate = || Fx((random.next_u32() as i32 >> random.below(28)) | 1);
            let vector = Vec2::new(coordinate(), coordinate());
            let truth = f64::from(vector.x.0).atan2(-f64::from(vector.y.0));
            let error = (radians(Angle::of(vector)) - truth + PI).rem_euclid(TAU) - PI;
            assert!(error.abs() < 1e-7, "{vector:?} is off by {error}");
        }
    }

    #[test]
    fn the_compass_points_are_exact() {
        for (degrees, x, y) in [(0, 0, -3), (90, 3, 0), (180, 0, 3), (-90, -3, 0)] {
            let angle = Angle::from_degrees(Real::from_num(degrees));
            assert_eq!(angle.vector(Fx::whole(3)), Vec2::whole(x, y));
            assert_eq!(Angle::of(Vec2::whole(x, y)), angle);
        }
        assert_eq!(Angle::of(Vec2::whole(5, -5)).degrees(), 45);
        assert_eq!(Angle::of(Vec2::ZERO), Angle::DOWN);
        assert_eq!(Angle::of(Vec2::new(Fx(i32::MIN), Fx(i32::MIN))).degrees(), 315);
    }
}
