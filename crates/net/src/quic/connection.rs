//! quinn's connection and streams, as a [`Connection`].

use super::congestion::stream_rate_of;
use crate::connection::{
    CloseCode, Closed, Connection, ConnectionStats, Flow, RecvStream, SendStream,
};
use quinn::{ConnectionError, UdpStats, VarInt};
use std::io;
use std::net::SocketAddr;

impl From<CloseCode> for VarInt {
    fn from(code: CloseCode) -> VarInt {
        VarInt::from_u32(code as u32)
    }
}

impl From<ConnectionError> for Closed {
    fn from(error: ConnectionError) -> Closed {
        match error {
            ConnectionError::ApplicationClosed(it) => {
                Closed::by_peer(it.error_code.into(), &it.reason)
            }
            error => Closed::Lost(error.to_string()),
        }
    }
}

// Each call on `self` is to quinn's own method of that name, which comes before a trait's.
impl Connection for quinn::Connection {
    type SendStream = quinn::SendStream;
    type RecvStream = quinn::RecvStream;
    type Datagram = bytes::Bytes;

    async fn open_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.open_bi().await?)
    }

    async fn accept_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.accept_bi().await?)
    }

    async fn open_uni(&self) -> Result<Self::SendStream, Closed> {
        Ok(self.open_uni().await?)
    }

    async fn accept_uni(&self) -> Result<Self::RecvStream, Closed> {
        Ok(self.accept_uni().await?)
    }

    #[inline]
    fn send_datagram(&self, bytes: Vec<u8>) {
        let _ = self.send_datagram(bytes.into());
    }

    #[inline]
    async fn read_datagram(&self) -> Result<Self::Datagram, Closed> {
        Ok(self.read_datagram().await?)
    }

    fn close(&self, code: CloseCode, reason: &str) {
        self.close(code.into(), reason.as_bytes());
    }

    fn close_reason(&self) -> Option<Closed> {
        self.close_reason().map(Closed::from)
    }

    async fn closed(&self) -> Closed {
        self.closed().await.into()
    }

    fn remote_address(&self) -> SocketAddr {
        self.remote_address()
    }

    fn stats(&self) -> ConnectionStats {
        let stats = self.stats();
        let flow = |udp: UdpStats, datagrams| Flow {
            udp_packets: udp.datagrams,
            udp_bytes: udp.bytes,
            datagrams,
        };
        ConnectionStats {
            round_trip: stats.path.rtt,
            sent: flow(stats.udp_tx, stats.frame_tx.datagram),
            received: flow(stats.udp_rx, stats.frame_rx.datagram),
            packets_sent: stats.path.sent_packets,
            packets_lost: stats.path.lost_packets,
            is_relayed: false,
        }
    }

    fn update_stream_rate(&self) -> Option<f64> {
        let rate = stream_rate_of(self)?;
        self.set_send_window(rate.window_bytes());
        Some(rate.bytes_a_second())
    }
}

impl SendStream for quinn::SendStream {
    async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        Ok(quinn::SendStream::write_all(self, bytes).await?)
    }

    fn set_priority(&mut self, priority: i32) {
        let _ = quinn::SendStream::set_priority(self, priority);
    }

    async fn finish(mut self) {
        let _ = quinn::SendStream::finish(&mut self);
        let _ = self.stopped().await;
    }
}

impl RecvStream for quinn::RecvStream {
    // Not `read_to_end`: that reads out of order, where a retransmitted piece is counted twice and
    // flow control stops for good.
    async fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(quinn::RecvStream::read(self, buffer).await?.unwrap_or(0))
    }
}
