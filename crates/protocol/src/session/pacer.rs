//! Decides how far ahead to run: just far enough for our inputs to arrive in time.
//!
//! The server reports what its run's clock read when our datagrams arrived. That maps our clock to
//! its clock with the trip included, and doesn't depend on our own lead, so it can't oscillate.

use crate::time::Time;
use std::collections::VecDeque;
use wingmate_sim::Tick;

/// About two seconds of them.
const SAMPLES_KEPT: usize = 60;
/// A frame may be drawn up to a tick after it is due, and two datagrams may be lost.
const MARGIN: Time = Time::ticks(3);
/// Errors smaller than this are made up by running a tenth faster or slower; others at once.
const GENTLE_LIMIT: Time = Time::ticks(8);
/// A screen that must stand still for longer than this shows for how long.
const COUNTDOWN_FROM: Time = Time::millis(750);

/// The latest samples of some time.
#[derive(Default)]
struct Recent(VecDeque<Time>);

impl Recent {
    fn add(&mut self, sample: Time) {
        self.0.drain(..self.0.len().saturating_sub(SAMPLES_KEPT - 1));
        self.0.push_back(sample);
    }

    /// The time that nine in ten do better than.
    fn slow(&self) -> Option<Time> {
        let mut samples = Vec::from(self.0.clone());
        let rank = samples.len().checked_sub(1)? * 9 / 10;
        Some(*samples.select_nth_unstable(rank).1)
    }
}

pub struct Pacer {
    offsets: Recent,
    /// A slow display sends several ticks at once, of which the first is the older by this much.
    frame_overruns: Recent,
    /// The moment of the run that is on screen.
    position: Time,
    last_advanced: Option<Time>,
    /// Until the run has caught up with the screen.
    countdown: Option<Time>,
}

impl Pacer {
    pub fn at(tick: Tick) -> Pacer {
        Pacer {
            offsets: Recent::default(),
            frame_overruns: Recent::default(),
            position: Time::ticks(tick.0.into()),
            last_advanced: None,
            countdown: None,
        }
    }

    pub fn sample(&mut self, offset: Time) {
        self.offsets.add(offset);
    }

    /// Holds still until there is a new sample.
    pub fn forget(&mut self) {
        (self.offsets, self.countdown) = Default::default();
    }

    /// Returns the tick that the predicted world should have reached, which is `furthest` at most.
    pub fn advance(&mut self, now: Time, furthest: Tick) -> Tick {
        let elapsed = now - self.last_advanced.replace(now).unwrap_or(now);
        self.frame_overruns.add((elapsed - Time::ticks(1)).clamp(Time(0), GENTLE_LIMIT));
        if let Some((offset, overrun)) = self.offsets.slow().zip(self.frame_overruns.slow()) {
            let (steady, nudge) = (self.position + elapsed, Time(elapsed.0 / 10));
            let error = now + offset + overrun + MARGIN - steady;
            let least = if self.countdown.is_some() { GENTLE_LIMIT } else { COUNTDOWN_FROM };
            self.countdown = Some(Time(0) - error).filter(|&ahead| ahead > least);
            self.position = match error {
                _ if error > GENTLE_LIMIT => steady + error,
                _ if error < Time(0) - GENTLE_LIMIT => self.position,
                _ => steady + error.min(nudge).max(Time(0) - nudge),
            };
        }
        self.position = self.position.min(Time::ticks(furthest.0.into()));
        Tick(self.position.as_ticks().ceil() as u32)
    }

    /// In whole seconds, or 0.
    pub fn countdown(&self) -> u8 {
        self.countdown.map_or(0, |ahead| ahead.whole_seconds())
    }

    /// How much of the step that led to `tick` has passed.
    pub fn share_of(&self, tick: Tick) -> f32 {
        (self.position.as_ticks() + 1.0 - f64::from(tick.0)).clamp(0.0, 1.0) as f32
    }
}
