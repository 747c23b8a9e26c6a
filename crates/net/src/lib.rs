//! Carries messages between clients and servers. A [`Connection`] is streams and datagrams over any
//! transport, and [`write_frame`] and [`read_frame`] put messages on its streams. A [`Link`] keeps a
//! client connected.
//!
//! The `quinn` feature adds the `quic` transport, and the server's [`AnyConnection`] and `StreamPacer`.
//! The `iroh` feature adds `relay`, for a host at home.

#[cfg(target_arch = "wasm32")]
pub mod bridge;
mod connection;
mod either;
mod frames;
mod link;
#[cfg(feature = "quinn")]
pub mod quic;
#[cfg(feature = "iroh")]
pub mod relay;
#[cfg(feature = "quinn")]
mod stream_pacer;
#[cfg(any(feature = "quinn", feature = "iroh"))]
mod transport_settings;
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

pub use connection::{
    CloseCode, Closed, Connection, ConnectionStats, Dialer, Flow, Handshake, RecvStream,
    SendStream, ThreadSafe,
};
pub use either::Either;
pub use frames::{FrameError, read_frame, write_frame};
pub use link::Link;
#[cfg(feature = "quinn")]
pub use stream_pacer::StreamPacer;
#[cfg(feature = "quinn")]
pub use web_transport::AnyConnection;
