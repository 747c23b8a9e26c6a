//! What `if`, `unless`, `until` and `opens` test.

use super::Compiler;
use crate::bulletml::parse_expression;
use crate::reader::{Fields, Value};
use wingmate_sim::rules::{Condition, Expr, Flag, Id, Operator, Powers, Test};

const MAX_TESTS: usize = 16;
/// Each with whether it allows less, the same, and more. The longer signs are looked for first.
const COMPARISONS: [(&str, [bool; 3]); 7] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("!=", [true, false, true]),
    ("==", [false, true, false]),
    ("=", [false, true, false]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
];

/// The texts of a list. A Tiled property can't be a list, so commas part them as well.
pub fn listed(value: Value<'_>) -> Vec<(&str, Value<'_>)> {
    let texts = value.items().into_iter().filter_map(|item| Some((item.text()?, item)));
    let mut parts: Vec<_> = texts
        .flat_map(|(text, item)| text.split(',').map(move |part| (part.trim(), item)))
        .collect();
    parts.retain(|(part, _)| !part.is_empty());
    if parts.len() > MAX_TESTS {
        value.complain(
            format!("`{}` has {} items", value.key, parts.len()),
            format!("keep to {MAX_TESTS}"),
        );
        parts.truncate(MAX_TESTS);
    }
    parts
}

impl<'a> Compiler<'a> {
    /// All of a table's `if` hold, and none of its `unless`. `None` if it has neither.
    pub(super) fn guard(&mut self, table: &Fields<'a>) -> Option<Condition> {
        let (wanted, unwanted) = (table.get("if"), table.get("unless"));
        wanted.given().or(unwanted.given())?;
        Some(Condition([self.tests(wanted, true), self.tests(unwanted, false)].concat()))
    }

    pub(super) fn condition(&mut self, value: Value<'a>) -> Option<Condition> {
        Some(Condition(self.tests(value.given()?, true)))
    }

    fn tests(&mut self, value: Value<'a>, wanted: bool) -> Vec<(Test, bool)> {
        listed(value)
            .into_iter()
            .filter_map(|(text, place)| Some((self.test(text, place)?, wanted)))
            .collect()
    }

    fn test(&mut self, text: &str, place: Value<'a>) -> Option<Test> {
        if !text.contains(['$', '<', '>', '=']) {
            return Some(match self.powers.look_up(text, place) {
                Some((_, power)) => Test::Has(Powers::only(power)),
                None => Test::Flag(self.flags.read(text, place)),
            });
        }
        let compared =
            COMPARISONS.iter().find_map(|&(sign, allowed)| Some((text.split_once(sign)?, allowed)));
        let Some(((left, right), allowed)) = compared else {
            return place.problem(
                format!("`{text}` compares nothing"),
                "write a comparison, such as \"$wave >= 3\"",
            );
        };
        let [left, right] = [left, right].map(|side| {
            parse_expression(side).map_or_else(|error| place.problem(error.cause, error.mend), Some)
        });
        Some(Test::Sign { difference: Expr::binary(Operator::Subtract, left?, right?), allowed })
    }

    /// A flag that something sets.
    pub(super) fn flag_to_set(&mut self, name: &str, place: Value<'a>) -> Id<Flag> {
        if self.powers.id_of(name).is_some() {
            place.complain(
                format!("`{name}` is a power, so it can't be a flag too"),
                "use `give`, or rename the flag",
            );
        }
        self.flags.write(name, place)
    }
}
