//! Ties a session to a room, whether that is in this thread or across the network.

mod desyncs;
mod hosting;
pub mod listing;
mod local_room;
mod recording;
mod recording_thread;
pub mod router;

pub use hosting::Hosting;
pub use local_room::LocalRoom;
pub use router::{Port, Router};

use anyhow::Result;
use recording_thread::RecordingThread;
use serde::Serialize;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_content::disk::Library;
use wingmate_net::Link;
use wingmate_protocol::{LinkEvent, Session, Stats, Time};
use wingmate_room::find_game;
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

pub enum Line {
    /// It keeps a clock of its own, which leaves out stalls.
    Local {
        room: Box<LocalRoom>,
        clock: Time,
    },
    Remote(Link),
}

pub struct Connection {
    pub session: Session,
    pub line: Line,
    /// The room's game, once we have it.
    pub pack: Option<Arc<Pack>>,
    pub is_interrupted: bool,
    /// How many bytes of the pack had to be fetched.
    fetched_bytes: usize,
    recording: Option<RecordingThread>,
    /// The last replay that a guest has been sent whole.
    pub last_replay: Option<String>,
}

#[derive(Serialize)]
pub struct Report {
    final_tick: Option<Tick>,
    /// Of our own confirmed world.
    final_hash: Option<StateHash>,
    score: Option<u64>,
    pack_bytes_fetched: usize,
    #[serde(flatten)]
    stats: Stats,
}

impl Connection {
    pub fn new(line: Line, pack: Option<Arc<Pack>>, last_tick: Option<Tick>) -> Connection {
        Connection {
            session: Session::new(last_tick),
            line,
            pack,
            is_interrupted: false,
            fetched_bytes: 0,
            recording: None,
            last_replay: None,
        }
    }

    /// A guest is sent each run's replay. Anyone else's room writes it here already.
    pub fn as_guest(link: Link, library: &Library, last_tick: Option<Tick>) -> Connection {
        let recording = Some(RecordingThread::start(library.0.replays()));
        let mut connection =
            Connection { recording, ..Connection::new(Line::Remote(link), None, last_tick) };
        connection.session.keep_replays();
        connection
    }

    /// Takes in what the room has sent, and returns the time by the session's clock.
    pub fn receive(
        &mut self,
        now: Time,
        elapsed: Time,
        library: &Library,
    ) -> Result<Time, Disconnected> {
        let now = match &mut self.line {
            Line::Local { room, clock } => {
                // The room is run only up to the last frame, so that this frame's inputs are never late.
                let messages = room.poll(*clock);
                *clock = *clock + elapsed;
                messages
                    .into_iter()
                    .try_for_each(|m| self.session.receive(*clock, m))
                    .map_err(Disconnected::because)?;
                *clock
            }
            Line::Remote(link) => {
                let mut outcome = Ok(now);
                while let Some(event) = link.poll().filter(|_| outcome.is_ok()) {
                    self.is_interrupted = matches!(event, LinkEvent::Interrupted);
                    match event {
                        LinkEvent::Message(message) => {
                            outcome = self
                                .session
                                .receive(now, message)
                                .map(|()| now)
                                .map_err(Disconnected::because)
                        }
                        LinkEvent::Interrupted => {
                            tracing::warn!("the connection was cut; trying again")
                        }
                        LinkEvent::Ended(error) => outcome = Err(Disconnected::because(error)),
                    }
                }
                self.store_evidence(library);
                self.follow_recording();
                outcome?
            }
        };
        let needed_game = self.session.game_needed().is_some();
        self.fetched_bytes +=
            find_game(&mut self.session, &mut self.pack, library).map_err(Disconnected::because)?;
        // A room in this thread can start at once, so that no frame shows it empty.
        if needed_game
            && matches!(self.line, Line::Local { .. })
            && self.session.game_needed().is_none()
        {
            self.send();
            return self.receive(now, Time(0), library);
        }
        Ok(now)
    }

    /// Writes whatever has come of a replay, and the report of any desync.
    fn store_evidence(&mut self, library: &Library) {
        let game = self.pack.as_ref().map_or("game", |pack| &pack.rules.name);
        for part in self.session.take_replay_bytes() {
            let Some(recording) = &mut self.recording else { break };
            recording.set_game(game.into());
            if !part.bytes.is_empty() {
                recording.append(part.bytes);
            }
            if part.is_last {
                recording.close();
            }
        }
        if let Some(desync) = self
            .session
            .take_desync()
            .filter(|_| self.session.stats().desyncs <= MAX_DESYNC_REPORTS)
        {
            match desyncs::write_report(&desync, game, &library.0) {
                Ok(folder) => tracing::warn!(
                    "recovered from a desync at tick {}; the report is in {}",
                    desync.noticed_at,
                    folder.display()
                ),
                Err(error) => tracing::warn!(
                    "recovered from a desync at tick {}, but {error:#}",
                    desync.noticed_at
                ),
            }
        }
    }

    pub fn send(&mut self) {
        for message in self.session.take_outbox() {
            match &mut self.line {
                Line::Local { room, clock } => room.send(*clock, message),
                Line::Remote(link) => link.send(message),
            }
        }
    }

    pub fn report(&self) -> Report {
        let world = self.session.confirmed();
        Report {
            final_tick: world.map(|world| world.tick),
            final_hash: world.map(|world| world.hash()),
            score: world.map(|world| world.team_score()),
            pack_bytes_fetched: self.fetched_bytes,
            stats: self.session.stats(),
        }
    }
}
