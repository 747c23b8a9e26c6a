//! A server inside the client, on threads of its own.

use super::Task;
use super::router::{Forwarding, Port, Router, Search};
use anyhow::{Context, Result, anyhow};
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::JoinHandle;
use tokio::sync::{oneshot, watch};
use wingmate_content::disk::Library;
use wingmate_protocol::Invite;
use wingmate_room::FinishedRun;
use wingmate_server::{HostArgs, PackCache, Server};
use wingmate_view::platform::{Channel, HostCommand, HostNews, HostRequest, Hosted};

/// Dropping it ends the run, tells the guests, and finishes the replay.
pub struct HostedServer {
    view: Channel<HostNews, HostCommand>,
    listening: SocketAddr,
    forwarding: Option<Forwarding>,
    router: Rc<Router>,
    /// `None` once the server has stopped.
    finished: Option<Receiver<FinishedRun>>,
    recording_failure: watch::Receiver<String>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl HostedServer {
    /// `args` come before the request. Without them the invite is not printed, since a desktop may
    /// keep what a program prints in its log.
    pub fn start(
        HostRequest { config, bind, public_host }: HostRequest,
        args: Option<&HostArgs>,
        library: &Library,
        router: Rc<Router>,
    ) -> Result<(HostedServer, Hosted)> {
        // A run that goes on from a replay makes sense in that replay's game only.
        let packs = PackCache::new(config.taken_over_seats.is_empty().then(|| library.clone()));
        // Only on this kind of runtime does a room leave its disk writes to another thread.
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build()?;
        let address = args.and_then(|args| args.bind).unwrap_or(bind);
        let server =
            runtime.block_on(async { Server::bind(address, &library.0) }).map_err(|error| {
                match args {
                    Some(_) => error,
                    None => {
                        anyhow!("{error:#}. In the settings, “Host on” changes the address too")
                    }
                }
            })?;
        let (local_invite, own_invite) = (server.invite().clone(), server.own_invite()?);
        let public_host = Some(&public_host).filter(|host| !host.is_empty());
        let named_invite = public_host.map(|host| renamed(&local_invite, host)).transpose()?;
        let config = match args {
            Some(args) => args
                .publish(named_invite.as_ref().unwrap_or(&local_invite))
                .map(|()| args.apply(config))?,
            None => config,
        };
        let recording_failure = server.recording_failure();
        let (stop, stopped) = oneshot::channel();
        let (announce, finished) = mpsc::channel();
        let on_finish = move |run| drop(announce.send(run));
        let serve = move || {
            runtime.block_on(server.offering(packs).serve(
                config,
                async { drop(stopped.await) },
                on_finish,
            ))
        };
        let thread = std::thread::Builder::new().name("server".into()).spawn(serve)?;
        let listening = SocketAddr::new(address.ip(), local_invite.port);
        let ((view, channel), is_loopback) = (Channel::pair(), listening.ip().is_loopback());
        let server = HostedServer {
            view,
            listening,
            forwarding: None,
            router,
            finished: Some(finished),
            recording_failure,
            thread: Some((stop, thread)),
        };
        Ok((server, Hosted { local_invite, named_invite, own_invite, is_loopback, channel }))
    }

    fn obey(&mut self, command: HostCommand) {
        self.forwarding = None;
        let HostCommand::OpenPort(ask_at) = command else { return };
        match Search::new(self.listening, ask_at) {
            Ok(search) => self.forwarding = Some(self.router.forward(search)),
            Err(fault) => self.tell_of_port(Port::Failed(fault)),
        }
    }

    fn tell_of_port(&self, port: Port) {
        self.view.send(HostNews::Port(port.in_words()));
    }

    fn tell_of_runs(&mut self) {
        let failure = self.recording_failure.borrow_and_update();
        if failure.has_changed() {
            self.view.send(HostNews::NotRecorded(failure.clone()));
        }
        match self.finished.as_ref().map(Receiver::try_recv) {
            Some(Ok(run)) => self.view.send(HostNews::RunFinished(run)),
            Some(Err(TryRecvError::Disconnected)) => {
                self.finished = None;
                self.view.send(HostNews::Stopped);
            }
            _ => {}
        }
    }
}

impl Task for HostedServer {
    fn poll(&mut self) -> bool {
        let Ok(command) = self.view.try_receive() else { return false };
        command.into_iter().for_each(|command| self.obey(command));
        self.forwarding.iter().for_each(|forwarding| self.tell_of_port(forwarding.port()));
        self.tell_of_runs();
        true
    }
}

fn renamed(invite: &Invite, public_host: &str) -> Result<Invite> {
    let host = public_host.trim_matches(['[', ']']).to_owned();
    let is_bare = !host.contains(':') || host.parse::<IpAddr>().is_ok();
    let renamed = Invite { host, ..invite.clone() }.reveal().parse().ok().filter(|_| is_bare);
    renamed.with_context(|| format!("{public_host:?} can't be your public address: in the settings, give a name or an IP address, with no port"))
}

impl Drop for HostedServer {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
