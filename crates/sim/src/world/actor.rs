//! Everything that a script spawns.

use crate::math::{Random, Vec2};
use crate::rules::{ActorKindId, Id, Path, Phase, Rules};
use crate::time::Tick;
use serde::{Deserialize, Serialize};

/// Counts spawns and is never reused, so the id of a dead actor finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub id: ActorId,
    pub kind: ActorKindId,
    pub position: Vec2,
    /// The last tick's move.
    pub velocity: Vec2,
    /// Nothing hurts it while this is 0.
    pub health: u32,
    pub full_health: u32,
    pub fight: Option<Fight>,
    pub(crate) born: Tick,
    pub(crate) mirrored: bool,
    pub(crate) has_entered: bool,
    /// Removed at the end of this tick, and ignored until then.
    pub(crate) gone: bool,
    pub(crate) path: Option<Id<Path>>,
    pub(crate) leg: u32,
    pub(crate) leg_ticks: u32,
    /// Overrides the path while it lasts.
    pub(crate) glide: Option<Glide>,
    /// What its guns add to this tick's move.
    pub(crate) push: Vec2,
    pub(crate) random: Random,
}

/// A boss phase under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub phase: Id<Phase>,
    pub began: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Glide {
    pub to: Vec2,
    pub ticks_left: u32,
    pub eased: bool,
}

impl Actor {
    /// Whether any of its hit shape shows.
    pub fn is_on_screen(&self, rules: &Rules) -> bool {
        rules.arena.holds(self.position, rules.actors[self.kind].radius)
    }

    pub(crate) fn follow(&mut self, path: Option<Id<Path>>) {
        (self.path, self.leg, self.leg_ticks) = (path, 0, 0);
    }
}

pub(crate) fn find_actor(actors: &mut [Actor], id: ActorId) -> Option<&mut Actor> {
    let index = actors.binary_search_by_key(&id, |actor| actor.id).ok()?;
    Some(&mut actors[index]).filter(|actor| !actor.gone)
}
