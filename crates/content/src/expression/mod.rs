//! The one grammar of conditions, formulas and BulletML's arithmetic.
//!
//! From loosest to tightest: `or`, `and`, `not`, comparisons, `+ -`, `* / %`, signs, `^`. Format 1
//! has only the arithmetic of BulletML: `+ - * / %`, brackets, signs, and a few `$` variables.

mod functions;

pub use functions::function_names;

use crate::problem::Flaw;
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::math::Real;
use wingmate_sim::rules::{ActorKindId, Expr, Function, Operator, Whom};

/// Bounds the depth of both this parser and the machine's evaluation.
const MAX_OPERANDS: usize = 128;
/// The longer signs are looked for first.
pub const COMPARISONS: [(&str, Operator); 7] = [
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("!=", Operator::Unequal),
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
];

/// Says what a pack's names stand for. Each is given in lower case, and an error is a mend.
pub trait Vocabulary {
    /// `name`, or `owner.name`.
    fn value(&mut self, owner: Option<&str>, name: &str) -> Result<Expr, String>;
    fn whom(&mut self, name: &str) -> Whom;
    fn kind_of_actor(&mut self, name: &str) -> Result<ActorKindId, String>;
}

/// With no vocabulary, in the grammar of format 1.
pub fn parse(text: &str, vocabulary: Option<&mut dyn Vocabulary>) -> Result<Expr, Flaw> {
    parse_whole(text, vocabulary.map(|it| it as _), Parser::expression)
}

/// Parted by commas.
pub fn parse_list(text: &str, vocabulary: &mut dyn Vocabulary) -> Result<Vec<Expr>, Flaw> {
    parse_whole(text, Some(vocabulary), Parser::list)
}

/// Whether a formula could have it as a name.
pub fn is_name(text: &str) -> bool {
    let is_reserved = ["and", "or", "not", "self", "player", "master"]
        .iter()
        .any(|it| text.eq_ignore_ascii_case(it));
    text.starts_with(is_first_of_name) && text.chars().all(is_in_name) && !is_reserved
}

fn is_first_of_name(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn parse_whole<'a, T>(
    text: &'a str,
    vocabulary: Option<&'a mut dyn Vocabulary>,
    whole: fn(&mut Parser<'a>) -> Parsed<T>,
) -> Result<T, Flaw> {
    let mut parser = Parser { rest: text, operands: 0, is_in_total: false, vocabulary };
    let parsed = whole(&mut parser).and_then(|parsed| match parser.rest.trim() {
        "" => Ok(parsed),
        rest if parser.vocabulary.is_some() && rest.starts_with(['&', '|']) => {
            Err("write `and` or `or`".into())
        }
        rest if parser.vocabulary.is_none() && rest.starts_with(char::is_alphabetic) => {
            Err("leave out the unit: in a formula, times are ticks and speeds are pixels a tick"
                .into())
        }
        _ => Err("put an operator between values, and match the brackets".into()),
    });
    parsed.map_err(|mend| {
        let shown: String = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Flaw { cause: format!("`{shown}` is not a valid expression"), mend }
    })
}

struct Parser<'a> {
    rest: &'a str,
    operands: usize,
    is_in_total: bool,
    vocabulary: Option<&'a mut dyn Vocabulary>,
}

/// An error is a mend.
type Parsed<T = Expr> = Result<T, String>;

pub fn number(whole: i32) -> Expr {
    Expr::Number(Real::from_num(whole))
}

/// 1 or 0.
fn truth(value: Expr) -> Expr {
    Expr::binary(Operator::Unequal, value, number(0))
}

impl<'a> Parser<'a> {
    fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut items = vec![self.expression()?];
        while self.take(",") {
            items.push(self.expression()?);
        }
        Ok(items)
    }

    fn expression(&mut self) -> Parsed {
        if self.vocabulary.is_none() {
            return self.sum();
        }
        let mut left = self.conjunction()?;
        while self.take_word("or") {
            left = Expr::choice(left, number(1), truth(self.conjunction()?));
        }
        Ok(left)
    }

    fn conjunction(&mut self) -> Parsed {
        let mut left = self.negation()?;
        while self.take_word("and") {
            left = Expr::choice(left, truth(self.negation()?), number(0));
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed {
        if self.take_word("not") {
            self.count_operands(1)?;
            return Ok(Expr::unary(Function::Not, self.negation()?));
        }
        let left = self.sum()?;
        let Some(operator) = self.take_any(&COMPARISONS) else { return Ok(left) };
        let comparison = Expr::binary(operator, left, self.sum()?);
        match self.take_any(&COMPARISONS) {
            Some(_) => Err("compare two values at a time, as in `1 < n and n < 5`".into()),
            None => Ok(comparison),
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        let operators =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        self.chain(&operators, Self::signed)
    }

    fn chain(&mut self, operators: &[(&str, Operator)], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = part(self)?;
        while let Some(operator) = self.take_any(operators) {
            left = Expr::binary(operator, left, part(self)?);
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed {
        self.count_operands(1)?;
        if self.take("+") {
            return self.signed();
        } else if self.take("-") {
            return Ok(Expr::binary(Operator::Subtract, number(0), self.signed()?));
        }
        let base = self.operand()?;
        if self.vocabulary.is_some() && self.take("^") {
            return Ok(Expr::binary(Operator::Power, base, self.signed()?));
        }
        Ok(base)
    }

    fn operand(&mut self) -> Parsed {
        if self.take("(") {
            let inner = self.expression()?;
            return self.close_bracket().map(|()| inner);
        }
        let has_sign = self.take("$");
        match self.vocabulary {
            None if has_sign => self.variable_of_bulletml(),
            Some(_) if has_sign || self.rest.starts_with(is_first_of_name) => self.named(),
            Some(_) if self.rest.starts_with('!') => Err("write `not`".into()),
            _ => self.figures(),
        }
    }

    fn variable_of_bulletml(&mut self) -> Parsed {
        let name = self.take_while(char::is_alphanumeric).to_lowercase();
        let mend = "the variables are `$rank`, `$rand`, `$wave`, `$players`, and `$1` to `$9`";
        of_the_run(&name).or_else(|| parameter(&name)).ok_or_else(|| mend.into())
    }

    fn named(&mut self) -> Parsed {
        let first = self.name()?;
        if self.take("(") {
            let result = self.function(&first)?;
            return self.close_bracket().map(|()| result);
        } else if self.take(".") {
            let name = self.name()?;
            return self.vocabulary()?.value(Some(&first), &name);
        }
        // It may be a named formula, which counts as if it were written out.
        let value = self.vocabulary()?.value(None, &first)?;
        self.count_operands(functions::size(&value) / 2)?;
        if self.is_in_total && value.has(&|part| matches!(part, Expr::Total(_))) {
            return Err(functions::NESTED_TOTAL.into());
        }
        Ok(value)
    }

    fn name(&mut self) -> Parsed<String> {
        self.rest = self.rest.trim_start();
        match self.take_while(is_in_name).to_lowercase().as_str() {
            "" => Err("write a name where one is missing".into()),
            "and" | "or" | "not" => Err("write a value where one is missing".into()),
            name => Ok(name.into()),
        }
    }

    fn vocabulary(&mut self) -> Parsed<&mut (dyn Vocabulary + 'a)> {
        self.vocabulary.as_deref_mut().ok_or_else(|| "write `format = 2` in pack.toml".into())
    }

    /// A number, which after format 1 may be of seconds or milliseconds.
    fn figures(&mut self) -> Parsed {
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '.');
        let value =
            Real::saturating_from_str(digits).or(Err("write a number where one is missing"))?;
        let ticks = value.saturating_mul_int(TICKS_PER_SECOND.into());
        let has_units = self.vocabulary.is_some();
        Ok(Expr::Number(match has_units {
            true if self.take_word("s") => ticks,
            true if self.take_word("ms") => ticks / 1000,
            _ => value,
        }))
    }

    fn count_operands(&mut self, more: usize) -> Parsed<()> {
        self.operands += more;
        if self.operands > MAX_OPERANDS {
            Err(format!("use at most {MAX_OPERANDS} values, signs and brackets"))
        } else {
            Ok(())
        }
    }

    fn close_bracket(&mut self) -> Parsed<()> {
        if self.take(")") { Ok(()) } else { Err("close the bracket".into()) }
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn take_any(&mut self, operators: &[(&str, Operator)]) -> Option<Operator> {
        operators.iter().find(|(sign, _)| self.take(sign)).map(|&(_, operator)| operator)
    }

    fn take_word(&mut self, word: &str) -> bool {
        let before = self.rest;
        self.rest = self.rest.trim_start();
        let is_it = self.take_while(is_in_name).eq_ignore_ascii_case(word);
        self.rest = if is_it { self.rest } else { before };
        is_it
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

/// The variables that every format has.
pub fn of_the_run(name: &str) -> Option<Expr> {
    let all = [
        ("rank", Expr::Rank),
        ("rand", Expr::Rand),
        ("wave", Expr::Wave),
        ("players", Expr::Players),
    ];
    all.into_iter().find(|(known, _)| *known == name).map(|(_, expr)| expr)
}

/// BulletML's `$1` to `$9`.
pub fn parameter(name: &str) -> Option<Expr> {
    if let &[digit @ b'1'..=b'9'] = name.as_bytes() {
        Some(Expr::Param(digit - b'1'))
    } else {
        None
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
            assert_eq!(parse(text, None), Ok(Expr::Number(Real::from_num(value))), "{text}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        let deep = "(".repeat(100_000);
        for text in ["", "1 +", "(1", "1 2", "$rnak", "$0", "$10", "1..2", "two", &deep] {
            assert!(parse(text, None).is_err(), "{text}");
        }
    }
}
