//! How fast a connection's streams may go without queueing in front of anyone's play.
//!
//! A home's uplink is shared by all of a host's guests, and queues for seconds before it loses a
//! packet. So the rate goes by delay. It rises, ever faster, until a round of packets shows a
//! queue, and then falls to a little under what the line delivered, so that the queue empties.
//! Times are in seconds, and rates in bytes a second.

use crate::transport_settings::MOST_WINDOW_BYTES;
use std::time::Instant;

/// The first round is sent faster than a slow line goes, to measure that.
const FIRST_RATE: f64 = 1e6;
const FIRST_WINDOW_BYTES: u64 = 20_000;
const LEAST_RATE: f64 = 4e3;
const MOST_RATE: f64 = 1e9;
/// Two packets, which a client acknowledges at once.
const PAIR_BYTES: f64 = 2400.0;
/// A smaller packet is play, whose acknowledgement may have waited.
const FULL_PACKET_BYTES: u64 = 1000;
const FEWEST_PACKETS: usize = 12;
const MOST_PACKETS: usize = 256;
/// A queue that is this long, or that has grown by this much in half a round, is one too many.
const QUEUE: f64 = 0.02;
const BACK_OFF: f64 = 0.8;
/// The share that a round adds to the rate: just after a queue, and at most.
const LEAST_GROWTH: f64 = 0.03;
const MOST_GROWTH: f64 = 1.0;
const ACCELERATION: f64 = 1.35;
/// Added each round too, so that connections which share a line come to equal shares.
const STEP: f64 = 2e3;
/// It never rises past this many times what has been delivered.
const MOST_OVERSHOOT: f64 = 1.5;
/// A delay that outlasts so many back-offs is a longer route, and no queue of ours.
const MOST_BACK_OFFS: u32 = 4;

#[derive(Clone)]
pub struct StreamRate {
    rate: f64,
    /// `None` until the first round is over.
    growth: Option<f64>,
    back_offs: u32,
    /// The trip with no queue.
    base: f64,
    jitter: f64,
    changed_at: Instant,
    /// The first packets to be sent at the present rate.
    round: Vec<Packet>,
}

#[derive(Clone, Copy)]
struct Packet {
    /// Counted from `changed_at`.
    sent: f64,
    trip: f64,
    bytes: f64,
}

/// What a round has shown of the line.
struct Findings {
    quickest: f64,
    jitter: f64,
    /// By how much its later half took longer than its earlier half, beyond what jitter explains.
    rise: f64,
    delivered: f64,
}

fn mean(packets: &[Packet], of: impl Fn(&Packet) -> f64) -> f64 {
    packets.iter().map(of).sum::<f64>() / packets.len() as f64
}

impl Findings {
    fn of(mut packets: Vec<Packet>, usual_jitter: f64) -> Findings {
        packets.sort_by(|a, b| a.sent.total_cmp(&b.sent));
        let (early, late) = packets.split_at(packets.len() / 2);
        let (sent, trip) = (mean(early, |it| it.sent), mean(early, |it| it.trip));
        let gap = (mean(late, |it| it.sent) - sent).max(1e-6);
        let rise = mean(late, |it| it.trip) - trip;
        let jitter = mean(&packets, |it| (it.trip - trip - rise / gap * (it.sent - sent)).abs());
        let count = packets.len() as f64;
        let rise = (rise - 5.0 * jitter.max(usual_jitter) / count.sqrt()).max(0.0);
        Findings {
            quickest: packets.iter().map(|it| it.trip).fold(f64::MAX, f64::min),
            jitter,
            rise,
            delivered: mean(&packets, |it| it.bytes) * count / 2.0 / (gap + rise),
        }
    }
}

impl StreamRate {
    pub fn new(now: Instant) -> StreamRate {
        StreamRate {
            rate: FIRST_RATE,
            growth: None,
            back_offs: 0,
            base: f64::MAX,
            jitter: 0.0,
            changed_at: now,
            round: Vec::new(),
        }
    }

    pub fn bytes_a_second(&self) -> f64 {
        self.rate
    }

    /// What may be unacknowledged. It bounds the queue until a round has found it, and in an outage.
    pub fn window_bytes(&self) -> u64 {
        let longest_trip = self.base + self.allowed_delay() + QUEUE + 2.0 * self.jitter;
        let bytes = (self.rate * longest_trip).max(2.0 * PAIR_BYTES) as u64;
        self.growth.map_or(FIRST_WINDOW_BYTES, |_| bytes.min(MOST_WINDOW_BYTES))
    }

    /// On a slow line a pair of packets takes a while even with no queue.
    fn allowed_delay(&self) -> f64 {
        QUEUE + (PAIR_BYTES / self.rate).min(3.0 * QUEUE) + self.jitter
    }

    pub fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64) {
        let trip = now.saturating_duration_since(sent).as_secs_f64();
        self.base = self.base.min(trip);
        if bytes < FULL_PACKET_BYTES || sent < self.changed_at {
            return;
        }
        let sent = (sent - self.changed_at).as_secs_f64();
        // A pause in sending would pass for a slow line.
        let pause = self.base / 2.0 + self.allowed_delay() + PAIR_BYTES / self.rate;
        if self.round.last().is_some_and(|last| sent - last.sent > pause) {
            self.round.clear();
        }
        self.round.push(Packet { sent, trip, bytes: bytes as f64 });
        let is_long = self.growth.is_none() || sent - self.round[0].sent >= self.base / 4.0;
        if self.round.len() >= if is_long { FEWEST_PACKETS } else { MOST_PACKETS } {
            let findings = Findings::of(std::mem::take(&mut self.round), self.jitter);
            self.adjust(&findings);
            self.changed_at = now;
        }
    }

    fn adjust(&mut self, &Findings { quickest, jitter, rise, delivered }: &Findings) {
        let is_first = self.growth.is_none();
        self.jitter += (jitter - self.jitter) * if is_first { 1.0 } else { 0.25 };
        let has_queue = !is_first && quickest > self.base + self.allowed_delay();
        let (rate, growth) = if has_queue || rise > QUEUE {
            (BACK_OFF * delivered.min(self.rate), LEAST_GROWTH)
        } else {
            let growth = self.growth.unwrap_or(MOST_GROWTH);
            let raised = (self.rate * (1.0 + growth)).min(MOST_OVERSHOOT * delivered);
            let kept = if is_first { 0.0 } else { self.rate };
            (raised.max(kept) + STEP, (growth * ACCELERATION).min(MOST_GROWTH))
        };
        (self.rate, self.growth) = (rate.clamp(LEAST_RATE, MOST_RATE), Some(growth));
        self.back_offs = if has_queue { self.back_offs + 1 } else { 0 };
        if self.back_offs >= MOST_BACK_OFFS {
            *self = StreamRate { base: quickest, ..StreamRate::new(self.changed_at) };
        }
    }
}
