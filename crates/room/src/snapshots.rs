//! Decides which snapshots each client is sent.

use crate::config::SnapshotRate;
use crate::run::Run;
use crate::seats::Members;
use crate::seats::member::Member;
use crate::seats::snapshot_stream::SnapshotStream;
use crate::{ClientId, Effect};
use std::cell::LazyCell;
use wingmate_protocol::{Delta, Feedback, Full, MAX_DELTA_TICKS, Route, Time, ToClient};

/// At six bytes each at most, these fit the 1,162 bytes of the smallest datagram.
const CHANGES_PER_DATAGRAM: usize = 180;
/// The budget pays for the packets that a snapshot travels in, too.
const PACKET_BYTES: usize = 1160;
const PACKET_HEADER_BYTES: usize = 70;
/// Full snapshots on request, and backlogs, come no oftener than this.
const BULK_INTERVAL: Time = Time::millis(250);
/// A client that has been silent for this long gets one delta in each such while, not thirty a second.
const SILENCE: Time = Time::millis(500);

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
                let delta = delta_for(snapshots, run, CHANGES_PER_DATAGRAM);
                let has_backlog = delta.base.plus(delta.inputs.ticks()) < run.world.tick;
                effects.push(Effect::Send(client, Route::Datagram, ToClient::Delta(delta)));
                snapshots.last_delta = now;
                if has_backlog && may_bulk && !is_silent && !is_owed_full {
                    effects.push(Effect::Send(
                        client,
                        Route::Ordered,
                        ToClient::Delta(delta_for(snapshots, run, usize::MAX)),
                    ));
                    snapshots.last_bulk = Some(now);
                }
            }
            if is_owed_full || (is_steady_due && !is_silent) {
                effects.push(Effect::Send(client, Route::Bulk, full_for(snapshots, run, &saved)));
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
    effects.push(Effect::Send(client, Route::Bulk, full_for(snapshots, run, &run.world.save())));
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
            ToClient::Delta(delta_for(&member.snapshots, run, usize::MAX)),
        ));
        effects.push(Effect::Send(
            client,
            Route::Ordered,
            full_for(&member.snapshots, run, &saved),
        ));
    }
}

fn feedback_for(stream: &SnapshotStream, run: &Run) -> Feedback {
    Feedback {
        clock_offset: stream.feedback.clock_offset.filter(|_| !run.is_paused),
        ..stream.feedback
    }
}

fn delta_for(stream: &SnapshotStream, run: &Run, max_changes: usize) -> Delta {
    let (base, inputs, hash) = run.history.after(stream.confirmed, max_changes);
    Delta { run: run.number, base, inputs, hash, feedback: feedback_for(stream, run) }
}

fn full_for(stream: &SnapshotStream, run: &Run, saved: &[u8]) -> ToClient {
    let (tick, world) = (run.world.tick, saved.to_vec().into());
    ToClient::Full(Full { run: run.number, tick, world, feedback: feedback_for(stream, run) })
}
