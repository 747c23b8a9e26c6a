//! Numbers that formulas give as a run goes on.
//!
//! A part of the rules keeps its numbers plain, and lists beside them the formulas that replace
//! some. Whoever uses the part works those out on a copy, so a part with none costs nothing more.

use super::{Between, Expr};
use crate::math::{Angle, Fx, Real, Vec2};
use crate::time::Period;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

/// What a key holds: a pair, the ends of a range, or one number twice.
#[derive(Clone, Copy, Debug)]
pub struct Numbers(pub [Real; 2]);

/// Puts a key's numbers in their place.
pub type Setter<T> = fn(&mut T, Numbers);

pub struct Formula<T> {
    pub key: &'static str,
    pub first: Expr,
    pub second: Option<Expr>,
    /// The key's own, to which the values are held.
    pub range: Between<Real>,
    pub set: Setter<T>,
}

/// At most one for each key.
pub struct Formulas<T>(Option<Arc<Vec<Arc<Formula<T>>>>>);

impl<T> Formulas<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// With `None`, the key has a plain number again.
    pub fn replace(&mut self, key: &str, formula: Option<Formula<T>>) {
        let kept = self.0.iter().flat_map(|all| all.iter()).filter(|old| old.key != key);
        let all: Vec<_> = kept.cloned().chain(formula.map(Arc::new)).collect();
        self.0 = (!all.is_empty()).then(|| Arc::new(all));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Formula<T>> {
        self.0.iter().flat_map(|all| all.iter()).map(|formula| &**formula)
    }

    pub(crate) fn of_key(&self, key: &str) -> Option<&Formula<T>> {
        self.iter().find(|formula| formula.key == key)
    }

    pub(crate) fn apply(&self, to: &mut T, mut evaluate: impl FnMut(&Expr) -> Real) {
        self.iter().for_each(|formula| (formula.set)(to, formula.numbers(&mut evaluate)));
    }
}

// By hand, because the derives would ask the same of `T`.
impl<T> Default for Formulas<T> {
    fn default() -> Formulas<T> {
        Formulas(None)
    }
}
impl<T> Clone for Formulas<T> {
    fn clone(&self) -> Formulas<T> {
        Formulas(self.0.clone())
    }
}
impl<T> Eq for Formulas<T> {}
impl<T> PartialEq for Formulas<T> {
    fn eq(&self, other: &Formulas<T>) -> bool {
        self.iter().map(Formula::parts).eq(other.iter().map(Formula::parts))
    }
}
impl<T> fmt::Debug for Formulas<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(Formula::parts)).finish()
    }
}

impl<T> Formula<T> {
    #[inline]
    pub(crate) fn numbers(&self, mut evaluate: impl FnMut(&Expr) -> Real) -> Numbers {
        let mut held = |expr| evaluate(expr).clamp(self.range.low, self.range.high);
        let first = held(&self.first);
        Numbers([first, self.second.as_ref().map_or(first, held)])
    }

    fn parts(&self) -> (&str, &Expr, &Option<Expr>) {
        (self.key, &self.first, &self.second)
    }
}

impl Numbers {
    pub fn real(self) -> Real {
        self.0[0]
    }

    /// Rounded down.
    pub fn count(self) -> u32 {
        Expr::count(self.real())
    }

    pub fn fx(self) -> Fx {
        Fx::from_real(self.real())
    }

    pub fn angle(self) -> Angle {
        Angle::from_degrees(self.real())
    }

    pub fn period(self) -> Period {
        Period::from_ticks(self.real())
    }

    pub fn ticks(self) -> u32 {
        self.period().ticks()
    }

    pub fn pair(self) -> Vec2 {
        Vec2::new(Fx::from_real(self.0[0]), Fx::from_real(self.0[1]))
    }

    /// Each end, as `each` takes it.
    pub fn range<T: Copy + Ord>(self, each: fn(Numbers) -> T) -> Between<T> {
        let [a, b] = self.0.map(|end| each(Numbers([end; 2])));
        Between { low: a.min(b), high: a.max(b) }
    }

    /// A turn or more is every direction.
    pub fn angles(self) -> Between<Angle> {
        let Between { low, high } = self.range(Numbers::real);
        let span = high.saturating_sub(low);
        let span = if span >= 360 { Angle(u32::MAX) } else { Angle::from_degrees(span) };
        Between { low: Angle::from_degrees(low), high: Angle::from_degrees(low) + span }
    }
}
