//! Against a real miniupnpd. `scripts/try-miniupnpd` makes the networks, and says what to expect.

use super::mock::eventually;
use super::*;
use std::net::{SocketAddr, UdpSocket};
use std::process::Command;
use wingmate_view::settings::EVERY_ROUTER;

/// Whether a packet from the `internet` namespace to `outside` gets to `socket`.
fn is_reached(socket: &UdpSocket, outside: SocketAddr, internet: &str) -> bool {
    let send = format!("echo hello >/dev/udp/{}/{}", outside.ip(), outside.port());
    let sent = Command::new("ip").args(["netns", "exec", internet, "bash", "-c", &send]).status();
    assert!(sent.unwrap().success());
    socket.set_read_timeout(Some(Duration::from_secs(1))).unwrap();
    socket.recv(&mut [0; 16]).is_ok()
}

#[test]
#[ignore = "scripts/try-miniupnpd runs it, in network namespaces"]
fn miniupnpd_does_as_the_stand_in_does() {
    // First, so that no search goes out on any other network.
    let [internet, expected] = ["INTERNET_NAMESPACE", "EXPECTED"]
        .map(|name| std::env::var(name).expect("scripts/try-miniupnpd sets it"));
    let socket = UdpSocket::bind("0.0.0.0:7460").unwrap();
    let router = Router { lease_time: Duration::from_secs(4), ..Router::default() };
    let forwarding =
        router.forward(Search::new(socket.local_addr().unwrap(), EVERY_ROUTER).unwrap());
    eventually(|| forwarding.port() != Port::Opening);
    let outside = match forwarding.port() {
        Port::Open { outside, is_permanent: false } => outside,
        Port::Failed(why) => return assert!(why.to_string().contains(&expected), "{why}"),
        other => panic!("{other:?}"),
    };
    assert_eq!(if outside.port() == 7460 { "the same port" } else { "another port" }, expected);
    std::thread::sleep(router.lease_time + Duration::from_secs(2));
    assert!(is_reached(&socket, outside, &internet), "it is open, past its first lease");
    drop(router);
    assert!(!is_reached(&socket, outside, &internet), "it is closed");
}
