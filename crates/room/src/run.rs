//! One run: the true world, its clock and its recording.

use crate::config::RoomConfig;
use crate::history::History;
use crate::hit_review::{HitReview, PendingTick};
use crate::latency::Latency;
use crate::seats::Members;
use crate::seats::member::{Member, PilotKind};
use crate::seats::presence::Awaited;
use crate::seats::waiting::LONGEST_WAIT_TICKS;
use crate::signing::{RunLog, Signer};
use crate::{InputCounts, RunSummary};
use std::sync::Arc;
use wingmate_bot::Bot;
use wingmate_protocol::{Ranking, Time, Wait};
use wingmate_replay::{Header, Pilot, Recorder, SeedSource};
use wingmate_sim::{
    Change, Controls, InputLog, MAX_SEATS, Player, Rules, Seat, Seats, Stepper, TICKS_PER_SECOND,
    Tick, TickInput, World,
};

/// Time for clients to get the first snapshot and set their clocks.
const COUNTDOWN_BEATS: u32 = 30;
/// Time for players to find their ships, and their keys.
const SHOWN_COUNTDOWN_BEATS: u32 = 3 * TICKS_PER_SECOND;
/// The same, after a wait. A screen that has run ahead meanwhile stands still for part of it.
const RESUME_BEATS: u32 = 2 * TICKS_PER_SECOND;
/// After a stall longer than this, the lost time is let go rather than rushed through.
const MAX_CATCH_UP: Time = Time::millis(1000);
const BEATS_PER_BROADCAST: i64 = 2;

pub struct Run {
    pub number: u32,
    pub world: World,
    pub history: History,
    pub has_ended: bool,
    is_pause_agreed: bool,
    pub is_paused: bool,
    /// For whom it is paused, once that is worth telling.
    pub wait: Option<Wait>,
    /// Someone has touched their controls in it.
    pub was_played: bool,
    pub has_had_bot: bool,
    pub counts: InputCounts,
    /// Of whoever last flew each seat.
    pub names: [Option<String>; MAX_SEATS],
    pub ranking: Option<Ranking>,
    log: RunLog,
    rules: Arc<Rules>,
    stepper: Stepper,
    bot: Bot,
    /// `None` if hazards make no allowance for it.
    latency: Option<Latency>,
    review: Option<HitReview>,
    waits_for_inputs: bool,
    /// It is stepped no further than this.
    last_tick: Tick,
    /// How many ticks that are due are waiting for someone's inputs.
    backlog: u32,
    recorder: Recorder,
    /// Beats come sixty a second from `origin`; each is a tick, unless the run is held.
    origin: Time,
    beats: i64,
    countdown: u32,
    shows_countdown: bool,
}

impl Run {
    pub fn new(
        number: u32,
        config: &RoomConfig,
        header: Header,
        seed: SeedSource,
        now: Time,
    ) -> Run {
        let rules = config.game.pack.rules.clone();
        let world = World::new(&rules, header.setup);
        Run {
            number,
            history: History::new(world.hash(), config.keeps_inputs),
            world,
            has_ended: false,
            is_pause_agreed: false,
            is_paused: false,
            wait: None,
            was_played: false,
            has_had_bot: false,
            ranking: None,
            log: RunLog::new(now, seed),
            rules,
            stepper: Stepper::default(),
            counts: InputCounts::default(),
            names: Default::default(),
            bot: Bot::default(),
            latency: config.fair_hits.then(|| Latency::new(config.leaves_out_far_off)),
            review: config.fair_hits.then(HitReview::default),
            waits_for_inputs: config.waits_for_inputs,
            last_tick: config
                .last_tick
                .into_iter()
                .chain(config.limits.run)
                .min()
                .unwrap_or(Tick(u32::MAX)),
            backlog: 0,
            recorder: Recorder::new(header),
            // On a whole tick of the room's clock, so that rooms whose clocks agree wake together.
            origin: Time::ticks(now.as_ticks() as i64),
            beats: 1,
            countdown: COUNTDOWN_BEATS,
            shows_countdown: false,
        }
    }

    pub fn next_beat(&self) -> Time {
        self.origin + Time::ticks(self.beats)
    }

    /// Nobody sees a tick before its snapshot, so it can wait for that, and so can its inputs.
    pub fn next_broadcast(&self) -> Time {
        self.origin
            + Time::ticks(self.beats + (BEATS_PER_BROADCAST - 1 - self.beats % BEATS_PER_BROADCAST))
    }

    /// The clock by which the step from tick n is due at n ticks. A paused run has none.
    pub fn clock(&self, now: Time) -> Option<Time> {
        let next_step = self.next_beat() + Time::ticks(self.countdown.into());
        let due = self.world.tick.plus(self.backlog);
        (!self.is_paused).then(|| Time::ticks(due.0.into()) + now - next_step)
    }

    /// Returns whether snapshots are due.
    pub fn beat(&mut self, now: Time, members: &mut Members) -> bool {
        self.origin = self.origin + (now - self.next_beat() - MAX_CATCH_UP).max(Time(0));
        self.beats += 1;
        let awaited = Awaited::find(&self.world, members, now).filter(|_| self.countdown == 0);
        let last_wait = std::mem::replace(&mut self.wait, awaited.and_then(Awaited::announcement));
        // The tick on which the last player leaves is still played, so that they do leave.
        let is_person = |player: &Player| !members.is_bot_seat(player.seat);
        let in_touch = || members.players().filter(|member| member.presence.is_in_touch(now));
        let is_empty = !self.world.team().any(is_person) && in_touch().next().is_none();
        let was_agreed = self.is_pause_agreed;
        self.is_pause_agreed = members.agree_on_pause(was_agreed);
        self.is_paused = self.is_pause_agreed || is_empty || awaited.is_some();
        self.log.note_beat(self.is_paused, self.countdown > 0);
        if was_agreed && !self.is_paused && members.need_countdown() {
            self.count_down();
        } else if self.countdown > 0 {
            self.countdown -= 1;
        } else if self.is_paused {
            self.log.note_skipped(std::mem::take(&mut self.backlog));
        } else if last_wait.is_some() {
            let through = in_touch().map(|member| member.snapshots.feedback.through).max();
            let ahead = through.map_or(0, |through| through.since(self.world.tick));
            self.countdown = RESUME_BEATS.saturating_sub(ahead).max(COUNTDOWN_BEATS);
            self.shows_countdown = true;
            // One tick comes first, so that the countdown shows the ship that has returned.
            self.step(now, members);
        } else {
            self.backlog += 1;
            self.catch_up(now, members);
        }
        self.beats % BEATS_PER_BROADCAST == 0
    }

    fn catch_up(&mut self, now: Time, members: &mut Members) {
        while self.backlog > 0 && !self.is_over() {
            let may_wait = self.waits_for_inputs && self.backlog <= LONGEST_WAIT_TICKS;
            if may_wait && members.hold_up(now, self.world.tick) {
                return;
            }
            self.backlog -= 1;
            self.step(now, members);
            // The last ship that is in touch may have fallen in that tick. The next beat then waits.
            if self.backlog > 0 && Awaited::find(&self.world, members, now).is_some() {
                return;
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.world.ending.is_some() || self.world.tick >= self.last_tick
    }

    pub fn step(&mut self, now: Time, members: &mut Members) {
        let (mut input, tick) = (self.gather_input(now, members), self.world.tick);
        self.review.iter_mut().for_each(|review| review.remember(&self.world));
        self.stepper.step(&mut self.world, &self.rules, &input);
        if let Some(review) = &mut self.review {
            let (history, rules, mut reviewed) = (&self.history, &*self.rules, Seats::default());
            // A hazard that one ship is spared may go on to another.
            loop {
                let hits = self.stepper.events().hits();
                let in_play = self.world.present().map(|player| player.seat).collect();
                let pending = PendingTick { tick, input: &input, hits, in_play, history, rules };
                let Some((ruling, before)) =
                    review.next_ruling(now, &pending, members, &mut reviewed)
                else {
                    break;
                };
                self.counts.hits_spared += u64::from(matches!(ruling, Change::Spare(_)));
                self.counts.hits_upheld += u64::from(matches!(ruling, Change::Hit(..)));
                input.push(ruling);
                self.world = before;
                self.stepper.step(&mut self.world, rules, &input);
            }
            review.note_hits(tick, self.stepper.events().hits());
        }
        self.record(&input);
    }

    fn gather_input(&mut self, now: Time, members: &mut Members) -> TickInput {
        let (mut input, tick) = (TickInput::default(), self.world.tick);
        for seat in Seat::all() {
            let player = self.world.player(seat);
            let Some((taken, kind)) = members.pilot_of(seat, now, tick) else {
                let holder = members.holder_of(seat).filter(|it| it.presence.is_expected(now));
                match (player, holder) {
                    (Some(player), Some(_)) if player.present => input.push(Change::Hold(seat)),
                    (Some(player), None) if player.is_on_team() => input.push(Change::Leave(seat)),
                    _ => {}
                }
                continue;
            };
            self.has_had_bot |= kind != PilotKind::Person;
            if !std::mem::replace(&mut taken.is_recorded, true) {
                self.names[seat.index()] = Some(taken.name.clone());
                self.log.note_pilot(taken);
                self.recorder.pilot(Pilot {
                    seat,
                    name: taken.name.clone(),
                    bot: kind != PilotKind::Person,
                });
            }
            match player {
                None => input.push(Change::joining(seat, taken.ship(kind, &self.rules))),
                Some(player) if !player.present => input.push(Change::Return(seat)),
                Some(_) => {}
            }
            let controls = match kind {
                PilotKind::RoomsBot => self.bot.controls(&self.world, &self.rules, seat),
                _ => taken.inputs.controls_at(tick),
            };
            if controls != player.map_or(Controls::default(), |player| player.controls) {
                input.push(Change::Controls(seat, controls));
            }
        }
        // Someone who flies every ship that is in play has nothing to guess at.
        let has_company = |member: &&Member| member.seats.len() < self.world.present().count();
        let leads = members
            .players()
            .filter(|member| member.presence.is_in_play(now, tick))
            .filter(has_company)
            .map(|member| member.snapshots.lead);
        if let Some(ticks) =
            self.latency.as_mut().and_then(|latency| latency.follow(leads, self.world.latency))
        {
            input.push(Change::Latency(ticks));
        }
        input
    }

    /// Plays recorded inputs, as far as the run lasts.
    pub fn replay(&mut self, inputs: &InputLog) {
        for input in inputs.iter() {
            if self.world.ending.is_none() {
                self.stepper.step(&mut self.world, &self.rules, &input);
                self.record(&input);
            }
        }
    }

    pub fn take_over(&mut self, inputs: &InputLog) {
        self.replay(inputs);
        self.count_down();
    }

    pub fn count_down(&mut self) {
        (self.countdown, self.shows_countdown) = (SHOWN_COUNTDOWN_BEATS, true);
    }

    pub fn seconds_to_wait(&self) -> u8 {
        if self.shows_countdown { Time::ticks(self.countdown.into()).whole_seconds() } else { 0 }
    }

    /// Of the tick that has just been stepped.
    fn record(&mut self, input: &TickInput) {
        let hash = self.world.hash();
        self.history.push(input, hash);
        self.recorder.tick(input, &self.world, hash);
    }

    pub fn finish(&mut self, now: Time, signer: Option<&Signer>) -> RunSummary {
        self.has_ended = true;
        let signed = signer.map(|signer| (self.log.statement(signer, now), &*signer.key));
        self.recorder.finish_signed(&self.world, signed.as_ref().map(|(said, key)| (said, *key)));
        let world = &self.world;
        RunSummary {
            final_tick: world.tick,
            final_hash: world.hash(),
            score: world.team_score(),
            ending: world.ending,
            counts: self.counts,
        }
    }

    pub fn take_recorded(&mut self) -> Vec<u8> {
        self.recorder.take_bytes()
    }
}
