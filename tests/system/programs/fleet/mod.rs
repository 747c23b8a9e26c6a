//! `--agones`, against a stand-in for the sidecar. To run the same against the real one:
//!
//! `AGONES_SIDECAR=PATH/sdk-server scripts/test real_sidecar --ignored`

mod stand_in;

use crate::support::*;
use serde_json::{Value, json};
use std::net::{TcpListener, TcpStream};
use wingmate_protocol::Invite;
use wingmate_tests::http;

const ROOMS: &str = "/v1beta1/counters/rooms";

/// The port of one's REST interface.
#[derive(Clone, Copy)]
struct Sidecar(u16);

impl Sidecar {
    fn call(self, method: &str, path: &str, body: Value) -> Value {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let (status, answer) = http(method, &format!("127.0.0.1:{}", self.0), path, &body);
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&answer));
        serde_json::from_slice(&answer).unwrap()
    }

    fn game_server(self) -> Value {
        self.call("GET", "/gameserver", Value::Null)
    }

    fn invite(self) -> Invite {
        let annotations = &self.game_server()["object_meta"]["annotations"];
        annotations["agones.dev/sdk-invite"].as_str().unwrap().parse().unwrap()
    }

    /// Does to the GameServer what `allocation.yaml` asks for.
    fn allocate(self) {
        self.call("POST", "/allocate", json!({}));
        self.call("PATCH", ROOMS, json!({ "countDiff": "1" }));
    }

    /// Count and capacity.
    fn rooms(self) -> [u32; 2] {
        let counter = self.call("GET", ROOMS, Value::Null);
        ["count", "capacity"].map(|key| counter[key].as_str().unwrap().parse().unwrap())
    }

    #[track_caller]
    fn comes_to(self, rooms: [u32; 2]) {
        eventually(&format!("the counter to be {rooms:?}"), || {
            (self.rooms() == rooms).then_some(())
        });
    }

    /// A server in a fleet, once it is ready. Also returns the invite as an allocation would give it.
    fn pod(self, sandbox: &Sandbox, flags: &str) -> (Running, Invite) {
        let server = sandbox.start_with(
            &format!("wingmate-server --bind 127.0.0.1:0 --max-rooms 9 {flags}"),
            &[("AGONES_SDK_HTTP_PORT", &self.0.to_string()), ("WINGMATE_AGONES", "yes")],
        );
        server.wait_for_log("ready; the invite is in");
        assert_eq!(self.game_server()["status"]["state"], "Ready");
        // A node would forward the invite's port to the pod's.
        let port = server.address_after("listening on UDP 127.0.0.1:").parse().unwrap();
        (server, Invite { port, ..self.invite() })
    }
}

#[cfg(unix)]
fn serve_allocations_and_drain(sidecar: Sidecar) {
    let sandbox = Sandbox::new();
    let (server, invite) = sidecar.pod(&sandbox, "--grace-seconds 3");
    let open_a_room = || {
        sandbox
            .start(&format!("wingmate-server bots {} --players 1 --seconds 140", invite.reveal()))
    };
    sidecar.comes_to([0, 9]);
    (0..3).for_each(|_| sidecar.allocate());
    let [leaver, stayer] = [open_a_room(), open_a_room()];
    eventually("two runs", || (server.log().matches("run 1 starts").count() == 2).then_some(()));
    // Longer than the server takes to look at the counter again.
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert_eq!(sidecar.rooms(), [3, 9], "two rooms are open, and one is still reserved");

    let secret = sandbox.serve("--new-secret").1.parse::<Invite>().unwrap().secret;
    eventually("the new invite", || (sidecar.invite().secret == secret).then_some(()));

    server.signal("TERM");
    sidecar.comes_to([2, 2]);
    let outcome = server.wait().exits(0);
    let told = outcome.stdout + &outcome.stderr;
    assert!([secret, invite.secret].iter().all(|secret| !told.contains(&secret.reveal())));
    assert!(!told.contains("WARN"), "{told}");
    for bots in [leaver, stayer] {
        assert_has(&bots.wait().exits(1).stderr, "the server has been stopped");
    }
    sandbox.run("wingmate-replay verify data/replays").exits(0);
    assert_eq!(sidecar.game_server()["status"]["state"], "Shutdown");
}

fn go_unused(sidecar: Sidecar) {
    let sandbox = Sandbox::new();
    let (server, _) = sidecar.pod(&sandbox, "--agones-idle-seconds 1");
    std::thread::sleep(std::time::Duration::from_secs(5));
    assert_eq!(sidecar.game_server()["status"]["state"], "Ready");
    sidecar.allocate();
    assert_has(&server.wait().exits(0).stderr, "nobody has used this server");
    assert_eq!(sidecar.game_server()["status"]["state"], "Shutdown");
}

#[cfg(unix)]
#[test]
fn a_pod_reports_ready_health_and_rooms_keeps_reservations_and_drains_when_it_is_deleted() {
    let (port, cluster) = stand_in::start();
    serve_allocations_and_drain(Sidecar(port));
    assert_eq!(Sidecar(port).invite().address(), "127.0.0.1:7654");
    let cluster = cluster.lock().unwrap();
    assert!(cluster.was_ready_with_invite && cluster.health_pings >= 3);
}

#[test]
fn a_pod_waits_to_be_allocated_and_then_gives_itself_back_if_nobody_uses_it() {
    go_unused(Sidecar(stand_in::start().0));
}

#[test]
fn an_unused_pod_gives_itself_back_only_once_the_boards_have_its_runs() {
    let (home, pod, sidecar) = (Sandbox::new(), Sandbox::new(), Sidecar(stand_in::start().0));
    let (boards, invite) = home.serve("--boards --fleet-invite-file fleet");
    drop(boards);
    pod.write("fleet", home.read("fleet"));
    pod.write("data/boards/waiting/1.wmr", "a run");
    let (server, _) = sidecar.pod(&pod, "--agones-idle-seconds 1 --boards-at fleet");
    sidecar.allocate();
    std::thread::sleep(std::time::Duration::from_secs(6));
    assert!(!server.log().contains("nobody has used this server"));

    let address = invite.split('/').nth(2).unwrap();
    let _boards = home.start(&format!("wingmate-server --boards --bind {address}"));
    assert_has(&server.wait().exits(0).stderr, "the boards have judged a run");
}

#[test]
fn the_manifests_allow_eviction_and_reserve_a_room() {
    let read = |name| std::fs::read_to_string(repository().join("packaging/agones").join(name));
    assert_has(&read("fleet.yaml").unwrap(), "\n      eviction:\n        safe: Always\n");
    let reservation = "\n  counters:\n    rooms:\n      action: Increment\n      amount: 1\n";
    assert_has(&read("allocation.yaml").unwrap(), reservation);
}

#[test]
fn a_pods_data_folder_is_on_a_volume_that_outlasts_it() {
    let read = |name| std::fs::read_to_string(repository().join("packaging").join(name)).unwrap();
    let (image, fleet) = (read("Dockerfile"), read("agones/fleet.yaml"));
    let folder = image.split_once("WINGMATE_DATA_DIR=").unwrap().1.split(' ').next().unwrap();
    assert_has(&fleet, &format!("{{ name: data, mountPath: {folder}, "));
    assert_has(&fleet, "{ name: data, persistentVolumeClaim: { claimName: wingmate } }");
    assert_has(&fleet, "kind: PersistentVolumeClaim\nmetadata:\n  name: wingmate\n");
}

#[cfg(unix)]
#[test]
#[ignore = "it needs Agones's sdk-server, at the path in AGONES_SIDECAR"]
fn the_real_sidecar_does_as_the_stand_in_does() {
    for scenario in [serve_allocations_and_drain, go_unused] {
        let sandbox = Sandbox::new();
        let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [http, grpc] = free.map(|listener| listener.local_addr().unwrap().port());
        let flags = format!("--local --http-port {http} --grpc-port {grpc}");
        let real = sandbox.start_in_shell(&format!("exec \"${{AGONES_SIDECAR:?}}\" {flags} >&2"));
        eventually("it to listen", || TcpStream::connect(("127.0.0.1", http)).ok());
        scenario(Sidecar(http));
        assert!(real.log().matches("Health Ping Received").count() >= 3);
    }
}
