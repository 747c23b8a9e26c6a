//! A WebTransport session on one of quinn's connections.

use super::{close_number, closed_with};
use crate::connection::{CloseCode, Closed};
use std::sync::atomic::{AtomicBool, Ordering};
use web_transport_quinn::{Request, Session, SessionError, WebTransportError};

/// HTTP/3's control stream and its two for headers.
const HTTP_STREAMS: u32 = 3;

pub struct WebSession {
    pub(crate) session: Session,
    /// The connection stays up a little longer, for the reason to arrive.
    is_closing: AtomicBool,
}

impl From<Session> for WebSession {
    fn from(session: Session) -> WebSession {
        WebSession { session, is_closing: false.into() }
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
        // A browser takes a longer reason for a fault.
        let reason = &reason[..reason.floor_char_boundary(1024)];
        self.is_closing.store(true, Ordering::Relaxed);
        self.session.close(close_number(code), reason.as_bytes());
    }

    pub(crate) fn close_reason(&self) -> Option<Closed> {
        let closing = || Closed::Lost("closed".into());
        let is_closing = self.is_closing.load(Ordering::Relaxed);
        self.session.close_reason().map(Closed::from).or_else(|| is_closing.then(closing))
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
