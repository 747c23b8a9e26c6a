//! Keeps hazards from depending on inputs that some player's screen hasn't had yet.
//!
//! Enemies go by where each player was `World::latency` ticks ago, and one that a player has just
//! made or moved is harmless for about as long. With no latency, neither has any effect.
//! Where a screen was wrong all the same, its player is hit as it showed.

use super::players;
use crate::events::Events;
use crate::hit::{Hit, HitOverrides};
use crate::input::MAX_SEATS;
use crate::rules::Rules;
use crate::time::Tick;
use crate::world::{Player, World, for_each_player};

/// Longer would let players fly through things.
const MAX_GRACE: u8 = 15;
/// Time for a screen to catch up with a hazard that it didn't show, and for its player to move.
pub const SPARED_TICKS: u32 = 30;

/// Settles where hazards take each player to be in this tick.
#[inline(always)]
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

/// Lands the forced hits whose own hazards haven't.
#[inline]
pub fn land_forced_hits(
    world: &mut World,
    rules: &Rules,
    overrides: &HitOverrides,
    events: &mut Events,
) {
    // Only a spared ship has one, which is quicker to ask.
    if overrides.spared != Default::default() {
        overrides.forced.iter().flatten().for_each(|&hit| land(hit, world, rules, events));
    }
}

#[cold]
fn land(Hit { seat, impact, .. }: Hit, world: &mut World, rules: &Rules, events: &mut Events) {
    if let Some(player) = world.players.iter_mut().find(|it| it.seat == seat && it.is_alive()) {
        let damage = world.setup.damage(impact.damage.into());
        let cause = players::Cause { hazard: None, damage, recoil: impact.recoil() };
        players::hurt(player, cause, world.items, world.clock, rules, events);
    }
}
