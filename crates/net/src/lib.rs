//! Carries messages between clients and servers. A [`Connection`] is streams and datagrams over any
//! transport, and [`write_frame`] and [`read_frame`] put messages on its streams. A [`Link`] keeps a
//! client connected.
//!
//! The `quinn` feature adds the `quic` transport, and the server's [`AnyConnection`] and `StreamPacer`.

#[cfg(feature = "quinn")]
mod any_connection;
mod connection;
mod frames;
mod link;
#[cfg(feature = "quinn")]
pub mod quic;
#[cfg(feature = "quinn")]
mod stream_pacer;
pub mod web_transport;

/// tokio's clock, or the same on a browser's timers.
mod time {
    #[cfg(not(target_arch = "wasm32"))]
    pub use tokio::time::{Instant, sleep, timeout};
    #[cfg(target_arch = "wasm32")]
    pub use wasmtimer::{
        std::Instant,
        tokio::{sleep, timeout},
    };
}

#[cfg(feature = "quinn")]
pub use any_connection::AnyConnection;
pub use connection::{
    CloseCode, Closed, Connection, ConnectionStats, Dialer, Flow, RecvStream, SendStream,
    ThreadSafe,
};
pub use frames::{FrameError, read_frame, write_frame};
pub use link::Link;
#[cfg(feature = "quinn")]
pub use stream_pacer::StreamPacer;
