//! Which address others should use for a socket.

use if_addrs::IfAddr;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Logs who can reach `bound`, and returns the address for invites, which is never a wildcard.
pub fn announce(bound: SocketAddr) -> IpAddr {
    let (ip, port) = (bound.ip(), bound.port());
    if ip.is_loopback() {
        tracing::info!(
            "listening on UDP {bound}, for this machine only; use --bind 0.0.0.0:{port} to let others in"
        );
        return ip;
    } else if !ip.is_unspecified() {
        tracing::info!("listening on UDP {bound}");
        return ip;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let reachable =
        interfaces.filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    // An interface that is down, such as an idle container bridge, is the last choice.
    let mut own: Vec<_> = reachable
        .map(|i| (!i.is_oper_up(), i.ip()))
        .filter(|(_, own)| ip.is_ipv6() || own.is_ipv4())
        .collect();
    own.sort_by_key(|&(is_down, own)| (is_down, own.is_ipv6()));
    let listed: Vec<String> = own.iter().map(|(_, own)| own.to_string()).collect();
    tracing::info!(
        "listening on all interfaces, on UDP port {port}; this machine's addresses are [{}]",
        listed.join(", ")
    );
    tracing::info!(
        "friends outside your network need that port forwarded, and your public address in the invite"
    );
    own.first().map_or(from_inside(ip), |&(_, own)| own)
}

/// Whether it is in the subnet of one of this machine's interfaces, where no router lies between.
pub fn is_on_our_network(ip: IpAddr) -> bool {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.iter().any(|interface| match (&interface.addr, ip.to_canonical()) {
        (IfAddr::V4(own), IpAddr::V4(ip)) => own.ip & own.netmask == ip & own.netmask,
        (IfAddr::V6(own), IpAddr::V6(ip)) => own.ip & own.netmask == ip & own.netmask,
        _ => false,
    })
}

pub fn from_inside(bound: IpAddr) -> IpAddr {
    match bound {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        specific => specific,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_beyond_a_router_is_not_on_our_network() {
        let is_near = ["127.0.0.9", "::ffff:127.0.0.9", "203.0.113.9"]
            .map(|ip| is_on_our_network(ip.parse().unwrap()));
        assert_eq!(is_near, [true, true, false]);
    }
}
