//! What ships and their allies shoot with.

use super::{Formulas, Id, LookId};
use crate::math::{Angle, Fx, Shape, Vec2};
use crate::time::Period;
use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub struct Weapon {
    pub look: LookId,
    /// At least a tick.
    pub every: Period,
    /// Holding the button fires only once.
    pub per_press: bool,
    pub damage: u32,
    pub shape: Shape,
    pub speed: Fx,
    /// Each shot strays by up to this much, either way.
    pub jitter: Angle,
    /// Ticks that a shot lasts, if it doesn't leave the field first.
    pub life: u32,
    /// A shot strikes up to eight that it first meets, and then lasts out its life. Walls don't stop it.
    pub melee: bool,
    /// The speed at which it throws back what it hits.
    pub knockback: Fx,
    /// All fire together.
    pub muzzles: Vec<Muzzle>,
    /// Each muzzle fires this many, in a fan with `gap` between them.
    pub count: u32,
    pub gap: Angle,
    /// How many enemies a shot passes through.
    pub pierce: u32,
    /// How far a shot turns toward an enemy in a tick.
    pub homing: Angle,
    /// With a length, a shot is a beam that stays on its muzzle until the next, and hits at once.
    pub beam: Option<Fx>,
    /// From 1, which is this weapon itself. The others are in `levels`.
    pub level: u32,
    pub levels: Vec<Id<Weapon>>,
    /// These fire too while the button is held, each at its own rate.
    pub also: Vec<Id<Weapon>>,
    pub formulas: Formulas<Weapon>,
    /// It has one level and no formulas, and each muzzle fires one [`Shot`](crate::Shot).
    pub is_plain: bool,
}

/// For a ship that faces up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Muzzle {
    pub offset: Vec2,
    pub angle: Angle,
}
