//! A WebTransport session on one of quinn's connections.

use super::closing::{close_with_farewell, closed_with, read_farewell};
use crate::connection::{CloseCode, Closed};
use std::sync::OnceLock;
use tokio::runtime::Handle;
use web_transport_quinn::{Request, Session, SessionError, WebTransportError};

/// HTTP/3's control stream and its two for headers.
const HTTP_STREAMS: u32 = 3;

pub struct WebSession {
    pub(crate) session: Session,
    /// The connection stays up a little longer, for the reason to arrive.
    closing: OnceLock<Closed>,
    runtime: Handle,
}

/// Call it inside a tokio runtime.
impl From<Session> for WebSession {
    fn from(session: Session) -> WebSession {
        WebSession { session, closing: OnceLock::new(), runtime: Handle::current() }
    }
}

impl WebSession {
    /// What a browser may open: the session's own stream and the game's, and those of HTTP/3.
    pub(crate) const STREAMS: [u32; 2] = [2, HTTP_STREAMS];

    /// From a page of any origin, since the site may be anywhere. The invite's secret is the guard.
    pub(crate) async fn accept(connection: quinn::Connection) -> Option<WebSession> {
        Some(Request::accept(connection).await.ok()?.ok().await.ok()?.into())
    }

    pub(crate) fn close(&self, code: CloseCode, reason: &str) {
        if self.close_reason().is_some() || self.closing.set(Closed::Lost("closed".into())).is_err()
        {
            return;
        }
        let (session, reason) = (self.session.clone(), reason.to_owned());
        self.runtime.spawn(async move {
            let send = |bytes: &[u8]| _ = session.send_datagram(bytes.to_vec().into());
            close_with_farewell(code, reason, send, |code, why| {
                session.close(code, why.as_bytes())
            })
            .await;
        });
    }

    pub(crate) fn close_reason(&self) -> Option<Closed> {
        self.closing.get().cloned().or_else(|| self.session.close_reason().map(Closed::from))
    }

    pub(crate) async fn read_datagram(&self) -> Result<bytes::Bytes, Closed> {
        let datagram = self.session.read_datagram().await?;
        let Some(closed) = read_farewell(&datagram) else { return Ok(datagram) };
        let closed = self.closing.get_or_init(|| closed).clone();
        self.session.close(0, b"");
        Err(closed)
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
