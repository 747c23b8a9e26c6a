//! One room: who is in it, and the runs that they play. It waits for a client only briefly, and
//! believes nothing from one but its own inputs.
//!
//! A [`Room`] has no socket, disk or clock: the time and an [`Event`] go in, and [`Effect`]s come out.

mod admission;
mod arrival;
mod chat;
mod closing;
mod config;
mod events;
mod find_game;
mod game_choice;
mod history;
mod hit_review;
mod knocks;
mod latency;
mod offered_game;
mod rate_limit;
mod replay_buffer;
mod requests;
mod run;
mod run_summary;
mod schedule;
mod seats;
mod seeds;
mod signing;
mod snapshots;
mod status;

pub use arrival::{Arrival, Credential};
pub use config::{RoomConfig, RoomLimits, SnapshotRate};
pub use events::{ClientId, Dismissal, Effect, Event, ReplayRead};
pub use find_game::find_game;
pub use offered_game::OfferedGame;
pub use rate_limit::{Rate, RateLimiter};
pub use replay_buffer::RUNS_KEPT;
pub use run_summary::{FinishedRun, InputCounts, RunSummary};
pub use seeds::{DaySecrets, daily_seed};
pub use signing::Signer;

use admission::Admission;
use closing::Lifecycle;
use replay_buffer::ReplayBuffer;
use run::Run;
use seats::Members;
use snapshots::SnapshotBudget;
use wingmate_protocol::{Choice, Status, Time, ToServer};
use wingmate_sim::InputLog;

pub const NO_SUCH_ROOM: &str = "that room has closed";

pub struct Room {
    config: RoomConfig,
    admission: Admission,
    knocks: Vec<knocks::Waiting>,
    replays: ReplayBuffer,
    runs_begun: u32,
    members: Members,
    /// The run under way, or else the last one.
    run: Option<Run>,
    snapshots: SnapshotBudget,
    status: Status,
    next_status: Time,
    status_is_held: bool,
    /// Something has happened that may have changed it. Most ticks don't.
    status_is_stale: bool,
    /// The owner's latest choice, until its turn comes.
    pending_choice: Option<(ClientId, Choice)>,
    /// The choice for which an `Effect::LoadGame` is still to be answered.
    loading: Option<(ClientId, Choice)>,
    next_choice: Time,
    is_daily: bool,
    lifecycle: Lifecycle,
    /// When someone last came, spoke, got ready or touched their controls.
    last_active: Time,
    /// It doesn't close for being empty before this.
    stays_until: Time,
    /// When a game that restarts by itself does so, ready or not.
    restart_at: Option<Time>,
    /// No run starts before this.
    no_start_before: Option<Time>,
    effects: Vec<Effect>,
}

impl Room {
    /// Its clock starts at 0.
    pub fn new(config: RoomConfig) -> Room {
        let mut games = config.games.clone();
        if !games.contains(&config.game.info.name) {
            games.push(config.game.info.name.clone());
        }
        Room {
            admission: Admission::default(),
            knocks: Vec::new(),
            replays: ReplayBuffer::default(),
            runs_begun: 0,
            snapshots: SnapshotBudget::new(config.full_snapshot_rate),
            members: Members::new(
                config.taken_over_seats.clone(),
                config.limits.spectators,
                config.bots.into(),
            ),
            run: None,
            status: Status { games, room_name: config.name.clone(), ..Status::default() },
            config,
            next_status: Time(0),
            status_is_held: false,
            status_is_stale: true,
            pending_choice: None,
            loading: None,
            next_choice: Time(0),
            is_daily: false,
            lifecycle: Lifecycle::Open,
            last_active: Time(0),
            stays_until: Time(0),
            restart_at: None,
            no_start_before: None,
            effects: Vec::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.lifecycle != Lifecycle::Closed
    }

    pub fn is_in_a_run(&self) -> bool {
        self.running().is_some()
    }

    /// When it next needs an `Event::Wake`. An earlier one runs the ticks that are due by then.
    pub fn deadline(&self) -> Option<Time> {
        // These wait for the answer, which wakes the room anyway.
        let unless_loading = |at: Option<Time>| at.filter(|_| self.loading.is_none());
        let deadlines = [
            self.running().map(Run::next_broadcast),
            unless_loading(self.pending_choice.as_ref().map(|_| self.next_choice)),
            self.status_is_held.then_some(self.next_status),
            unless_loading(self.restart_at),
            unless_loading(self.no_start_before),
            self.members.next_release(),
            self.next_knock_expiry(),
            self.next_closing_check(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Of the run under way, if the room `keeps_inputs`.
    pub fn inputs(&self) -> Option<&InputLog> {
        self.running()?.history.whole()
    }

    /// The same, or else those of the last run.
    pub fn latest_inputs(&self) -> Option<&InputLog> {
        self.run.as_ref()?.history.whole()
    }

    pub fn handle(&mut self, now: Time, event: Event) -> impl Iterator<Item = Effect> + use<'_> {
        if self.is_open() {
            self.react(now, event);
        }
        self.effects.drain(..)
    }

    fn react(&mut self, now: Time, event: Event) {
        let is_routine =
            matches!(event, Event::Message(_, ToServer::Inputs(_)) | Event::Stored { .. });
        self.status_is_stale |= match event {
            Event::Wake | Event::Ping { .. } => !self.is_in_a_run(),
            _ => !is_routine,
        };
        match event {
            Event::Arrived(client, arrival) => self.admit(now, client, *arrival),
            Event::Message(client, message) => self.hear(now, client, message),
            Event::Left { client, on_purpose } => {
                self.take_knock(client);
                // The rest were ready for a run with them, whose room may be about to close.
                if on_purpose && self.members.owner() == Some(client) {
                    self.members.unready();
                }
                // A player's seats are held in a lobby too, where a phone is put aside to send the link.
                let is_awaited = self.running().is_some()
                    || self
                        .members
                        .find(client)
                        .is_some_and(|it| it.awaits_end || !it.seats.is_empty());
                if !on_purpose && self.members.find(client).is_some() {
                    self.wait_for_return(now);
                }
                self.members.leave(client, (!on_purpose && is_awaited).then_some(now));
            }
            Event::Ping { client, round_trip, is_relayed } => {
                let is_in_a_run = self.is_in_a_run();
                if let Some(member) = self.members.find(client) {
                    self.status_is_stale |=
                        std::mem::replace(&mut member.is_relayed, is_relayed) != is_relayed;
                    // During a run it would only be more to send.
                    if !is_in_a_run {
                        member.ping_millis = round_trip.as_millis().try_into().unwrap_or(u16::MAX);
                    }
                }
            }
            Event::Wake => self.run_due_ticks(now),
            Event::Stored { run, bytes } => self.replays.discard_stored(run, bytes),
            Event::ReplayBytesRead(read, bytes) => {
                if let Some(member) = self.members.find(read.client) {
                    self.effects.extend(replay_buffer::forward(
                        read,
                        bytes,
                        &mut member.replay_cursor,
                    ));
                }
            }
            Event::GameLoaded(loaded) => self.finish_loading(loaded),
            Event::Ranked { run, ranking } => self.take_ranking(run, ranking),
            Event::Drain(grace) => self.drain(now, grace),
            Event::Shutdown => self.stop(now),
            Event::Overloaded => self.close_as_overloaded(now),
        }
        if !is_routine {
            self.status_is_stale |= self.members.release_old_seats(now);
            self.apply_pending_choice(now);
            self.close_if_due(now);
            self.expire_knocks(now);
            self.start_if_ready(now);
            self.publish_status(now);
            self.record();
            self.send_replays();
            self.close_if_done(now);
        }
    }

    fn record(&mut self) {
        if let Some(run) = &mut self.run
            && let bytes = run.take_recorded()
            && !bytes.is_empty()
        {
            self.replays.record(run.number, &bytes, run.has_ended);
            self.effects.push(Effect::Record(bytes));
        }
    }

    fn send_replays(&mut self) {
        for (client, member) in self.members.connected_mut() {
            self.effects.extend(self.replays.next_for(client, &mut member.replay_cursor));
        }
    }

    fn running(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| !run.has_ended)
    }
}
