//! A server inside the client, on a thread of its own.

use anyhow::Result;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::JoinHandle;
use tokio::sync::{oneshot, watch};
use wingmate_content::store::DataDir;
use wingmate_protocol::Invite;
use wingmate_server::{DEFAULT_PORT, FinishedRun, HostArgs, RoomConfig, Server};

/// Dropping it ends the run, tells the guests, and finishes the replay.
pub struct Hosting {
    /// For friends.
    pub invite: Invite,
    /// For the host's own client.
    pub own_invite: Invite,
    finished: watch::Receiver<Option<FinishedRun>>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Hosting {
    pub fn start(config: RoomConfig, args: &HostArgs, data: &DataDir) -> Result<Hosting> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let address =
            args.bind.unwrap_or(SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), DEFAULT_PORT));
        let server = runtime.block_on(async { Server::bind(address, data) })?;
        let (invite, own_invite, config) =
            (server.invite().clone(), server.own_invite()?, args.apply(config));
        args.publish(&invite)?;
        let (stop, stopped) = oneshot::channel();
        let (announce, finished) = watch::channel(None);
        let on_finish = move |run| drop(announce.send_replace(Some(run)));
        let serve = move || {
            runtime.block_on(server.serve(config, async { drop(stopped.await) }, on_finish))
        };
        let thread = std::thread::Builder::new().name("server".into()).spawn(serve)?;
        Ok(Hosting { invite, own_invite, finished, thread: Some((stop, thread)) })
    }

    pub fn last_finished(&self) -> Option<FinishedRun> {
        self.finished.borrow().clone()
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
