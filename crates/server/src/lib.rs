//! The authoritative server. A [`wingmate_room::Room`] decides everything; a [`Server`] carries its
//! events and effects over the network and to the disk, for one room or many.

mod args;
mod pack_cache;
mod recording;
mod shell;

pub use args::{HostArgs, our_logs, read_invite};
pub use pack_cache::PackCache;
pub use recording::{Recording, ReplayFolder};
pub use shell::{Limits, Metrics, Server, ServerStatus, is_on_our_network};
