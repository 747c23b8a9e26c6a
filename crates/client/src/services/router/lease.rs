//! One port that a router forwards to us.

use super::Port;
use super::fault::{RouterFault, public};
use super::gateway::Gateway;
use igd_next::{AddPortError, RemovePortError, RequestError};
use std::net::SocketAddr;
use std::time::Duration;

const PERMANENT: u32 = 0;
const MOST_REQUESTS: usize = 8;
/// UPnP's ConflictWithOtherMechanisms. miniupnpd gives it for a port that the router itself uses.
const TAKEN_OUTSIDE_UPNP: u16 = 729;

/// Dropping it closes the port.
pub struct Lease {
    gateway: Gateway,
    inside: SocketAddr,
    outside: SocketAddr,
    seconds: u32,
    /// False while the port is another machine's, whose forwarding we must not remove.
    is_ours: bool,
}

impl Lease {
    /// The outside port has the number of the inside one, unless that is taken.
    pub fn take(
        gateway: Gateway,
        inside: SocketAddr,
        time: Duration,
    ) -> Result<Lease, RouterFault> {
        let outside = SocketAddr::new(public(gateway.outside_ip()?)?, inside.port());
        let seconds = time.as_secs() as u32;
        let mut lease = Lease { gateway, inside, outside, seconds, is_ours: false };
        for _ in 0..MOST_REQUESTS {
            match lease.request() {
                Ok(()) => return Ok(lease),
                Err(AddPortError::PortInUse) => lease.outside.set_port(fastrand::u16(49152..)),
                Err(AddPortError::OnlyPermanentLeasesSupported) if lease.seconds != PERMANENT => {
                    lease.seconds = PERMANENT;
                }
                Err(error) => return Err(error.into()),
            }
        }
        Err(RouterFault::PortTaken)
    }

    /// Worth doing for a permanent one too: a router may restart, or be given a new address.
    pub fn renew(&mut self) -> Result<(), RouterFault> {
        self.outside.set_ip(public(self.gateway.outside_ip()?)?);
        Ok(self.request()?)
    }

    pub fn port(&self) -> Port {
        Port::Open { outside: self.outside, is_permanent: self.seconds == PERMANENT }
    }

    fn request(&mut self) -> Result<(), AddPortError> {
        let port = self.outside.port();
        let answer = self.gateway.add_port(port, self.inside, self.seconds);
        let answer = answer.map_err(|error| match error {
            AddPortError::RequestError(RequestError::ErrorCode(TAKEN_OUTSIDE_UPNP, _)) => {
                AddPortError::PortInUse
            }
            other => other,
        });
        match answer {
            Ok(()) => self.is_ours = true,
            Err(AddPortError::PortInUse) => self.is_ours = false,
            Err(_) => {}
        }
        answer
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let port = self.outside.port();
        match self.is_ours.then(|| self.gateway.remove_port(port)) {
            None | Some(Ok(()) | Err(RemovePortError::NoSuchPortMapping)) => {}
            Some(Err(_)) if self.seconds == PERMANENT => {
                tracing::warn!("the router didn't close UDP port {port}; close it in its settings");
            }
            Some(Err(_)) => tracing::warn!(
                "the router didn't close UDP port {port}; it lapses within {} seconds",
                self.seconds
            ),
        }
    }
}
