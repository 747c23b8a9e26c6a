//! Numbers and their units. Decimal text goes straight to fixed point, never through a float.

use super::Value;
use super::node::{Digits, Node};
use crate::bulletml::parse_expression;
use std::ops::RangeInclusive;
use wingmate_sim::math::{Angle, Fx, Real, Vec2};
use wingmate_sim::rules::{Between, Expr};
use wingmate_sim::{Period, TICKS_PER_SECOND};

type Range = RangeInclusive<i64>;

/// An hour.
const MAX_TICKS: i64 = 216_000;
const MAX_SPEED: i64 = 256;
const SECOND: i64 = TICKS_PER_SECOND as i64;

/// A unit's ending, and the fraction that turns it into the plain unit.
type Unit = (&'static str, i64, i64);
const TIME_UNITS: [Unit; 2] = [("ms", SECOND, 1000), ("s", SECOND, 1)];
const SPEED_UNITS: [Unit; 1] = [("/s", 1, SECOND)];
const ACCELERATION_UNITS: [Unit; 2] = [("/s/s", 1, SECOND * SECOND), ("/s²", 1, SECOND * SECOND)];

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

    pub fn angle(self) -> Option<Angle> {
        self.real(-3600..=3600).map(Angle::from_degrees)
    }

    /// Pixels a tick, or a second with `/s`.
    pub fn speed(self) -> Option<Fx> {
        self.rate(0..=MAX_SPEED).map(Fx::from_real)
    }

    /// So much a tick, or a second with `/s`.
    pub fn rate(self, range: Range) -> Option<Real> {
        self.measure(
            &SPEED_UNITS,
            range,
            "so much a tick, such as `3`, or a second, such as `\"180/s\"`",
        )
    }

    /// A speed that may be backward.
    pub fn velocity(self) -> Option<Fx> {
        self.rate(-MAX_SPEED..=MAX_SPEED).map(Fx::from_real)
    }

    /// Speed gained in a tick, or with `/s/s`, speed a second gained in a second.
    pub fn acceleration(self) -> Option<Fx> {
        let example = "so much a tick, such as `0.1`, or a second, such as `\"20/s/s\"`";
        self.measure(&ACCELERATION_UNITS, -16..=16, example).map(Fx::from_real)
    }

    /// Degrees, or a range of them; a turn or more is every direction.
    pub fn angles(self, read: impl Fn(Value<'a>) -> Option<Real>) -> Option<Between<Angle>> {
        let Between { low, high } = self.between(read)?;
        let span =
            if high - low >= 360 { Angle(u32::MAX) } else { Angle::from_degrees(high - low) };
        Some(Between { low: Angle::from_degrees(low), high: Angle::from_degrees(low) + span })
    }

    pub fn headings(self) -> Option<Between<Angle>> {
        self.angles(|degrees| degrees.real(-3600..=3600))
    }

    /// Degrees a tick, or a second with `/s`.
    pub fn turns(self) -> Option<Between<Angle>> {
        self.angles(|degrees| degrees.rate(-180..=180))
    }

    /// Ticks, or `s`, or `ms`.
    pub fn period(self, least: i64) -> Option<Period> {
        self.time(least).map(Period::from_ticks)
    }

    pub fn ticks(self, least: i64) -> Option<u32> {
        self.period(least).map(Period::ticks)
    }

    fn time(self, least: i64) -> Option<Real> {
        let example = "ticks, such as `30`, or a time, such as `\"0.5s\"` or `\"10ms\"`";
        self.measure(&TIME_UNITS, least..=MAX_TICKS, example)
    }

    /// A number, or text that may use variables such as `$rank`.
    pub fn formula(self, range: Range) -> Option<Expr> {
        self.formula_or(|value| value.real(range))
    }

    /// A whole number, or a formula whose value is rounded down.
    pub fn count_formula(self, range: Range) -> Option<Expr> {
        self.formula_or(|value| value.count(range).map(Real::from_num))
    }

    pub fn speed_formula(self) -> Option<Expr> {
        self.formula_or(|value| value.rate(0..=MAX_SPEED))
    }

    pub fn time_formula(self) -> Option<Expr> {
        self.formula_or(|value| value.time(0))
    }

    fn formula_or(self, plain: impl FnOnce(Value<'a>) -> Option<Real>) -> Option<Expr> {
        match self.node?.text().filter(|text| text.contains('$')) {
            Some(text) => {
                parse_expression(text).map_or_else(|e| self.problem(e.cause, e.mend), Some)
            }
            None if self.is_formula_without_signs() => self.problem(
                format!("`{}` has no variable, so it is no formula", self.key),
                "begin each variable with `$`, as in \"2 + $rank\", or write a plain number",
            ),
            None => plain(self).map(Expr::Number),
        }
    }

    fn is_formula_without_signs(self) -> bool {
        let text = self.node.and_then(Node::text).unwrap_or_default();
        ["*", "rank", "rand", "wave", "players"].iter().any(|part| text.contains(part))
    }

    /// Pixels from something's centre.
    pub fn offset(self, most: i64) -> Option<Vec2> {
        self.pair(|length| length.number(-most..=most))
    }

    /// How far from straight down something may aim.
    pub fn arc(self) -> Option<Angle> {
        self.real(0..=180).map(Angle::from_degrees)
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

    fn measure(self, units: &[Unit], range: Range, example: &str) -> Option<Real> {
        let decimal = |text: &str| Real::saturating_from_str(text.trim()).ok();
        let (written, number) = match (self.node?.digits(), self.node?.text()) {
            (Some(Digits { text, radix }), _) => {
                let whole = |radix| i64::from_str_radix(&text, radix).unwrap_or(i64::MAX);
                let number =
                    radix.map(whole).map(Real::saturating_from_num).or_else(|| decimal(&text));
                (text, number)
            }
            (_, Some(text)) => {
                let lower = text.trim().to_lowercase();
                let converted =
                    units.iter().chain(&[("", 1, 1)]).find_map(|&(ending, times, over)| {
                        Some(decimal(lower.strip_suffix(ending)?)?.saturating_mul_int(times) / over)
                    });
                (text.into(), converted)
            }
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
