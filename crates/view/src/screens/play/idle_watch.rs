//! Notices when a run comes to harm while nobody is at the controls.

use wingmate_sim::{Buttons, Ending, Player, TICKS_PER_SECOND, Tick, World};

const IDLE_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Time to get out of the way, on resuming.
const TICKS_BEFORE_HIT: u32 = TICKS_PER_SECOND;

#[derive(Default)]
pub struct IdleWatch {
    /// `None` until someone has touched the controls in this run.
    touched_at: Option<Tick>,
    /// As of the last frame.
    hits: Option<u64>,
}

impl IdleWatch {
    /// For when the run has been played again, perhaps to other hits.
    pub fn forget_hits(&mut self) {
        self.hits = None;
    }

    /// Call it on each frame. Returns the tick to go back to, once the run has come to harm.
    pub fn follow(&mut self, world: &World) -> Option<Tick> {
        // A mouse that has been let go of still aims.
        let is_flown =
            |it: &Player| !it.controls.stick.is_centred() || it.controls.buttons != Buttons::NONE;
        self.touched_at.take_if(|touched_at| *touched_at > world.tick);
        if world.present().any(is_flown) {
            self.touched_at = Some(world.tick);
        }
        let hits = world.players.iter().map(|player| u64::from(player.hits)).sum();
        let is_hit = self.hits.replace(hits).is_some_and(|before| hits > before);
        if self.touched_at.is_some_and(|at| world.tick.since(at) < IDLE_TICKS) {
            None
        } else if is_hit && !world.setup.harmless {
            Some(Tick(world.tick.0.saturating_sub(TICKS_BEFORE_HIT)))
        } else {
            // A script has lost it, for something that may have been settled long before. A wreck
            // that is left alone was lost by whoever flew it.
            let is_lost =
                world.ending == Some(Ending::Lost) && world.present().any(Player::can_fly);
            is_lost.then_some(self.touched_at.unwrap_or_default())
        }
    }
}
