//! The functions that a formula can call.

use super::{Parsed, Parser};
use crate::problem::likeness;
use wingmate_sim::rules::{Expr, Function, Operator, Question, Whom};

const OF_ONE: [(&str, Function); 7] = [
    ("abs", Function::Abs),
    ("floor", Function::Floor),
    ("ceil", Function::Ceil),
    ("round", Function::Round),
    ("sqrt", Function::Sqrt),
    ("sin", Function::Sin),
    ("cos", Function::Cos),
];
const OTHERS: [&str; 9] =
    ["min", "max", "clamp", "if", "random", "count", "total", "distance", "direction"];
pub const NESTED_TOTAL: &str = "use no `total` within another";

pub fn function_names() -> impl Iterator<Item = &'static str> + Clone {
    OF_ONE.iter().map(|&(name, _)| name).chain(OTHERS)
}

impl Parser<'_> {
    /// Reads what is between its brackets.
    pub(super) fn function(&mut self, name: &str) -> Parsed {
        if let Some(&(_, function)) = OF_ONE.iter().find(|(known, _)| *known == name) {
            return self.values(name, "n").map(|[value]| Expr::unary(function, value));
        }
        match name {
            "min" | "max" => {
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                let values = self.list()?.into_iter();
                values.reduce(|a, b| Expr::binary(operator, a, b)).ok_or_else(String::new)
            }
            "clamp" => {
                let [value, low, high] = self.values(name, "n, low, high")?;
                Ok(Expr::binary(Operator::Min, Expr::binary(Operator::Max, value, low), high))
            }
            "if" => {
                self.values(name, "test, this, otherwise").map(|[a, b, c]| Expr::choice(a, b, c))
            }
            "random" => {
                let [low, high] = self.values(name, "low, high")?;
                self.count_operands(size(&low))?; // It is used twice.
                let span = Expr::binary(Operator::Subtract, high, low.clone());
                Ok(Expr::binary(
                    Operator::Add,
                    low,
                    Expr::binary(Operator::Multiply, Expr::Rand, span),
                ))
            }
            "count" => {
                let kind = self.take_while(|letter| letter != ')').trim().to_lowercase();
                self.vocabulary()?.kind_of_actor(&kind).map(|kind| Expr::Ask(Question::Count(kind)))
            }
            "total" if self.is_in_total => Err(NESTED_TOTAL.into()),
            "total" => {
                self.is_in_total = true;
                let [each] = self.values(name, "xp")?;
                self.is_in_total = false;
                Ok(Expr::Total(Box::new(each)))
            }
            "distance" | "direction" => {
                let first = self.whom()?;
                let (from, to) =
                    if self.take(",") { (first, self.whom()?) } else { (Whom::Own, first) };
                Ok(Expr::Ask(if name == "distance" {
                    Question::Distance(from, to)
                } else {
                    Question::Direction(from, to)
                }))
            }
            _ => {
                let known = function_names();
                Err(match known.clone().filter_map(|known| likeness(name, known)).min() {
                    Some((_, nearest)) => {
                        format!("write `{nearest}`: there is no function `{name}`")
                    }
                    None => format!("use one of the functions {}", crate::problem::either(known)),
                })
            }
        }
    }

    fn values<const COUNT: usize>(&mut self, name: &str, example: &str) -> Parsed<[Expr; COUNT]> {
        self.list()?.try_into().map_err(|_| format!("write `{name}({example})`"))
    }

    fn whom(&mut self) -> Parsed<Whom> {
        let name = self.name()?;
        Ok(self.vocabulary()?.whom(&name))
    }
}

pub fn size(expr: &Expr) -> usize {
    1 + expr.parts().iter().map(size).sum::<usize>()
}
