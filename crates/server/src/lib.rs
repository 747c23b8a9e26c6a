//! The authoritative server. A [`Room`] decides everything, with no socket and no clock: time and
//! events go in, and effects come out. A [`Server`] carries them over QUIC, and a [`LocalRoom`]
//! hands them straight to one client, for playing alone.

mod args;
mod local;
mod recording;
mod room;
mod shell;

pub use args::{HostArgs, log_to_stderr, parse_address};
pub use local::LocalRoom;
pub use recording::{FinishedRun, Recording};
pub use room::{
    ClientId, Effect, Event, Farewell, InputCounts, Room, RoomConfig, RunSummary, SnapshotRate,
};
pub use shell::{DEFAULT_PORT, Server};
