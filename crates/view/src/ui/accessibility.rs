//! How much flash and shake a player wants, and in which colours.

use std::cell::Cell;
use wingmate_sim::TICKS_PER_SECOND;

/// A little over a third of a second, so that no second has a fourth flash.
const TICKS_BETWEEN_FLASHES: f32 = TICKS_PER_SECOND as f32 / 3.0 + 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Accessibility {
    pub flashes: bool,
    pub shake: bool,
    pub colour_blind: bool,
}

thread_local! {
    /// It holds for every scene in the window, whichever screen made it.
    static CURRENT: Cell<Accessibility> =
        const { Cell::new(Accessibility { flashes: true, shake: true, colour_blind: false }) };
}

impl Accessibility {
    pub fn current() -> Accessibility {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }
}

/// Lets no more than three flashes a second through, and none if the player has turned them off.
#[derive(Default)]
pub struct FlashLimiter {
    ticks_shut: f32,
}

impl FlashLimiter {
    /// `ticks` are of real time.
    pub fn advance(&mut self, ticks: f32) {
        self.ticks_shut = (self.ticks_shut - ticks).max(0.0);
    }

    pub fn is_resting(&self) -> bool {
        self.ticks_shut > 0.0
    }

    pub fn admits(&mut self) -> bool {
        let is_open = !self.is_resting() && Accessibility::current().flashes;
        if is_open {
            self.ticks_shut = TICKS_BETWEEN_FLASHES;
        }
        is_open
    }
}
