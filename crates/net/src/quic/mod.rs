//! QUIC over quinn: the server's key, the transport's settings, and dialling.

mod congestion;
mod connection;
mod dial;
mod doubled_handshake;
mod either_tls;
mod endpoint;
mod key_pinning;
mod stream_rate;

pub use dial::{QuicDialer, dial};
pub use endpoint::{Network, Udp, bind, server_config, server_config_with_browsers};
pub use key_pinning::{ServerKey, provider};
pub use quinn::Connection as QuicConnection;
