//! Numbers and their units. Decimal text goes straight to fixed point, never through a float.

use super::Value;
use super::node::Digits;
use std::ops::RangeInclusive;
use wingmate_sim::math::{Fx, Real, Vec2};
use wingmate_sim::rules::Between;
use wingmate_sim::{Period, TICKS_PER_SECOND};

type Range = RangeInclusive<i64>;

/// An hour.
const MAX_TICKS: i64 = 216_000;
const MAX_SPEED: i64 = 256;
const SECOND: i64 = TICKS_PER_SECOND as i64;

/// A unit's ending, and the fraction that turns it into the plain unit.
pub type Unit = (&'static str, i64, i64);
/// With an example for a message.
type Units = (&'static [Unit], &'static str);
pub const TIME_UNITS: Units = (
    &[("ms", SECOND, 1000), ("s", SECOND, 1)],
    "ticks, such as `30`, or a time, such as `\"0.5s\"` or `\"10ms\"`",
);
pub const SPEED_UNITS: Units =
    (&[("/s", 1, SECOND)], "so much a tick, such as `3`, or a second, such as `\"180/s\"`");
pub const ACCELERATION_UNITS: Units = (
    &[("/s/s", 1, SECOND * SECOND), ("/s²", 1, SECOND * SECOND)],
    "so much a tick, such as `0.1`, or a second, such as `\"20/s/s\"`",
);

fn decimal(text: &str) -> Option<Real> {
    Real::saturating_from_str(text.trim()).ok()
}

/// A number that is written with one of these units, or with none.
pub fn in_units(text: &str, units: &[Unit]) -> Option<Real> {
    let lower = text.trim().to_lowercase();
    units.iter().chain(&[("", 1, 1)]).find_map(|&(ending, times, over)| {
        Some(decimal(lower.strip_suffix(ending)?)?.saturating_mul_int(times) / over)
    })
}

impl<'a> Value<'a> {
    pub fn real(self, range: Range) -> Option<Real> {
        self.measure(&[], range, "a number")
    }

    pub fn number(self, range: Range) -> Option<Fx> {
        self.real(range).map(Fx::from_real)
    }

    pub fn count(self, range: Range) -> Option<u32> {
        match self.real(range)? {
            number if number.frac().is_zero() => number.checked_to_num(),
            _ => self.expected("a whole number"),
        }
    }

    /// Pixels a tick, or a second with `/s`.
    pub fn speed(self) -> Option<Fx> {
        self.rate(0..=MAX_SPEED).map(Fx::from_real)
    }

    /// So much a tick, or a second with `/s`.
    pub fn rate(self, range: Range) -> Option<Real> {
        self.measure(SPEED_UNITS.0, range, SPEED_UNITS.1)
    }

    /// Ticks, or `s`, or `ms`.
    pub fn period(self, least: i64) -> Option<Period> {
        self.measure(TIME_UNITS.0, least..=MAX_TICKS, TIME_UNITS.1).map(Period::from_ticks)
    }

    pub fn ticks(self, least: i64) -> Option<u32> {
        self.period(least).map(Period::ticks)
    }

    /// Pixels from something's centre.
    pub fn offset(self, most: i64) -> Option<Vec2> {
        self.pair(|length| length.number(-most..=most))
    }

    /// `[x, y]`, or one value for both.
    pub fn pair(self, read: impl Fn(Value<'a>) -> Option<Fx>) -> Option<Vec2> {
        self.one_or_two(read, "`[x, y]`").map(|[x, y]| Vec2::new(x, y))
    }

    /// One value, or `[low, high]` for one drawn at random.
    pub fn between<T: Copy + Ord>(
        self,
        read: impl Fn(Value<'a>) -> Option<T>,
    ) -> Option<Between<T>> {
        let [a, b] = self.one_or_two(read, "one value, or `[low, high]`")?;
        Some(Between { low: a.min(b), high: a.max(b) })
    }

    fn one_or_two<T: Copy>(
        self,
        read: impl Fn(Value<'a>) -> Option<T>,
        form: &str,
    ) -> Option<[T; 2]> {
        match self.given()?.items()[..] {
            [only] if !self.is_list() => read(only).map(|value| [value; 2]),
            [first, second] => read(first).zip(read(second)).map(<[T; 2]>::from),
            _ => self.problem(format!("`{}` needs two values", self.key), format!("write {form}")),
        }
    }

    pub(super) fn measure(self, units: &[Unit], range: Range, example: &str) -> Option<Real> {
        let (written, number) = match (self.node?.digits(), self.node?.text()) {
            (Some(Digits { text, radix }), _) => {
                let whole = |radix| i64::from_str_radix(&text, radix).unwrap_or(i64::MAX);
                let number =
                    radix.map(whole).map(Real::saturating_from_num).or_else(|| decimal(&text));
                (text, number)
            }
            (_, Some(text)) => (text.into(), in_units(text, units)),
            _ => return self.expected(example),
        };
        let (low, high) = range.into_inner();
        match number {
            Some(number) if number >= low && number <= high => Some(number),
            Some(_) => self.problem(
                format!("`{}` is {written}, which is out of range", self.key),
                format!("write a value from {low} to {high}"),
            ),
            None if written.contains('$') => self
                .problem(format!("`{}` can't be a formula", self.key), format!("write {example}")),
            None => self.problem(
                format!("`{}` can't be `{written}`", self.key),
                format!("write {example}"),
            ),
        }
    }
}
