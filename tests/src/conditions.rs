//! What a simulated line does to its packets.

use std::time::Duration;
use tokio::time::Instant;
use wingmate_sim::math::Random;

/// Each holds for each direction by itself, apart from `stalls`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub round_trip_millis: u32,
    /// Each packet is up to this much early or late, and so may overtake others.
    pub jitter_millis: u32,
    pub loss_percent: u32,
    pub duplicate_percent: u32,
    /// These take a whole extra trip.
    pub straggler_percent: u32,
    pub bytes_a_second: Option<u32>,
    pub stalls: Option<Stalls>,
    /// How fast the client's clock runs, in parts per million.
    pub clock_drift: i32,
}

/// Times at which nothing gets through, either way.
#[derive(Clone, Copy, Debug)]
pub enum Stalls {
    /// 200 ms in every 3 s, whose packets are lost.
    Gaps,
    /// From 100 to 400 ms, every 1 to 5 s, whose packets all come afterwards.
    Spikes,
}

impl Conditions {
    pub fn line(round_trip_millis: u32, jitter_millis: u32, loss_percent: u32) -> Conditions {
        Conditions { round_trip_millis, jitter_millis, loss_percent, ..Conditions::default() }
    }

    /// What most of the netcode's goals are stated for.
    pub fn bad() -> Conditions {
        Conditions::line(150, 20, 5)
    }

    pub fn good() -> Conditions {
        Conditions::line(30, 2, 0)
    }

    pub fn wifi() -> Conditions {
        Conditions { stalls: Some(Stalls::Gaps), ..Conditions::line(60, 10, 1) }
    }

    pub fn phone() -> Conditions {
        Conditions { stalls: Some(Stalls::Spikes), ..Conditions::line(90, 15, 1) }
    }

    pub fn far_off() -> Conditions {
        Conditions::line(600, 20, 10)
    }

    /// What becomes of one packet: the delay of each copy that arrives.
    pub fn fate(&self, random: &mut Random) -> Vec<Duration> {
        let mut chance = |percent| random.below(100) < percent;
        let copies = if chance(self.loss_percent) {
            0
        } else {
            1 + usize::from(chance(self.duplicate_percent))
        };
        let trip =
            self.round_trip_millis * 500 * if chance(self.straggler_percent) { 2 } else { 1 };
        let mut delay = || {
            (trip + random.below(2000 * self.jitter_millis + 1))
                .saturating_sub(1000 * self.jitter_millis)
        };
        (0..copies).map(|_| Duration::from_micros(delay().into())).collect()
    }
}

/// The start and the end of a line's stall that is under way, or next.
#[derive(Default)]
pub struct StallSchedule(Option<(Instant, Instant)>);

impl StallSchedule {
    /// When a packet that is ready at `now` goes. `None` if it is lost.
    pub fn release(
        &mut self,
        now: Instant,
        stalls: Option<Stalls>,
        random: &mut Random,
    ) -> Option<Instant> {
        let Some(stalls) = stalls else { return Some(now) };
        let mut millis = |least: u32, most: u32| {
            Duration::from_millis((least + random.below(most - least + 1)).into())
        };
        let (start, end) = self.0.get_or_insert_with(|| (now - millis(0, 2999), now));
        while *end <= now {
            let (after, length) = match stalls {
                Stalls::Gaps => (millis(3000, 3000), millis(200, 200)),
                Stalls::Spikes => (millis(1000, 5000), millis(100, 400)),
            };
            (*start, *end) = (*start + after, *start + after + length);
        }
        match stalls {
            _ if now < *start => Some(now),
            Stalls::Gaps => None,
            Stalls::Spikes => Some(*end),
        }
    }
}
