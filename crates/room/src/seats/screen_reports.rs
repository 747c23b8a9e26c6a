//! What a client has said of its screen, for the ticks that the room has yet to play.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use wingmate_protocol::{Inputs, REACTION_TICKS};
use wingmate_sim::{HazardId, Seat, Tick};

#[derive(Default)]
pub struct ScreenReports {
    /// Each datagram's `through` and `confirmed`, both rising.
    progress: VecDeque<(Tick, Tick)>,
    /// By tick, and then by seat.
    hits: VecDeque<(Tick, Seat, HazardId)>,
}

impl ScreenReports {
    /// `next` is the tick that the room will play next.
    pub fn hear(&mut self, inputs: &Inputs, next: Tick) {
        while self.progress.get(1).is_some_and(|&(through, _)| through.plus(REACTION_TICKS) <= next)
        {
            self.progress.pop_front();
        }
        while self.hits.pop_front_if(|(tick, ..)| *tick < next).is_some() {}
        let (known, confirmed) = self.progress.back().copied().unwrap_or_default();
        if inputs.through <= known {
            return;
        }
        self.progress.push_back((inputs.through, inputs.confirmed.max(confirmed)));
        for &(age, seat, hazard) in &inputs.hits {
            let tick = Tick(inputs.through.0.saturating_sub(age.into()));
            let is_in_order = self.hits.back().is_none_or(|it| (it.0, it.1) < (tick, seat));
            if is_in_order && (known.max(next)..inputs.through).contains(&tick) {
                self.hits.push_back((tick, seat, hazard));
            }
        }
    }

    /// What it says hit this seat in the step from `tick`.
    pub fn hit_at(&self, tick: Tick, seat: Seat) -> Option<HazardId> {
        let mut due = self.hits.iter().take_while(|hit| hit.0 <= tick);
        due.find(|hit| (hit.0, hit.1) == (tick, seat)).map(|hit| hit.2)
    }

    /// The confirmed ticks on top of which it may have predicted the steps from `ticks`. `None` if
    /// it hasn't said that it got so far.
    pub fn confirmed_during(&self, ticks: RangeInclusive<Tick>) -> Option<RangeInclusive<Tick>> {
        let covering = |tick| self.progress.iter().position(|&(through, _)| through > tick);
        let (first, last) = (covering(*ticks.start())?, covering(*ticks.end())?);
        Some(self.progress[first.saturating_sub(1)].1..=self.progress[last].1)
    }
}
