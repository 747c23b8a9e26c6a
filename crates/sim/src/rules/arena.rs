//! Where a game is played.

use super::{Formulas, Id, Map};
use crate::math::{Angle, Fx, Vec2};

#[derive(Clone, Debug)]
pub struct Arena {
    pub kind: ArenaKind,
    /// Of the field: the part of the arena that is on screen.
    pub size: Vec2,
    /// How far the field flies over the world in a tick, and which way.
    pub scroll: Fx,
    pub heading: Angle,
    /// A map that it flies over, from one end to the other.
    pub terrain: Option<Id<Map>>,
    /// How far outside the field a bullet or shot lives on.
    pub margin: Fx,
    pub formulas: Formulas<Arena>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ArenaKind {
    /// Actors come and go across its edges.
    #[default]
    Scrolling,
    /// A torus.
    Wrapping,
    /// Actors that have come in bounce off its edges, unless they say otherwise.
    Walled,
    /// The field follows the party over tile maps.
    Maps,
}

impl Default for Arena {
    fn default() -> Arena {
        let (size, margin) = (Vec2::whole(640, 480), Fx::whole(24));
        let (kind, scroll, formulas) = Default::default();
        Arena { kind, size, scroll, heading: Angle::UP, terrain: None, margin, formulas }
    }
}

/// The part of the arena that is on screen at some tick.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub corner: Vec2,
    pub size: Vec2,
    pub wraps: bool,
}

impl Field {
    pub fn centre(&self) -> Vec2 {
        self.corner + self.size * Fx::HALF
    }

    /// Whether `at` is in the field, or at most `margin` outside it.
    #[inline]
    pub fn holds(&self, at: Vec2, margin: Vec2) -> bool {
        let (at, end) = (at - self.corner, self.size + margin);
        at.x >= -margin.x && at.y >= -margin.y && at.x <= end.x && at.y <= end.y
    }

    /// The nearest point that is at least `inset` inside.
    pub(crate) fn confine(&self, at: Vec2, inset: Fx) -> Vec2 {
        let inset = Vec2::both(inset);
        at.min(self.corner + self.size - inset).max(self.corner + inset)
    }

    /// On a torus, the same place within the field.
    #[inline(always)]
    pub fn wrap(&self, at: Vec2) -> Vec2 {
        if !self.wraps {
            return at;
        }
        Vec2::new(wrapped(at.x, self.size.x), wrapped(at.y, self.size.y))
    }

    /// False only if the places are further apart than `reach` on some axis. It is much quicker
    /// than `offset`, and rules out most pairs.
    #[inline(always)]
    pub(crate) fn may_reach(&self, from: Vec2, to: Vec2, reach: Vec2) -> bool {
        self.may_reach_any(from, [to], reach)
    }

    /// The same for several places, with no branch.
    #[inline(always)]
    pub(crate) fn may_reach_any<const N: usize>(
        &self,
        from: Vec2,
        to: [Vec2; N],
        reach: Vec2,
    ) -> bool {
        let round = if self.wraps { self.size } else { Vec2::both(Fx(i32::MAX)) };
        let is_near = |way: Fx, round: Fx, reach: Fx| {
            let direct = Fx(way.0.wrapping_abs());
            (direct <= reach) | (round - direct <= reach)
        };
        let across = to.map(|to| is_near(to.x - from.x, round.x, reach.x));
        let down = to.map(|to| is_near(to.y - from.y, round.y, reach.y));
        (0..N).fold(false, |any, place| any | (across[place] & down[place]))
    }

    /// The shortest way from one place to another, which on a torus may cross the seam.
    #[inline(always)]
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        if !self.wraps {
            return to - from;
        }
        let half = self.size * Fx::HALF;
        self.wrap(to - from + half) - half
    }
}

#[inline(always)]
fn wrapped(at: Fx, side: Fx) -> Fx {
    // Hardly anything is more than one side out, and that needs no division.
    let nearer = if at < Fx::ZERO { at + side } else { at };
    let nearer = if nearer >= side { nearer - side } else { nearer };
    let is_within = nearer.0.cast_unsigned() < side.0.cast_unsigned();
    if is_within { nearer } else { Fx(at.0.rem_euclid(side.0)) }
}
