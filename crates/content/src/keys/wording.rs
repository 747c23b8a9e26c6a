//! Puts a key's type, range and default into words, for the reference and the schema alike.

use super::{Form, Key, Keys, Kind, Number, Unit, Usual};
use crate::problem::either;
use serde_json::Value;
use wingmate_sim::TICKS_PER_SECOND;

const HOUR: i64 = 3600 * TICKS_PER_SECOND as i64;
/// A range that reaches this far is only that of the arithmetic.
const UNBOUNDED: i64 = 1_000_000_000;

/// Such as "length pair 32 to 4,096".
pub fn kind_in_words(kind: &Kind) -> String {
    match *kind {
        Kind::Flag => "true or false".into(),
        Kind::Text => "text".into(),
        Kind::Template => "text with `{}`".into(),
        Kind::Colour => "colour".into(),
        Kind::Number(number) => number_in_words(number),
        Kind::Choice(words) => either(words.iter().copied()),
        Kind::Name("label") => "name".into(),
        Kind::Name("place") => "actor's or marker's name".into(),
        Kind::Name("destination") => "map or marker".into(),
        Kind::Name(sort) => sort.strip_suffix('s').unwrap_or(sort).into(),
        Kind::Condition => "condition".into(),
        Kind::Table(_) => "table".into(),
        Kind::Named(_, Kind::Number(_)) => "table of numbers".into(),
        Kind::Named(..) => "table by name".into(),
        Kind::List(item, usize::MAX) => format!("list: {}", kind_in_words(item)),
        Kind::List(item, most) => format!("list of up to {most}: {}", kind_in_words(item)),
        Kind::Either(kinds) => kinds.iter().map(kind_in_words).collect::<Vec<_>>().join(", or "),
        Kind::Steps => "steps".into(),
    }
}

fn number_in_words(Number { unit, low, high, form }: Number) -> String {
    let noun = match unit {
        Unit::Plain => "number",
        Unit::Whole => "integer",
        Unit::Pixels => "length",
        Unit::Share => "share",
        Unit::Time => "time",
        Unit::Speed => "speed",
        Unit::Acceleration => "acceleration",
        Unit::Angle => "angle",
        Unit::Turn => "rate of turn",
    };
    let pair = if form == Form::Pair { " pair" } else { "" };
    let range = match (unit, low, high) {
        (Unit::Time, 0, HOUR) | (_, _, UNBOUNDED..) => String::new(),
        (Unit::Time, _, HOUR) => format!(" from {low}"),
        _ if low == -high => format!(" ±{}", in_thousands(high)),
        _ => format!(" {} to {}", in_thousands(low), in_thousands(high)),
    };
    format!("{noun}{pair}{range}")
}

fn in_thousands(number: i64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", in_thousands(thousands), number.abs() % 1000),
    }
}

/// A declared default, as a value in a file.
pub fn as_written(default: &str) -> Value {
    serde_json::from_str(default).unwrap_or_else(|_| default.into())
}

/// Empty for a key that is simply left out.
pub fn default_in_words(key: &Key) -> String {
    let usual = match key.default {
        Usual::Needed if key.alternatives.is_empty() => Some("needed".into()),
        Usual::Needed => {
            Some(format!("needed without {}", either(key.alternatives.iter().copied())))
        }
        Usual::Nothing => None,
        Usual::Value(text) => Some(text.into()),
        Usual::Follows(words) => Some(words.into()),
    };
    let other = key.other_default.map(|(when, text)| match when {
        "format 1" => format!("{text} in format 1"),
        variant => format!("{text} for `{variant}`"),
    });
    usual.into_iter().chain(other).collect::<Vec<String>>().join("; ")
}

/// The variants that a key is for, unless those are all that its own table names.
pub fn variants_in_words(key: &Key, table: &Keys) -> Option<String> {
    let selectors: Vec<&Key> = table.keys.iter().filter(|it| it.selects).collect();
    let all = match selectors[..] {
        [&Key { kind: Kind::Choice(words), .. }] => words.len(),
        _ => selectors.len(),
    };
    (![0, all].contains(&key.with.len())).then(|| either(key.with.iter().copied()))
}
