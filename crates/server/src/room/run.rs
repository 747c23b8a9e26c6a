//! One run: the true world, its clock and its recording.

use super::config::RoomConfig;
use super::history::History;
use super::latency::Latency;
use super::members::{Flyer, Member, Members};
use serde::Serialize;
use std::sync::Arc;
use wingmate_bot::Bot;
use wingmate_protocol::Time;
use wingmate_replay::{Header, Pilot, Recorder};
use wingmate_sim::{
    Change, Controls, Ending, Events, InputLog, MAX_SEATS, Player, Rules, Seat, StateHash,
    TICKS_PER_SECOND, Tick, TickInput, World, step,
};

/// Time for clients to get the first snapshot and set their clocks.
const COUNTDOWN_BEATS: u32 = 30;
/// Time for players to find their ships in the middle of a fight.
const TAKE_OVER_BEATS: u32 = 3 * TICKS_PER_SECOND;
/// After a stall longer than this, the lost time is let go rather than rushed through.
const MAX_CATCH_UP: Time = Time::millis(1000);
const BEATS_PER_BROADCAST: i64 = 2;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RunSummary {
    pub final_tick: Tick,
    pub final_hash: StateHash,
    pub score: u64,
    pub ending: Option<Ending>,
    #[serde(flatten)]
    pub counts: InputCounts,
}

/// How the players' changes of controls have arrived.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct InputCounts {
    pub inputs: u64,
    pub late_inputs: u64,
    /// Summed over all of them.
    #[serde(skip)]
    pub ticks_early: f64,
}

pub struct Run {
    pub number: u32,
    pub world: World,
    pub history: History,
    pub has_ended: bool,
    pub pause_asked: bool,
    pub is_paused: bool,
    pub counts: InputCounts,
    /// Of whoever last flew each seat.
    pub names: [Option<String>; MAX_SEATS],
    rules: Arc<Rules>,
    events: Events,
    bot: Bot,
    /// `None` if hazards make no allowance for it.
    latency: Option<Latency>,
    recorder: Recorder,
    /// Beats come sixty a second from `origin`; each is a tick, unless the run is held.
    origin: Time,
    beats: i64,
    countdown: u32,
}

impl Run {
    pub fn new(number: u32, config: &RoomConfig, header: Header, now: Time) -> Run {
        let rules = config.pack.rules.clone();
        let world = World::new(&rules, header.setup);
        Run {
            number,
            history: History::new(world.hash(), config.keeps_inputs),
            world,
            has_ended: false,
            pause_asked: false,
            is_paused: false,
            rules,
            events: Events::default(),
            counts: InputCounts::default(),
            names: Default::default(),
            bot: Bot::default(),
            latency: config.fair_hits.then(Latency::default),
            recorder: Recorder::new(header),
            // On a whole tick of the room's clock, so that rooms whose clocks agree wake together.
            origin: Time::ticks(now.as_ticks() as i64),
            beats: 1,
            countdown: COUNTDOWN_BEATS,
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

    /// The clock by which the step from tick n is taken at n ticks. A paused run has none.
    pub fn clock(&self, now: Time) -> Option<Time> {
        let next_step = self.next_beat() + Time::ticks(self.countdown.into());
        (!self.is_paused).then(|| Time::ticks(self.world.tick.0.into()) + now - next_step)
    }

    /// Returns whether snapshots are due.
    pub fn beat(&mut self, now: Time, members: &mut Members) -> bool {
        self.origin = self.origin + (now - self.next_beat() - MAX_CATCH_UP).max(Time(0));
        self.beats += 1;
        // The tick on which the last player leaves is still played, so that they do leave.
        let is_here = |player: &Player| !members.is_bot_seat(player.seat);
        let is_empty = !self.world.present().any(is_here) && members.playing(now).next().is_none();
        self.is_paused = self.pause_asked || is_empty;
        if self.countdown > 0 {
            self.countdown -= 1;
        } else if !self.is_paused {
            self.step(now, members);
        }
        self.beats % BEATS_PER_BROADCAST == 0
    }

    pub fn step(&mut self, now: Time, members: &mut Members) {
        let mut input = TickInput::default();
        for seat in Seat::all() {
            let player = self.world.player(seat).filter(|player| player.present);
            let Some((held, flyer)) = members.pilot_of(seat, now) else {
                player.inspect(|_| input.push(Change::Leave(seat)));
                continue;
            };
            if !std::mem::replace(&mut held.is_recorded, true) {
                self.names[seat.index()] = Some(held.name.clone());
                self.recorder.pilot(Pilot {
                    seat,
                    name: held.name.clone(),
                    bot: flyer != Flyer::Person,
                });
            }
            if player.is_none() {
                input.push(Change::Join(seat));
            }
            let controls = match flyer {
                Flyer::RoomsBot => self.bot.controls(&self.world, &self.rules, seat),
                _ => held.inputs.controls_at(self.world.tick),
            };
            if controls != player.map_or(Controls::default(), |player| player.controls) {
                input.push(Change::Controls(seat, controls));
            }
        }
        // Someone who flies every ship that is in play has nothing to guess at.
        let has_company = |member: &&Member| member.seats.len() < self.world.present().count();
        let guessed = members
            .playing(now)
            .filter(has_company)
            .map(|member| member.feed.lead)
            .max()
            .unwrap_or(0);
        if let Some(ticks) =
            self.latency.as_mut().and_then(|latency| latency.follow(guessed, self.world.latency))
        {
            input.push(Change::Latency(ticks));
        }
        self.play(&input);
    }

    /// Plays recorded inputs, as far as the run lasts.
    pub fn replay(&mut self, inputs: &InputLog) {
        for input in inputs.iter() {
            if self.world.ending.is_none() {
                self.play(&input);
            }
        }
    }

    pub fn take_over(&mut self, inputs: &InputLog) {
        self.replay(inputs);
        self.countdown = TAKE_OVER_BEATS;
    }

    pub fn seconds_to_wait(&self) -> u8 {
        self.countdown.div_ceil(TICKS_PER_SECOND) as u8
    }

    fn play(&mut self, input: &TickInput) {
        step(&mut self.world, &self.rules, input, &mut self.events);
        let hash = self.world.hash();
        self.history.push(input, hash);
        self.recorder.tick(input, &self.world, hash);
    }

    pub fn finish(&mut self) -> RunSummary {
        self.has_ended = true;
        self.recorder.finish(&self.world);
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
