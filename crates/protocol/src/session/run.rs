//! One run, as a client follows it.

use super::desync::{Desync, DesyncRecorder};
use super::error::SessionError;
use super::outgoing::Outgoing;
use super::pacer::Pacer;
use super::stats::Stats;
use super::timeline::Timeline;
use crate::message::{Delta, Feedback, MAX_DELTA_TICKS, MAX_LEAD_TICKS, Phase, ToServer};
use crate::time::Time;
use std::sync::Arc;
use wingmate_sim::{Controls, Rules, Seat, TICKS_PER_SECOND, Tick, World};

/// A full snapshot from just ahead waits this long for deltas to get there, so that it can be compared.
const WAIT_FOR_DELTAS: Time = Time::millis(200);

pub struct Run {
    pub number: u32,
    pub timeline: Timeline,
    pub finished: bool,
    pub pacer: Pacer,
    outgoing: Outgoing,
    /// The confirmed world is known to be wrong, and a full snapshot has been asked for.
    desync_recorder: Option<DesyncRecorder>,
    pub desync: Option<Desync>,
    waiting_full: Option<World>,
    last_progress: Option<Time>,
    late_inputs: u32,
}

impl Run {
    pub fn new(
        number: u32,
        world: World,
        rules: Arc<Rules>,
        seats: &[Seat],
        stop_at: Option<Tick>,
    ) -> Run {
        Run {
            number,
            pacer: Pacer::at(world.tick),
            timeline: Timeline::new(world, rules, seats, stop_at),
            finished: false,
            outgoing: Outgoing::default(),
            desync_recorder: None,
            desync: None,
            waiting_full: None,
            last_progress: None,
            late_inputs: 0,
        }
    }

    /// On a new connection, which knows nothing of what the old one sent.
    pub fn rejoin(&mut self, seats: &[Seat]) {
        self.timeline.set_seats(seats);
        self.outgoing.resend_all();
        self.pacer.forget();
        self.late_inputs = 0;
    }

    pub fn take_delta(
        &mut self,
        now: Time,
        delta: &Delta,
        stats: &mut Stats,
        outbox: &mut Vec<ToServer>,
    ) -> Result<(), SessionError> {
        if delta.inputs.ticks() > MAX_DELTA_TICKS {
            return Err(SessionError::Protocol("too long a delta"));
        }
        self.take_feedback(delta.feedback, stats);
        let (confirmed, end) =
            (self.timeline.confirmed().tick, delta.base.plus(delta.inputs.ticks()));
        if !(delta.base..end).contains(&confirmed) {
            return Ok(());
        }
        for input in delta.inputs.iter().skip(confirmed.since(delta.base) as usize) {
            self.timeline.confirm(&input, stats);
            self.desync_recorder.iter_mut().for_each(|recorder| recorder.record(&input));
        }
        self.last_progress = Some(now);
        if self.desync_recorder.is_none()
            && self.timeline.hash_at(end).is_some_and(|hash| delta.hash != hash.into())
        {
            stats.desyncs += 1;
            self.desync_recorder = Some(DesyncRecorder::of(self.timeline.confirmed()));
            outbox.push(ToServer::WantFull);
        }
        self.settle_full(now, stats);
        Ok(())
    }

    pub fn take_full(&mut self, now: Time, world: World, feedback: Feedback, stats: &mut Stats) {
        self.take_feedback(feedback, stats);
        self.waiting_full = Some(world);
        self.settle_full(now, stats);
    }

    /// Compares the waiting snapshot with our own state at its tick, and adopts it if we need it.
    fn settle_full(&mut self, now: Time, stats: &mut Stats) {
        let confirmed = self.timeline.confirmed().tick;
        let deltas_flow = self.last_progress.is_some_and(|at| now - at < WAIT_FOR_DELTAS);
        let Some(full) = self.waiting_full.take_if(|full| full.tick <= confirmed || !deltas_flow)
        else {
            return;
        };
        if self.desync_recorder.is_none()
            && self.timeline.hash_at(full.tick).is_some_and(|hash| hash != full.hash())
        {
            stats.desyncs += 1;
            self.desync = Some(
                DesyncRecorder::of(self.timeline.confirmed())
                    .compare_with(full.clone(), self.timeline.rules()),
            );
            self.timeline.adopt(full);
        } else if let Some(recorder) =
            self.desync_recorder.take_if(|recorder| recorder.predates(full.tick))
        {
            self.desync = Some(recorder.compare_with(full.clone(), self.timeline.rules()));
            self.timeline.adopt(full);
        } else if full.tick > confirmed && !self.timeline.has_stopped() {
            self.timeline.adopt(full);
        }
    }

    fn take_feedback(&mut self, feedback: Feedback, stats: &mut Stats) {
        self.outgoing.acknowledge(feedback.through);
        stats.late_inputs =
            stats.late_inputs.saturating_add(feedback.late.saturating_sub(self.late_inputs));
        self.late_inputs = self.late_inputs.max(feedback.late);
        match feedback.clock_offset {
            Some(offset) => self.pacer.sample(Time::millis(offset.into())),
            None => self.pacer.forget(),
        }
    }

    pub fn advance(
        &mut self,
        now: Time,
        phase: Phase,
        mut pilot: impl FnMut(Seat, &World, &Rules) -> Controls,
        stats: &mut Stats,
        outbox: &mut Vec<ToServer>,
    ) {
        self.settle_full(now, stats);
        self.timeline.correct(stats);
        let confirmed = self.timeline.confirmed().tick;
        let has_ended = phase == Phase::Ended { run: self.number, tick: confirmed };
        self.finished |=
            self.desync_recorder.is_none() && (has_ended || self.timeline.has_stopped());
        if self.finished {
            return;
        }

        let local_time = self.outgoing.clock(now);
        if phase == (Phase::Playing { paused: true }) {
            self.pacer.forget();
        }
        let due = self.pacer.advance(local_time, confirmed.plus(MAX_LEAD_TICKS));
        while self.timeline.predicted().tick < due && self.timeline.can_predict() {
            let tick = self.timeline.predicted().tick;
            let hits = self.timeline.predict(|seat, world, rules| {
                let controls = pilot(seat, world, rules);
                // When it leaps ahead, as on joining, the server has long played the earliest ticks.
                if due.since(world.tick) <= TICKS_PER_SECOND {
                    let has_changed = self.outgoing.note(world.tick, seat, controls);
                    stats.inputs = stats.inputs.saturating_add(has_changed.into());
                }
                controls
            });
            for (seat, hazard) in
                hits.into_iter().flatten().flat_map(|it| Some((it.seat, it.hazard?)))
            {
                self.outgoing.note_hit(tick, seat, hazard);
            }
        }
        let through = self.timeline.predicted().tick;
        outbox.extend(
            self.outgoing.datagram(now, self.number, confirmed, through).map(ToServer::Inputs),
        );
    }

    pub fn view(&self) -> (&World, f32) {
        if self.finished {
            return (self.timeline.confirmed(), 1.0);
        }
        let world = self.timeline.predicted();
        (world, self.pacer.share_of(world.tick))
    }
}
