//! Texts with values in them.

use super::Expr;
use crate::math::Real;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// Stands in a text for the next of its values.
pub const PLACEHOLDER: char = '\u{FFFC}';

#[derive(Clone, Debug, Default)]
pub struct Template {
    pub text: String,
    /// One for each [`PLACEHOLDER`].
    pub values: Vec<Expr>,
}

/// `text`, with the next of `values` for each [`PLACEHOLDER`].
pub fn fill_in<'v>(text: &str, values: &mut impl Iterator<Item = &'v Real>) -> String {
    let mut pieces = text.split(PLACEHOLDER);
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        filled.extend(values.next().map(|&value| in_figures(value)));
        filled.push_str(piece);
    }
    filled
}

/// Such as 1,234,567.
pub fn grouped(number: impl Into<u64>) -> String {
    let digits = format!("{}", number.into());
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// To two places at most; from 10,000 on, as a score is.
pub fn in_figures(value: Real) -> String {
    if value >= 10_000 {
        return grouped(value.saturating_round().to_num::<u64>());
    }
    let figures = format!("{value:.2}");
    match figures.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        figures => figures.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_shown_with_no_more_figures_than_it_needs() {
        let values = [100.0, 0.0, 2.5, -0.001, 1.0 / 3.0, 70_000.0].map(Real::from_num);
        let text = ["\u{FFFC}"; 7].join(" ");
        assert_eq!(fill_in(&text, &mut values.iter()), "100 0 2.5 0 0.33 70,000 ");
    }
}
