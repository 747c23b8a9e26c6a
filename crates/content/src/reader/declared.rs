//! Reads a value as its key is [declared](crate::keys).

use super::Value;
use super::node::Node;
use super::numbers::{ACCELERATION_UNITS, SPEED_UNITS, TIME_UNITS};
use crate::keys::{Form, Key, Keys, Kind, Number, STEP, Unit, Usual};
use std::cell::Cell;
use wingmate_sim::math::Real;

const COMPASS: [(&str, i32); 8] = [
    ("north", 0),
    ("northeast", 45),
    ("east", 90),
    ("southeast", 135),
    ("south", 180),
    ("southwest", 225),
    ("west", 270),
    ("northwest", 315),
];

/// What holds for all of one pack's rules.
pub struct Reading {
    pub format: u32,
    /// A key that came after format 1 has been given.
    pub has_newer_keys: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    reading: &'a Reading,
    kind: &'static Kind,
    key: Option<&'static Key>,
}

impl<'a> Value<'a> {
    /// `kind` is a table's. What is within it is then read as that declares.
    pub fn declared_as(self, kind: &'static Kind, reading: &'a Reading) -> Value<'a> {
        Value { declared: Some(Declared { reading, kind, key: None }), ..self }
    }

    /// The same place with nothing in it, so that each of its keys has its default.
    pub fn blank(self) -> Value<'a> {
        Value { node: None, ..self }
    }

    fn of_kind(self, kind: impl FnOnce(&'static Kind) -> Option<&'static Kind>) -> Value<'a> {
        Value {
            declared: self
                .declared
                .map(|it| Declared { kind: kind(it.kind).unwrap_or(it.kind), ..it }),
            ..self
        }
    }

    pub(super) fn as_item(self) -> Value<'a> {
        self.of_kind(|kind| {
            kind.find(&|it| if let Kind::List(item, _) = it { Some(*item) } else { None })
        })
    }

    pub(super) fn as_entry(self) -> Value<'a> {
        self.of_kind(|kind| {
            kind.find(&|it| if let Kind::Named(_, each) = it { Some(*each) } else { None })
        })
    }

    pub(super) fn declared_keys(self) -> Option<&'static Keys> {
        self.declared?.kind.find(&|kind| match kind {
            Kind::Table(keys) => Some(*keys),
            Kind::Steps => Some(&STEP),
            _ => None,
        })
    }

    /// Whether the pack's format has this key.
    pub(super) fn can_have(self, key: &Key) -> bool {
        self.declared.is_none_or(|it| key.since <= it.reading.format)
    }

    /// For a value that stands under `key`. One that is too new for the pack is reported, and dropped.
    pub(super) fn under(self, key: &'static Key) -> Value<'a> {
        let value = Value {
            declared: self.declared.map(|it| Declared { kind: &key.kind, key: Some(key), ..it }),
            ..self
        };
        if value.node.is_some()
            && key.since > 1
            && !value.needs_format(key.since, &format!("`{}`", key.name))
        {
            return value.blank();
        }
        value
    }

    /// Notes that `what`, which is written here, came with this format. False if the pack's is older.
    pub fn needs_format(self, format: u32, what: &str) -> bool {
        let Some(Declared { reading, .. }) = self.declared else { return true };
        reading.has_newer_keys.set(true);
        if reading.format < format {
            self.complain(
                format!("{what} needs pack format {format}"),
                format!("write `format = {format}` in pack.toml"),
            );
        }
        reading.format >= format
    }

    /// With its default in such a variant of its table, if it is left out.
    pub(super) fn or_usual(self, variant: &str) -> Value<'a> {
        let Some((key, reading)) = self.declared.and_then(|it| Some((it.key?, it.reading))) else {
            return self;
        };
        let applies =
            |&(when, _): &(&str, _)| when == variant || (when == "format 1" && reading.format == 1);
        let usual = if let Usual::Value(text) = key.default { Some(text) } else { None };
        let usual = key.other_default.filter(applies).map(|(_, text)| text).or(usual);
        Value { node: self.node.or(usual.map(Node::Usual)), ..self }
    }

    /// Its items, up to as many as its list may have.
    pub fn list(self) -> Vec<Value<'a>> {
        let most = self.declared.and_then(|it| {
            it.kind.find(&|kind| if let Kind::List(_, most) = kind { Some(*most) } else { None })
        });
        self.keep_to(most.unwrap_or(usize::MAX), self.items())
    }

    /// One of its declared words. `meanings` are in their order.
    pub fn chosen<T: Copy>(self, meanings: &[T]) -> Option<T> {
        let words = self.words();
        debug_assert_eq!(words.len(), meanings.len(), "{}", self.key);
        self.choice(&words.iter().copied().zip(meanings.iter().copied()).collect::<Vec<_>>())
    }

    /// The same, as it is declared.
    pub fn word(self) -> Option<&'static str> {
        self.chosen(self.words())
    }

    /// Those that it may be.
    pub fn words(self) -> &'static [&'static str] {
        let words = |kind: &Kind| if let Kind::Choice(words) = *kind { Some(words) } else { None };
        self.declared.and_then(|it| it.kind.find(&words)).unwrap_or_default()
    }

    pub fn declared_key(self) -> Option<&'static Key> {
        self.declared?.key
    }

    pub fn declared_number(self) -> Option<Number> {
        self.declared?.kind.number()
    }

    /// Its one number, or the two of a pair or a range.
    pub fn ends(self) -> Option<(Value<'a>, Option<Value<'a>>)> {
        let form = match self.declared_number()?.form {
            Form::Pair if self.is_list() => "`[x, y]`",
            Form::Range if self.is_list() => "one value, or `[low, high]`",
            _ => return self.node.map(|_| (self, None)),
        };
        match self.items()[..] {
            [first, second] => Some((first, Some(second))),
            _ => self.problem(format!("`{}` needs two values", self.key), format!("write {form}")),
        }
    }

    /// Its text, if that is meant as a formula.
    pub fn formula_text(self) -> Option<&'a str> {
        let (Declared { reading, key, .. }, text) = (self.declared?, self.given()?.node?.text()?);
        let is_formula = match reading.format {
            1 => key?.live_since == Some(1) && text.contains('$'),
            _ => {
                self.compass_point().is_none()
                    && super::numbers::in_units(text, self.units()?.0).is_none()
            }
        };
        is_formula.then_some(text)
    }

    /// One number as it is written, in its unit and its range.
    pub fn amount(self) -> Option<Real> {
        let (Number { unit, low, high, .. }, (units, example)) =
            (self.declared_number()?, self.units()?);
        let text = self.node?.text().unwrap_or_default();
        let was_live = self.declared_key().is_some_and(|key| key.live_since == Some(1));
        if was_live
            && ["*", "rank", "rand", "wave", "players"].iter().any(|part| text.contains(part))
        {
            return self.problem(
                format!("`{}` has no variable, so it is no formula", self.key),
                "begin each variable with `$`, as in \"2 + $rank\", or write a plain number",
            );
        }
        let (low, high) = if unit == Unit::Share { (-30_000, 30_000) } else { (low, high) };
        let amount = self.compass_point().or_else(|| self.measure(units, low..=high, example))?;
        self.fitting(amount)
    }

    /// `amount`, which is written here or worked out from what is, if its key can have it.
    pub fn fitting(self, amount: Real) -> Option<Real> {
        let Number { unit, low, high, .. } = self.declared_number()?;
        let (key, fits) = (self.key, amount >= low && amount <= high);
        match unit {
            Unit::Share if !fits => self.problem(
                format!("`{key}` is out of range: it is a share of the field, not pixels"),
                format!("write a value from {low} to {high}, where 0.5 is the middle"),
            ),
            _ if !fits => self.problem(
                format!("`{key}` comes to {amount:.2}, which is out of range"),
                format!("write a value from {low} to {high}"),
            ),
            Unit::Whole if !amount.frac().is_zero() && self.formula_text().is_none() => {
                self.expected("a whole number")
            }
            _ => Some(amount),
        }
    }

    fn compass_point(self) -> Option<Real> {
        let is_known = self.given().is_none() || self.declared?.reading.format > 1;
        let point = COMPASS.iter().find(|(word, _)| is_known && self.is_word(word))?;
        (self.declared_number()?.unit == Unit::Angle).then(|| Real::from_num(point.1))
    }

    /// With an example for a message.
    fn units(self) -> Option<(&'static [super::numbers::Unit], &'static str)> {
        Some(match self.declared_number()?.unit {
            Unit::Time => TIME_UNITS,
            Unit::Speed | Unit::Turn => SPEED_UNITS,
            Unit::Acceleration => ACCELERATION_UNITS,
            _ => (&[], "a number"),
        })
    }
}
