//! Our own inputs, repeated in every datagram until the server has them.

use crate::message::Inputs;
use crate::time::Time;
use wingmate_sim::{Change, Controls, HazardId, MAX_SEATS, Seat, Tick};

/// With nothing new to say, datagrams still go out about 30 times a second.
const QUIET_INTERVAL: Time = Time::millis(30);
/// quinn holds an acknowledgement for a round trip at most, or 25 ms. A client that leads by so few
/// ticks therefore answers each delta, or else acknowledgements would need packets of their own.
const NEAR_LEAD: u32 = 7;
/// Such a client waits longer for a delta to answer.
const NEAR_QUIET_INTERVAL: Time = Time::millis(45);
/// At four bytes each, these fit the smallest datagram.
const MAX_CHANGES: usize = 224;
const MAX_HITS: usize = 16;

#[derive(Default)]
pub struct Outgoing {
    latest: [Option<Controls>; MAX_SEATS],
    unacknowledged: Vec<(Tick, Seat, Controls)>,
    unacknowledged_hits: Vec<(Tick, Seat, HazardId)>,
    /// A change goes out at once and on the next two ticks, so lost datagrams don't make it late.
    urgent_until: Tick,
    sent_through: Tick,
    confirmed: Tick,
    is_near: bool,
    origin: Option<Time>,
    last_sent: Option<Time>,
}

impl Outgoing {
    /// The clock that datagrams are stamped by. It starts with the run, to keep stamps short.
    pub fn clock(&mut self, now: Time) -> Time {
        now - *self.origin.get_or_insert(now)
    }

    /// Returns whether they have changed.
    pub fn note(&mut self, tick: Tick, seat: Seat, controls: Controls) -> bool {
        let has_changed = self.latest[seat.index()].replace(controls) != Some(controls);
        if has_changed {
            self.unacknowledged.push((tick, seat, controls));
            self.urgent_until = tick.plus(3);
        }
        has_changed
    }

    pub fn note_hit(&mut self, tick: Tick, seat: Seat, hazard: HazardId) {
        let hits = &mut self.unacknowledged_hits;
        hits.drain(..hits.len().saturating_sub(MAX_HITS - 1));
        hits.push((tick, seat, hazard));
    }

    pub fn acknowledge(&mut self, through: Tick) {
        self.unacknowledged_hits.retain(|&(tick, ..)| tick >= through);
        self.unacknowledged.retain(|&(tick, ..)| tick >= through);
    }

    pub fn resend_all(&mut self) {
        self.latest = Default::default();
    }

    /// The datagram to send now, if one is due.
    pub fn datagram(
        &mut self,
        now: Time,
        run: u32,
        confirmed: Tick,
        through: Tick,
    ) -> Option<Inputs> {
        let is_urgent = self.sent_through < through.min(self.urgent_until);
        let has_news = std::mem::replace(&mut self.confirmed, confirmed) != confirmed;
        if has_news {
            self.is_near = through.since(confirmed) <= NEAR_LEAD;
        }
        let interval = if self.is_near { NEAR_QUIET_INTERVAL } else { QUIET_INTERVAL };
        let is_due = self.last_sent.is_none_or(|at| now - at >= interval);
        if !(is_urgent || is_due || (has_news && self.is_near)) {
            return None;
        }
        (self.last_sent, self.sent_through) = (Some(now), through);
        // A run that waits for us plays all that we have flown meanwhile, so as much as fits is
        // kept. How each seat's controls still stand always is.
        let (mut is_superseded, mut newer) = ([false; MAX_SEATS], 0..);
        self.unacknowledged.reverse();
        self.unacknowledged.retain(|&(_, seat, _)| {
            let fits = newer.next() < Some(MAX_CHANGES);
            !std::mem::replace(&mut is_superseded[seat.index()], true) || fits
        });
        self.unacknowledged.reverse();
        let age = |tick| u8::try_from(through.since(tick)).unwrap_or(u8::MAX);
        let (changes, hits) = (self.unacknowledged.iter(), self.unacknowledged_hits.iter());
        let changes =
            changes.map(|&(tick, seat, it)| (age(tick), Change::Controls(seat, it))).collect();
        let hits = hits.map(|&(tick, seat, hazard)| (age(tick), seat, hazard)).collect();
        Some(Inputs {
            run,
            confirmed,
            sent_at: self.clock(now).as_millis() as u32,
            through,
            changes,
            hits,
        })
    }
}
