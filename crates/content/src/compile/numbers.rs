//! Numbers, and the formulas that stand for them.

use super::Compiler;
use crate::expression;
use crate::reader::Value;
use wingmate_sim::math::Real;
use wingmate_sim::rules::{Between, Command, Expr, Formula, Formulas, Numbers, Setter};

/// A setter for a number that is inside one variant of an enum: the part itself, or a field of it.
macro_rules! into {
    ($(.$field:ident as)? $variant:pat, |$numbers:ident| $set:expr) => {
        |part, $numbers| {
            if let $variant = &mut (*part)$(.$field)? {
                $set;
            }
        }
    };
}
pub(super) use into;

/// A part of the rules that is being read, and the formulas that it has so far.
pub struct Draft<T> {
    pub part: T,
    pub formulas: Formulas<T>,
}

impl<T> Draft<T> {
    pub fn new(part: T) -> Draft<T> {
        Draft { part, formulas: Formulas::default() }
    }
}

impl<'a> Compiler<'a> {
    /// Has `set` put a key's numbers in their place: now, or if they ask about the run, in play.
    pub(super) fn set<T>(&mut self, draft: &mut Draft<T>, value: Value<'a>, set: Setter<T>) {
        let Some(((first, second), key)) = self.ends(value).zip(value.declared_key()) else {
            return;
        };
        let formula = match (&first, second.as_ref().unwrap_or(&first)) {
            (&Expr::Number(first), &Expr::Number(second)) => {
                set(&mut draft.part, Numbers([first, second]));
                None
            }
            _ => value.declared_number().filter(|_| value.needs_format(2, "a formula here")).map(
                |it| {
                    let range =
                        Between { low: Real::from_num(it.low), high: Real::from_num(it.high) };
                    Formula { key: key.name, first, second, range, set }
                },
            ),
        };
        if formula.is_some() || !draft.formulas.is_empty() {
            draft.formulas.replace(key.name, formula);
        }
    }

    /// For a key that is fixed on loading.
    pub(super) fn fixed(&mut self, value: Value<'a>) -> Option<Numbers> {
        match self.ends(value)? {
            (Expr::Number(only), None) => Some(Numbers([only; 2])),
            (Expr::Number(first), Some(Expr::Number(second))) => Some(Numbers([first, second])),
            _ => None, // `expr` has reported it.
        }
    }

    fn ends(&mut self, value: Value<'a>) -> Option<(Expr, Option<Expr>)> {
        let (first, second) = value.ends()?;
        let (first, second) = (self.expr(first), second.map(|second| self.expr(second)));
        Some((first?, second.map_or(Some(None), |second| second.map(Some))?))
    }

    /// One number, or one formula.
    pub(super) fn expr(&mut self, value: Value<'a>) -> Option<Expr> {
        let Some(text) = value.formula_text() else { return value.amount().map(Expr::Number) };
        match self.parse(text, value)? {
            Expr::Number(amount) => value.fitting(amount).map(Expr::Number),
            _ if value.declared_key()?.live_since.is_none() => value.problem(
                format!(
                    "`{}` is fixed when the pack loads, so it can't ask about the run",
                    value.key
                ),
                "use only numbers, and names from [constants]",
            ),
            expr => Some(expr),
        }
    }

    /// `text` is written at `place`.
    pub(super) fn parse(&mut self, text: &str, place: Value<'a>) -> Option<Expr> {
        let parsed = match self.reading.format {
            1 => expression::parse(text, None),
            _ => expression::parse(text, Some(&mut self.vocabulary(place))),
        };
        parsed.map_or_else(|error| place.problem(error.cause, error.mend), Some)
    }

    /// Whether a key that takes a number has this word instead. In format 1 a misspelling counts, and
    /// is reported; later, it may be a variable.
    pub(super) fn means(&self, value: Value<'a>, word: &str) -> bool {
        if self.reading.format == 1 { value.means(word) } else { value.is_word(word) }
    }
}

impl From<Draft<Command>> for Command {
    fn from(Draft { part, formulas }: Draft<Command>) -> Command {
        if formulas.is_empty() { part } else { Command::WithFormulas(Box::new(part), formulas) }
    }
}
