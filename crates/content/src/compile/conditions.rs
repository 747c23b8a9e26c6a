//! What `if`, `unless`, `until` and `opens` test.

use super::Compiler;
use super::vocabulary::built_in_names;
use crate::expression::{self, COMPARISONS, is_name};
use crate::reader::{Fields, Value};
use wingmate_sim::rules::{Condition, Expr, Flag, Id, Powers, Question};

const MAX_TESTS: usize = 16;

/// The texts of a list. A Tiled property can't be a list, so commas part them as well.
pub fn listed(value: Value<'_>) -> Vec<(&str, Value<'_>)> {
    let texts = value.items().into_iter().filter_map(|item| Some((item.text()?, item)));
    let parts = texts.flat_map(|(text, item)| text.split(',').map(move |part| (part.trim(), item)));
    value.keep_to(MAX_TESTS, parts.filter(|(part, _)| !part.is_empty()).collect())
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

    fn tests(&mut self, value: Value<'a>, wanted: bool) -> Vec<(Expr, bool)> {
        let tests: Vec<Expr> = match self.reading.format {
            1 => listed(value)
                .into_iter()
                .filter_map(|(text, place)| self.test_of_format_1(text, place))
                .collect(),
            _ => {
                let tests = value.items().into_iter().filter_map(|item| self.parse_tests(item));
                value.keep_to(MAX_TESTS, tests.flatten().collect())
            }
        };
        tests.into_iter().map(|test| (test, wanted)).collect()
    }

    fn parse_tests(&mut self, place: Value<'a>) -> Option<Vec<Expr>> {
        if let Some(truth) = place.as_flag() {
            return Some(vec![Expr::Number(truth.into())]);
        }
        let text = place.text().filter(|text| !text.is_empty())?;
        // A power may have a name that no formula could hold.
        if let Some((_, power)) = self.powers.look_up(text, place) {
            return Some(vec![Expr::Ask(Question::Has(Powers::only(power)))]);
        }
        let parsed = expression::parse_list(text, &mut self.vocabulary(place));
        parsed.map_or_else(|error| place.problem(error.cause, error.mend), Some)
    }

    /// Any text without a sign is a name.
    fn test_of_format_1(&mut self, text: &str, place: Value<'a>) -> Option<Expr> {
        if !text.contains(['$', '<', '>', '=']) {
            return Some(Expr::Ask(match self.powers.look_up(text, place) {
                Some((_, power)) => Question::Has(Powers::only(power)),
                None => Question::Flag(self.flags.read(text, place)),
            }));
        }
        let compared = COMPARISONS
            .iter()
            .find_map(|&(sign, operator)| Some((text.split_once(sign)?, operator)));
        let Some(((left, right), operator)) = compared else {
            return place.problem(
                format!("`{text}` compares nothing"),
                "write a comparison, such as \"$wave >= 3\"",
            );
        };
        let [left, right] = [left, right].map(|side| self.parse(side, place));
        Some(Expr::binary(operator, left?, right?))
    }

    /// A flag that something sets.
    pub(super) fn flag_to_set(&mut self, name: &str, place: Value<'a>) -> Id<Flag> {
        let is_taken = || {
            let is_the_packs = self.constants.id_of(name).is_some()
                || self.modes.id_of(name).is_some()
                || self.ships.id_of(name).is_some();
            is_the_packs
                || built_in_names().chain(["s"]).any(|known| known.eq_ignore_ascii_case(name))
        };
        if self.powers.id_of(name).is_some() {
            place.complain(
                format!("`{name}` is a power, so it can't be a flag too"),
                "use `give`, or rename the flag",
            );
        } else if self.variables.id_of(name).is_some() {
            place.complain(
                format!("`{name}` is a variable, so it needs a value"),
                format!("write `set = {{ {name} = 1 }}`"),
            );
        } else if self.reading.format > 1 && (!is_name(name) || is_taken()) {
            let mend =
                "rename it: use letters, digits and `_`, and no name that formulas already have";
            place.complain(format!("no condition could test a flag called `{name}`"), mend);
        }
        self.flags.write(name, place)
    }
}
