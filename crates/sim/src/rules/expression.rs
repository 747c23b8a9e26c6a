//! Expressions: the one language of conditions, formulas and BulletML's arithmetic.

use super::Question;
use crate::input::{Seat, Seats};
use crate::math::{Angle, Fx, Random, Real};
use alloc::boxed::Box;

/// Any value but zero is true, and a test gives 1 or 0.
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
    Unary(Function, Box<Expr>),
    /// The second if the first is true, and otherwise the third. Only that one is worked out.
    If(Box<[Expr; 3]>),
    /// The sum over the players who are present.
    Total(Box<Expr>),
    Ask(Question),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Power,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Not,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    /// Of degrees, as is the next.
    Sin,
    Cos,
}

impl Operator {
    /// Saturates. Dividing by zero gives zero, and so does its remainder.
    #[inline(always)]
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
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
            Operator::Power => power(left, right),
            Operator::Less => (left < right).into(),
            Operator::AtMost => (left <= right).into(),
            Operator::Equal => (left == right).into(),
            Operator::Unequal => (left != right).into(),
            Operator::AtLeast => (left >= right).into(),
            Operator::Greater => (left > right).into(),
        }
    }
}

/// As `Real::saturating_mul`, in a third of the instructions.
#[inline]
fn saturating_product(left: Real, right: Real) -> Real {
    let product = (i128::from(left.to_bits()) * i128::from(right.to_bits())) >> 32;
    i64::try_from(product).map_or_else(|_| left.saturating_mul(right), Real::from_bits)
}

/// The exponent counts in sixteenths, and a fraction of it goes by the size of the base.
#[inline(never)]
fn power(base: Real, exponent: Real) -> Real {
    let sixteenths = (exponent.to_bits().unsigned_abs() + (1 << 27)) >> 28;
    let (mut product, mut square, mut root) = (Real::ONE, base, base.saturating_abs());
    for bit in (sixteenths.trailing_zeros()..4).rev() {
        root = root.sqrt();
        if sixteenths >> bit & 1 == 1 {
            product = saturating_product(product, root);
        }
    }
    for bit in 4..u64::BITS - sixteenths.leading_zeros() {
        if sixteenths >> bit & 1 == 1 {
            product = saturating_product(product, square);
        }
        square = saturating_product(square, square);
    }
    if exponent.is_negative() { Operator::Divide.apply(Real::ONE, product) } else { product }
}

impl Function {
    /// Saturates. The root of a negative number is zero.
    #[inline(never)]
    pub fn apply(self, value: Real) -> Real {
        let way = || Angle::from_degrees(value % Real::from_num(360)).vector(Fx::ONE);
        match self {
            Function::Not => value.is_zero().into(),
            Function::Abs => value.saturating_abs(),
            Function::Floor => value.saturating_add(Expr::NUDGE).saturating_floor(),
            Function::Ceil => value.saturating_sub(Expr::NUDGE).saturating_ceil(),
            Function::Round => value.saturating_round(),
            Function::Sqrt => value.max(Real::ZERO).sqrt(),
            Function::Sin => way().x.to_real(),
            Function::Cos => (-way().y).to_real(),
        }
    }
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

    /// Likewise.
    pub fn unary(function: Function, value: Expr) -> Expr {
        match value {
            Expr::Number(value) => Expr::Number(function.apply(value)),
            value => Expr::Unary(function, Box::new(value)),
        }
    }

    /// Likewise, if the test is a number.
    pub fn choice(test: Expr, if_true: Expr, if_false: Expr) -> Expr {
        match test {
            Expr::Number(test) if test.is_zero() => if_false,
            Expr::Number(_) => if_true,
            test => Expr::If(Box::new([test, if_true, if_false])),
        }
    }

    /// A `wait`, `times` or `term`: nudged, truncated, and never negative.
    #[inline]
    pub fn count(value: Real) -> u32 {
        (value.saturating_add(Self::NUDGE).to_bits().max(0) >> 32) as u32
    }

    /// Those that it is made of.
    pub fn parts(&self) -> &[Expr] {
        match self {
            Expr::Binary(_, sides) => &sides[..],
            Expr::If(parts) => &parts[..],
            Expr::Unary(_, part) | Expr::Total(part) => core::slice::from_ref(part),
            _ => &[],
        }
    }

    /// Whether `is_sought` holds for it, or for any part of it.
    pub fn has(&self, is_sought: &impl Fn(&Expr) -> bool) -> bool {
        is_sought(self) || self.parts().iter().any(|part| part.has(is_sought))
    }
}

/// The world, as an expression sees it.
pub(crate) trait Answers {
    /// `player` takes the place of the player that the expression is about.
    fn answer(&self, question: &Question, player: Option<Seat>) -> Real;
    fn present(&self) -> Seats;
}

/// What an expression's variables stand for during a tick.
pub(crate) struct Evaluator {
    pub rank: Real,
    pub wave: Real,
    pub players: Real,
    pub fixed_rand: Option<Real>,
    /// Each operator takes one, as does each command of whoever is evaluating.
    pub steps_left: i64,
    /// Whose turn it is in a `Total`.
    pub summed: Option<Seat>,
}

impl Evaluator {
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        expr: &Expr,
        params: &[Real],
        random: &mut Random,
        world: &impl Answers,
    ) -> Real {
        // Most are plain numbers, and a test for one is quicker than a jump through a table.
        match expr {
            Expr::Number(number) => *number,
            _ => self.evaluate_any(expr, params, random, world),
        }
    }

    #[inline(never)]
    fn evaluate_any(
        &mut self,
        expr: &Expr,
        params: &[Real],
        random: &mut Random,
        world: &impl Answers,
    ) -> Real {
        match expr {
            Expr::Number(number) => *number,
            Expr::Param(index) => params.get(usize::from(*index)).copied().unwrap_or(Real::ONE),
            Expr::Rank => self.rank,
            Expr::Wave => self.wave,
            Expr::Players => self.players,
            Expr::Rand => self.fixed_rand.unwrap_or_else(|| random.unit()),
            Expr::Binary(..) => self.evaluate_binary(expr, params, random, world),
            Expr::Ask(question) => world.answer(question, self.summed),
            _ => self.evaluate_rare(expr, params, random, world),
        }
    }

    #[inline(never)]
    fn evaluate_binary(
        &mut self,
        expr: &Expr,
        params: &[Real],
        random: &mut Random,
        world: &impl Answers,
    ) -> Real {
        let Expr::Binary(operator, sides) = expr else { return Real::ZERO };
        self.steps_left -= 1;
        let left = self.evaluate(&sides[0], params, random, world);
        operator.apply(left, self.evaluate(&sides[1], params, random, world))
    }

    #[inline(never)]
    fn evaluate_rare(
        &mut self,
        expr: &Expr,
        params: &[Real],
        random: &mut Random,
        world: &impl Answers,
    ) -> Real {
        self.steps_left -= 1;
        match expr {
            Expr::Unary(function, value) => {
                function.apply(self.evaluate(value, params, random, world))
            }
            Expr::If(parts) => {
                let is_false = self.evaluate(&parts[0], params, random, world).is_zero();
                self.evaluate(&parts[1 + usize::from(is_false)], params, random, world)
            }
            Expr::Total(each) => {
                let (outer, mut total) = (self.summed, Real::ZERO);
                for seat in world.present().iter() {
                    self.summed = Some(seat);
                    total = total.saturating_add(self.evaluate(each, params, random, world));
                }
                self.summed = outer;
                total
            }
            _ => Real::ZERO,
        }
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

    #[test]
    fn powers_and_functions_are_near_the_true_ones() {
        let real = Real::from_num::<f64>;
        let is_near = |found: Real, truth: f64| (found.to_num::<f64>() - truth).abs() < 1e-4;
        for (base, exponent) in [(2.0, 10.0), (1.5, 2.5), (9.0, 0.5), (4.0, -2.0), (-3.0, 3.0)] {
            assert!(is_near(power(real(base), real(exponent)), base.powf(exponent)), "{base}");
        }
        assert_eq!(power(real(10.0), Real::MAX), Real::MAX);
        for degrees in [0.0_f64, 30.0, 135.0, -200.0, 1e9] {
            assert!(is_near(Function::Sin.apply(real(degrees)), degrees.to_radians().sin()));
            assert!(is_near(Function::Cos.apply(real(degrees)), degrees.to_radians().cos()));
        }
        assert_eq!(Function::Floor.apply(real(10.0) * Real::lit("0.3")), 3);
        assert_eq!(Function::Sqrt.apply(real(-4.0)), 0);
    }
}
