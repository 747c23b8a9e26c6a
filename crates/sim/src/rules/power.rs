//! Power-ups and items, and the rewards that bring them.

use super::{Assignment, Formulas, Id, LookId, Rules, Weapon};
use crate::math::{Fx, Vec2};
use alloc::string::String;
use alloc::vec::Vec;
use core::num::NonZero;
use core::ops::BitOr;
use serde::{Deserialize, Serialize};

pub const MAX_POWERS: usize = 64;

#[derive(Clone, Debug)]
pub struct Power {
    pub title: String,
    pub look: LookId,
    /// Those that a player gives up in taking this one.
    pub replaces: Powers,
    pub weapon: Option<Id<Weapon>>,
    /// Multiplies the rate of fire.
    pub rate: Fx,
    /// Multiplies the ship's speed, or its acceleration.
    pub speed: Fx,
    /// A hit takes the power, and spares the ship.
    pub shield: bool,
    pub sidearms: Option<Sidearms>,
}

/// Followers that fly beside the ship, fire when it does, and explode with it.
#[derive(Clone, Debug)]
pub struct Sidearms {
    pub look: LookId,
    pub weapon: Id<Weapon>,
    /// For a ship that faces up.
    pub offsets: Vec<Vec2>,
}

/// A set of powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Powers(u64);

impl Powers {
    pub fn only(power: Id<Power>) -> Powers {
        Powers(1u64.checked_shl(power.0).unwrap_or(0))
    }

    pub fn has(self, power: Id<Power>) -> bool {
        self.0 & Powers::only(power).0 != 0
    }

    pub fn without(self, others: Powers) -> Powers {
        Powers(self.0 & !others.0)
    }

    /// In the order of their names.
    pub fn iter(self, rules: &Rules) -> impl Iterator<Item = (Id<Power>, &Power)> + Clone {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let id = Id::new(NonZero::new(left)?.trailing_zeros());
            left &= left - 1;
            Some((id, rules.powers.get(id)?))
        })
    }

    /// The product of one of their factors.
    #[inline]
    pub fn factor(self, rules: &Rules, of: impl Fn(&Power) -> Fx) -> Fx {
        const MOST: Fx = Fx::whole(16);
        self.iter(rules).fold(Fx::ONE, |product, (_, power)| (product * of(power)).min(MOST))
    }
}

impl BitOr for Powers {
    type Output = Powers;
    fn bitor(self, other: Powers) -> Powers {
        Powers(self.0 | other.0)
    }
}

/// What a pickup gives its finder, or a script gives players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reward {
    pub points: u32,
    pub health: u32,
    pub bombs: u32,
    /// Held until the player goes down.
    pub power: Option<Id<Power>>,
    /// Clears every bullet, and deals this to every enemy on screen.
    pub blast: Option<u32>,
    pub lives: u32,
    pub assignments: Vec<Assignment>,
    pub formulas: Formulas<Reward>,
}
