//! A room that this player hosts, and the ways in which friends reach it.

use super::Task;
use super::nearby::Announcer;
use super::router::{Forwarding, Port, Router, Search};
use super::server_thread::ServerThread;
use anyhow::{Context, Result, anyhow};
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::TryRecvError;
use tokio::sync::watch;
use wingmate_content::disk::Library;
use wingmate_protocol::{Invite, RelayRoute, Site};
use wingmate_server::{HostArgs, Identities, PackCache, Server};
use wingmate_view::platform::{
    Announcement, Channel, HostCommand, HostNews, HostRequest, Hosted, RelayState,
};

pub struct HostedServer {
    view: Channel<HostNews, HostCommand>,
    listening: SocketAddr,
    /// With the public address, if the settings have one.
    invite: Invite,
    /// Without them the invite is not printed, since a desktop may keep what a program prints in its log.
    args: Option<HostArgs>,
    published: Option<Invite>,
    forwarding: Option<Forwarding>,
    router: Rc<Router>,
    announcer: Option<Announcer>,
    pub may_announce: bool,
    takes_knocks: Arc<AtomicBool>,
    identities: Identities,
    recording_failure: watch::Receiver<String>,
    has_stopped: bool,
    thread: ServerThread,
}

impl HostedServer {
    /// `args` come before the request.
    pub fn start(
        HostRequest { config, bind, public_host, web_url, relay }: HostRequest,
        args: Option<&HostArgs>,
        library: &Library,
        router: Rc<Router>,
    ) -> Result<(HostedServer, Hosted)> {
        // A run that goes on from a replay makes sense in that replay's game only.
        let packs = PackCache::new(config.taken_over_seats.is_empty().then(|| library.clone()));
        let (runtime, address) =
            (ServerThread::runtime()?, args.and_then(|args| args.bind).unwrap_or(bind));
        let server =
            runtime.block_on(async { Server::bind(address, &library.0) }).map_err(|error| {
                match args {
                    Some(_) => error,
                    None => {
                        anyhow!("{error:#}. In the settings, “Host on” changes the address too")
                    }
                }
            })?;
        let page = Some(&web_url)
            .filter(|url| !url.is_empty())
            .map(|url| Site::parse_url(url))
            .transpose();
        let page = page.map_err(|mend| {
            anyhow!("{web_url:?} can't be your page for browsers: in the settings, {mend}")
        })?;
        let server = server.offering(packs).with_page(page);
        let (local_invite, own_invite) = (server.invite().clone(), server.own_invite()?);
        let public_host = Some(&public_host).filter(|host| !host.is_empty());
        let named_invite = public_host.map(|host| renamed(&local_invite, host)).transpose()?;
        let config = match args {
            Some(args) => args.apply(config),
            None => config,
        };
        let listening = SocketAddr::new(address.ip(), local_invite.port);
        let ((view, channel), is_loopback) = (Channel::pair(), listening.ip().is_loopback());
        let mut hosted = HostedServer {
            view,
            listening,
            invite: named_invite.clone().unwrap_or(local_invite.clone()),
            args: args.cloned(),
            published: None,
            forwarding: None,
            router,
            announcer: None,
            may_announce: false,
            identities: server.identities(),
            takes_knocks: server.takes_knocks(),
            recording_failure: server.recording_failure(),
            has_stopped: false,
            thread: ServerThread::start(runtime, server, config, address.ip())?,
        };
        match relay {
            Some(_) => hosted.thread.use_relay(relay),
            None => hosted.publish(None)?,
        }
        Ok((hosted, Hosted { local_invite, named_invite, own_invite, is_loopback, channel }))
    }

    fn publish(&mut self, relay: Option<RelayRoute>) -> Result<()> {
        let invite = Invite { relay, ..self.invite.clone() };
        self.identities.add(invite.identity());
        let is_new = self.published.replace(invite.clone()).as_ref() != Some(&invite);
        self.args.as_ref().filter(|_| is_new).map_or(Ok(()), |args| args.publish(&invite))
    }

    fn obey(&mut self, command: HostCommand) {
        match command {
            HostCommand::OpenPort(ask_at) => {
                self.forwarding = None;
                match Search::new(self.listening, ask_at) {
                    Ok(search) => self.forwarding = Some(self.router.forward(search)),
                    Err(fault) => self.tell_of_port(Port::Failed(fault)),
                }
            }
            HostCommand::ClosePort => self.forwarding = None,
            HostCommand::UseRelay(choice) => self.thread.use_relay(choice),
            HostCommand::Announce(announcement) => {
                if let Err(error) = self.announce(announcement) {
                    self.view.send(HostNews::NotAnnounced(format!("{error:#}")));
                }
                self.takes_knocks.store(self.announcer.is_some(), Ordering::Relaxed);
            }
        }
    }

    fn announce(&mut self, announcement: Option<Announcement>) -> Result<()> {
        let (earlier, Some(announcement)) = (self.announcer.take(), announcement) else {
            return Ok(());
        };
        anyhow::ensure!(self.may_announce, "--no-discovery forbids that");
        let announcer = earlier
            .map_or_else(|| Announcer::start(self.listening, self.invite.fingerprint), Ok)?;
        announcer.say(&announcement)?;
        self.announcer = Some(announcer);
        Ok(())
    }

    fn tell_of_port(&self, port: Port) {
        self.view.send(HostNews::Port(port.in_words()));
    }

    /// An invite that was waiting for the relay goes out without it if that fails.
    fn tell_of_relay(&mut self, state: RelayState) {
        let published = match &state {
            RelayState::Up(route) => self.publish(Some(route.clone())),
            RelayState::Down(_) if self.published.is_none() => self.publish(None),
            _ => Ok(()),
        };
        if let Err(error) = published {
            tracing::error!("{error:#}");
        }
        self.view.send(HostNews::Relay(state));
    }

    fn tell_of_runs(&mut self) {
        let failure = self.recording_failure.borrow_and_update();
        if failure.has_changed() {
            self.view.send(HostNews::NotRecorded(failure.clone()));
        }
        match self.thread.finished_runs.try_recv() {
            Ok(run) => self.view.send(HostNews::RunFinished(run)),
            Err(TryRecvError::Disconnected) if !self.has_stopped => {
                self.has_stopped = true;
                self.view.send(HostNews::Stopped);
            }
            Err(_) => {}
        }
    }
}

impl Task for HostedServer {
    fn poll(&mut self) -> bool {
        let Ok(command) = self.view.try_receive() else { return false };
        command.into_iter().for_each(|command| self.obey(command));
        self.forwarding.iter().for_each(|forwarding| self.tell_of_port(forwarding.port()));
        while let Ok(state) = self.thread.relay_states.try_recv() {
            self.tell_of_relay(state);
        }
        self.tell_of_runs();
        true
    }
}

fn renamed(invite: &Invite, public_host: &str) -> Result<Invite> {
    let host = public_host.trim_matches(['[', ']']).to_owned();
    let is_bare = !host.contains(':') || host.parse::<IpAddr>().is_ok();
    let renamed = Invite { host, ..invite.clone() }.reveal().parse().ok().filter(|_| is_bare);
    let renamed = renamed.map(|renamed| Invite { site: invite.site.clone(), ..renamed });
    renamed.with_context(|| format!("{public_host:?} can't be your public address: in the settings, give a name or an IP address, with no port"))
}
