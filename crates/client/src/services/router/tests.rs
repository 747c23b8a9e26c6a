use super::mock::{Mapping, MockRouter, State, eventually};
use super::*;
use wingmate_view::settings::EVERY_ROUTER;

const HOST: &str = "127.0.0.1:7460";

fn impatient() -> Router {
    Router { lease_time: Duration::from_secs(1), ..Router::default() }
}

/// Returns once the router has had its say.
fn ask(router: &Router, mock: &MockRouter) -> Forwarding {
    let forwarding = router.forward(Search::new(HOST.parse().unwrap(), mock.address).unwrap());
    eventually(|| forwarding.port() != Port::Opening);
    forwarding
}

fn open_at(outside: &str) -> Port {
    Port::Open { outside: outside.parse().unwrap(), is_permanent: false }
}

fn neighbours() -> Mapping {
    Mapping { to: "127.0.0.2:7460".into(), seconds: 0 }
}

#[test]
fn a_port_is_opened_renewed_through_a_restart_of_the_router_and_closed() {
    let (router, mock) = (impatient(), MockRouter::start());
    let forwarding = ask(&router, &mock);
    assert_eq!(forwarding.port(), open_at("203.0.113.7:7460"));
    assert_eq!(mock.state().mappings[&7460], Mapping { to: HOST.into(), seconds: 1 });

    *mock.state() = State { outside_address: "203.0.113.8", ..State::default() };
    eventually(|| forwarding.port() == open_at("203.0.113.8:7460") && mock.state().grants > 1);
    drop(forwarding);
    eventually(|| mock.state().mappings.is_empty());
}

#[test]
fn a_taken_port_and_permanent_leases_are_coped_with_and_quitting_closes_only_our_port() {
    let (router, mock) = (Router::default(), MockRouter::start());
    mock.state().needs_permanent_leases = true;
    mock.state().mappings.insert(7460, neighbours());
    let forwarding = ask(&router, &mock);
    let Port::Open { outside, is_permanent: true } = forwarding.port() else {
        panic!("{:?}", forwarding.port())
    };
    assert_eq!(mock.state().mappings[&outside.port()], Mapping { to: HOST.into(), seconds: 0 });
    drop(router);
    assert_eq!(mock.state().mappings, [(7460, neighbours())].into());
}

/// It runs the test above in a process of its own, since a test can't change its environment.
#[test]
fn the_router_is_asked_directly_whatever_proxy_is_set() {
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", proxy.local_addr().unwrap());
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .arg("a_taken_port_and_permanent_leases_are_coped_with")
        .envs([("http_proxy", &*url), ("all_proxy", &url), ("no_proxy", "elsewhere.test")])
        .output()
        .unwrap();
    proxy.set_nonblocking(true).unwrap();
    assert!(proxy.accept().is_err(), "the proxy was called");
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains(" 1 passed"), "{said}");
}

#[test]
fn a_port_that_the_router_itself_uses_is_passed_over() {
    let (router, mock) = (Router::default(), MockRouter::start());
    mock.state().own_port = Some(7460);
    let forwarding = ask(&router, &mock);
    let Port::Open { outside, .. } = forwarding.port() else { panic!("{:?}", forwarding.port()) };
    assert!(outside.port() != 7460 && mock.state().mappings[&outside.port()].to == HOST);
}

#[test]
fn a_port_that_is_lost_to_a_neighbour_is_reported_and_left_to_them() {
    let (router, mock) = (impatient(), MockRouter::start());
    let forwarding = ask(&router, &mock);
    mock.state().mappings.insert(7460, neighbours());
    eventually(|| forwarding.port() == Port::Failed(RouterFault::PortTaken));
    drop(router);
    assert_eq!(mock.state().mappings[&7460], neighbours());
}

#[test]
fn each_failure_is_explained_and_leaves_no_port_open() {
    type Quirk = fn(&mut State);
    let cases: [(Quirk, &str); 8] = [
        (|state| state.refusal = Some((606, "Action not authorized")), "the router refused"),
        (|state| state.refusal = Some((501, "no\nmore")), "error 501, “no\u{FFFD}more”"),
        (|state| state.refusal = Some((501, "<")), "made no sense"),
        (|state| state.outside_address = "192.168.0.2", "192.168.0.2, is a private one"),
        (|state| state.outside_address = "100.127.0.1", "carrier-grade NAT"),
        (|state| state.outside_address = "0.0.0.0", "not connected"),
        (
            |state| state.hides_outside_address = true,
            "(carrier-grade NAT), or the router is behind",
        ),
        (
            |state| {
                (state.needs_same_ports, state.mappings) = (true, [(7460, neighbours())].into())
            },
            "given this port to another machine",
        ),
    ];
    for (quirk, explanation) in cases {
        let mock = MockRouter::start();
        quirk(&mut mock.state());
        let port = ask(&Router::default(), &mock).port();
        let is_explained =
            matches!(&port, Port::Failed(why) if why.to_string().contains(explanation));
        assert!(is_explained, "{port:?} doesn't say {explanation:?}");
        assert_eq!(mock.state().grants, 0);
    }
}

#[test]
fn a_router_that_never_answers_is_given_up_on() {
    let router = Router { search_time: Duration::from_millis(100), ..Router::default() };
    let mock = MockRouter::start();
    mock.state().ignores_searches = true;
    assert_eq!(ask(&router, &mock).port(), Port::Failed(RouterFault::NoAnswer));
}

/// Making a `Search` opens no socket.
#[test]
fn a_host_on_loopback_cannot_search_beyond_it() {
    for listening in [HOST, "[::1]:7460", "[::ffff:127.0.0.1]:7460"] {
        let search = Search::new(listening.parse().unwrap(), EVERY_ROUTER);
        assert_eq!(search, Err(RouterFault::LoopbackOnly));
    }
}
