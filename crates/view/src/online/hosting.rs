//! How the room that this player hosts stands: its invites, its port, and its replays.

use crate::platform::{HostCommand, HostNews, Hosted, Port};
use std::net::SocketAddrV4;
use wingmate_protocol::Invite;
use wingmate_room::FinishedRun;
use wingmate_sim::World;

pub struct Hosting {
    pub server: Hosted,
    /// `None` until the host asks for it.
    pub port: Option<Port>,
    pub(super) finished: Option<FinishedRun>,
    pub(super) recording_failure: Option<String>,
    has_stopped: bool,
}

impl Hosting {
    pub fn new(server: Hosted) -> Hosting {
        Hosting { server, port: None, finished: None, recording_failure: None, has_stopped: false }
    }

    /// Through the port that the router has opened, or else one that the host has forwarded.
    pub fn internet_invite(&self) -> Option<Invite> {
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

    /// Takes in the platform's news. Returns what the port has become, if it has changed.
    pub fn catch_up(&mut self) -> Option<Port> {
        let before = self.port.clone();
        for news in self.server.channel.received() {
            match news {
                HostNews::Port(port) => {
                    self.port.iter_mut().for_each(|known| *known = port.clone())
                }
                HostNews::RunFinished(run) => self.finished = Some(run),
                HostNews::NotRecorded(why) => self.recording_failure = Some(why),
                HostNews::Stopped => self.has_stopped = true,
            }
        }
        self.port.clone().filter(|_| self.port != before)
    }

    /// Whether the run that ended in `world` is still on its way to disk.
    pub(super) fn is_writing(&self, world: &World) -> bool {
        let is_this_run = |run: &FinishedRun| {
            run.summary.final_tick == world.tick && run.summary.final_hash == world.hash()
        };
        !self.has_stopped && !self.finished.as_ref().is_some_and(is_this_run)
    }
}
