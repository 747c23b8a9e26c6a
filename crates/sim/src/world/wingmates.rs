//! Which ships are linked, and to what.

use super::{ActorId, Player, World, index_of};
use crate::input::{Seat, Seats};
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// What one ship is linked to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wingmates {
    pub ships: Seats,
    /// The oldest that is in reach.
    pub actor: Option<ActorId>,
}

/// One link between a ship and a wingmate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Seat,
    pub to: Wingmate,
    /// Where those two are.
    pub ends: [Vec2; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wingmate {
    Ship(Seat),
    Actor(ActorId),
}

impl Wingmates {
    pub fn count(self) -> usize {
        self.ships.iter().count() + usize::from(self.actor.is_some())
    }
}

impl Player {
    pub fn wingmates(&self) -> Wingmates {
        self.loadout.as_ref().map(|loadout| loadout.wingmates).unwrap_or_default()
    }
}

impl World {
    /// Each once.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.players.iter().flat_map(move |player| {
            let Wingmates { ships, actor } = player.wingmates();
            let ships = (self.players.iter())
                .filter(move |other| other.seat > player.seat && ships.has(other.seat))
                .map(|other| (Wingmate::Ship(other.seat), other.position));
            let actor = actor.and_then(|id| index_of(&self.actors, id)).map(|it| &self.actors[it]);
            ships
                .chain(actor.map(|actor| (Wingmate::Actor(actor.id), actor.position)))
                .map(|(to, at)| Link { from: player.seat, to, ends: [player.position, at] })
        })
    }
}
