//! A router for tests, on loopback: discovery, description, and the three actions of UPnP's
//! WANIPConnection:1 that a host needs. It forwards nothing. Its errors are miniupnpd's.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddrV4, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";
const KEY: [&str; 3] = ["NewRemoteHost", "NewExternalPort", "NewProtocol"];
const ENTRY: [&str; 5] = [
    "NewInternalPort",
    "NewInternalClient",
    "NewEnabled",
    "NewPortMappingDescription",
    "NewLeaseDuration",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub to: String,
    pub seconds: u32,
}

#[derive(Default)]
pub struct State {
    pub outside_address: &'static str,
    /// As miniupnpd does with one that is shared or private.
    pub hides_outside_address: bool,
    /// One that a program on the router listens on.
    pub own_port: Option<u16>,
    pub ignores_searches: bool,
    pub needs_permanent_leases: bool,
    pub needs_same_ports: bool,
    /// The answer to every request for a port.
    pub refusal: Option<(u16, &'static str)>,
    /// By outside UDP port.
    pub mappings: BTreeMap<u16, Mapping>,
    pub searches: u32,
    pub grants: u32,
}

/// It stops when it is dropped.
pub struct MockRouter {
    pub address: SocketAddrV4,
    state: Arc<Mutex<State>>,
}

impl MockRouter {
    pub fn start() -> MockRouter {
        let discovery = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let control = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        discovery.set_read_timeout(Some(Duration::from_millis(5))).unwrap();
        control.set_nonblocking(true).unwrap();
        let address =
            SocketAddrV4::new(Ipv4Addr::LOCALHOST, discovery.local_addr().unwrap().port());
        // An address reserved for documentation. Nothing dials it.
        let state = State { outside_address: "203.0.113.7", ..State::default() };
        let state = Arc::new(Mutex::new(state));
        let shared = Arc::downgrade(&state);
        std::thread::spawn(move || {
            while let Some(state) = shared.upgrade() {
                answer_search(&discovery, &control, &state);
                if let Ok((stream, _)) = control.accept() {
                    answer_request(stream, &state);
                }
            }
        });
        MockRouter { address, state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn answer_search(discovery: &UdpSocket, control: &TcpListener, state: &Mutex<State>) {
    let mut packet = [0; 1500];
    let Ok((length, from)) = discovery.recv_from(&mut packet) else { return };
    let (request, mut state) = (String::from_utf8_lossy(&packet[..length]), state.lock().unwrap());
    state.searches += 1;
    if request.starts_with("M-SEARCH * ") && request.contains(SERVICE) && !state.ignores_searches {
        let location = format!("http://{}/device.xml", control.local_addr().unwrap());
        let reply =
            format!("HTTP/1.1 200 OK\r\nEXT:\r\nLOCATION: {location}\r\nST: {SERVICE}\r\n\r\n");
        discovery.send_to(reply.as_bytes(), from).unwrap();
    }
}

fn answer_request(stream: TcpStream, state: &Mutex<State>) {
    stream.set_nonblocking(false).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    let mut reader = BufReader::new(&stream);
    let head: Vec<String> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| {
        let mut fields = head.iter().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.eq_ignore_ascii_case(name)).map_or("", |(_, value)| value.trim())
    };
    let mut body = String::new();
    reader.take(header("Content-Length").parse().unwrap_or(0)).read_to_string(&mut body).unwrap();
    let (status, reply) = match head[0].rsplit_once(' ').unwrap().0 {
        "GET /device.xml" => ("200 OK", device_description()),
        "GET /service.xml" => ("200 OK", service_description()),
        "POST /control" => {
            let (_, action) = header("SOAPAction").trim_matches('"').split_once('#').unwrap();
            envelope(action, state.lock().unwrap().perform(action, &body))
        }
        _ => ("404 Not Found", String::new()),
    };
    let length = reply.len();
    let _ = write!(&stream, "HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n{reply}");
}

impl State {
    fn perform(&mut self, action: &str, body: &str) -> Result<String, (u16, &'static str)> {
        if action == "GetExternalIPAddress" {
            let address = if self.hides_outside_address { "" } else { self.outside_address };
            return Ok(element("NewExternalIPAddress", address));
        }
        let argument = |name: &str| {
            let value =
                body.split_once(&format!("<{name}>")).and_then(|(_, on)| on.split('<').next());
            value.ok_or((402, "Invalid Args"))
        };
        let port: u16 = argument("NewExternalPort")?.parse().unwrap();
        assert_eq!(argument("NewProtocol")?, "UDP");
        if action == "DeletePortMapping" {
            let removed = self.mappings.remove(&port);
            return removed.map(|_| String::new()).ok_or((714, "NoSuchEntryInArray"));
        }
        let to = format!("{}:{}", argument("NewInternalClient")?, argument("NewInternalPort")?);
        let seconds = argument("NewLeaseDuration")?.parse().unwrap();
        if let Some(refusal) = self.refusal {
            Err(refusal)
        } else if self.mappings.get(&port).is_some_and(|held| held.to != to) {
            Err((718, "ConflictInMappingEntry"))
        } else if self.own_port == Some(port) {
            Err((729, "ConflictWithOtherMechanisms"))
        } else if self.hides_outside_address {
            Err((501, "ActionFailed"))
        } else if self.needs_same_ports && argument("NewInternalPort")? != port.to_string() {
            Err((724, "SamePortValuesRequired"))
        } else if self.needs_permanent_leases && seconds != 0 {
            Err((725, "OnlyPermanentLeasesSupported"))
        } else {
            self.mappings.insert(port, Mapping { to, seconds });
            self.grants += 1;
            Ok(String::new())
        }
    }
}

fn element(name: &str, inside: impl std::fmt::Display) -> String {
    format!("<{name}>{inside}</{name}>")
}

fn envelope(action: &str, outcome: Result<String, (u16, &str)>) -> (&'static str, String) {
    let (status, body) = match outcome {
        Ok(values) => {
            let name = format!("u:{action}Response");
            ("200 OK", format!("<{name} xmlns:u='{SERVICE}'>{values}</{name}>"))
        }
        Err((code, text)) => {
            let error = element("errorCode", code) + &element("errorDescription", text);
            let fault = element("s:Fault", element("detail", element("UPnPError", error)));
            ("500 Internal Server Error", fault)
        }
    };
    let (soap, body) = ("http://schemas.xmlsoap.org/soap/envelope/", element("s:Body", body));
    (status, format!("<s:Envelope xmlns:s='{soap}'>{body}</s:Envelope>"))
}

fn device_description() -> String {
    let device = |kind: &str, inside: String| {
        let kind = element("deviceType", format!("urn:schemas-upnp-org:device:{kind}:1"));
        element("device", kind + &inside)
    };
    let service = element("serviceType", SERVICE)
        + &element("SCPDURL", "/service.xml")
        + &element("controlURL", "/control");
    let line = device("WANConnectionDevice", element("serviceList", element("service", service)));
    let modem = device("WANDevice", element("deviceList", line));
    element("root", device("InternetGatewayDevice", element("deviceList", modem)))
}

fn service_description() -> String {
    let action = |name: &str, direction: &str, arguments: &[&str]| {
        let argument = |name: &&str| {
            element("argument", element("name", name) + &element("direction", direction))
        };
        let arguments: String = arguments.iter().map(argument).collect();
        element("action", element("name", name) + &element("argumentList", arguments))
    };
    let actions = action("GetExternalIPAddress", "out", &["NewExternalIPAddress"])
        + &action("AddPortMapping", "in", &[&KEY[..], &ENTRY].concat())
        + &action("DeletePortMapping", "in", &KEY);
    element("scpd", element("actionList", actions))
}
