//! One room: who is in it, and the runs that they play. It never waits for a client, and takes
//! nothing from one but its own inputs.

mod config;
mod door;
mod events;
mod feed;
mod history;
mod input_queue;
mod latency;
mod life;
mod lobby;
mod member;
mod members;
mod presence;
mod requests;
mod run;
mod schedule;
mod status;
mod tapes;

pub use config::{RoomConfig, RoomLimits, SnapshotRate};
pub use door::{Arrival, Pass};
pub use events::{ClientId, Effect, Event, Farewell};
pub use run::{InputCounts, RunSummary};
pub use tapes::{RUNS_KEPT, Recall};

use crate::shelf::Offer;
use door::Door;
use feed::Snapshots;
use life::Life;
use members::Members;
use run::Run;
use std::sync::Arc;
use tapes::Tapes;
use wingmate_protocol::{Choice, Status, Time, ToServer};
use wingmate_sim::InputLog;

pub const NO_SUCH_ROOM: &str = "that room has closed";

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
    /// When someone last came, spoke, got ready or touched their controls.
    last_active: Time,
    /// It doesn't close for being empty before this.
    stays_until: Time,
    /// When a game that restarts by itself does so, ready or not.
    restart_at: Option<Time>,
    /// No run starts before this.
    rests_until: Option<Time>,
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
            rests_until: None,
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
            self.rests_until,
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
            Event::Arrived(client, arrival) => self.admit(now, client, *arrival),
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
}
