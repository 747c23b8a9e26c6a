//! A server inside the client, on threads of its own.

use super::router::{Forwarding, Port, Router, Search};
use crate::settings::Settings;
use anyhow::{Context, Result, anyhow};
use std::net::{IpAddr, SocketAddr, SocketAddrV4};
use std::thread::JoinHandle;
use tokio::sync::{oneshot, watch};
use wingmate_protocol::Invite;
use wingmate_room::{FinishedRun, RoomConfig};
use wingmate_server::{HostArgs, PackCache, Server};
use wingmate_sim::World;
use wingmate_store::DataDir;

/// Dropping it ends the run, tells the guests, and finishes the replay.
pub struct Hosting {
    /// For friends on the same network.
    pub local_invite: Invite,
    /// With the public address from the settings, if they have one.
    named_invite: Option<Invite>,
    /// For the host's own client.
    pub own_invite: Invite,
    listening: SocketAddr,
    forwarding: Option<Forwarding>,
    /// The port on the router, as the host was last told. `None` until they ask for it.
    port: Option<Port>,
    finished: watch::Receiver<Option<FinishedRun>>,
    recording_failure: watch::Receiver<String>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Hosting {
    /// `args` come before `settings`. Without them the invite is not printed, since a desktop may
    /// keep what a program prints in its log.
    pub fn start(
        config: RoomConfig,
        packs: PackCache,
        args: Option<&HostArgs>,
        settings: &Settings,
        data: &DataDir,
    ) -> Result<Hosting> {
        // Only on this kind of runtime does a room leave its disk writes to another thread.
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build()?;
        let address = args.and_then(|args| args.bind).unwrap_or(settings.bind);
        let server =
            runtime.block_on(async { Server::bind(address, data) }).map_err(
                |error| match args {
                    Some(_) => error,
                    None => {
                        anyhow!("{error:#}. In the settings, “Host on” changes the address too")
                    }
                },
            )?;
        let (local_invite, own_invite) = (server.invite().clone(), server.own_invite()?);
        let public_host = Some(&settings.public_host).filter(|host| !host.is_empty());
        let named_invite = public_host.map(|host| renamed(&local_invite, host)).transpose()?;
        let config = match args {
            Some(args) => args
                .publish(named_invite.as_ref().unwrap_or(&local_invite))
                .map(|()| args.apply(config))?,
            None => config,
        };
        let recording_failure = server.recording_failure();
        let (stop, stopped) = oneshot::channel();
        let (announce, finished) = watch::channel(None);
        let on_finish = move |run| drop(announce.send_replace(Some(run)));
        let serve = move || {
            runtime.block_on(server.offering(packs).serve(
                config,
                async { drop(stopped.await) },
                on_finish,
            ))
        };
        let thread = std::thread::Builder::new().name("server".into()).spawn(serve)?;
        let listening = SocketAddr::new(address.ip(), local_invite.port);
        Ok(Hosting {
            local_invite,
            named_invite,
            own_invite,
            listening,
            forwarding: None,
            port: None,
            finished,
            recording_failure,
            thread: Some((stop, thread)),
        })
    }

    pub fn is_loopback(&self) -> bool {
        self.listening.ip().is_loopback()
    }

    /// Through the port that the router has opened, or else one that the host has forwarded.
    pub fn internet_invite(&self) -> Option<Invite> {
        let Some(Port::Open { outside, .. }) = self.port else { return self.named_invite.clone() };
        let unnamed = || Invite { host: outside.ip().to_string(), ..self.local_invite.clone() };
        Some(Invite { port: outside.port(), ..self.named_invite.clone().unwrap_or_else(unnamed) })
    }

    pub fn port(&self) -> Option<&Port> {
        self.port.as_ref()
    }

    /// Closes the port on the router if it is open or opening, and otherwise asks for it.
    pub fn toggle_port(&mut self, router: &Router, ask_at: SocketAddrV4) {
        (self.forwarding, self.port) = match (&self.port, Search::new(self.listening, ask_at)) {
            (Some(Port::Opening | Port::Open { .. }), _) => (None, None),
            (_, Ok(search)) => (Some(router.forward(search)), Some(Port::Opening)),
            (_, Err(fault)) => (None, Some(Port::Failed(fault))),
        };
    }

    /// What the port has become, if it has changed.
    pub fn news_of_port(&mut self) -> Option<Port> {
        let port = self.forwarding.as_ref()?.port();
        (self.port.replace(port.clone()).as_ref() != Some(&port)).then_some(port)
    }

    pub fn last_finished(&self) -> Option<FinishedRun> {
        self.finished.borrow().clone()
    }

    /// Whether the run that ended in `world` is still on its way to disk.
    pub(super) fn is_writing(&self, world: &World) -> bool {
        let is_this_run = |run: &FinishedRun| {
            run.summary.final_tick == world.tick && run.summary.final_hash == world.hash()
        };
        let is_serving = self.finished.has_changed().is_ok();
        is_serving && !self.finished.borrow().as_ref().is_some_and(is_this_run)
    }

    /// Why a run isn't recorded, once for each such run.
    pub(super) fn take_recording_failure(&mut self) -> Option<String> {
        let failure = self.recording_failure.borrow_and_update();
        failure.has_changed().then(|| failure.clone())
    }
}

fn renamed(invite: &Invite, public_host: &str) -> Result<Invite> {
    let host = public_host.trim_matches(['[', ']']).to_owned();
    let is_bare = !host.contains(':') || host.parse::<IpAddr>().is_ok();
    let renamed = Invite { host, ..invite.clone() }.reveal().parse().ok().filter(|_| is_bare);
    renamed.with_context(|| format!("{public_host:?} can't be your public address: in the settings, give a name or an IP address, with no port"))
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
