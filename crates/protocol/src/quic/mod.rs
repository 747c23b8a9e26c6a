//! Messages over QUIC: the server's key, the transport's settings, framing, and the client's link.

mod frames;
mod insistent;
mod link;
mod stream_pacer;
mod stream_rate;
mod transport;
mod trust;
mod window;

pub use frames::{FrameError, read_frame, write_frame};
pub use link::{Link, LinkError, LinkEvent, Traffic, dial};
pub use stream_pacer::StreamPacer;
pub use transport::{Network, Udp, bind, server_config};
pub use trust::ServerKey;

use quinn::VarInt;

/// Why a connection was closed. The reason that goes with it is text for the player.
pub mod close {
    use super::VarInt;

    /// A client leaves, or a server has done what it was asked.
    pub const DONE: VarInt = VarInt::from_u32(0);
    /// Trying again would not help.
    pub const REFUSED: VarInt = VarInt::from_u32(1);
    /// The client couldn't keep up, and may come back.
    pub const TOO_SLOW: VarInt = VarInt::from_u32(2);
    /// The server is at a limit, for now.
    pub const BUSY: VarInt = VarInt::from_u32(3);
}
