//! `--agones`, against a stand-in for the sidecar. It follows Agones's `sdk.proto` and `beta.proto`.

use crate::support::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Default)]
struct Cluster {
    state: &'static str,
    annotations: serde_json::Map<String, Value>,
    /// The real one, too, stores an annotation a while after it has answered.
    pending: Vec<(String, Value)>,
    looks: u32,
    health_pings: u32,
    /// Count and capacity, each time that they were set.
    rooms: Vec<[u32; 2]>,
    was_ready_with_invite: bool,
}

impl Cluster {
    fn answer(&mut self, request: &str, body: &Value) -> Option<Value> {
        match request {
            "GET /gameserver" => {
                self.looks += 1;
                if self.looks.is_multiple_of(3) {
                    self.annotations.extend(self.pending.drain(..));
                }
                let address = if self.looks < 2 { "" } else { "127.0.0.1" };
                let ports =
                    json!([{ "name": "other", "port": 7001 }, { "name": "game", "port": 7654 }]);
                return Some(json!({
                    "object_meta": { "name": "wingmate-1", "annotations": self.annotations },
                    "status": { "state": self.state, "address": address, "ports": ports },
                }));
            }
            "PUT /metadata/annotation" => self.pending.push((
                format!("agones.dev/sdk-{}", body["key"].as_str()?),
                body["value"].as_str()?.into(),
            )),
            "PATCH /v1beta1/counters/rooms" => {
                let number = |key: &str| body[key].as_str()?.parse().ok();
                let [count, capacity] = self.rooms.last().copied().unwrap_or([0, 1]);
                self.rooms.push(match (number("count"), number("capacity")) {
                    (Some(count), None) if count <= capacity => [count, capacity],
                    (None, Some(capacity)) => [count.min(capacity), capacity],
                    _ => return None,
                });
            }
            _ if *body != json!({}) => return None,
            "POST /ready" => {
                (self.state, self.was_ready_with_invite) = ("Ready", !self.annotations.is_empty())
            }
            "POST /health" => self.health_pings += 1,
            "POST /shutdown" => self.state = "Shutdown",
            _ => return None,
        }
        Some(json!({}))
    }
}

fn exchange(mut stream: TcpStream, cluster: &Mutex<Cluster>) -> Option<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<String> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let body = serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default();
    let answer = cluster.lock().unwrap().answer(head.first()?.strip_suffix(" HTTP/1.1")?, &body);
    let (status, text) =
        answer.map_or(("400 Bad Request", "{}".into()), |answer| ("200 OK", answer.to_string()));
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{text}", text.len()).ok()
}

/// A server in a fleet, once it is ready. Also returns the invite as an allocation would give it.
fn pod(sandbox: &Sandbox, flags: &str) -> (Running, Arc<Mutex<Cluster>>, String) {
    let (listener, cluster) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Cluster::default())));
    let (port, shared) = (listener.local_addr().unwrap().port().to_string(), cluster.clone());
    // It drops the first two callers, as a sidecar that is still starting would.
    std::thread::spawn(move || {
        listener
            .incoming()
            .flatten()
            .skip(2)
            .take(1000)
            .for_each(|stream| _ = exchange(stream, &shared))
    });
    let server = sandbox.start_with(
        &format!("wingmate-server --bind 127.0.0.1:0 --max-rooms 9 {flags}"),
        &[("AGONES_SDK_HTTP_PORT", &port), ("WINGMATE_AGONES", "yes")],
    );
    let log = server.wait_for_log("ready; the invite is in");
    let invite =
        cluster.lock().unwrap().annotations["agones.dev/sdk-invite"].as_str().unwrap().to_owned();
    assert!(cluster.lock().unwrap().was_ready_with_invite);
    assert_has(&invite, "wingmate://127.0.0.1:7654/");
    // A node would forward that port to the pod's.
    let bound = log.split("listening on UDP ").nth(1).unwrap().split(',').next().unwrap();
    (server, cluster, invite.replace("127.0.0.1:7654", bound))
}

#[cfg(unix)]
#[test]
fn a_pod_reports_ready_health_and_rooms_and_drains_when_it_is_deleted() {
    let sandbox = Sandbox::new();
    let (server, cluster, invite) = pod(&sandbox, "--grace-seconds 3");
    let bots = sandbox
        .start(&format!("wingmate-server bots {invite} --rooms 2 --players 1 --seconds 140"));
    eventually("two runs", || (server.log().matches("run 1 starts").count() == 2).then_some(()));
    eventually("their count", || cluster.lock().unwrap().rooms.contains(&[2, 9]).then_some(()));
    server.signal("TERM");
    let outcome = server.wait().exits(0);
    assert!(!(outcome.stdout + &outcome.stderr).contains(invite.split(['/', '#']).nth(3).unwrap()));
    assert!(!outcome.stderr.contains("WARN"), "{}", outcome.stderr);
    assert_has(&bots.wait().exits(1).stderr, "the server has been stopped");
    sandbox.run("wingmate-replay verify data/replays").exits(0);
    let cluster = cluster.lock().unwrap();
    assert!(
        cluster.state == "Shutdown" && cluster.health_pings >= 2 && cluster.rooms.contains(&[2, 2]),
        "{:?}",
        cluster.rooms
    );
}

#[test]
fn a_pod_waits_to_be_allocated_and_then_gives_itself_back_if_nobody_uses_it() {
    let sandbox = Sandbox::new();
    let (server, cluster, _) = pod(&sandbox, "--agones-idle-seconds 1");
    eventually("time to pass", || (cluster.lock().unwrap().health_pings > 3).then_some(()));
    assert_eq!(std::mem::replace(&mut cluster.lock().unwrap().state, "Allocated"), "Ready");
    assert_has(&server.wait().exits(0).stderr, "nobody has used this server");
    assert_eq!(cluster.lock().unwrap().state, "Shutdown");
}
