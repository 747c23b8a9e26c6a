//! A server inside the client, on threads of its own.

use super::relay;
use anyhow::Result;
use std::net::IpAddr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use tokio::runtime::Runtime;
use tokio::sync::{oneshot, watch};
use wingmate_net::Either;
use wingmate_protocol::RelayChoice;
use wingmate_room::{FinishedRun, RoomConfig};
use wingmate_server::Server;
use wingmate_view::platform::RelayState;

/// The server takes each at once, or refuses it.
const QUEUED_HANDSHAKES: usize = 64;

/// Dropping it ends the run, tells the guests, and finishes the replay.
pub struct ServerThread {
    /// It is disconnected once the server has stopped.
    pub finished_runs: Receiver<FinishedRun>,
    pub relay_states: Receiver<RelayState>,
    /// The server owns it, so that the relay is left only when its guests have been told why.
    wanted_relay: Weak<watch::Sender<Option<RelayChoice>>>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl ServerThread {
    /// For [`Server::bind`] and then `start`.
    pub fn runtime() -> std::io::Result<Runtime> {
        // Only on this kind of runtime does a room leave its disk writes to another thread.
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
    }

    pub fn start(
        runtime: Runtime,
        server: Server,
        config: RoomConfig,
        ip: IpAddr,
    ) -> Result<ServerThread> {
        let ((stop, stopped), (on_finish, finished_runs)) = (oneshot::channel(), mpsc::channel());
        let ((want, wanted), (states, relay_states)) = (watch::channel(None), mpsc::channel());
        let (want, (guests, relayed)) =
            (Arc::new(want), tokio::sync::mpsc::channel(QUEUED_HANDSHAKES));
        let wanted_relay = Arc::downgrade(&want);
        let serve = async move {
            let (never, stop) = (std::future::pending(), async { drop(stopped.await) });
            let on_finish = move |run| drop(on_finish.send(run));
            server
                .serve_with_relayed(config, (Either::Left, relayed), never, stop, on_finish)
                .await;
            drop(want);
        };
        let work = move || {
            runtime
                .block_on(async { tokio::join!(serve, relay::follow(wanted, ip, guests, states)) });
            runtime.shutdown_background(); // A name lookup can't be cancelled, so don't wait for one.
        };
        let thread = Some((stop, std::thread::Builder::new().name("server".into()).spawn(work)?));
        Ok(ServerThread { finished_runs, relay_states, wanted_relay, thread })
    }

    pub fn use_relay(&self, choice: Option<RelayChoice>) {
        self.wanted_relay.upgrade().map(|want| want.send_replace(choice));
    }
}

impl Drop for ServerThread {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
