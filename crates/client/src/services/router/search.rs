//! Finding the router. This is the only code that sends a discovery packet.

use super::RouterFault;
use super::gateway::Gateway;
use igd_next::{SearchError, SearchOptions};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};
use std::time::Duration;

#[derive(Debug, PartialEq)]
pub struct Search {
    listening: SocketAddrV4,
    router: SocketAddrV4,
}

impl Search {
    /// A host that listens on loopback can't search beyond it.
    pub fn new(listening: SocketAddr, router: SocketAddrV4) -> Result<Search, RouterFault> {
        let ip = match listening.ip().to_canonical() {
            ip if ip.is_loopback() && !router.ip().is_loopback() => {
                return Err(RouterFault::LoopbackOnly);
            }
            IpAddr::V4(ip) => ip,
            // A socket on [::] takes IPv4 too.
            IpAddr::V6(ip) if ip.is_unspecified() => Ipv4Addr::UNSPECIFIED,
            IpAddr::V6(_) => return Err(RouterFault::Ipv6Only),
        };
        Ok(Search { listening: SocketAddrV4::new(ip, listening.port()), router })
    }

    /// The router, and the address at which it can reach the host.
    pub(super) fn find(&self, patience: Duration) -> Result<(Gateway, SocketAddr), RouterFault> {
        let from = SocketAddr::from((*self.listening.ip(), 0));
        let mut options = SearchOptions::default();
        options.bind_addr = from;
        options.broadcast_address = self.router.into();
        // Otherwise the library believes no router on loopback, even one that was asked for by address.
        options
            .allowed_gateway_ips
            .extend(Some(IpAddr::V4(*self.router.ip())).filter(IpAddr::is_loopback));
        options.timeout = Some(patience);
        let gateway = Gateway::search(options).map_err(|error| match error {
            SearchError::NoResponseWithinTimeout => RouterFault::NoAnswer,
            SearchError::IoError(error) => error.into(),
            _ => RouterFault::Garbled,
        })?;
        // This sends nothing, but picks the one of our addresses that faces the router.
        let probe = UdpSocket::bind(from)?;
        probe.connect(gateway.address())?;
        Ok((gateway, SocketAddr::new(probe.local_addr()?.ip(), self.listening.port())))
    }
}
