//! Shows a hosted game on the local network, and finds those of others, with multicast DNS.

use super::Task;
use anyhow::Result;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use wingmate_protocol::{Fingerprint, Invite, Secret};
use wingmate_server::is_on_our_network;
use wingmate_view::platform::{Announcement, Channel, NearbyGame};

const SERVICE: &str = "_wingmate._udp.local.";
const MOST_KEPT: usize = 256;
/// mdns-sd keeps what anyone sends, for as long as the sender says.
const MOST_CACHED_RECORDS: i64 = 4096;
const TIME_TO_WITHDRAW: Duration = Duration::from_millis(200);

/// Dropping it withdraws what it has announced.
struct Daemon(ServiceDaemon);

impl Daemon {
    /// Invites from it have IPv4 addresses, which every home network has.
    fn on(ip: IpAddr) -> Result<Daemon> {
        let daemon = Daemon(ServiceDaemon::new()?);
        daemon.0.disable_interface(IfKind::All)?;
        daemon.0.enable_interface(if ip.is_unspecified() {
            IfKind::IPv4
        } else {
            IfKind::Addr(ip)
        })?;
        if !ip.is_loopback() {
            daemon.0.disable_interface(IfKind::LoopbackV4)?;
        }
        let watched = daemon.0.clone();
        std::thread::Builder::new()
            .name("mdns-cache".into())
            .spawn(move || stop_if_flooded(&watched))?;
        Ok(daemon)
    }
}

/// It returns once the daemon has stopped, for whatever reason.
fn stop_if_flooded(daemon: &ServiceDaemon) -> Option<()> {
    loop {
        let metrics = daemon.get_metrics().ok()?.recv().ok()?;
        let cached = metrics.iter().filter(|(name, _)| name.starts_with("cached-"));
        if cached.map(|(_, count)| count).sum::<i64>() > MOST_CACHED_RECORDS {
            return daemon.shutdown().ok().map(drop);
        }
        std::thread::sleep(Duration::from_millis(250));
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown().map(|done| done.recv_timeout(TIME_TO_WITHDRAW));
    }
}

/// It is never given the invite's secret.
pub struct Announcer {
    daemon: Daemon,
    /// At random, so that neither the machine's name nor the player's is in it.
    instance: String,
    port: u16,
    fingerprint: Fingerprint,
}

impl Announcer {
    pub fn start(listening: SocketAddr, fingerprint: Fingerprint) -> Result<Announcer> {
        let instance = format!("wingmate-{:012x}", fastrand::u64(..1 << 48));
        Ok(Announcer {
            daemon: Daemon::on(listening.ip())?,
            instance,
            port: listening.port(),
            fingerprint,
        })
    }

    /// In place of what it said before.
    pub fn say(&self, Announcement { host, game }: &Announcement) -> Result<()> {
        let (machine, key) = (format!("{}.local.", self.instance), self.fingerprint.to_string());
        let texts = [("host", host), ("game", game), ("fingerprint", &key)];
        let service =
            ServiceInfo::new(SERVICE, &self.instance, &machine, (), self.port, &texts[..])?;
        Ok(self.daemon.0.register(service.enable_addr_auto())?)
    }
}

pub struct Search {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    /// By their full names.
    games: BTreeMap<String, NearbyGame>,
    view: Channel<Vec<NearbyGame>, ()>,
}

impl Search {
    pub fn start(ip: IpAddr, view: Channel<Vec<NearbyGame>, ()>) -> Result<Search> {
        let daemon = Daemon::on(ip)?;
        Ok(Search {
            events: daemon.0.browse(SERVICE)?,
            _daemon: daemon,
            games: BTreeMap::new(),
            view,
        })
    }
}

fn game_of(service: &ResolvedService) -> Option<NearbyGame> {
    let text = |key| service.get_property_val_str(key);
    let invite = Invite {
        host: service
            .get_addresses_v4()
            .into_iter()
            .filter(|&ip| is_on_our_network(ip.into()))
            .min()?
            .to_string(),
        port: service.port,
        secret: Secret::NONE,
        fingerprint: text("fingerprint")?.parse().ok()?,
        site: None,
        relay: None,
    };
    let announcement = Announcement { host: text("host")?.into(), game: text("game")?.into() };
    Some(NearbyGame { announcement, invite })
}

impl Task for Search {
    fn poll(&mut self) -> bool {
        let mut has_changed = false;
        for event in self.events.try_iter().take(MOST_KEPT) {
            match event {
                ServiceEvent::ServiceResolved(service) if self.games.len() < MOST_KEPT => {
                    self.games.extend(game_of(&service).map(|game| (service.fullname, game)));
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.games.remove(&name)),
                _ => continue,
            }
            has_changed = true;
        }
        if has_changed {
            self.view.send(self.games.values().cloned().collect());
        }
        self.view.try_receive().is_ok()
    }
}
