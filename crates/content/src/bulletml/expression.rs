//! BulletML's arithmetic: `+ - * / %`, brackets, signs, `$rank`, `$rand`, and `$1` to `$9`.
//! `$wave` and `$players` are our own.

use wingmate_sim::math::Real;
use wingmate_sim::rules::{Expr, Operator};

/// Bounds the depth of both this parser and the machine's evaluation.
const MAX_OPERANDS: usize = 128;

#[derive(Debug, PartialEq, Eq)]
pub struct ExpressionError {
    pub cause: String,
    pub mend: &'static str,
}

pub fn parse_expression(text: &str) -> Result<Expr, ExpressionError> {
    let mut parser = Parser { rest: text, operands: 0 };
    let parsed = parser.sum().and_then(|expr| match parser.rest.trim() {
        "" => Ok(expr),
        rest if rest.starts_with(char::is_alphabetic) => {
            Err("leave out the unit: in a formula, times are ticks and speeds are pixels a tick")
        }
        _ => Err("put an operator between values, and match the brackets"),
    });
    parsed.map_err(|mend| {
        let shown: String = text.split_whitespace().collect::<Vec<_>>().join(" ");
        ExpressionError { cause: format!("`{shown}` is not a valid expression"), mend }
    })
}

struct Parser<'a> {
    rest: &'a str,
    operands: usize,
}

type Parsed = Result<Expr, &'static str>;

impl Parser<'_> {
    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        let operators =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        self.chain(&operators, Self::operand)
    }

    fn chain(&mut self, operators: &[(&str, Operator)], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = part(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            left = Expr::binary(operator, left, part(self)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            Err("use at most 128 values, signs and brackets")
        } else if self.take("+") {
            self.operand()
        } else if self.take("-") {
            Ok(Expr::binary(Operator::Subtract, Expr::Number(Real::ZERO), self.operand()?))
        } else if self.take("(") {
            let inner = self.sum()?;
            if self.take(")") { Ok(inner) } else { Err("close the bracket") }
        } else if self.take("$") {
            match self.take_while(char::is_alphanumeric).to_lowercase().as_bytes() {
                b"rank" => Ok(Expr::Rank),
                b"rand" => Ok(Expr::Rand),
                b"wave" => Ok(Expr::Wave),
                b"players" => Ok(Expr::Players),
                &[digit @ b'1'..=b'9'] => Ok(Expr::Param(digit - b'1')),
                _ => {
                    Err("the variables are `$rank`, `$rand`, `$wave`, `$players`, and `$1` to `$9`")
                }
            }
        } else {
            let digits = self.take_while(|c| c.is_ascii_digit() || c == '.');
            Real::saturating_from_str(digits)
                .map(Expr::Number)
                .or(Err("write a number where one is missing"))
        }
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_mean_what_they_say() {
        let cases = [
            ("1 + 2*3", 7.0),
            ("(1+2) * 3", 9.0),
            ("10-4-3", 3.0),
            ("-(-2)", 2.0),
            ("+.5", 0.5),
            ("7 % 4", 3.0),
            ("-7%4", -3.0),
            ("\r\n 1 / 0", 0.0),
        ];
        for (text, value) in cases {
            assert_eq!(parse_expression(text), Ok(Expr::Number(Real::from_num(value))), "{text}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        let deep = "(".repeat(100_000);
        for text in ["", "1 +", "(1", "1 2", "$rnak", "$0", "$10", "1..2", "two", &deep] {
            assert!(parse_expression(text).is_err(), "{text}");
        }
    }
}
