//! One of two transports' connections, or streams.

use crate::connection::{CloseCode, Closed, Connection, ConnectionStats, RecvStream, SendStream};
use std::io;
use std::net::SocketAddr;
use wingmate_protocol::Origin;

#[derive(Clone)]
pub enum Either<L, R> {
    Left(L),
    Right(R),
}

use Either::{Left, Right};

/// The same expression for whichever it is.
macro_rules! either {
    ($value:expr, $it:pat => $then:expr) => {
        match $value {
            Left($it) => $then,
            Right($it) => $then,
        }
    };
}

/// The same, where `$same` wraps a value as being of that side.
macro_rules! wrapped {
    ($value:expr, $same:ident($it:pat) => $then:expr) => {
        match $value {
            Left($it) => {
                use Either::Left as $same;
                $then
            }
            Right($it) => {
                use Either::Right as $same;
                $then
            }
        }
    };
}

impl<L, R> Connection for Either<L, R>
where
    L: Connection + Sync,
    R: Connection<Datagram = L::Datagram> + Sync,
{
    type SendStream = Either<L::SendStream, R::SendStream>;
    type RecvStream = Either<L::RecvStream, R::RecvStream>;
    type Datagram = L::Datagram;

    async fn open_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        wrapped!(self, Same(it) => it.open_bi().await.map(|(a, b)| (Same(a), Same(b))))
    }

    async fn accept_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        wrapped!(self, Same(it) => it.accept_bi().await.map(|(a, b)| (Same(a), Same(b))))
    }

    async fn open_uni(&self) -> Result<Self::SendStream, Closed> {
        wrapped!(self, Same(it) => it.open_uni().await.map(Same))
    }

    async fn accept_uni(&self) -> Result<Self::RecvStream, Closed> {
        wrapped!(self, Same(it) => it.accept_uni().await.map(Same))
    }

    #[inline]
    fn send_datagram(&self, bytes: Vec<u8>) {
        either!(self, it => it.send_datagram(bytes))
    }

    #[inline]
    async fn read_datagram(&self) -> Result<Self::Datagram, Closed> {
        either!(self, it => it.read_datagram().await)
    }

    fn close(&self, code: CloseCode, reason: &str) {
        either!(self, it => it.close(code, reason))
    }

    fn close_reason(&self) -> Option<Closed> {
        either!(self, it => it.close_reason())
    }

    async fn closed(&self) -> Closed {
        either!(self, it => it.closed().await)
    }

    fn remote_address(&self) -> SocketAddr {
        either!(self, it => it.remote_address())
    }

    fn origin(&self) -> Origin {
        either!(self, it => it.origin())
    }

    fn stats(&self) -> ConnectionStats {
        either!(self, it => it.stats())
    }

    fn is_to_a_browser(&self) -> bool {
        either!(self, it => it.is_to_a_browser())
    }

    fn update_stream_rate(&self) -> Option<f64> {
        either!(self, it => it.update_stream_rate())
    }
}

impl<L: SendStream, R: SendStream> SendStream for Either<L, R> {
    async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        either!(self, it => it.write_all(bytes).await)
    }

    fn set_priority(&mut self, priority: i32) {
        either!(self, it => it.set_priority(priority))
    }

    async fn finish(self) {
        either!(self, it => it.finish().await)
    }
}

impl<L: RecvStream, R: RecvStream> RecvStream for Either<L, R> {
    async fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        either!(self, it => it.read(buffer).await)
    }
}
