//! The pattern machine's program. BulletML and the short gun forms both compile to it.

use super::{BulletKindId, Id, Table};
use crate::math::{Random, Real};
use alloc::boxed::Box;
use alloc::vec::Vec;

/// BulletML has `$1` to `$9`.
pub const MAX_PARAMS: usize = 9;
/// Words on a thread's stack: one for each loop, call and parameter that it is inside.
pub const MAX_PATTERN_STACK: usize = 48;
/// `top` actions in one pattern.
pub const MAX_THREADS: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Patterns {
    pub ops: Table<Op>,
    /// What `$rand` always is, for packs that want no chance in their patterns.
    pub fixed_rand: Option<Real>,
}

#[derive(Clone, Debug)]
#[repr(u8)] // A plain tag is quicker to read than one that is tucked into a field.
pub enum Op {
    Fire(Box<Fire>),
    /// Whole ticks, as in BulletML.
    Wait(Expr),
    /// Carries its remainder, so it may be shorter than a tick.
    Pause(Expr),
    /// Sets the direction that the next `sequence` adds to, without firing.
    Face(Quantity),
    /// Begins a loop, which `Again` closes. It runs at least once.
    Repeat(Expr),
    Again(Id<Op>),
    Jump(Id<Op>),
    /// Jumps unless the value is above zero.
    If {
        value: Expr,
        otherwise: Id<Op>,
    },
    /// A `tail` call takes its caller's place, so an action can loop by calling itself last.
    Call {
        action: Id<Op>,
        params: Vec<Expr>,
        tail: bool,
    },
    /// From a call, or else ends the thread.
    Return,
    /// Parts a bullet's actions, of which at most one starts in a tick.
    NextAction,
    ChangeDirection {
        to: Quantity,
        term: Expr,
    },
    ChangeSpeed {
        to: Quantity,
        term: Expr,
    },
    Accelerate {
        x: Option<Quantity>,
        y: Option<Quantity>,
        term: Expr,
    },
    Vanish,
}

#[derive(Clone, Debug)]
pub struct Fire {
    /// Evaluated in order; the last has the last word.
    pub courses: Vec<Course>,
    pub kind: BulletKindId,
    /// Where the new bullet's own thread starts.
    pub script: Option<Id<Op>>,
    /// The scroll is added to its velocity.
    pub carried: bool,
}

/// What a `fire` or a `bullet` element says about the new bullet.
#[derive(Clone, Debug, Default)]
pub struct Course {
    /// For a reference: these replace the parameters from here on.
    pub params: Option<Vec<Expr>>,
    pub speed: Option<Quantity>,
    pub direction: Option<Quantity>,
}

#[derive(Clone, Debug)]
pub struct Quantity {
    pub mode: Mode,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(Real),
    /// Counted from 0.
    Param(u8),
    Rank,
    Wave,
    Players,
    Rand,
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// Saturates. Dividing by zero gives zero, and so does its remainder.
    #[inline]
    pub fn apply(self, left: Real, right: Real) -> Real {
        match self {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => saturating_product(left, right),
            Operator::Divide if right.is_zero() => Real::ZERO,
            // The same quotient, without dividing 128 bits.
            Operator::Divide if right.frac().is_zero() => left.saturating_div_int(right.to_num()),
            Operator::Divide => left.saturating_div(right),
            Operator::Remainder => left.checked_rem(right).unwrap_or_default(),
        }
    }
}

/// As `Real::saturating_mul`, in a third of the instructions.
#[inline]
fn saturating_product(left: Real, right: Real) -> Real {
    let product = (i128::from(left.to_bits()) * i128::from(right.to_bits())) >> 32;
    i64::try_from(product).map_or_else(|_| left.saturating_mul(right), Real::from_bits)
}

impl Expr {
    /// Keeps a count such as `10 * 0.3`, which binary fractions put just under 3, from losing one.
    pub const NUDGE: Real = Real::from_bits(1 << 12);

    /// Worked out now if both sides are numbers.
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        match (left, right) {
            (Expr::Number(left), Expr::Number(right)) => Expr::Number(operator.apply(left, right)),
            (left, right) => Expr::Binary(operator, Box::new([left, right])),
        }
    }

    /// A `wait`, `times` or `term`: nudged, truncated, and never negative.
    #[inline]
    pub fn count(value: Real) -> u32 {
        (value.saturating_add(Self::NUDGE).to_bits().max(0) >> 32) as u32
    }
}

/// What an expression's variables stand for during a tick.
pub(crate) struct Evaluator {
    pub rank: Real,
    pub wave: Real,
    pub players: Real,
    pub fixed_rand: Option<Real>,
    /// Each operator takes one, as does each command of whoever is evaluating.
    pub steps_left: i64,
}

impl Evaluator {
    #[inline(always)]
    pub fn evaluate(&mut self, expr: &Expr, params: &[Real], random: &mut Random) -> Real {
        // Most are plain numbers, and a test for one is quicker than a jump through a table.
        match expr {
            Expr::Number(number) => *number,
            _ => self.evaluate_any(expr, params, random),
        }
    }

    #[inline(never)]
    fn evaluate_any(&mut self, expr: &Expr, params: &[Real], random: &mut Random) -> Real {
        match expr {
            Expr::Number(number) => *number,
            Expr::Param(index) => params.get(usize::from(*index)).copied().unwrap_or(Real::ONE),
            Expr::Rank => self.rank,
            Expr::Wave => self.wave,
            Expr::Players => self.players,
            Expr::Rand => self.fixed_rand.unwrap_or_else(|| random.unit()),
            Expr::Binary(operator, sides) => self.evaluate_binary(*operator, sides, params, random),
        }
    }

    #[inline(never)]
    fn evaluate_binary(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
        params: &[Real],
        random: &mut Random,
    ) -> Real {
        self.steps_left -= 1;
        let left = self.evaluate(left, params, random);
        operator.apply(left, self.evaluate(right, params, random))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_give_what_the_fixed_point_library_does() {
        let mut random = Random::seeded(4);
        let mut numbers = vec![Real::MIN, Real::MAX, Real::NEG_ONE, Real::DELTA];
        for _ in 0..200 {
            let number = Real::from_bits(random.next_u64().cast_signed() >> random.below(60));
            numbers.extend([number, number.int()]);
        }
        for &left in &numbers {
            for &right in numbers.iter().filter(|right| !right.is_zero()) {
                assert_eq!(Operator::Multiply.apply(left, right), left.saturating_mul(right));
                assert_eq!(Operator::Divide.apply(left, right), left.saturating_div(right));
            }
        }
    }
}
