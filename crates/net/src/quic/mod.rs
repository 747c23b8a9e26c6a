//! QUIC over quinn: the server's key, the transport's settings, and dialling.

mod batched_socket;
pub(crate) mod congestion;
mod connection;
mod dial;
mod doubled_handshake;
mod either_tls;
mod endpoint;
mod key_pinning;
pub(crate) mod stream_rate;

pub use batched_socket::BatchedUdp;
pub use dial::{QuicDialer, dial};
pub use endpoint::{Network, Udp, bind, server_config, server_config_with_browsers};
pub use key_pinning::{ServerKey, provider};
pub use quinn::Connection as QuicConnection;
