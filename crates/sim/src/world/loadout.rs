//! Which ship a player flies, and how it stands.

use super::{Player, Wingmates};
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
    pub teamwork: Teamwork,
    /// Besides the one in use.
    pub spare_lives: u32,
    pub(crate) ticks_down: u32,
    /// How many of the player's hits, grazes and kills the ship's scripts have been run for.
    pub(crate) noted: [u32; 3],
}

/// What a player has done in the run, continues and all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Teamwork {
    /// Teammates whom they have reached and revived.
    pub revives: u32,
    /// Ticks of play spent linked to a teammate.
    pub linked_ticks: u32,
    /// Boss phases that were beaten while they took no hit and dropped no bomb.
    pub clean_phases: u32,
}

impl Player {
    /// It is counted only in a world that has [`Extras`](crate::Extras).
    pub fn teamwork(&self) -> Teamwork {
        self.loadout.as_ref().map(|loadout| loadout.teamwork).unwrap_or_default()
    }

    pub(crate) fn count(&mut self, tally: impl FnOnce(&mut Teamwork) -> &mut u32) {
        if let Some(count) = self.loadout.as_mut().map(|loadout| tally(&mut loadout.teamwork)) {
            *count = count.saturating_add(1);
        }
    }
}
