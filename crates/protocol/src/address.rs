//! Addresses and hosts, as people type them.

use std::net::{IpAddr, SocketAddr};

/// The UDP port that a server listens on unless it is given another.
pub const DEFAULT_PORT: u16 = 7460;

/// Whether `text` is a host's name, or an address that isn't a wildcard.
pub fn is_host(text: &str) -> bool {
    let is_name =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
    text.parse::<IpAddr>().map_or(is_name, |ip| !ip.is_unspecified())
}

pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    parse_address_or(DEFAULT_PORT, text)
}

/// `port` is for an address that comes without one.
pub fn parse_address_or(port: u16, text: &str) -> Result<SocketAddr, &'static str> {
    let bare = || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| SocketAddr::new(ip, port));
    text.parse()
        .or_else(|_| bare())
        .or(Err("give an address and a port, such as 0.0.0.0:7460 or [::1]:0"))
}
