//! A client's connection to a server, on a thread of its own. It dials again when it is cut.

use super::frames::{FrameError, read_frame, write_frame};
use super::trust::Pin;
use super::{Network, Udp, close, transport};
use crate::invite::Invite;
use crate::message::{Hello, Party, Route, ToClient, ToServer};
use crate::rooms::Errand;
use crate::version::Version;
use quinn::{Connection, ConnectionError, Endpoint, TransportErrorCode};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};
use wingmate_sim::{codec, printable};

/// A little less than the time for which a server holds a seat.
const REDIAL_FOR: Duration = Duration::from_secs(50);
/// Above the largest full snapshot.
const MAX_MESSAGE_BYTES: usize = 96 << 20;
const MAX_DATAGRAM_BYTES: usize = 64 << 10;
const NUDGES: u32 = 12;
const NUDGE_INTERVAL: Duration = Duration::from_millis(40);
const QUEUED_MESSAGES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("can't find the host `{0}`: {1}")]
    NoSuchHost(String, io::Error),
    #[error(
        "no answer from {0}. The server may not be running, the invite may be old, or a firewall or \
         router may be blocking its UDP port: a host at home has to forward that port"
    )]
    NoAnswer(String),
    #[error(
        "the server's key doesn't match the invite's fingerprint, so it may not be the server that \
         you were invited to; ask for a new invite"
    )]
    WrongKey,
    #[error("the server refused: {0}")]
    Refused(String),
    #[error("the server refused: {0}; try again later")]
    Busy(String),
    /// Refused, after having been let in.
    #[error("{0}")]
    PutOut(String),
    #[error("{0}")]
    Closed(String),
    #[error("the connection was lost: {0}")]
    Lost(String),
    #[error("the server broke the protocol: {0}")]
    Protocol(codec::CodecError),
    #[error("the network can't be used: {0}")]
    Io(#[from] io::Error),
}

#[derive(Debug)]
pub enum LinkEvent {
    Message(ToClient),
    /// The link is dialling again. A `Welcome` follows if it gets through.
    Interrupted,
    /// For good. Nothing follows.
    Ended(LinkError),
}

/// Of the present connection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub round_trip_millis: u32,
    /// With IP and UDP headers.
    pub bytes_sent: u64,
    pub bytes_received: u64,
    pub packets_sent: u64,
    /// Of those sent.
    pub packets_lost: u64,
}

/// Dropping it tells the server that we have left.
pub struct Link {
    outgoing: mpsc::UnboundedSender<ToServer>,
    incoming: mpsc::Receiver<LinkEvent>,
    connection: watch::Receiver<Option<Connection>>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    pub fn open(invite: Invite, party: Party) -> io::Result<Link> {
        Link::open_for(invite, party, Errand::Join)
    }

    pub fn open_for(invite: Invite, party: Party, errand: Errand) -> io::Result<Link> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (mut link, carry) = Link::over(Arc::new(Udp), invite, party, errand);
        link.thread = Some(std::thread::Builder::new().name("link".into()).spawn(move || {
            runtime.block_on(carry);
            runtime.shutdown_background(); // A name lookup can't be cancelled, so don't wait for one.
        })?);
        Ok(link)
    }

    /// A link with no thread of its own. It works while the future is run on a tokio runtime.
    pub fn over(
        network: Arc<dyn Network>,
        invite: Invite,
        party: Party,
        errand: Errand,
    ) -> (Link, impl Future<Output = ()> + use<>) {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (received, incoming) = mpsc::channel(QUEUED_MESSAGES);
        let ((stop, stopped), (connected, connection)) = (oneshot::channel(), watch::channel(None));
        let carrier =
            Carrier { network, invite, party, errand, to_send, received, connected, line: None };
        (
            Link { outgoing, incoming, connection, stop: Some(stop), thread: None },
            carrier.run(stopped),
        )
    }

    /// If the link has ended, the message is dropped, and `poll` says why.
    pub fn send(&self, message: ToServer) {
        let _ = self.outgoing.send(message);
    }

    pub fn poll(&mut self) -> Option<LinkEvent> {
        self.incoming.try_recv().ok()
    }

    pub fn traffic(&self) -> Traffic {
        let Some(connection) = &*self.connection.borrow() else { return Traffic::default() };
        let (stats, headers) =
            (connection.stats(), if connection.remote_address().is_ipv4() { 28 } else { 48 });
        Traffic {
            round_trip_millis: stats.path.rtt.as_millis() as u32,
            bytes_sent: stats.udp_tx.bytes + headers * stats.udp_tx.datagrams,
            bytes_received: stats.udp_rx.bytes + headers * stats.udp_rx.datagrams,
            packets_sent: stats.path.sent_packets,
            packets_lost: stats.path.lost_packets,
        }
    }

    pub fn round_trip_millis(&self) -> u32 {
        self.traffic().round_trip_millis
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.stop = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Carrier {
    network: Arc<dyn Network>,
    invite: Invite,
    party: Party,
    errand: Errand,
    to_send: mpsc::UnboundedReceiver<ToServer>,
    received: mpsc::Sender<LinkEvent>,
    connected: watch::Sender<Option<Connection>>,
    line: Option<(Endpoint, Connection)>,
}

impl Carrier {
    async fn run(mut self, stopped: oneshot::Receiver<()>) {
        let received = self.received.clone();
        let carry = async {
            let error = self.keep_connected().await;
            let _ = received.send(LinkEvent::Ended(error)).await;
        };
        tokio::select! {
            biased;
            () = carry => {}
            _ = stopped => {}
        }
        if let Some((endpoint, connection)) = self.line {
            connection.close(close::DONE, b"");
            let _ = timeout(Duration::from_millis(250), endpoint.wait_idle()).await;
        }
    }

    async fn keep_connected(&mut self) -> LinkError {
        let mut lost: Option<(Instant, String)> = None;
        loop {
            self.line = None;
            let error = match dial(&self.network, &self.invite).await {
                Ok((endpoint, connection)) => {
                    self.line = Some((endpoint, connection.clone()));
                    self.connected.send_replace(Some(connection.clone()));
                    self.converse(&connection).await
                }
                Err(error) => error,
            };
            match (error, &lost) {
                (LinkError::Lost(cause), _) if self.line.is_some() => {
                    let _ = self.received.send(LinkEvent::Interrupted).await;
                    lost = Some((Instant::now(), cause));
                }
                (
                    LinkError::Lost(_)
                    | LinkError::Busy(_)
                    | LinkError::NoAnswer(_)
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
    async fn converse(&mut self, connection: &Connection) -> LinkError {
        let (mut send, mut receive) = match connection.open_bi().await {
            Ok(streams) => streams,
            Err(error) => return explain(error),
        };
        while self.to_send.try_recv().is_ok() {} // Meant for the last connection.
        let hello = Hello {
            secret: self.invite.secret,
            errand: self.errand.clone(),
            party: self.party.clone(),
        };
        let (to_send, received, errand) = (&mut self.to_send, &self.received, &mut self.errand);
        let deliver = async |message| {
            let _ = received.send(LinkEvent::Message(message)).await;
        };
        let speak = async {
            let greeted = async {
                // A greeting that overtakes the end of the handshake can't be read, and is lost.
                sleep((connection.rtt() / 4).min(NUDGE_INTERVAL)).await;
                write_frame(&mut send, &Version::ours()).await?;
                write_frame(&mut send, &hello).await?;
                while let Some(message) = to_send.recv().await {
                    match message.route() {
                        Route::Datagram => {
                            drop(connection.send_datagram(codec::encode(&message).into()))
                        }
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
                drop(connection.send_datagram(codec::encode(&ToServer::Nothing).into()));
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
                // Dialling again mustn't open another room.
                if let (ToClient::Welcome(welcome), Errand::Open { .. }) = (&message, &errand) {
                    *errand = Errand::Enter(welcome.room);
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
                // Dropping it unfinished would send a refusal. Not `read_to_end`: that reads out of
                // order, where a retransmitted piece is counted twice and flow control stops for good.
                let _ = stream.read(&mut [0]).await;
            }
            std::future::pending().await
        };
        let datagrams = async {
            while let Ok(datagram) = connection.read_datagram().await {
                match codec::decode::<_, MAX_DATAGRAM_BYTES>(&datagram) {
                    Ok(message) => deliver(message).await,
                    Err(error) => return error.into(),
                }
            }
            std::future::pending().await
        };
        let ended: FrameError = tokio::select! {
            biased;
            error = speak => error,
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
                match closed.map_or(LinkError::Lost(error.to_string()), explain) {
                    LinkError::Refused(why) if is_admitted => LinkError::PutOut(why),
                    error => error,
                }
            }
        }
    }
}

fn explain(error: ConnectionError) -> LinkError {
    let closed = match error {
        ConnectionError::ApplicationClosed(closed) => closed,
        ConnectionError::ConnectionClosed(closed)
            if closed.error_code == TransportErrorCode::CONNECTION_REFUSED =>
        {
            return LinkError::Busy(
                "it is getting too many new connections, in all or from your address".into(),
            );
        }
        error => return LinkError::Lost(printable(&error.to_string())),
    };
    let reason = printable(&String::from_utf8_lossy(&closed.reason));
    match closed.error_code {
        close::DONE => LinkError::Closed(reason),
        close::TOO_SLOW => LinkError::Lost(reason),
        close::BUSY => LinkError::Busy(reason),
        _ => LinkError::Refused(reason),
    }
}

/// Tries all of the host's addresses at once, since a server may listen on only one of them.
pub async fn dial(
    network: &Arc<dyn Network>,
    invite: &Invite,
) -> Result<(Endpoint, Connection), LinkError> {
    let addresses = tokio::net::lookup_host((invite.host.as_str(), invite.port)).await;
    let pin = Pin::new(invite.fingerprint);
    let mut attempts = JoinSet::new();
    for address in
        addresses.map_err(|error| LinkError::NoSuchHost(invite.host.clone(), error))?.take(4)
    {
        let (config, network) = (transport::client_config(&pin)?, network.clone());
        attempts.spawn(async move {
            let endpoint =
                transport::bind(&*network, SocketAddr::new(local_ip_for(address.ip()), 0), None)?;
            let connecting =
                endpoint.connect_with(config, address, "wingmate").map_err(io::Error::other)?;
            Ok::<_, io::Error>(connecting.await.map(|connection| (endpoint, connection)))
        });
    }
    let mut failure = None;
    while let Some(Ok(attempt)) = attempts.join_next().await {
        failure = match attempt {
            Ok(Ok(line)) => return Ok(line),
            _ if pin.saw_other_key() => return Err(LinkError::WrongKey),
            Ok(Err(ConnectionError::TimedOut)) => Some(LinkError::NoAnswer(invite.address())),
            Ok(Err(error)) => Some(explain(error)),
            Err(error) => failure.or(Some(error.into())),
        };
    }
    Err(failure.unwrap_or_else(|| LinkError::NoAnswer(invite.address())))
}

/// Talking to this machine opens no port to any other.
fn local_ip_for(server: IpAddr) -> IpAddr {
    match (server.is_ipv4(), server.is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}
