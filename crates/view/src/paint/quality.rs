//! How much is drawn for looks alone, and how that follows what the machine can do.

use serde::{Deserialize, Serialize};
use wingmate_protocol::Time;

/// A frame that takes longer than this has missed a display of 60 Hz.
const LATE: Time = Time::millis(21);
/// Frames are judged in periods of at least so long and so many, so that one stall changes nothing.
const PERIOD: Time = Time::millis(500);
const PERIOD_FRAMES: u32 = 6;
/// Periods with no trouble before a higher level is tried. Each step down doubles it.
const FIRST_PATIENCE: u32 = 10;
const MAX_PATIENCE: u32 = 640;

/// Danger is drawn alike at every level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    Medium,
    #[default]
    High,
}

impl Quality {
    /// From the lowest's to the highest's.
    pub fn pick<T: Copy>(self, options: [T; 3]) -> T {
        options[self as usize]
    }
}

/// Steps the quality down while frames run late, and now and then tries a step up again.
#[derive(Default)]
pub struct QualityGovernor {
    quality: Quality,
    last_frame: Option<Time>,
    period: Period,
    calm_periods: u32,
    steps_down: u32,
}

#[derive(Default)]
struct Period {
    length: Time,
    frames: u32,
    late_frames: u32,
}

impl QualityGovernor {
    /// Call it once for each frame that is drawn. Returns the quality to draw it at.
    pub fn note_frame(&mut self, now: Time) -> Quality {
        let length = now - self.last_frame.replace(now).unwrap_or(now);
        self.period.length = self.period.length + length;
        self.period.frames += 1;
        self.period.late_frames += u32::from(length > LATE);
        if self.period.length >= PERIOD && self.period.frames >= PERIOD_FRAMES {
            let period = std::mem::take(&mut self.period);
            self.judge(period);
        }
        self.quality
    }

    fn judge(&mut self, Period { frames, late_frames, .. }: Period) {
        use Quality::{High, Low, Medium};
        self.calm_periods = if late_frames <= 1 { self.calm_periods.saturating_add(1) } else { 0 };
        let patience = (FIRST_PATIENCE << self.steps_down.min(16)).min(MAX_PATIENCE);
        if 3 * late_frames > frames && self.quality > Low {
            self.quality = self.quality.pick([Low, Low, Medium]);
            self.steps_down += 1;
        } else if self.calm_periods >= patience {
            (self.quality, self.calm_periods) = (self.quality.pick([Medium, High, High]), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds spent at each level, where a frame takes what `millis` says of its level and second.
    fn seconds_at_each(seconds: i64, millis: impl Fn(Quality, i64) -> i64) -> [i64; 3] {
        let (mut governor, mut now, mut spent) = (QualityGovernor::default(), 0, [0; 3]);
        while now < 1000 * seconds {
            let quality = governor.note_frame(Time::millis(now));
            let length = millis(quality, now / 1000);
            spent[quality as usize] += length;
            now += length;
        }
        spent.map(|millis| millis / 1000)
    }

    #[test]
    fn a_slow_machine_settles_at_the_best_level_that_it_can_hold() {
        let [low, medium, high] = seconds_at_each(600, |quality, _| quality.pick([17, 17, 33]));
        assert!(low == 0 && medium > 590 && high < 5, "{low} {medium} {high}");
        assert_eq!(seconds_at_each(10, |quality, _| quality.pick([17, 40, 90]))[0], 8);
    }

    #[test]
    fn a_stall_changes_nothing_and_a_busy_moment_is_soon_forgotten() {
        assert_eq!(seconds_at_each(20, |_, second| if second == 5 { 3000 } else { 17 })[2], 20);
        let [.., high] = seconds_at_each(100, |_, second| if second == 5 { 40 } else { 17 });
        assert!((55..95).contains(&high), "{high}");
    }
}
