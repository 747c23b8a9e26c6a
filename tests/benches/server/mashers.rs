//! Clients that cost a server what players do, and cost themselves little: they change keys six times
//! a second and acknowledge what they are sent, but run no world.

use crate::PLAYERS;
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::Runtime;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};
use wingmate_net::Link;
use wingmate_net::quic::{QuicDialer, Udp};
use wingmate_protocol::{
    Inputs, Invite, JoinIntent, LinkEvent, Party, Phase, Secret, ToClient, ToServer,
};
use wingmate_sim::math::Random;
use wingmate_sim::{Buttons, Change, Controls, Seat, Stick, Tick};

const LEAD: u32 = 8;

pub struct Load {
    invite: Invite,
    game: &'static str,
    runtime: Runtime,
    rooms: u32,
}

impl Load {
    pub fn new(invite: Invite, game: &'static str) -> Load {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        Load { invite, game, runtime: runtime.expect("a runtime"), rooms: 0 }
    }

    pub fn grow_to(&mut self, rooms: u32) {
        for number in std::mem::replace(&mut self.rooms, rooms)..rooms {
            self.runtime.spawn(fill_room(
                self.invite.clone(),
                self.game,
                Random::seeded(number.into()),
            ));
            self.runtime.block_on(async { sleep(Duration::from_micros(41_300)).await });
        }
    }
}

async fn fill_room(invite: Invite, game: &str, mut random: Random) {
    let intent = JoinIntent::Open { name: String::new(), is_public: false, game: game.into() };
    let (mut room, mut frames) =
        (vec![Masher::new(invite.clone(), intent)], interval(Duration::from_micros(16_667)));
    frames.set_missed_tick_behavior(MissedTickBehavior::Skip);
    for frame in 0.. {
        frames.tick().await;
        if let Some(secret) = room[0].secret.filter(|_| room.len() < PLAYERS as usize) {
            room.push(Masher::new(Invite { secret, ..invite.clone() }, JoinIntent::Join));
        }
        room.iter_mut().for_each(|masher| masher.frame(frame, &mut random));
    }
}

struct Masher {
    link: Link<quinn::Connection>,
    secret: Option<Secret>,
    seat: Seat,
    run: u32,
    confirmed: Tick,
    replay_bytes: u32,
    started: Instant,
}

impl Masher {
    fn new(invite: Invite, intent: JoinIntent) -> Masher {
        let party = Party {
            token: Secret::generate().expect("a token"),
            names: vec!["Masher".into()],
            ships: Vec::new(),
            bot: true,
            proof: None,
        };
        let (link, carry) = Link::over(QuicDialer::new(Arc::new(Udp)), invite, party, intent);
        tokio::spawn(carry);
        Masher {
            link,
            secret: None,
            seat: Seat::FIRST,
            run: 0,
            confirmed: Tick(0),
            replay_bytes: 0,
            started: Instant::now(),
        }
    }

    fn frame(&mut self, frame: u32, random: &mut Random) {
        while let Some(LinkEvent::Message(message)) = self.link.poll() {
            self.receive(message);
        }
        // As a real client does: on every other frame, and on the three from a change.
        if self.run > 0 && (frame.is_multiple_of(2) || frame % 10 < 3) {
            let stick = Stick::toward(random.below(3) as i32 - 1, random.below(3) as i32 - 1);
            let change =
                (1, Change::Controls(self.seat, Controls { stick, buttons: Buttons::FIRE }));
            self.link.send(ToServer::Inputs(Inputs {
                run: self.run,
                confirmed: self.confirmed,
                sent_at: self.started.elapsed().as_millis() as u32,
                through: self.confirmed.plus(LEAD),
                changes: Vec::from_iter(frame.is_multiple_of(10).then_some(change)),
                hits: Vec::new(),
            }));
        }
    }

    fn receive(&mut self, message: ToClient) {
        match message {
            ToClient::Welcome(welcome) => {
                self.seat = welcome.seats[0];
                self.link.send(ToServer::Loaded(welcome.game.hash));
            }
            ToClient::Secret(secret) => self.secret = Some(secret),
            ToClient::Status(status) if !matches!(status.phase, Phase::Playing { .. }) => {
                self.link.send(ToServer::Ready(status.pilots.len() == PLAYERS as usize))
            }
            ToClient::Full(full) if full.run > self.run => {
                (self.run, self.confirmed, self.replay_bytes) = (full.run, full.tick, 0);
                self.link.send(ToServer::WantReplay { run: self.run, from: 0 });
            }
            ToClient::Delta(delta) if delta.run == self.run => {
                self.confirmed = self.confirmed.max(delta.base.plus(delta.inputs.ticks()))
            }
            ToClient::ReplayPart(part) if part.run == self.run => {
                let before = self.replay_bytes;
                self.replay_bytes += part.bytes.len() as u32;
                if before >> 14 != self.replay_bytes >> 14 {
                    self.link.send(ToServer::WantReplay { run: self.run, from: self.replay_bytes });
                }
            }
            _ => {}
        }
    }
}
