//! The authoritative server. A [`wingmate_room::Room`] decides everything; a [`Server`] carries its
//! events and effects over the network and to the disk, for one room or many.

mod args;
mod boards;
mod pack_cache;
mod public_address;
mod recording;
mod shell;

pub use args::{HostArgs, our_logs, read_invite};
pub use boards::{Boards, FleetAnswer, FleetRequest, MAX_RANKED_BYTES, OnRanked};
pub use pack_cache::PackCache;
pub use public_address::PublicAddress;
pub use recording::{Recording, ReplayFolder};
pub use shell::{
    BoardAccess, Identities, Limits, Metrics, Server, ServerStatus, is_on_our_network,
};
