//! An address to listen on, as people type it.

use crate::invite::DEFAULT_PORT;
use std::net::{IpAddr, SocketAddr};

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
