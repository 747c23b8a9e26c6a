//! One room: who is in it, and the runs that they play. It never waits for a client, and takes
//! nothing from one but its own inputs.

mod config;
mod feed;
mod input_queue;
mod latency;
mod lobby;
mod members;
mod run;
mod tapes;

pub use config::{RoomConfig, SnapshotRate};
pub use run::{InputCounts, RunSummary};

use feed::Snapshots;
use lobby::Offer;
use members::Members;
use run::Run;
use std::sync::Arc;
use tapes::{Cursor, Tapes};
use wingmate_content::Pack;
use wingmate_protocol::{
    Choice, PACK_PART_BYTES, Party, Phase, Route, Status, Time, ToClient, ToServer, Welcome,
};
use wingmate_replay::Header;
use wingmate_sim::{Ending, InputLog, Setup, Tick};

/// How long a closing room waits for its clients to confirm the end.
const LINGER: Time = Time::millis(10_000);
const STATUS_INTERVAL: Time = Time::millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

#[derive(Debug)]
pub enum Event {
    /// A client has shown the invite's secret.
    Arrived(ClientId, Party),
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
    /// Ends the run now, and closes the room.
    Shutdown,
}

#[derive(Debug)]
pub enum Effect {
    Send(ClientId, Route, ToClient),
    Close(ClientId, Farewell),
    /// With the game's name.
    RunBegan(String),
    /// The next bytes of the run's replay.
    Record(Vec<u8>),
    RunEnded(RunSummary),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Farewell {
    Done(&'static str),
    Refused(String),
}

pub struct Room {
    config: RoomConfig,
    first_pack: Arc<Pack>,
    offer: Offer,
    tapes: Tapes,
    runs_begun: u32,
    members: Members,
    /// The run under way, or else the last one.
    run: Option<Run>,
    snapshots: Snapshots,
    status: Status,
    /// Lobby changes go out no sooner than this, so that one client can't flood the others.
    next_status: Time,
    status_is_held: bool,
    /// The owner's latest choice, which waits likewise.
    wish: Option<(ClientId, Choice)>,
    next_choice: Time,
    life: Life,
    /// When a game that restarts by itself does so, ready or not.
    restart_at: Option<Time>,
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Open,
    /// Until everyone has seen the last run's end, or this time has come.
    Closing {
        by: Time,
        why: &'static str,
    },
    Closed,
}

impl Room {
    pub fn new(config: RoomConfig) -> Room {
        let mut room = Room {
            first_pack: config.pack.clone(),
            offer: Offer::of(&config.pack),
            tapes: Tapes::default(),
            runs_begun: 0,
            snapshots: Snapshots::new(config.full_snapshot_rate),
            members: Members::new(config.taken_over_seats.clone()),
            config,
            run: None,
            status: Status::default(),
            next_status: Time(0),
            status_is_held: false,
            wish: None,
            next_choice: Time(0),
            life: Life::Open,
            restart_at: None,
            effects: Vec::new(),
        };
        room.status.games = room.games();
        room
    }

    pub fn is_open(&self) -> bool {
        self.life != Life::Closed
    }

    /// When it next needs an `Event::Wake`.
    pub fn deadline(&self) -> Option<Time> {
        match self.life {
            Life::Closing { by, .. } => Some(by),
            _ => {
                let put_off = [
                    self.wish.as_ref().map(|_| self.next_choice),
                    self.status_is_held.then_some(self.next_status),
                ];
                put_off
                    .into_iter()
                    .chain([self.running().map(Run::next_beat), self.restart_at])
                    .flatten()
                    .min()
            }
        }
    }

    pub fn inputs(&self) -> Option<&InputLog> {
        self.running().map(|run| &run.inputs)
    }

    pub fn handle(&mut self, now: Time, event: Event) -> Vec<Effect> {
        let is_routine = matches!(event, Event::Message(_, ToServer::Inputs(_)));
        match event {
            _ if !self.is_open() => {}
            Event::Arrived(client, party) => self.admit(now, client, party),
            Event::Message(client, message) => self.hear(now, client, message),
            Event::Left { client, on_purpose } => {
                let is_in_a_run = self.running().is_some()
                    || self.members.find(client).is_some_and(|member| member.awaits_end);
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
            Event::Shutdown => {
                self.end_run(now);
                self.life = Life::Closing {
                    by: now + Time::millis(1000),
                    why: "the server has been stopped",
                };
            }
        }
        if !is_routine {
            self.members.release_old_seats(now);
            self.heed_wish(now);
            self.start_if_ready(now);
            self.publish_status(now);
            self.record();
            self.send_replays();
            self.close_if_done(now);
        }
        std::mem::take(&mut self.effects)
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
            let part = self.tapes.next_part(&mut member.replay_cursor);
            self.effects.extend(
                part.map(|part| Effect::Send(client, Route::Ordered, ToClient::ReplayPart(part))),
            );
        }
    }

    fn running(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| !run.has_ended)
    }

    fn admit(&mut self, now: Time, client: ClientId, party: Party) {
        let world = self.run.as_ref().filter(|run| !run.has_ended).map(|run| &run.world);
        match self.members.admit(client, party, world, &mut self.effects) {
            Ok(seats) => {
                let welcome = ToClient::Welcome(Welcome { seats, game: self.offer.game.clone() });
                self.effects.push(Effect::Send(client, Route::Ordered, welcome));
                self.effects.push(Effect::Send(
                    client,
                    Route::Ordered,
                    ToClient::Status(self.status.clone()),
                ));
                if let Some((run, member)) =
                    self.run.as_ref().filter(|run| !run.has_ended).zip(self.members.find(client))
                {
                    feed::send_first(now, run, client, member, &mut self.effects);
                }
            }
            Err(reason) => self.effects.push(Effect::Close(client, Farewell::Refused(reason))),
        }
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
        let number = self.runs_begun;
        let advance = if self.config.keeps_seed { 0 } else { number - 1 };
        let setup = Setup {
            seed: self.config.setup.seed.wrapping_add(advance.into()),
            ..self.config.setup
        };
        tracing::info!("run {number} starts, with seed {}", setup.seed);
        self.members.begin_run(now);
        self.effects.push(Effect::RunBegan(self.offer.game.name.clone()));
        let mut run = Run::new(
            number,
            self.config.pack.rules.clone(),
            Header {
                taken_over_at: Some(Tick(self.config.prefix.ticks())).filter(|tick| tick.0 > 0),
                ..Header::new(&self.config.pack.files, setup)
            },
            self.config.fair_hits,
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
            broadcast_is_due |= run.beat(now, &mut self.members);
            self.end_run_if_over(now);
        }
        if let Some(run) = self.run.as_ref().filter(|run| broadcast_is_due && !run.has_ended) {
            self.snapshots.broadcast(now, run, &mut self.members, &mut self.effects);
        }
    }

    fn end_run_if_over(&mut self, now: Time) {
        let Some(run) = self.running() else { return };
        let is_at_limit = self.config.last_tick.is_some_and(|last| run.world.tick >= last);
        if run.world.ending.is_some() || is_at_limit || self.members.is_deserted() {
            let restart = self
                .config
                .pack
                .rules
                .defeat
                .restart
                .filter(|_| run.world.ending == Some(Ending::Lost));
            self.restart_at = restart.map(|ticks| now + Time::ticks(ticks.into()));
            self.end_run(now);
            if self.config.last_tick.is_some() {
                self.life = Life::Closing {
                    by: now + LINGER,
                    why: "the server has played its run and closed",
                };
            }
        }
    }

    fn end_run(&mut self, now: Time) {
        let Some(run) = self.run.as_mut().filter(|run| !run.has_ended) else { return };
        let summary = run.finish();
        // First, so that a client that stops at this tick by itself still waits for its replay's end.
        self.publish_status(now);
        if let Some(run) = &self.run {
            feed::send_end(run, self.members.listeners(), &mut self.effects);
        }
        self.record();
        self.effects.push(Effect::RunEnded(summary));
    }

    fn publish_status(&mut self, now: Time) {
        let phase = match &self.run {
            None => Phase::Lobby,
            Some(run) if run.has_ended => Phase::Ended { run: run.number, tick: run.world.tick },
            Some(run) => Phase::Playing { paused: run.is_paused },
        };
        let players_wanted = self.config.start_with.filter(|_| self.runs_begun == 0).unwrap_or(1);
        let (pilots, config) = (self.members.seat_statuses(), &self.config);
        let choice = Choice {
            game: self.offer.game.name.clone(),
            difficulty: config.setup.difficulty,
            from: config.from.clone(),
        };
        let is_taken_over = !config.taken_over_seats.is_empty();
        let countdown = self.running().filter(|_| is_taken_over).map_or(0, Run::seconds_to_wait);
        let known = &self.status;
        let has_changed = (&pilots, players_wanted, phase, &choice, countdown)
            != (&known.pilots, known.players_wanted, known.phase, &known.choice, known.countdown);
        self.status_is_held = has_changed && phase == known.phase && now < self.next_status;
        if has_changed && !self.status_is_held {
            self.next_status = now + STATUS_INTERVAL;
            self.status = Status {
                pilots,
                players_wanted,
                phase,
                choice,
                is_taken_over,
                countdown,
                games: std::mem::take(&mut self.status.games),
            };
            self.tell_all(&ToClient::Status(self.status.clone()));
        }
    }

    fn close_if_done(&mut self, now: Time) {
        let Life::Closing { by, why } = self.life else { return };
        if now >= by || self.members.connected().all(|member| !member.awaits_end) {
            let clients = self.members.connected().filter_map(|member| member.client);
            self.effects.extend(clients.map(|client| Effect::Close(client, Farewell::Done(why))));
            self.life = Life::Closed;
        }
    }
}
