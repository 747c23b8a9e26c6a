//! Decides how much latency a run's hazards allow for: enough for all but a far-off few.

use arrayvec::ArrayVec;
use wingmate_sim::{LATENCY_WINDOW_TICKS, MAX_LATENCY, MAX_SEATS};

/// It isn't lowered for less than this, since each change is itself something to guess wrong.
const SLACK: u8 = 3;
/// A screen that guesses so many ticks more than most do is left to the review of hits.
const OUTLIER_TICKS: u32 = 15;

#[derive(Default)]
pub struct Latency {
    leaves_out_far_off: bool,
    worst: u8,
    last_worst: Option<u8>,
    ticks: u32,
}

impl Latency {
    pub fn new(leaves_out_far_off: bool) -> Latency {
        Latency { leaves_out_far_off, ..Latency::default() }
    }

    /// `leads` are how many ticks each player's screen is now guessing at. Returns a new setting,
    /// when the `current` one no longer fits.
    pub fn follow(&mut self, leads: impl Iterator<Item = u32>, current: u8) -> Option<u8> {
        let mut leads: ArrayVec<u32, MAX_SEATS> = leads.take(MAX_SEATS).collect();
        leads.sort_unstable();
        // The upper median, or beside a host at home their one guest would be far off.
        let usual = leads.get(leads.len() / 2).copied().unwrap_or(0);
        let counts = |&lead: &u32| !self.leaves_out_far_off || lead <= usual + OUTLIER_TICKS;
        let guessed = leads.into_iter().rfind(counts).unwrap_or(0);
        self.worst = self.worst.max(guessed.min(MAX_LATENCY.into()) as u8);
        self.ticks += 1;
        if self.ticks < LATENCY_WINDOW_TICKS {
            return None;
        }
        // One bad moment is not the connection.
        let (worst, last) = (self.worst, self.last_worst.unwrap_or(self.worst));
        *self = Latency { last_worst: Some(worst), ..Latency::new(self.leaves_out_far_off) };
        let (least, most) = (worst.min(last), worst.max(last));
        let has_fallen = most + SLACK <= current || (most == 0 && current > 0);
        if least > current { Some(least) } else { has_fallen.then_some(most) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_minority_is_left_out() {
        let setting = |leads: &[u32]| {
            let mut latency = Latency::new(true);
            (0..LATENCY_WINDOW_TICKS).find_map(|_| latency.follow(leads.iter().copied(), 0))
        };
        let parties: [&[u32]; 4] = [&[3, 30], &[3, 3, 30, 30], &[3, 7, 30], &[3, 7, 7, 30]];
        assert_eq!(parties.map(setting), [30, 30, 7, 7].map(Some));
    }
}
