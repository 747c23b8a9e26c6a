//! Numbers and their units. Decimal text goes straight to fixed point, never through a float.

use super::Value;
use super::node::Digits;
use std::ops::RangeInclusive;
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::math::Real;

type Range = RangeInclusive<i64>;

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

impl Value<'_> {
    /// For a key that is read before the declarations can be chosen.
    pub fn count(self, range: Range) -> Option<u32> {
        match self.measure(&[], range, "a number")? {
            number if number.frac().is_zero() => number.checked_to_num(),
            _ => self.expected("a whole number"),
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
                if units == TIME_UNITS.0 {
                    format!("write from {low} to {high} ticks, which is {} s", high / SECOND)
                } else {
                    format!("write a value from {low} to {high}")
                },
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
