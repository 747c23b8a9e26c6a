//! Decides which snapshots each client is sent.

use crate::config::SnapshotRate;
use crate::run::Run;
use crate::seats::Members;
use crate::seats::member::Member;
use crate::{ClientId, Effect};
use std::cell::LazyCell;
use wingmate_protocol::{Delta, Feedback, Full, Inputs, MAX_DELTA_TICKS, Route, Time, ToClient};
use wingmate_sim::Tick;

/// At six bytes each at most, these fit the 1,162 bytes of the smallest datagram.
const CHANGES_PER_DATAGRAM: usize = 180;
/// The budget pays for the packets that a snapshot travels in, too.
const PACKET_BYTES: usize = 1160;
const PACKET_HEADER_BYTES: usize = 70;
/// Full snapshots on request, and backlogs, come no oftener than this.
const BULK_INTERVAL: Time = Time::millis(250);
/// A client that has been silent for this long gets one delta in each such while, not thirty a second.
const SILENCE: Time = Time::millis(500);

/// What one connection has been sent, and has said about it.
pub struct SnapshotStream {
    pub wants_full: bool,
    pub feedback: Feedback,
    /// How many ticks its screen is guessing at.
    pub lead: u32,
    /// The tick that deltas start from.
    confirmed: Tick,
    newest_stamp: Option<u32>,
    last_heard: Option<Time>,
    last_delta: Time,
    last_bulk: Option<Time>,
}

impl Default for SnapshotStream {
    fn default() -> SnapshotStream {
        SnapshotStream {
            wants_full: true,
            feedback: Feedback::default(),
            confirmed: Tick(0),
            newest_stamp: None,
            last_heard: None,
            lead: 0,
            last_delta: Time(0),
            last_bulk: None,
        }
    }
}

impl SnapshotStream {
    /// False for a datagram that a newer one has overtaken.
    pub fn hear(&mut self, now: Time, inputs: &Inputs, run: &Run) -> bool {
        if self.newest_stamp.is_some_and(|newest| inputs.sent_at < newest) {
            return false;
        }
        (self.newest_stamp, self.last_heard, self.confirmed) =
            (Some(inputs.sent_at), Some(now), inputs.confirmed);
        self.lead = inputs.through.since(inputs.confirmed);
        self.feedback.through = self.feedback.through.max(inputs.through);
        let offset = run.clock(now).map(|clock| clock.as_millis() - i64::from(inputs.sent_at));
        self.feedback.clock_offset = offset.and_then(|offset| offset.try_into().ok());
        true
    }

    fn feedback(&self, run: &Run) -> Feedback {
        Feedback {
            clock_offset: self.feedback.clock_offset.filter(|_| !run.is_paused),
            ..self.feedback
        }
    }

    fn delta(&self, run: &Run, max_changes: usize) -> Delta {
        let (base, inputs, hash) = run.history.after(self.confirmed, max_changes);
        Delta { run: run.number, base, inputs, hash, feedback: self.feedback(run) }
    }

    fn full(&self, run: &Run, saved: &[u8]) -> ToClient {
        let (tick, world) = (run.world.tick, saved.to_vec().into());
        ToClient::Full(Full { run: run.number, tick, world, feedback: self.feedback(run) })
    }
}

/// The room's budget for steady full snapshots.
pub struct SnapshotBudget {
    rate: SnapshotRate,
    /// In millionths of a byte.
    saved_up: i64,
    last_size: usize,
    last_broadcast: Option<Time>,
}

impl SnapshotBudget {
    pub fn new(rate: SnapshotRate) -> SnapshotBudget {
        SnapshotBudget { rate, saved_up: 0, last_size: 0, last_broadcast: None }
    }

    pub fn broadcast(
        &mut self,
        now: Time,
        run: &Run,
        members: &mut Members,
        effects: &mut Vec<Effect>,
    ) {
        let saved = LazyCell::new(|| run.world.save());
        let is_steady_due = self.spend(now, run, || saved.len());
        for (client, member) in members.listeners() {
            member.see_run(run.number);
            let snapshots = &mut member.snapshots;
            let is_silent =
                snapshots.last_heard.max(snapshots.last_bulk).is_some_and(|at| now - at > SILENCE);
            let may_bulk = snapshots.last_bulk.is_none_or(|at| now - at >= BULK_INTERVAL);
            snapshots.wants_full |=
                !is_silent && run.world.tick.since(snapshots.confirmed) > MAX_DELTA_TICKS;

            let is_owed_full = snapshots.wants_full && may_bulk;
            if is_owed_full {
                // One that can follow the deltas goes on doing so, and can then compare the two states.
                let follows = snapshots.last_bulk.is_some()
                    && run.world.tick.since(snapshots.confirmed) <= MAX_DELTA_TICKS;
                (snapshots.wants_full, snapshots.last_bulk) = (false, Some(now));
                snapshots.confirmed = if follows { snapshots.confirmed } else { run.world.tick };
            }
            if !is_silent || now - snapshots.last_delta >= SILENCE {
                let delta = snapshots.delta(run, CHANGES_PER_DATAGRAM);
                let has_backlog = delta.base.plus(delta.inputs.ticks()) < run.world.tick;
                effects.push(Effect::Send(client, Route::Datagram, ToClient::Delta(delta)));
                snapshots.last_delta = now;
                if has_backlog && may_bulk && !is_silent && !is_owed_full {
                    effects.push(Effect::Send(
                        client,
                        Route::Ordered,
                        ToClient::Delta(snapshots.delta(run, usize::MAX)),
                    ));
                    snapshots.last_bulk = Some(now);
                }
            }
            if is_owed_full || (is_steady_due && !is_silent) {
                effects.push(Effect::Send(client, Route::Bulk, snapshots.full(run, &saved)));
            }
        }
    }

    /// Whether the budget has saved up for a snapshot. One is sized only when the last would fit.
    fn spend(&mut self, now: Time, run: &Run, size: impl FnOnce() -> usize) -> bool {
        let elapsed = now - self.last_broadcast.replace(now).unwrap_or(now);
        let SnapshotRate::BytesPerSecond(rate) = self.rate else { return true };
        if rate == 0 || run.is_paused {
            return false;
        }
        let cost = |bytes: usize| {
            (bytes + bytes.div_ceil(PACKET_BYTES) * PACKET_HEADER_BYTES) as i64 * 1_000_000
        };
        self.saved_up = self.saved_up.saturating_add(i64::from(rate).saturating_mul(elapsed.0));
        if self.saved_up >= cost(self.last_size) {
            self.last_size = size();
        }
        let is_due = self.saved_up >= cost(self.last_size);
        if is_due {
            self.saved_up = 0;
        }
        is_due
    }
}

/// For someone who joins a run under way. It travels while they are still finding the rules.
pub fn send_first(
    now: Time,
    run: &Run,
    client: ClientId,
    member: &mut Member,
    effects: &mut Vec<Effect>,
) {
    member.see_run(run.number);
    let snapshots = &mut member.snapshots;
    (snapshots.wants_full, snapshots.confirmed, snapshots.last_bulk) =
        (false, run.world.tick, Some(now));
    effects.push(Effect::Send(client, Route::Bulk, snapshots.full(run, &run.world.save())));
}

/// The last inputs and then the last world, so that they are sure to arrive.
pub fn send_end<'a>(
    run: &Run,
    members: impl IntoIterator<Item = (ClientId, &'a mut Member)>,
    effects: &mut Vec<Effect>,
) {
    let saved = LazyCell::new(|| run.world.save());
    for (client, member) in members {
        member.see_run(run.number);
        member.awaits_end = true;
        effects.push(Effect::Send(
            client,
            Route::Ordered,
            ToClient::Delta(member.snapshots.delta(run, usize::MAX)),
        ));
        effects.push(Effect::Send(client, Route::Ordered, member.snapshots.full(run, &saved)));
    }
}
