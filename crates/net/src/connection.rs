//! What a transport must provide: streams and datagrams between two programs.

use std::io;
use std::net::SocketAddr;
use std::ops::Deref;
use std::time::Duration;
use wingmate_protocol::{Invite, LinkError, Origin, Traffic};

/// `Send`, except in a browser, whose connections can't leave their thread.
#[cfg(not(target_arch = "wasm32"))]
pub trait ThreadSafe: Send {}
#[cfg(not(target_arch = "wasm32"))]
impl<T: Send> ThreadSafe for T {}
#[cfg(target_arch = "wasm32")]
pub trait ThreadSafe {}
#[cfg(target_arch = "wasm32")]
impl<T> ThreadSafe for T {}

/// Its clones are the same connection.
pub trait Connection: Clone + ThreadSafe + 'static {
    type SendStream: SendStream;
    type RecvStream: RecvStream;
    type Datagram: Deref<Target = [u8]> + ThreadSafe;

    fn open_bi(
        &self,
    ) -> impl Future<Output = Result<(Self::SendStream, Self::RecvStream), Closed>> + ThreadSafe;
    fn accept_bi(
        &self,
    ) -> impl Future<Output = Result<(Self::SendStream, Self::RecvStream), Closed>> + ThreadSafe;
    fn open_uni(&self) -> impl Future<Output = Result<Self::SendStream, Closed>> + ThreadSafe;
    fn accept_uni(&self) -> impl Future<Output = Result<Self::RecvStream, Closed>> + ThreadSafe;

    /// It never waits. One that can't be sent is lost, as any may be.
    fn send_datagram(&self, bytes: Vec<u8>);
    fn read_datagram(&self) -> impl Future<Output = Result<Self::Datagram, Closed>> + ThreadSafe;

    /// `reason` is text for the player.
    fn close(&self, code: CloseCode, reason: &str);
    /// `None` while it is open.
    fn close_reason(&self) -> Option<Closed>;
    fn closed(&self) -> impl Future<Output = Closed> + ThreadSafe;

    /// Unspecified if it isn't known.
    fn remote_address(&self) -> SocketAddr;

    fn origin(&self) -> Origin {
        Origin::of(self.remote_address())
    }

    fn stats(&self) -> ConnectionStats;

    /// The same, as a player is shown them.
    fn traffic(&self) -> Traffic {
        let (stats, headers) =
            (self.stats(), if self.remote_address().is_ipv4() { 28 } else { 48 });
        let bytes = |flow: Flow| flow.udp_bytes + headers * flow.udp_packets;
        Traffic {
            round_trip_millis: stats.round_trip.as_millis() as u32,
            bytes_sent: bytes(stats.sent),
            bytes_received: bytes(stats.received),
            packets_sent: stats.packets_sent,
            packets_lost: stats.packets_lost,
            is_relayed: stats.is_relayed,
        }
    }

    /// A browser keeps its connections' figures from its pages, so it has to be told them.
    fn is_to_a_browser(&self) -> bool {
        false
    }

    /// Fits the transport's send window to the line, and returns the bytes a second that streams may
    /// now send without delaying datagrams. `None` if the transport doesn't measure that.
    fn update_stream_rate(&self) -> Option<f64>;
}

pub trait SendStream: ThreadSafe {
    fn write_all(&mut self, bytes: &[u8]) -> impl Future<Output = io::Result<()>> + ThreadSafe;
    /// Higher goes first. A stream starts at 0.
    fn set_priority(&mut self, priority: i32);
    /// Ends the stream, and waits until all of it has arrived or never will.
    fn finish(self) -> impl Future<Output = ()> + ThreadSafe;
}

pub trait RecvStream: ThreadSafe {
    /// The next bytes, in order. Returns how many, which is 0 only at the stream's end.
    fn read(&mut self, buffer: &mut [u8]) -> impl Future<Output = io::Result<usize>> + ThreadSafe;
}

/// A guest's connection that another transport has yet to accept. Dropping it refuses them.
pub type Handshake<C> = std::pin::Pin<Box<dyn Future<Output = Option<C>> + Send>>;

/// Makes a client's connections, one after another.
pub trait Dialer: ThreadSafe + 'static {
    type Connection: Connection;

    /// It must refuse a server whose key isn't the invite's.
    fn dial(
        &mut self,
        invite: &Invite,
    ) -> impl Future<Output = Result<Self::Connection, LinkError>> + ThreadSafe;

    /// Waits until the server can have heard that the last connection was closed.
    fn flush(&mut self) -> impl Future<Output = ()> + ThreadSafe;
}

/// Tells the other side whether to try again. The numbers go on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseCode {
    /// A client leaves, or a server has done what it was asked.
    Done = 0,
    /// Trying again would not help.
    Refused = 1,
    /// The client couldn't keep up, and may come back.
    TooSlow = 2,
    /// The server is at a limit, for now.
    Busy = 3,
}

impl CloseCode {
    /// An unknown number is a refusal.
    pub fn from_number(number: u64) -> CloseCode {
        let mut others = [CloseCode::Done, CloseCode::TooSlow, CloseCode::Busy].into_iter();
        others.find(|&code| code as u64 == number).unwrap_or(CloseCode::Refused)
    }
}

/// How a connection ended. The texts may be a stranger's.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Closed {
    #[error("{1}")]
    ByPeer(CloseCode, String),
    /// It timed out, broke, or was closed at this end.
    #[error("{0}")]
    Lost(String),
}

impl Closed {
    pub fn by_peer(code: u64, reason: &[u8]) -> Closed {
        Closed::ByPeer(CloseCode::from_number(code), String::from_utf8_lossy(reason).into())
    }
}

impl From<Closed> for LinkError {
    fn from(closed: Closed) -> LinkError {
        let reason = wingmate_sim::printable(&closed.to_string());
        match closed {
            Closed::ByPeer(CloseCode::Done, _) => LinkError::Closed(reason),
            Closed::ByPeer(CloseCode::Refused, _) => LinkError::Refused(reason),
            Closed::ByPeer(CloseCode::Busy, _) => LinkError::Busy(reason),
            Closed::ByPeer(CloseCode::TooSlow, _) | Closed::Lost(_) => LinkError::Lost(reason),
        }
    }
}

/// Totals since the connection began.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectionStats {
    pub round_trip: Duration,
    pub sent: Flow,
    pub received: Flow,
    /// The transport's own, of which a UDP packet may hold several.
    pub packets_sent: u64,
    pub packets_lost: u64,
    /// Its packets now go through a relay.
    pub is_relayed: bool,
}

/// What has gone one way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flow {
    pub udp_packets: u64,
    /// Without IP and UDP headers.
    pub udp_bytes: u64,
    pub datagrams: u64,
}
