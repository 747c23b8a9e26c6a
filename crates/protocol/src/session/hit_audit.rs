//! Counts the hits on our ships, and those that the screen didn't show in time.

use super::Stats;
use crate::message::MAX_LEAD_TICKS;
use std::collections::VecDeque;
use wingmate_sim::Tick;

/// A hit is no surprise if it was shown this many ticks after its own, or sooner.
const GRACE_TICKS: u32 = 2;

pub struct HitAudit {
    confirmed_hits: u32,
    /// Recent ticks, and how many hits there had been in each when it was first shown.
    shown: VecDeque<(Tick, u32)>,
    /// Confirmed hits whose ticks of grace haven't all been shown yet, each with its number.
    unjudged: VecDeque<(Tick, u32)>,
}

impl HitAudit {
    pub fn new(hits: u32) -> HitAudit {
        HitAudit { confirmed_hits: hits, shown: VecDeque::new(), unjudged: VecDeque::new() }
    }

    pub fn shown(&mut self, tick: Tick, hits: u32, stats: &mut Stats) {
        if self.shown.len() > 2 * MAX_LEAD_TICKS as usize {
            self.shown.pop_front();
        }
        self.shown.push_back((tick, hits));
        self.judge(stats);
    }

    pub fn confirmed(&mut self, tick: Tick, hits: u32, stats: &mut Stats) {
        if hits > self.confirmed_hits {
            stats.hits = stats.hits.saturating_add(hits - self.confirmed_hits);
            self.unjudged.push_back((tick, hits));
        }
        self.confirmed_hits = hits;
        self.judge(stats);
    }

    fn judge(&mut self, stats: &mut Stats) {
        let newest = self.shown.back().map_or(Tick(0), |&(tick, _)| tick);
        while let Some((tick, number)) =
            self.unjudged.pop_front_if(|(tick, _)| tick.plus(GRACE_TICKS) <= newest)
        {
            let grace = tick..=tick.plus(GRACE_TICKS);
            let was_shown =
                self.shown.iter().any(|(at, hits)| grace.contains(at) && *hits >= number);
            stats.surprise_hits += u32::from(!was_shown);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hit_is_a_surprise_unless_it_was_shown_within_two_ticks() {
        for (shown_from, surprises) in [(9, 0), (12, 0), (13, 1)] {
            let (mut audit, mut stats) = (HitAudit::new(0), Stats::default());
            (1..20).for_each(|tick| {
                audit.shown(Tick(tick), u32::from(tick >= shown_from), &mut stats)
            });
            audit.confirmed(Tick(10), 1, &mut stats);
            assert_eq!((stats.hits, stats.surprise_hits), (1, surprises));
        }
    }
}
