//! The players' craft.

use super::LookId;
use crate::math::{Fx, Vec2};
use crate::time::Period;
use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub struct Ship {
    pub look: LookId,
    /// Its centre stays this far inside the field.
    pub half_size: Fx,
    /// The radius that can be hit.
    pub core: Fx,
    pub health: u32,
    /// Where the middle of the team appears, as shares of the field.
    pub start: Vec2,
    pub handling: Handling,
    pub weapon: Option<Weapon>,
    /// Takes over from `weapon` while focusing.
    pub focus_weapon: Option<Weapon>,
    pub bomb: Option<Bomb>,
    pub graze: Option<Graze>,
    pub safe_after_hit: u32,
    /// Ticks of safety for someone who joins, returns or is revived.
    pub safe_on_arrival: u32,
    /// How near a teammate must come to revive a wreck.
    pub revive_reach: Fx,
}

#[derive(Clone, Debug)]
pub enum Handling {
    /// The stick is the velocity: no inertia. The scroll carries the ship unless it focuses.
    Direct { speed: Vec2, focus_speed: Option<Vec2> },
}

impl Default for Handling {
    fn default() -> Handling {
        Handling::Direct { speed: Vec2::whole(4, 4), focus_speed: None }
    }
}

impl Handling {
    pub fn can_focus(&self) -> bool {
        matches!(self, Handling::Direct { focus_speed: Some(_), .. })
    }
}

#[derive(Clone, Debug)]
pub struct Weapon {
    pub look: LookId,
    /// At least a tick.
    pub every: Period,
    pub damage: u32,
    pub radius: Fx,
    /// All fire together.
    pub muzzles: Vec<Muzzle>,
}

#[derive(Clone, Debug)]
pub struct Muzzle {
    pub offset: Vec2,
    pub velocity: Vec2,
}

/// Clears every bullet, and hurts every enemy on screen.
#[derive(Clone, Debug)]
pub struct Bomb {
    pub count: u32,
    pub damage: u32,
    /// Ticks of safety, during which no second bomb can be wasted.
    pub safe: u32,
}

/// Points for a bullet that passes within `radius`; each bullet pays once.
#[derive(Clone, Debug)]
pub struct Graze {
    pub radius: Fx,
    pub points: u32,
}
