//! Keeps hazards from depending on inputs that some player's screen hasn't had yet.
//!
//! Enemies go by where each player was `World::latency` ticks ago, and one that a player has just
//! made or moved is harmless for about as long. With no latency, neither has any effect.

use crate::input::{MAX_LATENCY, MAX_SEATS};
use crate::math::Vec2;
use crate::time::Tick;
use crate::world::{Player, World, for_each_player};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// Places are noted this many ticks apart, which keeps the trail small.
const SPACING: u32 = 4;
const LENGTH: usize = (MAX_LATENCY as u32 / SPACING) as usize + 2;
/// Longer would let players fly through things.
const MAX_GRACE: u8 = 15;

/// Where each seat's living ship has been, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trail(ArrayVec<[Option<Vec2>; MAX_SEATS], LENGTH>);

impl Trail {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Settles where hazards take each player to be in this tick.
pub fn observe_players(world: &mut World) {
    let place = |player: &Player| player.is_alive().then_some(player.position);
    if world.latency == 0 {
        world.trail.clear();
        return for_each_player(&mut world.players, |player| player.seen = place(player));
    }
    let mut now = [None; MAX_SEATS];
    world.players.iter().for_each(|player| now[player.seat.index()] = place(player));
    let (trail, since_newest) = (&mut world.trail.0, world.tick.0 % SPACING);
    // The newest that is old enough. While the trail is still short, its oldest has to do.
    let wanted = u32::from(world.latency).saturating_sub(since_newest).div_ceil(SPACING) as usize;
    if since_newest == 0 {
        trail.truncate(usize::from(world.latency).div_ceil(SPACING as usize).min(LENGTH - 1));
        trail.insert(0, now);
    }
    let then = trail.get(wanted).or(trail.last()).unwrap_or(&now);
    for_each_player(&mut world.players, |player| player.seen = then[player.seat.index()]);
}

/// When something that a player has just made or moved can hurt again.
pub fn end_of_grace(world: &World) -> Tick {
    world.clock.plus(world.latency.min(MAX_GRACE).into())
}
