//! Real time, as the logic on both sides is handed it.

use std::ops::{Add, Sub};
use std::time::Duration;
use wingmate_sim::TICKS_PER_SECOND;

const MICROS_PER_SECOND: i64 = 1_000_000;

/// Microseconds: a span, or a moment counted from whenever its owner likes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl Time {
    pub const fn millis(millis: i64) -> Time {
        Time(millis * 1000)
    }

    pub const fn as_millis(self) -> i64 {
        self.0 / 1000
    }

    /// As a countdown shows it: rounded up, and from 0 to 255.
    pub fn whole_seconds(self) -> u8 {
        self.0.clamp(0, 255 * MICROS_PER_SECOND).cast_unsigned().div_ceil(MICROS_PER_SECOND as u64)
            as u8
    }

    /// Worked out afresh from the count, so that adding up ticks never drifts.
    pub const fn ticks(ticks: i64) -> Time {
        Time(ticks * MICROS_PER_SECOND / TICKS_PER_SECOND as i64)
    }

    pub fn as_ticks(self) -> f64 {
        self.0 as f64 * f64::from(TICKS_PER_SECOND) / MICROS_PER_SECOND as f64
    }

    /// A negative time is zero.
    pub fn as_duration(self) -> Duration {
        Duration::from_micros(self.0.try_into().unwrap_or(0))
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Time {
        Time(duration.as_micros() as i64)
    }
}

impl Add for Time {
    type Output = Time;
    fn add(self, other: Time) -> Time {
        Time(self.0 + other.0)
    }
}

impl Sub for Time {
    type Output = Time;
    fn sub(self, other: Time) -> Time {
        Time(self.0 - other.0)
    }
}
