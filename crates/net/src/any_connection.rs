//! A connection to a server's one port, from the desktop game or from a browser.

use crate::connection::{CloseCode, Closed, Connection, ConnectionStats, RecvStream, SendStream};
use crate::web_transport::WebSession;
use quinn::crypto::rustls::HandshakeData;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

#[derive(Clone)]
pub enum AnyConnection {
    Quic(quinn::Connection),
    Web(Arc<WebSession>),
}

pub enum AnyStream<Quic, Web> {
    Quic(Quic),
    Web(Web),
}

use AnyConnection::{Quic, Web};

impl AnyConnection {
    /// For a browser, this takes HTTP/3's handshake. `None` if that fails.
    pub async fn accept(connection: quinn::Connection) -> Option<AnyConnection> {
        let handshake = connection.handshake_data()?.downcast::<HandshakeData>().ok()?;
        Some(match handshake.protocol? == web_transport_quinn::ALPN.as_bytes() {
            true => Web(WebSession::accept(connection).await?.into()),
            false => Quic(connection),
        })
    }

    fn quic(&self) -> &quinn::Connection {
        match self {
            Quic(connection) => connection,
            Web(web) => &web.session,
        }
    }
}

impl Connection for AnyConnection {
    type SendStream = AnyStream<quinn::SendStream, web_transport_quinn::SendStream>;
    type RecvStream = AnyStream<quinn::RecvStream, web_transport_quinn::RecvStream>;
    type Datagram = bytes::Bytes;

    async fn open_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(match self {
            Quic(it) => {
                it.open_bi().await.map(|(a, b)| (AnyStream::Quic(a), AnyStream::Quic(b)))?
            }
            Web(it) => {
                it.session.open_bi().await.map(|(a, b)| (AnyStream::Web(a), AnyStream::Web(b)))?
            }
        })
    }

    async fn accept_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(match self {
            Quic(it) => {
                it.accept_bi().await.map(|(a, b)| (AnyStream::Quic(a), AnyStream::Quic(b)))?
            }
            Web(it) => {
                it.session.accept_bi().await.map(|(a, b)| (AnyStream::Web(a), AnyStream::Web(b)))?
            }
        })
    }

    async fn open_uni(&self) -> Result<Self::SendStream, Closed> {
        Ok(match self {
            Quic(it) => AnyStream::Quic(it.open_uni().await?),
            Web(it) => AnyStream::Web(it.session.open_uni().await?),
        })
    }

    async fn accept_uni(&self) -> Result<Self::RecvStream, Closed> {
        Ok(match self {
            Quic(it) => AnyStream::Quic(it.accept_uni().await?),
            Web(it) => AnyStream::Web(it.session.accept_uni().await?),
        })
    }

    #[inline]
    fn send_datagram(&self, bytes: Vec<u8>) {
        match self {
            Quic(it) => Connection::send_datagram(it, bytes),
            Web(it) => _ = it.session.send_datagram(bytes.into()),
        }
    }

    #[inline]
    async fn read_datagram(&self) -> Result<Self::Datagram, Closed> {
        Ok(match self {
            Quic(it) => it.read_datagram().await?,
            Web(it) => it.read_datagram().await?,
        })
    }

    fn close(&self, code: CloseCode, reason: &str) {
        match self {
            Quic(it) => Connection::close(it, code, reason),
            Web(it) => it.close(code, reason),
        }
    }

    fn close_reason(&self) -> Option<Closed> {
        match self {
            Quic(it) => Connection::close_reason(it),
            Web(it) => it.close_reason(),
        }
    }

    async fn closed(&self) -> Closed {
        match self {
            Quic(it) => it.closed().await.into(),
            Web(it) => it.session.closed().await.into(),
        }
    }

    fn remote_address(&self) -> SocketAddr {
        self.quic().remote_address()
    }

    fn stats(&self) -> ConnectionStats {
        Connection::stats(self.quic())
    }

    fn is_to_a_browser(&self) -> bool {
        matches!(self, Web(_))
    }

    fn update_stream_rate(&self) -> Option<f64> {
        self.quic().update_stream_rate()
    }
}

impl SendStream for AnyStream<quinn::SendStream, web_transport_quinn::SendStream> {
    async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            AnyStream::Quic(it) => SendStream::write_all(it, bytes).await,
            AnyStream::Web(it) => it.write_all(bytes).await.map_err(io::Error::other),
        }
    }

    fn set_priority(&mut self, priority: i32) {
        match self {
            AnyStream::Quic(it) => SendStream::set_priority(it, priority),
            AnyStream::Web(it) => _ = it.set_priority(priority),
        }
    }

    async fn finish(self) {
        match self {
            AnyStream::Quic(it) => SendStream::finish(it).await,
            AnyStream::Web(mut it) => {
                let _ = it.finish();
                let _ = it.stopped().await;
            }
        }
    }
}

impl RecvStream for AnyStream<quinn::RecvStream, web_transport_quinn::RecvStream> {
    async fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            AnyStream::Quic(it) => RecvStream::read(it, buffer).await,
            AnyStream::Web(it) => Ok(it.read(buffer).await.map_err(io::Error::other)?.unwrap_or(0)),
        }
    }
}
