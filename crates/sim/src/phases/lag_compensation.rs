//! Keeps hazards from depending on inputs that some player's screen hasn't had yet.
//!
//! Enemies go by where each player was `World::latency` ticks ago, and one that a player has just
//! made or moved is harmless for about as long. With no latency, neither has any effect.

use crate::input::MAX_SEATS;
use crate::time::Tick;
use crate::world::{Player, World, for_each_player};

/// Longer would let players fly through things.
const MAX_GRACE: u8 = 15;

/// Settles where hazards take each player to be in this tick.
pub fn observe_players(world: &mut World) {
    let place = |player: &Player| player.is_alive().then_some(player.position);
    if world.latency == 0 {
        world.position_history.clear();
        return for_each_player(&mut world.players, |player| player.seen = place(player));
    }
    let mut now = [None; MAX_SEATS];
    world.players.iter().for_each(|player| now[player.seat.index()] = place(player));
    let then = world.position_history.advance(&now, world.tick, world.latency);
    for_each_player(&mut world.players, |player| player.seen = then[player.seat.index()]);
}

/// When something that a player has just made or moved can hurt again.
pub fn end_of_grace(world: &World) -> Tick {
    world.clock.plus(world.latency.min(MAX_GRACE).into())
}
