//! A client's connection to a server. It dials again when it is cut.

use crate::connection::{CloseCode, Connection, Dialer, RecvStream};
use crate::frames::{FrameError, read_frame, write_frame};
use crate::time::{Instant, sleep, timeout};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::{mpsc, oneshot, watch};
use wingmate_protocol::{
    Hello, Invite, JoinIntent, LinkError, LinkEvent, Party, Route, ToClient, ToServer, Traffic,
    Version,
};
use wingmate_sim::codec;

/// A little less than the time for which a server holds a seat.
const REDIAL_FOR: Duration = Duration::from_secs(50);
/// Above the largest full snapshot.
pub const MAX_MESSAGE_BYTES: usize = 96 << 20;
const MAX_DATAGRAM_BYTES: usize = 64 << 10;
const NUDGES: u32 = 12;
const NUDGE_INTERVAL: Duration = Duration::from_millis(40);
const QUEUED_MESSAGES: usize = 256;

/// Dropping it tells the server that we have left.
pub struct Link<C> {
    outgoing: mpsc::UnboundedSender<ToServer>,
    incoming: mpsc::Receiver<LinkEvent>,
    connection: watch::Receiver<Option<C>>,
    /// As the server has measured it, if that is how we know.
    told_traffic: watch::Receiver<Option<Traffic>>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl<C: Connection> Link<C> {
    /// A link with no thread of its own. It works while the future is run: on tokio, or by a browser.
    pub fn over<D: Dialer<Connection = C>>(
        dialer: D,
        invite: Invite,
        party: Party,
        intent: JoinIntent,
    ) -> (Link<C>, impl Future<Output = ()> + use<C, D>) {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (received, incoming) = mpsc::channel(QUEUED_MESSAGES);
        let ((stop, stopped), (connected, connection)) = (oneshot::channel(), watch::channel(None));
        let (tell_traffic, told_traffic) = watch::channel(None);
        let task = LinkTask {
            dialer,
            invite,
            party,
            intent,
            to_send,
            received,
            connected,
            tell_traffic,
            is_connected: false,
        };
        let link =
            Link { outgoing, incoming, connection, told_traffic, stop: Some(stop), thread: None };
        (link, task.run(stopped))
    }

    /// Runs what `over` has returned on a thread of its own.
    #[cfg(feature = "quinn")]
    pub fn on_a_thread(
        (mut link, task): (Link<C>, impl Future<Output = ()> + Send + 'static),
    ) -> std::io::Result<Link<C>> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        link.thread = Some(std::thread::Builder::new().name("link".into()).spawn(move || {
            runtime.block_on(task);
            runtime.shutdown_background(); // A name lookup can't be cancelled, so don't wait for one.
        })?);
        Ok(link)
    }

    /// If the link has ended, the message is dropped, and `poll` says why.
    pub fn send(&self, message: ToServer) {
        let _ = self.outgoing.send(message);
    }

    pub fn poll(&mut self) -> Option<LinkEvent> {
        self.incoming.try_recv().ok()
    }

    pub fn traffic(&self) -> Traffic {
        let measured = || self.connection.borrow().as_ref().map(C::traffic);
        self.told_traffic.borrow().or_else(measured).unwrap_or_default()
    }
}

impl<C> Drop for Link<C> {
    fn drop(&mut self) {
        self.stop = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct LinkTask<D: Dialer> {
    dialer: D,
    invite: Invite,
    party: Party,
    intent: JoinIntent,
    to_send: mpsc::UnboundedReceiver<ToServer>,
    received: mpsc::Sender<LinkEvent>,
    connected: watch::Sender<Option<D::Connection>>,
    tell_traffic: watch::Sender<Option<Traffic>>,
    /// Whether the last dial got through.
    is_connected: bool,
}

impl<D: Dialer> LinkTask<D> {
    async fn run(mut self, stopped: oneshot::Receiver<()>) {
        let received = self.received.clone();
        let work = async {
            let error = self.keep_connected().await;
            let _ = received.send(LinkEvent::Ended(error)).await;
        };
        tokio::select! {
            biased;
            () = work => {}
            _ = stopped => {}
        }
        let last = self.connected.borrow().clone();
        if let Some(connection) = last.filter(|_| self.is_connected) {
            connection.close(CloseCode::Done, "");
            let _ = timeout(Duration::from_millis(250), self.dialer.flush()).await;
        }
    }

    async fn keep_connected(&mut self) -> LinkError {
        let mut lost: Option<(Instant, String)> = None;
        loop {
            self.is_connected = false;
            let error = match self.dialer.dial(&self.invite).await {
                Ok(connection) => {
                    self.is_connected = true;
                    self.connected.send_replace(Some(connection.clone()));
                    self.exchange(&connection).await
                }
                Err(error) => error,
            };
            match (error, &lost) {
                (LinkError::Lost(cause), _) if self.is_connected => {
                    let _ = self.received.send(LinkEvent::Interrupted).await;
                    lost = Some((Instant::now(), cause));
                }
                (
                    LinkError::Lost(_)
                    | LinkError::Busy(_)
                    | LinkError::NoAnswer(_)
                    | LinkError::NoAnswerInBrowser(_)
                    | LinkError::FailedInBrowser(_)
                    | LinkError::RelayFailed(..)
                    | LinkError::NoAnswerThroughRelay(_)
                    | LinkError::NoSuchHost(..)
                    | LinkError::Io(_),
                    Some((since, cause)),
                ) => {
                    if since.elapsed() > REDIAL_FOR {
                        return LinkError::Lost(cause.clone());
                    }
                }
                (error, _) => return error,
            }
            sleep(Duration::from_millis(250)).await;
        }
    }

    /// Carries messages both ways until the connection ends, and says why it did.
    async fn exchange(&mut self, connection: &D::Connection) -> LinkError {
        let (mut send, mut receive) = match connection.open_bi().await {
            Ok(streams) => streams,
            Err(error) => return error.into(),
        };
        while self.to_send.try_recv().is_ok() {} // Meant for the last connection.
        let hello = Hello {
            secret: self.invite.secret,
            intent: self.intent.clone(),
            party: self.party.clone(),
        };
        let (to_send, received, intent) = (&mut self.to_send, &self.received, &mut self.intent);
        let tell_traffic = &self.tell_traffic;
        let deliver = async |message| {
            let _ = received.send(LinkEvent::Message(message)).await;
        };
        let sending = async {
            let greeted = async {
                // A greeting that overtakes the end of the handshake can't be read, and is lost.
                sleep((connection.stats().round_trip / 4).min(NUDGE_INTERVAL)).await;
                write_frame(&mut send, &Version::ours()).await?;
                write_frame(&mut send, &hello).await?;
                while let Some(message) = to_send.recv().await {
                    match message.route() {
                        Route::Datagram => connection.send_datagram(codec::encode(&message)),
                        _ => write_frame(&mut send, &message).await?,
                    }
                }
                Ok::<(), FrameError>(())
            };
            let _ = greeted.await; // The ordered stream reports the end, after all that came before it.
            std::future::pending().await
        };
        // QUIC finds a lost packet soonest when later ones arrive, and at first there would be none.
        let nudge = async {
            for _ in 0..NUDGES {
                sleep(NUDGE_INTERVAL).await;
                connection.send_datagram(codec::encode(&ToServer::Nothing));
            }
            std::future::pending().await
        };
        let mut is_admitted = false;
        let ordered = async {
            loop {
                let message = match read_frame::<_, MAX_MESSAGE_BYTES>(&mut receive).await {
                    Ok(message) => message,
                    Err(error) => return error,
                };
                is_admitted |= matches!(message, ToClient::Welcome(_));
                if let ToClient::Welcome(welcome) = &message {
                    *intent = intent.to_return_to(welcome.room);
                }
                deliver(message).await;
            }
        };
        let bulk = async {
            while let Ok(mut stream) = connection.accept_uni().await {
                match read_frame::<_, MAX_MESSAGE_BYTES>(&mut stream).await {
                    Ok(message) => deliver(message).await,
                    Err(FrameError::Cut(_)) => continue,
                    Err(error) => return error,
                }
                // Dropping it unfinished would send a refusal.
                let _ = stream.read(&mut [0]).await;
            }
            std::future::pending().await
        };
        let datagrams = async {
            while let Ok(datagram) = connection.read_datagram().await {
                match codec::decode::<_, MAX_DATAGRAM_BYTES>(&datagram) {
                    Ok(ToClient::Traffic(traffic)) => _ = tell_traffic.send(Some(traffic)),
                    Ok(message) => deliver(message).await,
                    Err(error) => return error.into(),
                }
            }
            std::future::pending().await
        };
        let ended: FrameError = tokio::select! {
            biased;
            error = sending => error,
            error = nudge => error,
            error = ordered => error,
            error = bulk => error,
            error = datagrams => error,
        };
        match ended {
            FrameError::Unreadable(error) => LinkError::Protocol(error),
            // A server that closes the connection may end the stream a moment sooner.
            FrameError::Cut(error) => {
                let closed = timeout(Duration::from_secs(2), connection.closed()).await;
                match closed.map_or(LinkError::Lost(error.to_string()), LinkError::from) {
                    LinkError::Refused(why) if is_admitted => LinkError::PutOut(why),
                    error => error,
                }
            }
        }
    }
}
