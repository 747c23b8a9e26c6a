//! A room that the platform serves to friends.

use super::Channel;
use crate::settings::{RELEASE_SITE, Settings};
use std::net::{SocketAddr, SocketAddrV4};
use wingmate_protocol::{Invite, RelayChoice, RelayRoute};
use wingmate_room::{FinishedRun, RoomConfig};
use wingmate_sim::Tick;

pub struct HostRequest {
    pub config: RoomConfig,
    /// Where to listen, unless the command line has said.
    pub bind: SocketAddr,
    /// For the invite for the internet. It may be empty.
    pub public_host: String,
    /// Of the page for browsers. It may be empty.
    pub web_url: String,
    /// To use from the start.
    pub relay: Option<RelayChoice>,
}

impl HostRequest {
    pub fn new(config: RoomConfig, settings: &Settings, last_tick: Option<Tick>) -> HostRequest {
        let config = RoomConfig { last_tick, ..config };
        let web_url =
            if settings.web_url.is_empty() { RELEASE_SITE } else { Some(&*settings.web_url) };
        let (public_host, web_url) = (settings.public_host.clone(), web_url.unwrap_or("").into());
        HostRequest { config, bind: settings.bind, public_host, web_url, relay: None }
    }
}

/// Dropping it ends the run, tells the guests, and finishes the replay.
pub struct Hosted {
    /// For friends on the same network.
    pub local_invite: Invite,
    /// With the public address from the settings, if they have one.
    pub named_invite: Option<Invite>,
    /// For the host's own client.
    pub own_invite: Invite,
    pub is_loopback: bool,
    pub channel: Channel<HostCommand, HostNews>,
}

pub enum HostCommand {
    /// With where to ask for a router.
    OpenPort(SocketAddrV4),
    ClosePort,
    /// With none, those who came through a relay are cut off.
    UseRelay(Option<RelayChoice>),
    /// While it is announced, those on the same network may knock.
    Announce(Option<Announcement>),
}

/// What is said of a room to anyone on its network, with its address and its fingerprint.
#[derive(Clone, Debug, PartialEq)]
pub struct Announcement {
    /// The name of the player who hosts it.
    pub host: String,
    pub game: String,
}

/// Its texts are a stranger's, and its invite has no secret.
#[derive(Clone, PartialEq)]
pub struct NearbyGame {
    pub announcement: Announcement,
    pub invite: Invite,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum RelayState {
    #[default]
    Off,
    Connecting,
    Up(RelayRoute),
    /// With why. It is still being tried.
    Down(String),
}

pub enum HostNews {
    Port(Port),
    Relay(RelayState),
    /// Why not.
    NotAnnounced(String),
    /// Its replay is on disk, or never will be.
    RunFinished(FinishedRun),
    /// Why a run isn't recorded, once for each such run.
    NotRecorded(String),
    /// No more runs will finish.
    Stopped,
}

/// The host's port on their router.
#[derive(Clone, Debug, PartialEq)]
pub enum Port<Fault = String> {
    Opening,
    Open {
        outside: SocketAddr,
        /// The router won't close it by itself if this program is killed.
        is_permanent: bool,
    },
    Failed(Fault),
}

impl<Fault: ToString> Port<Fault> {
    pub fn in_words(self) -> Port {
        match self {
            Port::Opening => Port::Opening,
            Port::Open { outside, is_permanent } => Port::Open { outside, is_permanent },
            Port::Failed(fault) => Port::Failed(fault.to_string()),
        }
    }
}
