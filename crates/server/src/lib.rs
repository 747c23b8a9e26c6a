//! The authoritative server. A [`Room`] decides everything, with no socket and no clock: time and
//! events go in, and effects come out. A [`Server`] carries them over QUIC, for one room or many,
//! and a [`LocalRoom`] hands them straight to one client, for playing alone.

mod allowance;
mod args;
mod guest;
mod hang_up;
mod local;
mod recording;
mod recording_thread;
mod room;
mod shelf;
mod shell;

pub use args::{HostArgs, log_to_stderr, our_logs, parse_address, parse_address_or, read_invite};
pub use guest::find_game;
pub use hang_up::should_stop_on_hang_up;
pub use local::LocalRoom;
pub use recording::{FinishedRun, ReplayFolder};
pub use recording_thread::RecordingThread;
pub use room::{
    Arrival, ClientId, Effect, Event, Farewell, InputCounts, Pass, Recall, Room, RoomConfig,
    RoomLimits, RunSummary, SnapshotRate,
};
pub use shelf::Shelf;
pub use shell::{Limits, Metrics, Server, Standing};
