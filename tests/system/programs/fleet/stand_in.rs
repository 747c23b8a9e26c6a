//! A stand-in for Agones's sidecar.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Default)]
pub struct Cluster {
    state: &'static str,
    annotations: serde_json::Map<String, Value>,
    /// The real one, too, stores an annotation a while after it has answered.
    pending: Vec<(String, Value)>,
    looks: u32,
    pub health_pings: u32,
    /// Count and capacity.
    rooms: [i64; 2],
    pub was_ready_with_invite: bool,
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
            "GET /v1beta1/counters/rooms" => return Some(self.counter()),
            "PATCH /v1beta1/counters/rooms" => {
                let number = |key: &str| body[key].as_str()?.parse::<i64>().ok();
                let [count, capacity] = self.rooms;
                let rooms = match (number("count"), number("countDiff"), number("capacity")) {
                    (Some(count), None, None) => [count, capacity],
                    (None, Some(change), None) if change != 0 => [count + change, capacity],
                    (None, None, Some(capacity)) => [count.min(capacity), capacity],
                    _ => return None,
                };
                self.rooms = (0..=rooms[1]).contains(&rooms[0]).then_some(rooms)?;
                return Some(self.counter());
            }
            _ if *body != json!({}) => return None,
            "POST /ready" => {
                (self.state, self.was_ready_with_invite) = ("Ready", !self.annotations.is_empty())
            }
            "POST /allocate" => self.state = "Allocated",
            "POST /health" => self.health_pings += 1,
            "POST /shutdown" => self.state = "Shutdown",
            _ => return None,
        }
        Some(json!({}))
    }

    fn counter(&self) -> Value {
        let [count, capacity] = self.rooms.map(|number| number.to_string());
        json!({ "name": "rooms", "count": count, "capacity": capacity })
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
    let answer = cluster.lock().unwrap().answer(head.first()?.rsplit_once(' ')?.0, &body);
    let (status, text) = answer
        .map_or(("500 Internal Server Error", "{\"code\":2}".into()), |answer| {
            ("200 OK", answer.to_string())
        });
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{text}", text.len()).ok()
}

/// Returns its port.
pub fn start() -> (u16, Arc<Mutex<Cluster>>) {
    // As a cluster's would have it before the server has set it.
    let cluster = Arc::new(Mutex::new(Cluster { rooms: [0, 1], ..Cluster::default() }));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, shared) = (listener.local_addr().unwrap().port(), cluster.clone());
    // It drops the first two callers, as a sidecar that is still starting would.
    let callers = move || {
        let streams = listener.incoming().flatten().skip(2).take(100_000);
        streams.for_each(|stream| _ = exchange(stream, &shared));
    };
    std::thread::spawn(callers);
    (port, cluster)
}
