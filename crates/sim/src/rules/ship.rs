//! The players' craft.

use super::{Id, LookId};
use crate::math::{Angle, Fx, Shape, Vec2};
use crate::time::Period;
use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub struct Ship {
    pub look: LookId,
    /// Its centre stays this far inside the field.
    pub half_size: Fx,
    /// The part that can be hit.
    pub core: Shape,
    pub health: u32,
    /// Where the middle of the team appears, as shares of the field.
    pub start: Vec2,
    pub handling: Handling,
    pub weapon: Option<Id<Weapon>>,
    /// Takes over from `weapon` while focusing.
    pub focus_weapon: Option<Id<Weapon>>,
    pub bomb: Option<Bomb>,
    pub graze: Option<Graze>,
    /// Dealt to an actor whose touch hurts the ship.
    pub ram_damage: u32,
    /// The speed at which such a touch throws the ship back.
    pub recoil: Fx,
    pub safe_after_hit: u32,
    /// Ticks of safety for someone who joins, returns or is revived.
    pub safe_on_arrival: u32,
    /// How near a teammate must come to revive a wreck.
    pub revive_reach: Fx,
}

#[derive(Clone, Copy, Debug)]
pub enum Handling {
    /// The stick is the velocity: no inertia. The scroll carries the ship unless it focuses.
    Direct { speed: Vec2, focus_speed: Option<Vec2> },
    /// The same, but it faces the way that it goes.
    Walk { speed: Fx },
    /// Sideways only. Reversing stops it dead, and the field's sides bounce it.
    Slide { acceleration: Fx, friction: Fx },
    /// Left and right turn it, up thrusts, and nothing slows it.
    Thrust { turn: Angle, acceleration: Fx, top_speed: Fx },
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
}

/// For a ship that faces up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Muzzle {
    pub offset: Vec2,
    pub angle: Angle,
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
