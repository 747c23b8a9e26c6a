//! QUIC over quinn: the server's key, the transport's settings, and dialling.

mod congestion;
mod connection;
mod dial;
mod doubled_handshake;
mod endpoint;
mod key_pinning;
mod stream_rate;

pub use dial::{QuicDialer, dial};
pub use endpoint::{Network, Udp, bind, server_config};
pub use key_pinning::ServerKey;
