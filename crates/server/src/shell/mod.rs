//! Carries rooms' events and effects over QUIC. It only waits and carries: it queues and never
//! blocks, so a slow peer stalls no one.

mod accept;
mod address;
mod blocking_task;
mod board_access;
mod connection_limits;
mod greeting;
mod identities;
mod key_file;
mod limits;
mod metrics;
mod peer;
mod peer_task;
mod refusal;
mod replay_writer;
mod room_inbox;
mod room_services;
mod room_task;
mod rooms;
mod stored_secret;
mod throttle;
mod workload;

pub use address::is_on_our_network;
pub use board_access::BoardAccess;
pub use identities::Identities;
pub use limits::Limits;
pub use metrics::Metrics;
pub use rooms::ServerStatus;

use crate::pack_cache::PackCache;
use crate::recording::ReplayFolder;
use anyhow::{Context, Result};
use key_file::KeyFile;
use quinn::Endpoint;
use rooms::Rooms;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, timeout};
use wingmate_net::{AnyConnection, CloseCode, Connection, Handshake, quic};
use wingmate_protocol::{Fingerprint, Invite, KeyPair, Secret, Site};
use wingmate_room::{FinishedRun, RoomConfig};
use wingmate_store::DataDir;

/// A connection that the tasks of a server can share.
trait SharedConnection: Connection + Sync {}
impl<C: Connection + Sync> SharedConnection for C {}

/// What makes a connection to the server's own port one of a kind with the relayed ones, and those.
type TwoWaysIn<C> = (fn(AnyConnection) -> C, mpsc::Receiver<Handshake<C>>);

pub struct Server {
    endpoint: Endpoint,
    opened: Instant,
    invite: Invite,
    secret: watch::Sender<Secret>,
    data: DataDir,
    key: KeyFile,
    identities: Identities,
    boards: Option<BoardAccess>,
    limits: Limits,
    takes_knocks: Arc<AtomicBool>,
    packs: Arc<PackCache>,
    metrics: Arc<Metrics>,
    status: watch::Sender<ServerStatus>,
    recording_failure: watch::Sender<String>,
}

impl Server {
    /// For one room, with an invite that lasts as long as this does. Call it inside a tokio runtime.
    pub fn bind(address: SocketAddr, data: &DataDir) -> Result<Server> {
        Server::bind_on(&quic::Udp, address, data)
    }

    /// The same, for a server that may get busy. It then reads its packets as its rooms wake.
    pub fn bind_batched(address: SocketAddr, data: &DataDir) -> Result<Server> {
        let network = quic::BatchedUdp {
            origin: Instant::now(),
            reads_a_second: rooms::PHASES as u32 * wingmate_sim::TICKS_PER_SECOND,
        };
        Ok(Server { opened: network.origin, ..Server::bind_on(&network, address, data)? })
    }

    pub fn bind_on(
        network: &dyn quic::Network,
        address: SocketAddr,
        data: &DataDir,
    ) -> Result<Server> {
        let key = KeyFile::load_or_create(&data.server_key())?;
        let endpoint = quic::bind(network, address, Some(quic::server_config(&key.key)?))
            .with_context(|| {
                format!("can't listen on UDP {address} (choose another address with --bind)")
            })?;
        let bound = endpoint.local_addr()?;
        let invite = Invite {
            host: address::announce(bound).to_string(),
            port: bound.port(),
            secret: Secret::generate()?,
            fingerprint: key.key.fingerprint(),
            site: None,
            relay: None,
        };
        let identities = Identities::default();
        identities.add(invite.fingerprint);
        Ok(Server {
            identities,
            boards: None,
            endpoint,
            opened: Instant::now(),
            secret: watch::Sender::new(invite.secret),
            invite,
            data: data.clone(),
            key,
            limits: Limits::default(),
            takes_knocks: Arc::default(),
            packs: Arc::default(),
            metrics: Arc::new(Metrics::new()),
            status: watch::Sender::default(),
            recording_failure: watch::Sender::default(),
        })
    }

    /// Its invite becomes the stored one, which lists and opens rooms.
    pub fn for_many_rooms(mut self, limits: Limits) -> Server {
        (self.invite.secret, self.limits) = (self.key.secret, limits);
        self.secret.send_replace(self.key.secret);
        self
    }

    /// Rooms' owners may choose these games too.
    pub fn offering(self, packs: PackCache) -> Server {
        Server { packs: Arc::new(packs), ..self }
    }

    /// Browsers may join too, on the same port. `url` is where its links send them for the page.
    pub fn taking_browsers(mut self, url: String) -> Result<Server> {
        self.endpoint.set_server_config(Some(quic::server_config_with_browsers(&self.key.key)?));
        self.identities.add(Fingerprint::of(&self.key.key.browser_key().to_bytes()));
        self.invite.site = Some(Site { url, key: Some(self.key.key.browser_key()) });
        Ok(self)
    }

    /// Its runs are ranked, and its rooms have daily ones.
    pub fn with_boards(self, boards: Option<BoardAccess>) -> Server {
        Server { boards, ..self }
    }

    /// The one that it signs runs with.
    pub fn key(&self) -> Arc<KeyPair> {
        self.key.pair.clone()
    }

    /// A host adds that of each invite through a relay, to which its guests prove their keys.
    pub fn identities(&self) -> Identities {
        self.identities.clone()
    }

    /// Where the page is with which browsers come through a relay.
    pub fn with_page(mut self, url: Option<String>) -> Server {
        self.invite.site = url.map(|url| Site { url, key: None });
        self
    }

    /// While it is set, those on this machine's networks may ask the room's owner to let them in.
    pub fn takes_knocks(&self) -> Arc<AtomicBool> {
        self.takes_knocks.clone()
    }

    /// Revokes the invite of every server for many rooms that has this data folder.
    pub fn replace_secret(&mut self) -> Result<()> {
        self.key.replace_secret()?;
        self.invite.secret = self.key.secret;
        self.secret.send_replace(self.key.secret);
        Ok(())
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// That of its invite. It changes when another server of the same folder replaces it.
    pub fn secret(&self) -> watch::Receiver<Secret> {
        self.secret.subscribe()
    }

    /// The invite for a client on this same machine.
    pub fn own_invite(&self) -> Result<Invite> {
        Ok(Invite {
            host: address::from_inside(self.endpoint.local_addr()?.ip()).to_string(),
            ..self.invite.clone()
        })
    }

    pub fn packs(&self) -> Arc<PackCache> {
        self.packs.clone()
    }

    pub fn metrics(&self) -> Arc<Metrics> {
        self.metrics.clone()
    }

    pub fn status(&self) -> watch::Receiver<ServerStatus> {
        self.status.subscribe()
    }

    /// Call it with how many runs wait for the boards, whenever that changes.
    pub fn unjudged_runs_reporter(&self) -> impl Fn(usize) + Send + Sync + use<> {
        let (gauge, status) = (self.metrics.unjudged_runs.clone(), self.status.clone());
        move |runs| {
            gauge.set(runs as i64);
            status.send_modify(|status| status.unjudged_runs = runs);
        }
    }

    pub fn replay_folder(&self) -> ReplayFolder {
        match self.invite.is_for_a_server() {
            true => ReplayFolder::of_a_server(self.data.replays(), self.limits.min_free_mb),
            false => ReplayFolder::of_a_player(self.data.replays()),
        }
    }

    /// It changes, to the reason, whenever a run's recording stops.
    pub fn recording_failure(&self) -> watch::Receiver<String> {
        self.recording_failure.subscribe()
    }

    /// Serves until `stop` is ready, or its only room has closed. Every replay is then finished.
    pub async fn serve(
        self,
        config: RoomConfig,
        stop: impl Future<Output = ()>,
        on_run: impl FnMut(FinishedRun),
    ) {
        self.serve_and_drain(config, std::future::pending(), stop, on_run).await;
    }

    /// When `drain` is ready no more rooms open, and runs have the time that it gives to end.
    pub async fn serve_and_drain(
        self,
        config: RoomConfig,
        drain: impl Future<Output = Duration>,
        stop: impl Future<Output = ()>,
        on_run: impl FnMut(FinishedRun),
    ) {
        self.serve_with_relayed(config, (|own| own, mpsc::channel(1).1), drain, stop, on_run).await;
    }

    /// It also takes `relayed` guests.
    pub async fn serve_with_relayed<C: Connection + Sync>(
        self,
        config: RoomConfig,
        (own, relayed): TwoWaysIn<C>,
        drain: impl Future<Output = Duration>,
        stop: impl Future<Output = ()>,
        mut on_run: impl FnMut(FinishedRun),
    ) {
        let ((report, mut runs), mut status) = (mpsc::unbounded_channel(), self.status());
        let rooms = Rooms::new(&self, config, report);
        let obey = async {
            tokio::join!(async { rooms.close_all(Some(drain.await.into())) }, async {
                stop.await;
                rooms.close_all(None);
            });
            std::future::pending().await
        };
        let pass_on_runs = async {
            while let Some(run) = runs.recv().await {
                on_run(run);
            }
        };
        let acceptor =
            tokio::spawn(accept::accept_all(self.endpoint.clone(), own, relayed, rooms.clone()));
        tokio::select! {
            biased;
            () = obey => {}
            () = pass_on_runs => {}
            () = rooms.follow_secret() => {}
            _ = status.wait_for(|status| status.is_stopping && status.rooms == 0) => {}
        }
        std::iter::from_fn(|| runs.try_recv().ok()).for_each(on_run);
        acceptor.abort();
        if self.invite.site.is_some_and(|site| site.key.is_some()) {
            // A browser learns why only from its session's farewell, which must go first.
            let _ = timeout(Duration::from_millis(500), self.endpoint.wait_idle()).await;
        }
        self.endpoint.close(CloseCode::Done.into(), b"the server has closed");
        let _ = timeout(Duration::from_secs(1), self.endpoint.wait_idle()).await;
    }
}
