//! The inputs of many ticks.

use super::change::{Change, MAX_CHANGES_PER_TICK, TickInput};
use crate::time::Tick;
use alloc::vec::Vec;
use core::ops::Range;
use serde::{Deserialize, Serialize};

/// The inputs of consecutive ticks, kept as changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputLog {
    ticks: u32,
    /// In order, each with its tick's index in this log.
    changes: Vec<(u32, Change)>,
}

impl InputLog {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn push(&mut self, input: &TickInput) {
        self.changes.extend(input.changes().iter().map(|&change| (self.ticks, change)));
        self.ticks = self.ticks.saturating_add(1);
    }

    /// The input that steps a world on from `tick`, counting from the log's start.
    pub fn after(&self, tick: Tick) -> TickInput {
        let changes = self.changes_from(tick.0).iter().take_while(|(at, _)| *at == tick.0);
        changes.map(|&(_, change)| change).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = TickInput> {
        let mut changes = self.changes.iter().peekable();
        (0..self.ticks).map(move |tick| {
            let due = core::iter::from_fn(|| changes.next_if(|(at, _)| *at <= tick));
            due.map(|&(_, change)| change).collect()
        })
    }

    /// As many whole ticks of `range`, oldest first, as hold at most `max_changes`.
    pub fn excerpt(&self, range: Range<u32>, max_changes: usize) -> InputLog {
        let changes = self.changes_from(range.start);
        let first_left_out = changes.get(max_changes).map_or(u32::MAX, |&(at, _)| at);
        let end = range.end.min(self.ticks).min(first_left_out);
        let kept = changes.iter().take_while(|(at, _)| *at < end);
        InputLog {
            ticks: end.saturating_sub(range.start),
            changes: kept.map(|&(at, change)| (at.saturating_sub(range.start), change)).collect(),
        }
    }

    /// Of all its ticks, in order.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.changes.iter().map(|&(_, change)| change)
    }

    /// Whether a decoded log is one that `push` could have made, with no change that is never played.
    pub fn is_well_formed(&self) -> bool {
        self.changes.is_sorted_by_key(|&(at, _)| at)
            && self.changes.last().is_none_or(|&(at, _)| at < self.ticks)
            && self
                .changes
                .chunk_by(|a, b| a.0 == b.0)
                .all(|tick| tick.len() <= MAX_CHANGES_PER_TICK)
    }

    fn changes_from(&self, tick: u32) -> &[(u32, Change)] {
        // A server asks for the newest few, and a search of the whole log would fetch cold memory.
        let newest = &self.changes[self.changes.len().saturating_sub(8)..];
        let is_among_them = newest.first().is_some_and(|&(at, _)| at < tick);
        let changes = if is_among_them { newest } else { &self.changes };
        &changes[changes.partition_point(|&(at, _)| at < tick)..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Buttons, Controls, Seat, Stick, codec};

    fn log_of(changes_per_tick: &[usize]) -> InputLog {
        let mut log = InputLog::default();
        for &count in changes_per_tick {
            log.push(&Seat::all().take(count).map(Change::Join).collect());
        }
        log
    }

    #[test]
    fn an_excerpt_holds_the_oldest_whole_ticks_that_fit() {
        let log = log_of(&[1, 0, 2, 0, 3, 1]);
        assert_eq!(log.excerpt(1..6, 4), log_of(&[0, 2, 0]));
        assert_eq!(log.excerpt(4..99, 4), log_of(&[3, 1]));
        assert_eq!(log.excerpt(7..9, 4), log_of(&[]));
        assert_eq!(log.after(Tick(4)), log.iter().nth(4).unwrap());
    }

    #[test]
    fn a_log_has_these_bytes() {
        let controls = Controls { stick: Stick::toward(1, 0), buttons: Buttons::FIRE };
        let mut log = log_of(&[1, 0]);
        log.push(&TickInput::from_iter([Change::Controls(Seat::ALL[3], controls)]));
        let bytes = [3, 2, 0, 0x10, 0, 0, 2, 0x03, 104, 1];
        assert_eq!(codec::encode(&log), bytes);
        assert_eq!(codec::decode::<InputLog, 1024>(&bytes).unwrap(), log);
        assert!(codec::decode::<InputLog, 1024>(&[1, 1, 0, 0x14, 0, 0]).is_err());
    }
}
