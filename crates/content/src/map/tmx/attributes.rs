//! An element's attributes, as checked values. One that is missing or empty is `None`.

use super::xml::Element;
use crate::map::budget::MAX_SIDE;
use crate::map::model::Colour;
use crate::problem::{Problem, either};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Far past any map, and small enough that sums and products of a few stay finite.
const FAR: f64 = 100_000_000.0;

pub const ID: RangeInclusive<u32> = 0..=u32::MAX;
pub const LENGTH: RangeInclusive<u32> = 0..=MAX_SIDE;
pub const SIDE: RangeInclusive<u32> = 1..=MAX_SIDE;
pub const SHIFT: RangeInclusive<i32> = -MAX_SIDE.cast_signed()..=MAX_SIDE.cast_signed();

pub trait Whole: TryFrom<i64> + PartialOrd + Display + Default + Clone {}
impl Whole for u32 {}
impl Whole for i32 {}

impl Element<'_> {
    pub fn whole<T: Whole>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Problem> {
        self.parsed(name, |written| {
            let number = written.trim().parse::<i64>().ok().and_then(|it| T::try_from(it).ok());
            let number = number.filter(|number| range.contains(number));
            number
                .ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn required<T: Whole>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, Problem> {
        self.whole(name, range)?.ok_or_else(|| {
            let cause = format!("this <{}> has no `{name}`", self.name);
            self.place.problem(cause, "save it again from Tiled")
        })
    }

    /// Each is 0 if it is left out.
    pub fn whole_pair<T: Whole>(
        &self,
        [x, y]: [&str; 2],
        range: RangeInclusive<T>,
    ) -> Result<[T; 2], Problem> {
        Ok([self.whole(x, range.clone())?, self.whole(y, range)?].map(Option::unwrap_or_default))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Problem> {
        Ok(self.whole(name, 0..=1)?.map(|flag: u32| flag == 1))
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>, Problem> {
        self.parsed(name, |written| {
            number(written).ok_or_else(|| format!("a number from -{FAR} to {FAR}"))
        })
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: f32) -> Result<[f32; 2], Problem> {
        Ok([self.number(x)?, self.number(y)?].map(|part| part.unwrap_or(default)))
    }

    pub fn points(&self, name: &str) -> Result<Option<Vec<[f32; 2]>>, Problem> {
        self.parsed(name, |written| {
            let point = |text: &str| {
                let (x, y) = text.split_once(',')?;
                Some([number(x)?, number(y)?])
            };
            match written.split_whitespace().map(point).collect::<Option<Vec<_>>>() {
                None => Err("pairs of numbers, such as `0,0 16,8`".into()),
                Some(points) if points.is_empty() => Err("at least one point".into()),
                Some(points) => Ok(points),
            }
        })
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Problem> {
        self.parsed(name, |written| {
            let chosen = choices.iter().find(|(word, _)| *word == written).map(|choice| choice.1);
            chosen.ok_or_else(|| either(choices.iter().map(|choice| choice.0)))
        })
    }

    /// `RRGGBB` or `AARRGGBB`. Tiled ignores one that it can't read, or that lacks this prefix.
    pub fn colour(&self, name: &str, prefix: &str) -> Option<Colour> {
        let written = self.get(name).filter(|written| written.starts_with(prefix))?;
        let digits = written.strip_prefix('#').unwrap_or(written);
        let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        match digits.len() {
            6 => Some([byte(0)?, byte(2)?, byte(4)?, u8::MAX]),
            8 => Some([byte(2)?, byte(4)?, byte(6)?, byte(0)?]),
            _ => None,
        }
    }

    /// Tiled 1.9 writes `class`, and other versions `type`.
    pub fn class(&self) -> Option<String> {
        self.filled("type").or(self.filled("class")).map(String::from)
    }

    /// `parse` fails with what should have been written.
    fn parsed<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Problem> {
        let Some(written) = self.filled(name) else { return Ok(None) };
        parse(written).map(Some).map_err(|wanted| self.place.wrong_value(name, written, &wanted))
    }
}

/// Places decide play, so each is rounded once, straight to 32 bits.
pub fn number(written: &str) -> Option<f32> {
    let written = written.trim();
    written.parse::<f64>().ok().filter(|number| number.abs() <= FAR).and(written.parse().ok())
}
