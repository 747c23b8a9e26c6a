//! Carries a room's events and effects over QUIC. It only waits and carries: it queues and never
//! blocks, so a slow peer stalls no one.

mod address;
mod key;
mod peer;

use crate::recording::{FinishedRun, Recording};
use crate::room::{ClientId, Effect, Event, Room, RoomConfig};
use anyhow::{Context, Result};
use peer::{Notice, Peer};
use quinn::Endpoint;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};
use wingmate_content::store::DataDir;
use wingmate_protocol::{Invite, Secret, Time, quic};

pub const DEFAULT_PORT: u16 = 7460;
/// Players, spectators and handshakes together.
const MAX_CONNECTIONS: usize = 128;
/// Past this many, a newcomer must first show that its address is real.
const BUSY_CONNECTIONS: usize = 24;

pub struct Server {
    endpoint: Endpoint,
    invite: Invite,
    data: DataDir,
}

impl Server {
    /// Call it inside a tokio runtime. Each server makes a new secret, so older invites stop working.
    pub fn bind(address: SocketAddr, data: &DataDir) -> Result<Server> {
        Server::bind_on(&quic::Udp, address, data)
    }

    pub fn bind_on(
        network: &dyn quic::Network,
        address: SocketAddr,
        data: &DataDir,
    ) -> Result<Server> {
        let key = key::load_or_create(&data.server_key())?;
        let endpoint = quic::bind(network, address, Some(quic::server_config(&key)?))
            .with_context(|| {
                format!("can't listen on UDP {address} (choose another address with --bind)")
            })?;
        let bound = endpoint.local_addr()?;
        let host = address::announce(bound).to_string();
        let invite = Invite {
            host,
            port: bound.port(),
            secret: Secret::generate()?,
            fingerprint: key.fingerprint(),
        };
        Ok(Server { endpoint, invite, data: data.clone() })
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The invite for a client on this same machine.
    pub fn own_invite(&self) -> Result<Invite> {
        Ok(Invite {
            host: address::from_inside(self.endpoint.local_addr()?.ip()).to_string(),
            ..self.invite.clone()
        })
    }

    /// Serves until the room closes. When `stop` is ready, it ends the run and closes the room.
    pub async fn serve(
        self,
        config: RoomConfig,
        stop: impl Future<Output = ()>,
        mut on_run: impl FnMut(FinishedRun),
    ) {
        let mut recording = Recording::new(self.data.replays());
        let mut room = Room::new(config);
        let mut peers: HashMap<ClientId, Peer> = HashMap::new();
        let (notices, mut inbox) = mpsc::channel(1024);
        let acceptor = tokio::spawn(accept(self.endpoint.clone(), self.invite.secret, notices));
        let (mut stop, mut stopping) = (std::pin::pin!(stop), false);
        let origin = Instant::now();

        while room.is_open() {
            let deadline = room.deadline();
            let event = tokio::select! {
                biased;
                () = &mut stop, if !stopping => {
                    stopping = true;
                    Event::Shutdown
                }
                () = sleep_until(origin + deadline.unwrap_or_default().as_duration()), if deadline.is_some() => Event::Wake,
                Some(notice) = inbox.recv() => note(notice, &mut peers),
            };
            // A room that is behind always has a deadline in the past, and would never hear anyone.
            let waiting = if matches!(event, Event::Wake) {
                tokio::task::yield_now().await;
                inbox.len()
            } else {
                0
            };
            let heard: Vec<Event> = (0..waiting)
                .map_while(|_| inbox.try_recv().ok())
                .map(|notice| note(notice, &mut peers))
                .collect();
            let now = Time::from(origin.elapsed());
            for effect in heard.into_iter().chain([event]).flat_map(|event| room.handle(now, event))
            {
                match effect {
                    Effect::Send(client, route, message) => {
                        if let Some(peer) = peers.get(&client) {
                            peer.send(route, message);
                        }
                    }
                    Effect::Close(client, farewell) => {
                        if let Some(peer) = peers.get(&client) {
                            peer.close(&farewell);
                        }
                    }
                    Effect::RunBegan(game) => recording.set_game(game),
                    Effect::Record(bytes) => recording.append(&bytes),
                    Effect::RunEnded(summary) => on_run(recording.finish(summary)),
                }
            }
        }
        acceptor.abort();
        self.endpoint.close(quic::close::DONE, b"the server has closed");
        let _ = timeout(Duration::from_secs(1), self.endpoint.wait_idle()).await;
    }
}

fn note(notice: Notice, peers: &mut HashMap<ClientId, Peer>) -> Event {
    match notice {
        Notice::Admitted(client, party, peer) => {
            peers.insert(client, peer);
            Event::Arrived(client, party)
        }
        Notice::Said(client, message) => Event::Message(client, message),
        Notice::Ping(client, round_trip) => Event::Ping(client, round_trip.into()),
        Notice::Gone { client, on_purpose } => {
            peers.remove(&client);
            Event::Left { client, on_purpose }
        }
    }
}

async fn accept(endpoint: Endpoint, secret: Secret, notices: mpsc::Sender<Notice>) {
    for number in 0.. {
        let Some(incoming) = endpoint.accept().await else { return };
        match endpoint.open_connections() {
            MAX_CONNECTIONS.. => incoming.refuse(),
            BUSY_CONNECTIONS.. if !incoming.remote_address_validated() => drop(incoming.retry()),
            _ => {
                drop(tokio::spawn(peer::serve(incoming, ClientId(number), secret, notices.clone())))
            }
        }
    }
}
