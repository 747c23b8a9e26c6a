//! A browser's WebTransport, as a [`Connection`].

use super::Certificates;
use super::closing::{close_with_farewell, closed_with, read_farewell};
use crate::connection::{
    CloseCode, Closed, Connection, ConnectionStats, Dialer, RecvStream, SendStream,
};
use crate::time::{Instant, timeout};
use jiff::Timestamp;
use std::cell::OnceCell;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use web_transport_wasm::{ClientBuilder, CongestionControl, Error, Session};
use wingmate_protocol::{Invite, LinkError};

/// Firefox by itself would wait for half a minute.
const TIME_TO_CONNECT: Duration = Duration::from_secs(8);
/// A browser reports silence and a refusal alike. Only silence takes this long.
const SILENCE: Duration = Duration::from_secs(3);

pub struct BrowserDialer;

#[derive(Clone)]
pub struct BrowserConnection {
    session: Session,
    farewell: Rc<OnceCell<Closed>>,
}

impl Dialer for BrowserDialer {
    type Connection = BrowserConnection;

    async fn dial(&mut self, invite: &Invite) -> Result<BrowserConnection, LinkError> {
        let key = invite.site.as_ref().and_then(|site| site.key).ok_or(LinkError::Unsupported(
            "that invite is for the desktop game. A browser needs a server's link, or a host's invite from anywhere",
        ))?;
        let certificates = Certificates::of(key, invite.fingerprint)
            .ok_or(LinkError::Unsupported("the link's key is damaged; ask for the link again"))?;
        let now = Timestamp::from_millisecond(js_sys::Date::now() as i64).unwrap_or_default();
        let client = ClientBuilder::new()
            .with_unreliable(true)
            .with_congestion_control(CongestionControl::LowLatency)
            .with_server_certificate_hashes(certificates.hashes_around(now));
        let url = format!("https://{}/", invite.address()).parse().map_err(io::Error::other)?;
        let began = Instant::now();
        match timeout(TIME_TO_CONNECT, client.connect(url)).await {
            Ok(Ok(session)) => Ok(BrowserConnection { session, farewell: Rc::default() }),
            _ if began.elapsed() > SILENCE => Err(LinkError::NoAnswerInBrowser(invite.address())),
            _ => Err(LinkError::FailedInBrowser(invite.address())),
        }
    }

    /// A page goes on running after its link has.
    async fn flush(&mut self) {}
}

impl From<Error> for Closed {
    fn from(error: Error) -> Closed {
        match error {
            Error::Session { code, reason } => closed_with(code, reason),
            _ => Closed::Lost("the browser gives no reason".into()),
        }
    }
}

impl Connection for BrowserConnection {
    type SendStream = web_transport_wasm::SendStream;
    type RecvStream = web_transport_wasm::RecvStream;
    type Datagram = bytes::Bytes;

    async fn open_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.session.open_bi().await?)
    }

    async fn accept_bi(&self) -> Result<(Self::SendStream, Self::RecvStream), Closed> {
        Ok(self.session.accept_bi().await?)
    }

    async fn open_uni(&self) -> Result<Self::SendStream, Closed> {
        Ok(self.session.open_uni().await?)
    }

    async fn accept_uni(&self) -> Result<Self::RecvStream, Closed> {
        Ok(self.session.accept_uni().await?)
    }

    fn send_datagram(&self, bytes: Vec<u8>) {
        let _ = self.session.try_send_datagram(&bytes);
    }

    async fn read_datagram(&self) -> Result<Self::Datagram, Closed> {
        let datagram = self.session.recv_datagram().await?;
        let Some(closed) = read_farewell(&datagram) else { return Ok(datagram) };
        self.session.close(0, "");
        Err(self.farewell.get_or_init(|| closed).clone())
    }

    fn close(&self, code: CloseCode, reason: &str) {
        let (session, reason) = (self.session.clone(), reason.to_owned());
        wasm_bindgen_futures::spawn_local(async move {
            let send = |bytes: &[u8]| _ = session.try_send_datagram(bytes);
            close_with_farewell(code, reason, send, |code, why| session.close(code, why)).await;
        });
    }

    fn close_reason(&self) -> Option<Closed> {
        match self.session.poll_closed(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(error) => Some(self.farewell.get().cloned().unwrap_or(error.into())),
            Poll::Pending => None,
        }
    }

    /// It drops the datagrams that are still to come, among which may be the farewell.
    async fn closed(&self) -> Closed {
        while self.read_datagram().await.is_ok() {}
        let error = self.session.closed().await;
        self.farewell.get().cloned().unwrap_or(error.into())
    }

    /// A page is told neither this nor the next.
    fn remote_address(&self) -> SocketAddr {
        (Ipv4Addr::UNSPECIFIED, 0).into()
    }

    fn stats(&self) -> ConnectionStats {
        ConnectionStats::default()
    }

    fn update_stream_rate(&self) -> Option<f64> {
        None
    }
}

/// The browser's own error can't leave its thread.
fn cut(error: Error) -> io::Error {
    io::Error::other(Closed::from(error))
}

impl SendStream for web_transport_wasm::SendStream {
    async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).await.map_err(cut)
    }

    fn set_priority(&mut self, priority: i32) {
        web_transport_wasm::SendStream::set_priority(self, priority);
    }

    async fn finish(mut self) {
        let _ = web_transport_wasm::SendStream::finish(&mut self);
        let _ = self.closed().await;
    }
}

impl RecvStream for web_transport_wasm::RecvStream {
    async fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.read_buf(&mut buffer).await.map_err(cut)?.unwrap_or(0))
    }
}
