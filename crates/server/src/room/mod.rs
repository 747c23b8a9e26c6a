//! One room: who is in it, and the runs that they play. It never waits for a client, and takes
//! nothing from one but its own inputs.

mod config;
mod door;
mod feed;
mod history;
mod input_queue;
mod latency;
mod life;
mod lobby;
mod members;
mod run;
mod status;
mod tapes;

pub use config::{RoomConfig, RoomLimits, SnapshotRate};
pub use door::{Arrival, Pass};
pub use run::{InputCounts, RunSummary};
pub use tapes::{RUNS_KEPT, Recall};

use crate::shelf::Offer;
use door::Door;
use feed::Snapshots;
use life::Life;
use members::Members;
use run::Run;
use std::sync::Arc;
use tapes::{Cursor, Tapes};
use wingmate_protocol::{
    Choice, PACK_PART_BYTES, RoomInfo, Route, Status, Time, ToClient, ToServer,
};
use wingmate_replay::Header;
use wingmate_sim::{Ending, InputLog, Setup, Tick};

pub const NO_SUCH_ROOM: &str = "that room has closed";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

#[derive(Debug)]
pub enum Event {
    Arrived(ClientId, Arrival),
    Message(ClientId, ToServer),
    /// One that didn't leave `on_purpose` has its seats held for a while.
    Left {
        client: ClientId,
        on_purpose: bool,
    },
    /// How long a client's round trip now is.
    Ping(ClientId, Time),
    /// The deadline has come.
    Wake,
    /// So many bytes of this run's replay are on disk.
    Stored {
        run: u32,
        bytes: usize,
    },
    /// The answer to `Effect::Recall`.
    Recalled(Recall, Vec<u8>),
    /// Closes the room once its run is over, and in this time at most.
    Drain(Time),
    /// Ends the run now, and closes the room.
    Shutdown,
    /// The same, because its ticks take longer than they last.
    Overloaded,
}

#[derive(Debug)]
pub enum Effect {
    Send(ClientId, Route, ToClient),
    Close(ClientId, Farewell),
    RunBegan {
        run: u32,
        game: String,
    },
    /// The next bytes of the run's replay.
    Record(Vec<u8>),
    RunEnded(RunSummary),
    /// Only of bytes that an `Event::Stored` has vouched for.
    Recall(Recall),
    /// For the list of rooms.
    Changed(RoomInfo),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Farewell {
    Done(&'static str),
    Refused(String),
}

pub struct Room {
    config: RoomConfig,
    offer: Arc<Offer>,
    door: Door,
    tapes: Tapes,
    runs_begun: u32,
    members: Members,
    /// The run under way, or else the last one.
    run: Option<Run>,
    snapshots: Snapshots,
    status: Status,
    next_status: Time,
    status_is_held: bool,
    /// Something has happened that may have changed it. Most ticks don't.
    status_is_stale: bool,
    /// The owner's latest choice, until its turn comes.
    wish: Option<(ClientId, Choice)>,
    next_choice: Time,
    life: Life,
    /// When someone last came, spoke or played.
    last_active: Time,
    /// It doesn't close for being empty before this.
    stays_until: Time,
    /// When a game that restarts by itself does so, ready or not.
    restart_at: Option<Time>,
    effects: Vec<Effect>,
}

impl Room {
    /// Its clock starts at 0.
    pub fn new(config: RoomConfig) -> Room {
        let offer = config.shelf.put(&config.pack);
        let games = config.shelf.names(config.library.as_ref());
        Room {
            offer,
            door: Door::default(),
            tapes: Tapes::default(),
            runs_begun: 0,
            snapshots: Snapshots::new(config.full_snapshot_rate),
            members: Members::new(config.taken_over_seats.clone(), config.limits.spectators),
            run: None,
            status: Status { games, room_name: config.name.clone(), ..Status::default() },
            config,
            next_status: Time(0),
            status_is_held: false,
            status_is_stale: true,
            wish: None,
            next_choice: Time(0),
            life: Life::Open,
            last_active: Time(0),
            stays_until: Time(0),
            restart_at: None,
            effects: Vec::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.life != Life::Closed
    }

    pub fn is_in_a_run(&self) -> bool {
        self.running().is_some()
    }

    /// When it next needs an `Event::Wake`. An earlier one runs the ticks that are due by then.
    pub fn deadline(&self) -> Option<Time> {
        let deadlines = [
            self.running().map(Run::next_broadcast),
            self.wish.as_ref().map(|_| self.next_choice),
            self.status_is_held.then_some(self.next_status),
            self.restart_at,
            self.members.next_release(),
            self.next_review(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Of the run under way, if the room `keeps_inputs`.
    pub fn inputs(&self) -> Option<&InputLog> {
        self.running()?.history.whole()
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
            Event::Wake | Event::Ping(..) => !self.is_in_a_run(),
            _ => !is_routine,
        };

        match event {
            Event::Arrived(client, arrival) => self.admit(now, client, arrival),
            Event::Message(client, message) => self.hear(now, client, message),
            Event::Left { client, on_purpose } => {
                let is_in_a_run = self.running().is_some()
                    || self.members.find(client).is_some_and(|member| member.awaits_end);
                if !on_purpose && self.members.find(client).is_some() {
                    self.wait_for_return(now);
                }
                self.members.leave(client, (!on_purpose && is_in_a_run).then_some(now));
            }
            Event::Ping(client, round_trip) => {
                // During a run it would only be more to send.
                if let Some(member) = self
                    .members
                    .find(client)
                    .filter(|_| self.run.as_ref().is_none_or(|run| run.has_ended))
                {
                    member.ping_millis = round_trip.as_millis().try_into().unwrap_or(u16::MAX);
                }
            }
            Event::Wake => self.run_due_ticks(now),
            Event::Stored { run, bytes } => self.tapes.let_go(run, bytes),
            Event::Recalled(recall, bytes) => {
                if let Some(member) = self.members.find(recall.client) {
                    self.effects.extend(tapes::pass_on(recall, bytes, &mut member.replay_cursor));
                }
            }
            Event::Drain(grace) => self.drain(now, grace),
            Event::Shutdown => self.stop(now),
            Event::Overloaded => self.give_up(now),
        }
        if !is_routine {
            self.status_is_stale |= self.members.release_old_seats(now);
            self.heed_wish(now);
            self.review_life(now);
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
            self.tapes.record(run.number, &bytes, run.has_ended);
            self.effects.push(Effect::Record(bytes));
        }
    }

    fn send_replays(&mut self) {
        for (client, member) in self.members.at_hand() {
            self.effects.extend(self.tapes.next_for(client, &mut member.replay_cursor));
        }
    }

    fn running(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| !run.has_ended)
    }

    fn hear(&mut self, now: Time, client: ClientId, message: ToServer) {
        let is_alone = self.members.connected().count() == 1;
        let is_owner = self.members.owner() == Some(client);
        let Some(member) = self.members.find(client) else { return };
        match (message, &mut self.run) {
            (ToServer::Inputs(inputs), Some(run)) if inputs.run == run.number && !run.has_ended => {
                member.loaded = true; // It can't have inputs without the rules, and its word of that may be late.
                member.take_inputs(now, &inputs, run);
            }
            (ToServer::WantPackPart(hash, start), _)
                if hash == self.offer.game.hash && !member.loaded =>
            {
                let rest = self.offer.bundle.get(start as usize..).unwrap_or_default();
                let part = rest[..rest.len().min(PACK_PART_BYTES)].to_vec().into();
                self.effects.push(Effect::Send(
                    client,
                    Route::Ordered,
                    ToClient::PackPart(start, part),
                ));
            }
            (ToServer::Loaded(hash), run) if !member.loaded && hash == self.offer.game.hash => {
                member.loaded = true;
                // Someone who comes back to a run that ended without them still gets its end.
                if let Some(run) =
                    run.as_ref().filter(|run| run.has_ended && member.last_run == run.number)
                {
                    feed::send_end(run, [(client, &mut *member)], &mut self.effects);
                }
            }
            (ToServer::Ready(is_ready), run) if run.as_ref().is_none_or(|run| run.has_ended) => {
                member.ready = is_ready
            }
            (ToServer::Choose(choice), run)
                if is_owner && run.as_ref().is_none_or(|run| run.has_ended) =>
            {
                self.members.unready();
                self.wish = Some((client, choice));
            }
            (ToServer::Bots(count), _) if is_owner => self.members.want_bots(count.into()),
            (ToServer::Kick(whom), _) if is_owner => self.kick(client, whom),
            (ToServer::Lock(is_locked), _) if is_owner => self.door.is_locked = is_locked,
            (ToServer::Chat(text), _) => self.chat(now, client, &text),
            (ToServer::WantReplay { run, from }, _) => {
                let was_in_it = (member.first_run..=member.last_run).contains(&run);
                member.replay_cursor =
                    Some(Cursor::after(member.replay_cursor, run, from, was_in_it));
            }
            (ToServer::WantFull, _) => member.feed.wants_full = true,
            (ToServer::Pause(paused), Some(run)) if is_alone && !member.seats.is_empty() => {
                run.pause_asked = paused
            }
            (ToServer::Finished, _) => member.awaits_end = false,
            _ => {}
        }
    }

    fn can_start(&self, is_due: bool) -> bool {
        let mut players = self.members.connected().filter(|member| !member.seats.is_empty());
        let seated: usize =
            players.clone().filter(|member| member.loaded).map(|member| member.seats.len()).sum();
        match self.config.start_with.filter(|_| self.runs_begun == 0) {
            Some(wanted) => seated >= usize::from(wanted),
            None => seated > 0 && (is_due || players.all(|member| member.loaded && member.ready)),
        }
    }

    fn start_if_ready(&mut self, now: Time) {
        let is_due = self.restart_at.take_if(|at| *at <= now).is_some();
        if self.life != Life::Open
            || self.running().is_some()
            || self.wish.is_some()
            || !self.can_start(is_due)
        {
            return;
        }
        self.restart_at = None;
        self.runs_begun += 1;
        self.status_is_stale = true;
        let number = self.runs_begun;
        let advance = if self.config.keeps_seed { 0 } else { number - 1 };
        let setup = Setup {
            seed: self.config.setup.seed.wrapping_add(advance.into()),
            ..self.config.setup
        };
        let game = self.offer.game.name.clone();
        tracing::info!(game, seed = setup.seed, "run {number} starts");
        self.members.begin_run(now);
        self.effects.push(Effect::RunBegan { run: number, game });
        let mut run = Run::new(
            number,
            &self.config,
            Header {
                taken_over_at: Some(Tick(self.config.prefix.ticks())).filter(|tick| tick.0 > 0),
                ..Header::new(&self.config.pack.files, setup)
            },
            now,
        );
        // The first tick is played at once, so that the countdown shows everyone's ships.
        match std::mem::take(&mut self.config.prefix) {
            prefix if !self.config.taken_over_seats.is_empty() => {
                run.take_over(&prefix);
                self.config.prefix = prefix;
            }
            prefix if prefix.ticks() > 0 => run.replay(&prefix),
            _ => run.step(now, &mut self.members),
        }
        self.snapshots = Snapshots::new(self.config.full_snapshot_rate);
        self.snapshots.broadcast(now, &run, &mut self.members, &mut self.effects);
        self.run = Some(run);
        self.end_run_if_over(now);
    }

    fn run_due_ticks(&mut self, now: Time) {
        let mut broadcast_is_due = false;
        while let Some(run) =
            self.run.as_mut().filter(|run| !run.has_ended && run.next_beat() <= now)
        {
            run.pause_asked &= self.members.connected().count() == 1;
            let before = (run.is_paused, run.seconds_to_wait());
            broadcast_is_due |= run.beat(now, &mut self.members);
            self.status_is_stale |= before != (run.is_paused, run.seconds_to_wait());
            if !run.is_paused {
                self.last_active = now;
            }
            self.end_run_if_over(now);
        }
        if let Some(run) = self.run.as_ref().filter(|run| broadcast_is_due && !run.has_ended) {
            self.snapshots.broadcast(now, run, &mut self.members, &mut self.effects);
        }
    }

    fn end_run_if_over(&mut self, now: Time) {
        let Some(run) = self.running() else { return };
        let is_at_limit = self.config.last_tick.is_some_and(|last| run.world.tick >= last);
        let is_too_long = self.config.limits.run.is_some_and(|most| run.world.tick >= most);
        if run.world.ending.is_some() || is_at_limit || is_too_long || self.members.is_deserted() {
            let restart = self
                .config
                .pack
                .rules
                .defeat
                .restart
                .filter(|_| run.world.ending == Some(Ending::Lost));
            self.restart_at = restart.map(|ticks| now + Time::ticks(ticks.into()));
            self.end_run(now);
            if is_too_long {
                self.announce("The run has ended, since this server allows none longer.");
            }
            if self.config.last_tick.is_some() {
                self.close_after_its_one_run(now);
            }
        }
    }

    fn end_run(&mut self, now: Time) {
        let Some(run) = self.run.as_mut().filter(|run| !run.has_ended) else { return };
        let summary = run.finish();
        self.status_is_stale = true;
        // First, so that a client that stops at this tick by itself still waits for its replay's end.
        self.publish_status(now);
        if let Some(run) = &self.run {
            feed::send_end(run, self.members.listeners(), &mut self.effects);
        }
        self.record();
        self.effects.push(Effect::RunEnded(summary));
    }
}
