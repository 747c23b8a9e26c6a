//! An in-memory network. Each client has a line of its own to the server.

use crate::conditions::{Conditions, StallSchedule};
use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::net::{Ipv4Addr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll};
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use wingmate_net::quic::Network;
use wingmate_sim::math::Random;

/// No packet for it ever leaves this process.
pub const SERVER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
const IP_AND_UDP_BYTES: u64 = 28;
/// A line with a bandwidth limit drops what would have to queue for longer than this.
const LONGEST_QUEUE: Duration = Duration::from_millis(400);

pub struct Line {
    pub conditions: Conditions,
    pub is_down: bool,
    /// Put on the wire, with headers: by the client, and for it.
    pub bytes: [u64; 2],
    /// Where the server sees it. Packets for any earlier address go nowhere.
    address: SocketAddr,
    inbox: Option<Inbox>,
    busy_until: [Instant; 2],
    stalls: StallSchedule,
    random: Random,
}

type Inbox = mpsc::UnboundedSender<(SocketAddr, Vec<u8>)>;

/// The server's own line out, which all clients share. Like a home's, it queues without end.
pub struct Uplink {
    bytes_a_second: u64,
    busy_until: Instant,
    /// How long each packet has waited, with its line.
    pub waits: Vec<(usize, Duration)>,
}

impl Uplink {
    pub fn new(bytes_a_second: u64) -> Uplink {
        Uplink { bytes_a_second, busy_until: Instant::now(), waits: Vec::new() }
    }

    /// Returns when the packet has left.
    fn carry(&mut self, line: usize, bytes: u64, now: Instant) -> Instant {
        self.waits.push((line, self.busy_until.saturating_duration_since(now)));
        let sending = Duration::from_micros(bytes * 1_000_000 / self.bytes_a_second);
        self.busy_until = self.busy_until.max(now) + sending;
        self.busy_until
    }
}

pub struct Wires {
    pub lines: Vec<Line>,
    pub uplink: Option<Uplink>,
    /// New addresses differ only in their port.
    pub is_one_home: bool,
    lines_by_address: HashMap<SocketAddr, usize>,
    server: Option<Inbox>,
    random: Random,
}

impl Wires {
    pub fn new(seed: u64) -> Wires {
        Wires {
            lines: Vec::new(),
            uplink: None,
            is_one_home: false,
            lines_by_address: HashMap::new(),
            server: None,
            random: Random::seeded(seed),
        }
    }

    pub fn add_line(&mut self, conditions: Conditions) -> usize {
        let (busy_until, random) = ([Instant::now(); 2], self.random.fork());
        self.lines.push(Line {
            conditions,
            is_down: false,
            bytes: [0; 2],
            address: SERVER,
            inbox: None,
            busy_until,
            stalls: StallSchedule::default(),
            random,
        });
        self.lines.len() - 1
    }

    /// As when a laptop moves from one network to another.
    pub fn change_address(&mut self, line: usize) {
        let count = self.lines_by_address.len() as u32;
        self.lines[line].address = match self.is_one_home {
            true => SocketAddr::new(Ipv4Addr::new(127, 2, 0, 1).into(), 5000 + count as u16),
            false => SocketAddr::new(Ipv4Addr::from_bits(0x7F01_0000 + count).into(), 5000),
        };
        self.lines_by_address.insert(self.lines[line].address, line);
    }

    fn send(&mut self, from: Option<usize>, to: SocketAddr, packet: &[u8]) {
        let Some(index) = from.or(self.lines_by_address.get(&to).copied()) else { return };
        let (way, bytes) = (usize::from(from.is_none()), packet.len() as u64 + IP_AND_UDP_BYTES);
        let (line, uplink) = (&mut self.lines[index], self.uplink.as_mut().filter(|_| way == 1));
        let now =
            uplink.map_or(Instant::now(), |uplink| uplink.carry(index, bytes, Instant::now()));
        line.bytes[way] += bytes;
        let sending =
            line.conditions.bytes_a_second.map_or(0, |rate| bytes * 1_000_000 / u64::from(rate));
        let leaves = line.busy_until[way].max(now) + Duration::from_micros(sending);
        let (inbox, source) = match from {
            Some(_) => (self.server.clone(), line.address),
            None => (line.inbox.clone().filter(|_| to == line.address), SERVER),
        };
        let Some(inbox) = inbox.filter(|_| !line.is_down && leaves - now <= LONGEST_QUEUE) else {
            return;
        };
        line.busy_until[way] = leaves;
        let stalls = line.conditions.stalls;
        let Some(leaves) = line.stalls.release(leaves, stalls, &mut line.random) else { return };
        for delay in line.conditions.fate(&mut line.random) {
            let (inbox, packet) = (inbox.clone(), packet.to_vec());
            tokio::spawn(async move {
                sleep_until(leaves + delay).await;
                let _ = inbox.send((source, packet));
            });
        }
    }
}

/// The server's end of the network, or one line's.
#[derive(Clone)]
pub struct SimulatedNetwork {
    pub wires: Arc<Mutex<Wires>>,
    pub line: Option<usize>,
}

impl SimulatedNetwork {
    pub fn lock(&self) -> MutexGuard<'_, Wires> {
        self.wires.lock().expect("no holder of the wires panics")
    }
}

impl Network for SimulatedNetwork {
    fn socket(&self, _: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        let ((inbox, arrivals), mut wires) = (mpsc::unbounded_channel(), self.lock());
        match self.line {
            Some(line) => {
                wires.change_address(line);
                wires.lines[line].inbox = Some(inbox);
            }
            None => wires.server = Some(inbox),
        }
        Ok(Arc::new(Socket { network: self.clone(), arrivals: arrivals.into() }))
    }

    fn seed(&self) -> Option<[u8; 32]> {
        let mut wires = self.lock();
        Some(std::array::from_fn(|_| wires.random.next_u32() as u8))
    }
}

struct Socket {
    network: SimulatedNetwork,
    arrivals: Mutex<mpsc::UnboundedReceiver<(SocketAddr, Vec<u8>)>>,
}

impl std::fmt::Debug for Socket {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the socket of line {:?}", self.network.line)
    }
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.network.lock().send(self.network.line, transmit.destination, transmit.contents);
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        // A socket that a newer one has replaced hears nothing more.
        let Poll::Ready(Some((addr, packet))) =
            self.arrivals.lock().expect("polling doesn't panic").poll_recv(context)
        else {
            return Poll::Pending;
        };
        buffers[0][..packet.len()].copy_from_slice(&packet);
        meta[0] =
            RecvMeta { addr, len: packet.len(), stride: packet.len(), ecn: None, dst_ip: None };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(SERVER)
    }
}

#[derive(Debug)]
struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
