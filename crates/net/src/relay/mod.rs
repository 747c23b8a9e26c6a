//! iroh: connections that begin through a relay, and go direct when a hole has been punched.

#[cfg(feature = "quinn")]
mod congestion;
mod connection;
mod dial;
mod endpoint;
#[cfg(feature = "quinn")]
mod listen;
mod probe;
#[cfg(feature = "quinn")]
mod race;

pub use connection::RelayConnection;
pub use dial::RelayDialer;
#[cfg(feature = "quinn")]
pub use listen::listen;
#[cfg(feature = "quinn")]
pub use race::{RacedConnection, RacingDialer};
