//! Where ships were a moment ago, which is where hazards take them to be.

use crate::input::{MAX_LATENCY, MAX_SEATS};
use crate::math::Vec2;
use crate::time::Tick;
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// Places are noted this many ticks apart, which keeps the history small.
const SPACING: u32 = 4;
const LENGTH: usize = (MAX_LATENCY as u32 / SPACING) as usize + 2;

type Positions = [Option<Vec2>; MAX_SEATS];

/// Where each seat's living ship has been, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PositionHistory(ArrayVec<Positions, LENGTH>);

impl PositionHistory {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Notes `now` if that is due, and returns the positions of `latency` ticks ago.
    #[inline]
    pub fn advance<'a>(&'a mut self, now: &'a Positions, tick: Tick, latency: u8) -> &'a Positions {
        let (history, since_newest) = (&mut self.0, tick.0 % SPACING);
        // The newest that is old enough. While the history is still short, its oldest has to do.
        let wanted = u32::from(latency).saturating_sub(since_newest).div_ceil(SPACING) as usize;
        if since_newest == 0 {
            history.truncate(usize::from(latency).div_ceil(SPACING as usize).min(LENGTH - 1));
            history.insert(0, *now);
        }
        history.get(wanted).or(history.last()).unwrap_or(now)
    }
}
