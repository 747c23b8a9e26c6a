//! A client's socket, which sends each handshake packet twice.
//!
//! Before there is a stream of packets to notice a gap in, each loss costs a time-out that doubles.
//! A server doesn't do the same, since that would amplify a forged request.

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

/// In a packet's first byte. Only the handshake uses long headers (RFC 9000, 17.2).
const LONG_HEADER: u8 = 0x80;

#[derive(Debug)]
pub struct DoubledHandshake(pub Arc<dyn AsyncUdpSocket>);

impl AsyncUdpSocket for DoubledHandshake {
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.0.try_send(transmit)?;
        if transmit.contents.first().is_some_and(|byte| byte & LONG_HEADER != 0) {
            let _ = self.0.try_send(transmit);
        }
        Ok(())
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        self.0.clone().create_io_poller()
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        self.0.poll_recv(context, buffers, meta)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    fn max_receive_segments(&self) -> usize {
        self.0.max_receive_segments()
    }

    fn may_fragment(&self) -> bool {
        self.0.may_fragment()
    }
}
