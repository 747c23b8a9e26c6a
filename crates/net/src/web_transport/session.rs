//! A WebTransport session on one of quinn's connections.

use super::closing::{close_with_farewell, closed_with, read_farewell};
use crate::connection::{CloseCode, Closed, Connection, ConnectionStats, RecvStream, SendStream};
use crate::either::Either;
use quinn::crypto::rustls::HandshakeData;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use tokio::runtime::Handle;
use web_transport_quinn::{Request, Session, SessionError, WebTransportError};

/// HTTP/3's control stream and its two for headers.
const HTTP_STREAMS: u32 = 3;

/// To a server's one port, from the desktop game or from a browser.
pub type AnyConnection = Either<quinn::Connection, WebSession>;

impl AnyConnection {
    /// For a browser, this takes HTTP/3's handshake. `None` if that fails.
    pub async fn accept(connection: quinn::Connection) -> Option<AnyConnection> {
        let handshake = connection.handshake_data()?.downcast::<HandshakeData>().ok()?;
        if handshake.protocol? != web_transport_quinn::ALPN.as_bytes() {
            return Some(Either::Left(connection));
        }
        // From a page of any origin, since the site may be anywhere. The invite's secret is the guard.
        Some(Either::Right(Request::accept(connection).await.ok()?.ok().await.ok()?.into()))
    }
}

#[derive(Clone)]
pub struct WebSession(Arc<Shared>);

struct Shared {
    session: Session,
    /// The connection stays up a little longer, for the reason to arrive.
    closing: OnceLock<Closed>,
    runtime: Handle,
}

/// Call it inside a tokio runtime.
impl From<Session> for WebSession {
    fn from(session: Session) -> WebSession {
        WebSession(Arc::new(Shared {
            session,
            closing: OnceLock::new(),
            runtime: Handle::current(),
        }))
    }
}

impl WebSession {
    /// What a browser may open: the session's own stream and the game's, and those of HTTP/3.
    pub(crate) const STREAMS: [u32; 2] = [2, HTTP_STREAMS];

    fn quic(&self) -> &quinn::Connection {
        &self.0.session
    }
}

impl Connection for WebSession {
    type SendStream = web_transport_quinn::SendStream;
    type RecvStream = web_transport_quinn::RecvStream;
    type Datagram = bytes::Bytes;

    async fn open_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.0.session.open_bi().await?)
    }

    async fn accept_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.0.session.accept_bi().await?)
    }

    async fn open_uni(&self) -> Result<Self::SendStream, Closed> {
        Ok(self.0.session.open_uni().await?)
    }

    async fn accept_uni(&self) -> Result<Self::RecvStream, Closed> {
        Ok(self.0.session.accept_uni().await?)
    }

    fn send_datagram(&self, bytes: Vec<u8>) {
        let _ = self.0.session.send_datagram(bytes.into());
    }

    fn close(&self, code: CloseCode, reason: &str) {
        if self.close_reason().is_some()
            || self.0.closing.set(Closed::Lost("closed".into())).is_err()
        {
            return;
        }
        let (session, reason) = (self.0.session.clone(), reason.to_owned());
        self.0.runtime.spawn(async move {
            let send = |bytes: &[u8]| _ = session.send_datagram(bytes.to_vec().into());
            close_with_farewell(code, reason, send, |code, why| {
                session.close(code, why.as_bytes())
            })
            .await;
        });
    }

    fn close_reason(&self) -> Option<Closed> {
        self.0.closing.get().cloned().or_else(|| self.0.session.close_reason().map(Closed::from))
    }

    async fn read_datagram(&self) -> Result<bytes::Bytes, Closed> {
        let datagram = self.0.session.read_datagram().await?;
        let Some(closed) = read_farewell(&datagram) else { return Ok(datagram) };
        let closed = self.0.closing.get_or_init(|| closed).clone();
        self.0.session.close(0, b"");
        Err(closed)
    }

    async fn closed(&self) -> Closed {
        self.0.session.closed().await.into()
    }

    fn remote_address(&self) -> SocketAddr {
        self.quic().remote_address()
    }

    fn stats(&self) -> ConnectionStats {
        Connection::stats(self.quic())
    }

    fn is_to_a_browser(&self) -> bool {
        true
    }

    fn update_stream_rate(&self) -> Option<f64> {
        self.quic().update_stream_rate()
    }
}

impl SendStream for web_transport_quinn::SendStream {
    async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        web_transport_quinn::SendStream::write_all(self, bytes).await.map_err(io::Error::other)
    }

    fn set_priority(&mut self, priority: i32) {
        let _ = web_transport_quinn::SendStream::set_priority(self, priority);
    }

    async fn finish(mut self) {
        let _ = web_transport_quinn::SendStream::finish(&mut self);
        let _ = self.stopped().await;
    }
}

impl RecvStream for web_transport_quinn::RecvStream {
    async fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = web_transport_quinn::RecvStream::read(self, buffer).await;
        Ok(count.map_err(io::Error::other)?.unwrap_or(0))
    }
}

impl From<SessionError> for Closed {
    fn from(error: SessionError) -> Closed {
        match error {
            SessionError::WebTransportError(WebTransportError::Closed(number, reason)) => {
                closed_with(number, reason)
            }
            error => Closed::Lost(error.to_string()),
        }
    }
}
