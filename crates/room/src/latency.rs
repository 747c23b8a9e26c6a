//! Decides how much latency a run's hazards allow for: that of the seat that sees the least.

use wingmate_sim::{LATENCY_WINDOW_TICKS, MAX_LATENCY};

/// It isn't lowered for less than this, since each change is itself something to guess wrong.
const SLACK: u8 = 3;

#[derive(Default)]
pub struct Latency {
    worst: u8,
    last_worst: Option<u8>,
    ticks: u32,
}

impl Latency {
    /// `guessed` is the most ticks that any player's screen is now guessing at. Returns a new
    /// setting, when the `current` one no longer fits.
    pub fn follow(&mut self, guessed: u32, current: u8) -> Option<u8> {
        self.worst = self.worst.max(guessed.min(MAX_LATENCY.into()) as u8);
        self.ticks += 1;
        if self.ticks < LATENCY_WINDOW_TICKS {
            return None;
        }
        // One bad moment is not the connection.
        let (worst, last) = (self.worst, self.last_worst.unwrap_or(self.worst));
        *self = Latency { last_worst: Some(worst), ..Latency::default() };
        let (least, most) = (worst.min(last), worst.max(last));
        let has_fallen = most + SLACK <= current || (most == 0 && current > 0);
        if least > current { Some(least) } else { has_fallen.then_some(most) }
    }
}
