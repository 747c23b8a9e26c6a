//! Tells when shooting is getting nowhere, as at an enemy that hovers inside a wall.

use crate::SeatView;
use wingmate_sim::{TICKS_PER_SECOND, Tick};

/// After firing in vain for the first of these, it does something else until the second.
const FIRING_TICKS: u32 = 4 * TICKS_PER_SECOND;
const ROUND_TICKS: u32 = 12 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Stalemate {
    /// Of all enemies in sight together, and since when it has been so.
    health: u32,
    since: Tick,
    last_asked: Tick,
}

impl Stalemate {
    /// Call it while an enemy seems to be in reach.
    pub fn holds(&mut self, view: SeatView) -> bool {
        if view.is_format_1() {
            return false;
        }
        let health = view.targets().map(|it| it.health).fold(0, u32::wrapping_add);
        let now = view.world.clock;
        let had_stopped =
            now.since(std::mem::replace(&mut self.last_asked, now)) > TICKS_PER_SECOND;
        if health != self.health || had_stopped {
            (self.health, self.since) = (health, now);
        }
        now.since(self.since) % ROUND_TICKS >= FIRING_TICKS
    }
}
