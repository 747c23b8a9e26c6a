//! Which ship a player flies, and how it stands.

use super::Wingmates;
use crate::math::Fx;
use crate::rules::{Handling, Id, Ship};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loadout {
    /// Of the ships on offer.
    pub choice: u8,
    /// That ship, as the stage has it.
    pub ship: Id<Ship>,
    /// These seven are the ship's, with its formulas worked out for this tick.
    pub full_health: u32,
    pub handling: Handling,
    pub magnet: Fx,
    pub multiplier: Fx,
    pub revive_reach: Fx,
    pub link: Fx,
    pub link_damage: u32,
    pub wingmates: Wingmates,
    /// Besides the one in use.
    pub spare_lives: u32,
    pub(crate) ticks_down: u32,
    /// How many of the player's hits, grazes and kills the ship's scripts have been run for.
    pub(crate) noted: [u32; 3],
}
