//! How the room that this player hosts stands: its invites, its port, its relay, and its replays.

use crate::platform::{Announcement, HostCommand, HostNews, Hosted, Port, RelayState};
use std::net::SocketAddrV4;
use wingmate_protocol::{Invite, RelayChoice, RelayRoute};
use wingmate_room::FinishedRun;
use wingmate_sim::World;

pub struct Hosting {
    pub server: Hosted,
    /// `None` until the host asks for it.
    pub port: Option<Port>,
    pub relay: RelayState,
    /// It stays in the invite while the relay is down, which may not be for long.
    route: Option<RelayRoute>,
    announced: Option<Announcement>,
    pub(super) finished: Option<FinishedRun>,
    pub(super) recording_failure: Option<String>,
    has_stopped: bool,
}

impl Hosting {
    pub fn new(server: Hosted) -> Hosting {
        Hosting {
            server,
            port: None,
            relay: RelayState::Off,
            route: None,
            announced: None,
            finished: None,
            recording_failure: None,
            has_stopped: false,
        }
    }

    /// Through the relay, an open port, or both.
    pub fn internet_invite(&self) -> Option<Invite> {
        let local = || self.route.as_ref().map(|_| self.server.local_invite.clone());
        Some(Invite { relay: self.route.clone(), ..self.port_invite().or_else(local)? })
    }

    /// Through the port that the router has opened, or else one that the host has forwarded.
    pub fn port_invite(&self) -> Option<Invite> {
        let Hosted { local_invite, named_invite, .. } = &self.server;
        let Some(Port::Open { outside, .. }) = self.port else { return named_invite.clone() };
        let unnamed = || Invite { host: outside.ip().to_string(), ..local_invite.clone() };
        Some(Invite { port: outside.port(), ..named_invite.clone().unwrap_or_else(unnamed) })
    }

    /// Closes the port on the router if it is open or opening, and otherwise asks for it.
    pub fn toggle_port(&mut self, ask_at: SocketAddrV4) {
        let (command, port) = match self.port {
            Some(Port::Opening | Port::Open { .. }) => (HostCommand::ClosePort, None),
            _ => (HostCommand::OpenPort(ask_at), Some(Port::Opening)),
        };
        self.server.channel.send(command);
        self.port = port;
    }

    pub fn use_relay(&mut self, choice: Option<RelayChoice>) {
        self.relay = if choice.is_some() { RelayState::Connecting } else { RelayState::Off };
        self.route = None;
        self.server.channel.send(HostCommand::UseRelay(choice));
    }

    pub fn is_announced(&self) -> bool {
        self.announced.is_some()
    }

    /// Call it on every frame. Only changes are passed on.
    pub fn announce(&mut self, announcement: Option<Announcement>) {
        if self.announced != announcement {
            self.announced.clone_from(&announcement);
            self.server.channel.send(HostCommand::Announce(announcement));
        }
    }

    /// Takes in the platform's news, and returns that which the host should hear.
    pub fn catch_up(&mut self) -> Vec<HostNews> {
        let mut changes = Vec::new();
        for news in self.server.channel.received() {
            match &news {
                HostNews::Port(port) if self.port.as_ref().is_some_and(|known| known != port) => {
                    self.port = Some(port.clone());
                    changes.push(news);
                }
                HostNews::Port(_) => {}
                HostNews::Relay(state) => {
                    self.route = match state {
                        RelayState::Up(route) => Some(route.clone()),
                        RelayState::Down(_) => self.route.take(),
                        RelayState::Off | RelayState::Connecting => None,
                    };
                    self.relay = state.clone();
                    changes.push(news);
                }
                HostNews::NotAnnounced(_) => changes.push(news),
                HostNews::RunFinished(run) => self.finished = Some(run.clone()),
                HostNews::NotRecorded(why) => self.recording_failure = Some(why.clone()),
                HostNews::Stopped => self.has_stopped = true,
            }
        }
        changes
    }

    /// Whether the run that ended in `world` is still on its way to disk.
    pub(super) fn is_writing(&self, world: &World) -> bool {
        let is_this_run = |run: &FinishedRun| {
            run.summary.final_tick == world.tick && run.summary.final_hash == world.hash()
        };
        !self.has_stopped && !self.finished.as_ref().is_some_and(is_this_run)
    }
}
