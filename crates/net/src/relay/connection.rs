//! iroh's connection and streams, as a [`Connection`].

use crate::connection::{
    CloseCode, Closed, Connection, ConnectionStats, Flow, RecvStream, SendStream,
};
use iroh::TransportAddr;
use iroh::endpoint::{self, ConnectionError, Path, UdpStats};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wingmate_protocol::Origin;

#[derive(Clone)]
pub struct RelayConnection {
    inner: endpoint::Connection,
    /// As last seen, since a connection that has closed has no path.
    is_relayed: Arc<AtomicBool>,
}

impl From<endpoint::Connection> for RelayConnection {
    fn from(inner: endpoint::Connection) -> RelayConnection {
        RelayConnection { inner, is_relayed: Arc::new(true.into()) }
    }
}

impl RelayConnection {
    /// Of the path that is in use.
    fn ask_path<T>(&self, ask: impl FnOnce(Path) -> T) -> Option<T> {
        self.inner.paths().iter().find(Path::is_selected).map(ask)
    }
}

impl From<ConnectionError> for Closed {
    fn from(error: ConnectionError) -> Closed {
        match error {
            // iroh closes an endpoint's connections without a word.
            ConnectionError::ApplicationClosed(it) if it.reason.is_empty() => {
                Closed::by_peer(it.error_code.into(), b"the host no longer uses the relay")
            }
            ConnectionError::ApplicationClosed(it) => {
                Closed::by_peer(it.error_code.into(), &it.reason)
            }
            error => Closed::Lost(error.to_string()),
        }
    }
}

impl Connection for RelayConnection {
    type SendStream = endpoint::SendStream;
    type RecvStream = endpoint::RecvStream;
    type Datagram = bytes::Bytes;

    async fn open_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.inner.open_bi().await?)
    }

    async fn accept_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.inner.accept_bi().await?)
    }

    async fn open_uni(&self) -> Result<Self::SendStream, Closed> {
        Ok(self.inner.open_uni().await?)
    }

    async fn accept_uni(&self) -> Result<Self::RecvStream, Closed> {
        Ok(self.inner.accept_uni().await?)
    }

    fn send_datagram(&self, bytes: Vec<u8>) {
        let _ = self.inner.send_datagram(bytes.into());
    }

    async fn read_datagram(&self) -> Result<Self::Datagram, Closed> {
        Ok(self.inner.read_datagram().await?)
    }

    fn close(&self, code: CloseCode, reason: &str) {
        self.inner.close((code as u32).into(), reason.as_bytes());
    }

    fn close_reason(&self) -> Option<Closed> {
        self.inner.close_reason().map(Closed::from)
    }

    async fn closed(&self) -> Closed {
        self.inner.closed().await.into()
    }

    fn remote_address(&self) -> SocketAddr {
        match self.ask_path(|path| path.remote_addr().clone()) {
            Some(TransportAddr::Ip(address)) => address,
            _ => (Ipv4Addr::UNSPECIFIED, 0).into(),
        }
    }

    /// On a direct path too, which it need never have.
    fn origin(&self) -> Origin {
        Origin::RelayedKey(*self.inner.remote_id().as_bytes())
    }

    fn stats(&self) -> ConnectionStats {
        let (stats, path) = (self.inner.stats(), self.ask_path(|it| (it.rtt(), it.is_relay())));
        path.iter().for_each(|&(_, is_relay)| self.is_relayed.store(is_relay, Ordering::Relaxed));
        let flow = |udp: UdpStats, datagrams| Flow {
            udp_packets: udp.datagrams,
            udp_bytes: udp.bytes,
            datagrams,
        };
        ConnectionStats {
            round_trip: path.unwrap_or_default().0,
            sent: flow(stats.udp_tx, stats.frame_tx.datagram),
            received: flow(stats.udp_rx, stats.frame_rx.datagram),
            packets_sent: stats.sent_packets,
            packets_lost: stats.lost_packets,
            is_relayed: self.is_relayed.load(Ordering::Relaxed),
        }
    }

    fn update_stream_rate(&self) -> Option<f64> {
        #[cfg(feature = "quinn")]
        return super::congestion::stream_rate_of(&self.inner, self.ask_path(|path| path.id())?);
        #[cfg(not(feature = "quinn"))]
        None
    }
}

impl SendStream for endpoint::SendStream {
    async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        Ok(endpoint::SendStream::write_all(self, bytes).await?)
    }

    fn set_priority(&mut self, priority: i32) {
        let _ = endpoint::SendStream::set_priority(self, priority);
    }

    async fn finish(mut self) {
        let _ = endpoint::SendStream::finish(&mut self);
        let _ = self.stopped().await;
    }
}

impl RecvStream for endpoint::RecvStream {
    async fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(endpoint::RecvStream::read(self, buffer).await?.unwrap_or(0))
    }
}
