//! Ties a session to a room, whether that is in this thread or across the network.

mod board_link;
mod game_finder;
mod hosting;
mod link;
mod listing;
mod local_room;
mod recorder;

pub use board_link::BoardLink;
pub use hosting::Hosting;
pub use link::{RELAY_NOTICE, path_name};
pub use listing::Listing;
pub use local_room::LocalRoom;

use crate::platform::{ConnectRequest, Hosted, Platform, RecorderCommand, Request};
use anyhow::Result;
use game_finder::GameFinder;
use link::Link;
use recorder::Recorder;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::{LinkEvent, Session, Stats, Time, Traffic};
use wingmate_sim::{StateHash, Tick};

/// One bug is likely to strike again and again.
const MAX_DESYNC_REPORTS: u32 = 5;

/// Refused, or cut off for good.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Disconnected(pub String);

impl Disconnected {
    fn because(cause: impl std::fmt::Display) -> Disconnected {
        Disconnected(format!("{cause:#}"))
    }
}

enum Role {
    /// It keeps a clock of its own, which leaves out stalls.
    Alone { room: Box<LocalRoom>, clock: Time },
    /// The link comes first, so that we leave our own server before it closes.
    Host(Link, Box<Hosting>),
    /// A guest is sent each run's replay. Anyone else's room writes it here already.
    Guest(Link, Recorder),
}

pub struct Connection {
    pub session: Session,
    role: Role,
    /// The room's game, once we have it.
    pub pack: Option<Arc<Pack>>,
    pub is_interrupted: bool,
    game_finder: GameFinder,
}

#[derive(Serialize)]
pub struct Report {
    final_tick: Option<Tick>,
    /// Of our own confirmed world.
    final_hash: Option<StateHash>,
    score: Option<u64>,
    pack_bytes_fetched: usize,
    /// At the end; `None` for someone alone.
    path: Option<&'static str>,
    #[serde(flatten)]
    stats: Stats,
}

impl Connection {
    fn new(role: Role, pack: Option<Arc<Pack>>, last_tick: Option<Tick>) -> Connection {
        let (session, game_finder) = (Session::new(last_tick), GameFinder::default());
        Connection { session, role, pack, is_interrupted: false, game_finder }
    }

    pub fn alone(room: LocalRoom, pack: Arc<Pack>, last_tick: Option<Tick>) -> Connection {
        Connection::new(Role::Alone { room: room.into(), clock: Time(0) }, Some(pack), last_tick)
    }

    pub fn as_host(
        server: Hosted,
        request: ConnectRequest,
        pack: Arc<Pack>,
        last_tick: Option<Tick>,
        platform: &Platform,
    ) -> Connection {
        let role = Role::Host(Link::open(request, platform), Hosting::new(server).into());
        Connection::new(role, Some(pack), last_tick)
    }

    pub fn as_guest(
        request: ConnectRequest,
        last_tick: Option<Tick>,
        platform: &Platform,
    ) -> Connection {
        let role = Role::Guest(Link::open(request, platform), Recorder::start(platform));
        let mut connection = Connection::new(role, None, last_tick);
        connection.session.keep_replays();
        connection
    }

    pub fn local_room(&mut self) -> Option<&mut LocalRoom> {
        if let Role::Alone { room, .. } = &mut self.role { Some(room) } else { None }
    }

    pub fn hosting(&self) -> Option<&Hosting> {
        if let Role::Host(_, hosting) = &self.role { Some(hosting) } else { None }
    }

    pub fn hosting_mut(&mut self) -> Option<&mut Hosting> {
        if let Role::Host(_, hosting) = &mut self.role { Some(hosting) } else { None }
    }

    /// `None` for someone alone.
    pub fn traffic(&self) -> Option<Traffic> {
        match &self.role {
            Role::Alone { .. } => None,
            Role::Host(link, _) | Role::Guest(link, _) => Some(link.traffic),
        }
    }

    /// Takes in what the room has sent, and returns the time by the session's clock.
    pub fn receive(
        &mut self,
        now: Time,
        elapsed: Time,
        platform: &Platform,
    ) -> Result<Time, Disconnected> {
        let now = match &mut self.role {
            Role::Alone { room, clock } => {
                // The room is run only up to the last frame, so that this frame's inputs are never late.
                let messages = room.poll(*clock);
                *clock = *clock + elapsed;
                messages
                    .into_iter()
                    .try_for_each(|m| self.session.receive(*clock, m))
                    .map_err(Disconnected::because)?;
                *clock
            }
            Role::Host(link, _) | Role::Guest(link, _) => {
                let mut outcome = Ok(());
                while let Some(event) = link.poll().filter(|_| outcome.is_ok()) {
                    self.is_interrupted = matches!(event, LinkEvent::Interrupted);
                    match event {
                        LinkEvent::Message(message) => {
                            outcome =
                                self.session.receive(now, message).map_err(Disconnected::because)
                        }
                        LinkEvent::Interrupted => {
                            tracing::warn!("the connection was cut; trying again")
                        }
                        LinkEvent::Ended(error) => outcome = Err(Disconnected::because(error)),
                    }
                }
                self.store_replays_and_desyncs(platform);
                outcome.map(|()| now)?
            }
        };
        let needed_game = self.session.game_needed().is_some();
        self.game_finder
            .follow(&mut self.session, &mut self.pack, platform)
            .map_err(Disconnected::because)?;
        // A room in this thread can start at once, so that no frame shows it empty.
        if needed_game && self.local_room().is_some() && self.session.game_needed().is_none() {
            self.send();
            return self.receive(now, Time(0), platform);
        }
        Ok(now)
    }

    fn store_replays_and_desyncs(&mut self, platform: &Platform) {
        let game = self.pack.as_ref().map_or("game", |pack| &pack.rules.name);
        for part in self.session.take_replay_bytes() {
            let Role::Guest(_, recorder) = &mut self.role else { break };
            recorder.send(RecorderCommand::SetGame(game.into()));
            if !part.bytes.is_empty() {
                recorder.send(RecorderCommand::Append(part.bytes));
            }
            if part.is_last {
                recorder.send(RecorderCommand::Close(None));
            }
        }
        let desync = self.session.take_desync();
        if let Some(desync) = desync.filter(|_| self.session.stats().desyncs <= MAX_DESYNC_REPORTS)
        {
            platform.send(Request::ReportDesync(desync.into(), game.into()));
        }
    }

    /// Once `receive` has failed, since nothing would take what went on coming.
    pub fn close(&mut self) {
        if let Role::Host(link, _) | Role::Guest(link, _) = &mut self.role {
            link.close();
        }
    }

    pub fn send(&mut self) {
        for message in self.session.take_outbox() {
            match &mut self.role {
                Role::Alone { room, clock } => room.send(*clock, message),
                Role::Host(link, _) | Role::Guest(link, _) => link.send(message),
            }
        }
    }

    /// Why a run isn't recorded, once for each such run. Call it on every frame.
    pub fn take_recording_failure(&mut self) -> Option<String> {
        match &mut self.role {
            Role::Alone { room, .. } => room.recorder.take_failure(),
            Role::Host(_, hosting) => hosting.recording_failure.take(),
            Role::Guest(_, recorder) => {
                recorder.catch_up();
                recorder.take_failure()
            }
        }
    }

    /// Whether the run is over, but it isn't yet known what has become of its replay.
    pub fn is_writing_replay(&self) -> bool {
        let last_world = self.session.confirmed().filter(|_| self.session.is_finished());
        last_world.is_some_and(|world| match &self.role {
            Role::Alone { room, .. } => room.recorder.is_closing(),
            Role::Host(_, hosting) => hosting.is_writing(world),
            Role::Guest(_, recorder) => recorder.is_closing(),
        })
    }

    /// Of the run that has just ended, once it is whole.
    pub fn replay(&self) -> Option<PathBuf> {
        let path = match &self.role {
            Role::Alone { room, .. } => room.recorder.last_replay(),
            Role::Host(_, hosting) => hosting.finished.as_ref()?.replay.clone(),
            Role::Guest(_, recorder) => recorder.last_replay(),
        };
        path.map(Into::into)
    }

    pub fn report(&self) -> Report {
        let world = self.session.confirmed();
        Report {
            final_tick: world.map(|world| world.tick),
            final_hash: world.map(|world| world.hash()),
            score: world.map(|world| world.team_score()),
            pack_bytes_fetched: self.game_finder.fetched_bytes,
            path: self.traffic().map(|traffic| path_name(traffic.is_relayed)),
            stats: self.session.stats(),
        }
    }
}
