//! Everything that a script spawns or a map places.

use super::{Player, Stance, World, nearest_living};
use crate::hit::HazardId;
use crate::input::{Seat, Seats};
use crate::math::{Angle, Fx, Random, Vec2};
use crate::rules::{ActorKindId, Id, Label, LookId, Path, Phase, Rules};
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
    /// What shoves and bounces add to each move, less its friction each tick.
    pub momentum: Vec2,
    pub stance: Stance,
    /// Nothing hurts it while this is 0.
    pub health: u32,
    pub full_health: u32,
    pub fight: Option<Fight>,
    /// Whether any of its hit shape shows.
    pub on_screen: bool,
    pub born: Tick,
    /// Its touch doesn't hurt before this, as some screen may not show it where it is. An ally isn't
    /// hurt before it.
    pub harmless_until: Tick,
    /// The actor whose script spawned it.
    pub master: Option<ActorId>,
    pub(crate) look: Option<LookId>,
    pub(crate) has_entered: bool,
    /// With one, it is removed at the end of this tick, and ignored until then.
    pub(crate) fate: Option<Fate>,
    pub(crate) route: Route,
    /// What its guns add to this tick's move.
    pub(crate) steering: Vec2,
    pub(crate) touched_by: Seats,
    /// When a switch that stays on for a while goes off.
    pub(crate) resets: Option<Tick>,
    pub(crate) random: Random,
    /// `None` until it has any.
    pub relations: Option<Relations>,
}

/// How an actor is tied to others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relations {
    /// One of its parts keeps it from harm.
    pub is_shielded: bool,
    /// It stands on the terrain, and so moves with that unless it has a motion.
    pub(crate) is_grounded: bool,
    /// The player that it belongs to.
    pub owner: Option<Seat>,
    /// The ship whose magnet has caught it.
    pub(crate) drawn_to: Option<Seat>,
    /// Where it is from its master.
    pub(crate) anchor: Option<Vec2>,
    /// Where its target is, unless that is the nearest player.
    pub(crate) target: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fate {
    Left,
    /// By whom. A named field here could be mistaken for `Route::path` in the hash.
    Killed(Option<Seat>),
}

/// How far an actor is along its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Route {
    pub path: Option<Id<Path>>,
    pub leg: u32,
    pub leg_ticks: u32,
    /// The leg's ranges are drawn from a copy of this each tick, so they need no room of their own.
    #[serde(rename = "lot")]
    pub leg_random: Random,
    /// What its headings count from.
    pub bearing: Angle,
    /// Toward its target when an aimed leg began.
    pub aim: Angle,
    pub pace: Fx,
    /// By axis: mirrored from birth, or turned back by a wall.
    pub reversed: [bool; 2],
}

/// A boss phase under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub phase: Id<Phase>,
    pub began: Tick,
    /// Its time limit, if a formula gave that.
    pub(crate) ticks: Option<u32>,
}

impl Fight {
    pub fn time_limit(&self, rules: &Rules) -> u32 {
        self.ticks.unwrap_or(rules.phases[self.phase].ticks)
    }
}

impl Actor {
    /// `None` is unseen.
    pub fn look(&self, world: &World, rules: &Rules) -> Option<LookId> {
        let switch = rules.actors[self.kind].switch;
        switch
            .look_on
            .filter(|_| switch.flag.is_some_and(|flag| world.flags.has(flag)))
            .or(self.look)
    }

    /// Whether a wave goes on while it is there.
    pub fn holds_up_wave(&self, rules: &Rules) -> bool {
        let kind = &rules.actors[self.kind];
        !self.is_gone() && !kind.optional && !kind.friendly
    }

    /// Whether this seat can touch it.
    pub fn is_for(&self, seat: Seat) -> bool {
        self.owner().is_none_or(|owner| owner == seat)
    }

    pub fn owner(&self) -> Option<Seat> {
        self.relations.as_ref()?.owner
    }

    pub fn is_shielded(&self) -> bool {
        self.relations.is_some_and(|relations| relations.is_shielded)
    }

    /// Whether shots can hurt it now.
    pub fn is_vulnerable(&self, rules: &Rules) -> bool {
        let is_enemy = !rules.actors[self.kind].friendly;
        is_enemy && self.health > 0 && self.on_screen && !self.is_gone() && !self.is_shielded()
    }

    /// Where it sees what it aims at.
    #[inline]
    pub(crate) fn target(&self, players: &[Player]) -> Option<Vec2> {
        let own = self.relations.as_ref().and_then(|relations| relations.target);
        own.or_else(|| nearest_living(players, self.position))
    }

    pub fn hazard_id(&self) -> HazardId {
        HazardId::of(&(self.id, self.kind))
    }

    /// Whether its touch hurts.
    pub fn is_harmful(&self, now: Tick, rules: &Rules) -> bool {
        let kind = &rules.actors[self.kind];
        kind.touch_damage > 0 && !kind.friendly && self.harmless_until <= now
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.fate.is_some()
    }

    /// It goes with no reward.
    pub(crate) fn leave(&mut self) {
        self.fate.get_or_insert(Fate::Left);
    }

    pub(crate) fn follow(&mut self, path: Option<Id<Path>>) {
        self.route.path = path;
        self.route.begin_leg(0);
    }
}

impl Route {
    /// `velocity`, mirrored as this route is.
    #[inline]
    pub fn oriented(&self, velocity: Vec2) -> Vec2 {
        let y = if self.reversed[1] { -velocity.y } else { velocity.y };
        Vec2::new(velocity.x, y).mirrored_if(self.reversed[0])
    }

    pub fn begin_leg(&mut self, leg: u32) {
        (self.leg, self.leg_ticks, self.leg_random) = (leg, 0, self.leg_random.fork());
    }
}

/// It may have gone this tick.
pub(crate) fn index_of(actors: &[Actor], id: ActorId) -> Option<usize> {
    actors.binary_search_by_key(&id, |actor| actor.id).ok()
}

pub(crate) fn find_actor(actors: &mut [Actor], id: ActorId) -> Option<&mut Actor> {
    let index = index_of(actors, id)?;
    Some(&mut actors[index]).filter(|actor| !actor.is_gone())
}

/// The index of the oldest actor with this name.
pub(crate) fn named(actors: &[Actor], label: Id<Label>, rules: &Rules) -> Option<usize> {
    actors
        .iter()
        .position(|actor| rules.actors[actor.kind].label == Some(label) && !actor.is_gone())
}
