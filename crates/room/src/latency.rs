//! Decides how much latency a run's hazards allow for: enough for all but a far-off few.

use arrayvec::ArrayVec;
use wingmate_sim::{LATENCY_WINDOW_TICKS, MAX_LATENCY, MAX_SEATS};

/// It isn't lowered for less than this, since each change is itself something to guess wrong.
const SLACK: u8 = 3;
/// A screen that guesses so many ticks more than most do is left to the review of hits.
const OUTLIER_TICKS: u32 = 15;

#[derive(Default)]
pub struct Latency {
    worst: u8,
    last_worst: Option<u8>,
    ticks: u32,
}

impl Latency {
    /// `leads` are how many ticks each player's screen is now guessing at. Returns a new setting,
    /// when the `current` one no longer fits.
    pub fn follow(&mut self, leads: impl Iterator<Item = u32>, current: u8) -> Option<u8> {
        let mut leads: ArrayVec<u32, MAX_SEATS> = leads.take(MAX_SEATS).collect();
        leads.sort_unstable();
        let usual = leads.get(leads.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let guessed = leads.into_iter().rfind(|&it| it <= usual + OUTLIER_TICKS).unwrap_or(0);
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
