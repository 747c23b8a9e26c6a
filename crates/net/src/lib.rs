//! Carries messages between clients and servers. A [`Connection`] is streams and datagrams over any
//! transport, and [`write_frame`] and [`read_frame`] put messages on its streams.
//!
//! The `quinn` feature adds the `quic` transport, the client's `Link` and the server's `StreamPacer`.

mod connection;
mod frames;
#[cfg(feature = "quinn")]
mod link;
#[cfg(feature = "quinn")]
pub mod quic;
#[cfg(feature = "quinn")]
mod stream_pacer;

pub use connection::{
    CloseCode, Closed, Connection, ConnectionStats, Dialer, Flow, RecvStream, SendStream,
    ThreadSafe,
};
pub use frames::{FrameError, read_frame, write_frame};
#[cfg(feature = "quinn")]
pub use link::Link;
#[cfg(feature = "quinn")]
pub use stream_pacer::StreamPacer;
