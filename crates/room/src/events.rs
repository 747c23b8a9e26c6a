//! What a room is told, and what it asks for in return.

use crate::{Arrival, OfferedGame, RunSummary};
use std::ops::Range;
use std::sync::Arc;
use wingmate_protocol::{Ranking, RoomInfo, Route, Time, ToClient, ToServer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

#[derive(Debug)]
pub enum Event {
    Arrived(ClientId, Box<Arrival>),
    Message(ClientId, ToServer),
    /// One that didn't leave `on_purpose` has its seats held for a while.
    Left {
        client: ClientId,
        on_purpose: bool,
    },
    /// How a client's connection now stands.
    Ping {
        client: ClientId,
        round_trip: Time,
        is_relayed: bool,
    },
    /// The deadline has come.
    Wake,
    /// So many bytes of this run's replay are on disk.
    Stored {
        run: u32,
        bytes: usize,
    },
    /// The answer to `Effect::ReadReplay`.
    ReplayBytesRead(ReplayRead, Vec<u8>),
    /// The answer to `Effect::LoadGame`: the game, or what to tell the room's owner.
    GameLoaded(Result<Arc<OfferedGame>, String>),
    /// The boards have judged this run.
    Ranked {
        run: u32,
        ranking: Ranking,
    },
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
    Close(ClientId, Dismissal),
    RunBegan {
        run: u32,
        game: String,
    },
    /// The next bytes of the run's replay.
    Record(Vec<u8>),
    RunEnded(RunSummary),
    /// Only of bytes that an `Event::Stored` has vouched for.
    ReadReplay(ReplayRead),
    /// The owner has chosen the game of this name, which is a stranger's text. No run starts until
    /// `Event::GameLoaded` answers. A room that has no other `games` never asks.
    LoadGame(String),
    /// For the list of rooms.
    Changed(RoomInfo),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Dismissal {
    Done(&'static str),
    Refused(String),
}

/// Bytes of a replay that a client needs from the disk.
#[derive(Debug)]
pub struct ReplayRead {
    pub client: ClientId,
    pub run: u32,
    pub range: Range<usize>,
}
