//! `ggrs-traffic PLAYERS ROUND_TRIP_MILLIS` plays a GGRS session with its default settings, on an
//! in-memory network, and prints the most bytes a second that a player sent, and was sent.
//!
//! It runs in real time, as GGRS reads the clock itself.

use ggrs::{
    Config, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType, PredictRepeatLast,
    SessionBuilder, SessionState,
};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

const FRAMES_A_SECOND: u32 = 60;
const WARM_UP_FRAMES: u32 = 3 * FRAMES_A_SECOND;
const COUNTED_FRAMES: u32 = 10 * FRAMES_A_SECOND;
const IP_AND_UDP_BYTES: u64 = 28;

/// A stick and buttons, a byte each, as in Wingmate.
type Keys = [u8; 2];

struct Game;

impl Config for Game {
    type Input = Keys;
    type InputPredictor = PredictRepeatLast;
    type State = ();
    type Address = usize;
}

struct Packet {
    from: usize,
    to: usize,
    arrives: Instant,
    message: Message,
}

struct Network {
    delay: Duration,
    in_flight: Vec<Packet>,
    /// By player: up, and down.
    bytes: Vec<[u64; 2]>,
}

struct Socket {
    player: usize,
    network: Rc<RefCell<Network>>,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let network = &mut *self.network.borrow_mut();
        let size = bincode::serialized_size(message).unwrap() + IP_AND_UDP_BYTES;
        network.bytes[self.player][0] += size;
        network.bytes[to][1] += size;
        let arrives = Instant::now() + network.delay;
        network.in_flight.push(Packet { from: self.player, to, arrives, message: message.clone() });
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let (now, in_flight) = (Instant::now(), &mut self.network.borrow_mut().in_flight);
        let arrived =
            in_flight.extract_if(.., |packet| packet.to == self.player && packet.arrives <= now);
        arrived.map(|packet| (packet.from, packet.message)).collect()
    }
}

struct Player {
    seat: usize,
    session: P2PSession<Game>,
    held: Keys,
    random: fastrand::Rng,
}

impl Player {
    fn new(seat: usize, players: usize, network: &Rc<RefCell<Network>>) -> Player {
        let mut builder = SessionBuilder::<Game>::new().with_num_players(players).unwrap();
        for other in 0..players {
            let kind = if other == seat { PlayerType::Local } else { PlayerType::Remote(other) };
            builder = builder.add_player(kind, other).unwrap();
        }
        let session = builder.start_p2p_session(Socket { player: seat, network: network.clone() });
        let random = fastrand::Rng::with_seed(seat as u64);
        Player { seat, session: session.unwrap(), held: Keys::default(), random }
    }

    /// Its keys change as those of the rig's `Pilot::Keys` do: on one frame in ten.
    fn frame(&mut self) {
        self.session.poll_remote_clients();
        if self.session.current_state() != SessionState::Running {
            return;
        }
        let (before, changes) = (self.held, self.random.u8(..10) == 0);
        while changes && self.held == before {
            self.held = [self.random.u8(..9), u8::from(self.random.u8(..4) > 0)];
        }
        self.session.add_local_input(self.seat, self.held).unwrap();
        for request in self.session.advance_frame().unwrap() {
            if let GgrsRequest::SaveGameState { cell, frame } = request {
                cell.save(frame, Some(()), None);
            }
        }
    }
}

fn play(players: &mut [Player], frames: u32) {
    let started = Instant::now();
    for frame in 1..=frames {
        players.iter_mut().for_each(Player::frame);
        let next = started + Duration::from_secs(frame.into()) / FRAMES_A_SECOND;
        std::thread::sleep(next.saturating_duration_since(Instant::now()));
    }
}

fn main() {
    let numbers: Vec<u32> = std::env::args().skip(1).map(|arg| arg.parse().unwrap()).collect();
    let [count, round_trip] = numbers[..] else { panic!("give the players and the round trip") };
    let (count, delay) = (count as usize, Duration::from_millis(round_trip.into()) / 2);
    let network = Network { delay, in_flight: Vec::new(), bytes: vec![[0; 2]; count] };
    let network = Rc::new(RefCell::new(network));
    let mut players: Vec<Player> =
        (0..count).map(|seat| Player::new(seat, count, &network)).collect();

    play(&mut players, WARM_UP_FRAMES);
    network.borrow_mut().bytes.fill([0; 2]);
    let first_frame = players[0].session.current_frame();
    play(&mut players, COUNTED_FRAMES);
    let played = (players[0].session.current_frame() - first_frame).unsigned_abs();
    assert!(played >= COUNTED_FRAMES * 98 / 100, "it stalled, and played only {played} frames");

    let most = |way: usize| network.borrow().bytes.iter().map(|bytes| bytes[way]).max().unwrap();
    let seconds = u64::from(COUNTED_FRAMES / FRAMES_A_SECOND);
    println!("{} {}", most(0) / seconds, most(1) / seconds);
}
