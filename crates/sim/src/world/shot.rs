//! What players and their allies have fired.

use super::ActorId;
use crate::input::Seat;
use crate::math::{Angle, Fx, Vec2};
use crate::rules::{Id, Weapon};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// A shot that pierces doesn't hit the last so many again.
const REMEMBERED_HITS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Shot {
    pub seat: Seat,
    pub weapon: Id<Weapon>,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Ticks since it was fired.
    pub age: u32,
    /// A melee shot that has struck.
    pub(crate) spent: bool,
}

serialize_inline!(Shot { seat, weapon, position, velocity, age, spent });

impl Shot {
    pub fn new(seat: Seat, weapon: Id<Weapon>, position: Vec2, velocity: Vec2) -> Shot {
        Shot { seat, weapon, position, velocity, age: 0, spent: false }
    }
}

/// A shot that homes, pierces or is a beam, or whose numbers come from formulas.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackedShot {
    pub shot: Shot,
    /// These five are its weapon's, as they were when it was fired.
    pub life: u32,
    pub(crate) damage: u32,
    pub(crate) knockback: Fx,
    pub(crate) homing: Angle,
    pub(crate) pierce: u32,
    pub(crate) struck: ArrayVec<ActorId, REMEMBERED_HITS>,
    pub(crate) target: Option<ActorId>,
    pub beam: Option<Beam>,
}

/// It begins at its shot's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beam {
    pub direction: Angle,
    /// As far as it gets in this tick.
    pub length: Fx,
    pub(crate) full_length: Fx,
    /// Where it is on a ship that faces up. An ally's stays where it was fired.
    pub(crate) mount: Option<(Vec2, Angle)>,
}

impl Beam {
    pub fn is_on_ship(&self) -> bool {
        self.mount.is_some()
    }
}
