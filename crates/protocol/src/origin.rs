//! Whom a connection's limits and bars count against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Address(IpAddr),
    /// One who came through a relay has only a key, and can make another at will.
    RelayedKey([u8; 32]),
    /// So all of those count as one, too.
    Relays,
}

impl Origin {
    /// One home has a whole /64 of IPv6.
    pub fn of(address: SocketAddr) -> Origin {
        Origin::Address(match address.ip().to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
            }
            ip => ip,
        })
    }

    /// The origin that it can't get out of.
    pub fn shared(self) -> Origin {
        if matches!(self, Origin::RelayedKey(_)) { Origin::Relays } else { self }
    }

    pub fn is_this_machine(self) -> bool {
        matches!(self, Origin::Address(ip) if ip.is_loopback())
    }
}
