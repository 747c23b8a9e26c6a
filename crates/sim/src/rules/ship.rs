//! The players' craft.

use super::{Command, Condition, Formulas, Id, LookId, Weapon};
use crate::math::{Angle, Fx, Shape, Vec2};
use alloc::string::String;
use serde::{Deserialize, Serialize};

pub const MAX_SHIP_CHOICES: usize = 16;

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
    /// The scroll carries its shots, and the ship too if it is `Direct` and isn't focusing.
    pub carried: bool,
    /// The way that it faces at first.
    pub facing: Angle,
    /// It faces where its player aims.
    pub aims: bool,
    /// Pickups that come this near are drawn to it.
    pub magnet: Fx,
    /// It is linked to the wingmates that come this near.
    pub link: Fx,
    /// Dealt, again and again, to each enemy that one of its links crosses.
    pub link_damage: u32,
    /// Multiplies the points that it earns.
    pub multiplier: Fx,
    /// Taken where terrain catches it.
    pub crush_damage: u32,
    pub scripts: ShipScripts,
    pub formulas: Formulas<Ship>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    /// The stick is the velocity: no inertia.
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

/// Clears bullets, and hurts enemies on screen.
#[derive(Clone, Debug, Default)]
pub struct Bomb {
    pub count: u32,
    pub damage: u32,
    /// Ticks of safety, during which no second bomb can be wasted.
    pub safe: u32,
    /// How far from the ship it acts. With none, everywhere.
    pub within: Option<Fx>,
    /// For each player, for each bullet that it clears.
    pub points_per_bullet: u32,
    /// While this holds, it costs neither a bomb nor a phase's bonus.
    pub free: Option<Condition>,
    pub script: Option<Id<Command>>,
    pub formulas: Formulas<Bomb>,
}

/// Points for a bullet that passes within `radius`; each bullet pays once.
#[derive(Clone, Debug, Default)]
pub struct Graze {
    pub radius: Fx,
    pub points: u32,
}

/// Scripts that are about the ship's player.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShipScripts {
    /// From their arrival on.
    pub own: Option<Id<Command>>,
    pub hit: Option<Id<Command>>,
    pub down: Option<Id<Command>>,
    pub grazed: Option<Id<Command>>,
    pub killed_enemy: Option<Id<Command>>,
    pub linked: Option<Id<Command>>,
}

/// One of the ships that a player can choose.
#[derive(Clone, Debug, Default)]
pub struct ShipChoice {
    pub name: String,
    pub title: String,
    pub about: String,
    /// As it is in a stage that doesn't change it.
    pub ship: Id<Ship>,
}
