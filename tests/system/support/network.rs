//! The real `Room` and real `Session`s, in virtual time, with a delay between them.

use std::collections::VecDeque;
use std::sync::Arc;
use wingmate_bot::Bot;
use wingmate_content::Pack;
use wingmate_protocol::{Inputs, Party, Route, Secret, Session, Time, ToClient, ToServer};
use wingmate_room::{Arrival, ClientId, Dismissal, Effect, Event, Room, RoomConfig, RunSummary};
use wingmate_server::PackCache;
use wingmate_sim::math::Random;
use wingmate_sim::{Controls, World};

pub fn party(names: &[&str]) -> Party {
    Party {
        token: Secret::generate().unwrap(),
        names: names.iter().map(|&name| name.into()).collect(),
        ships: Vec::new(),
        bot: true,
        proof: None,
    }
}

pub struct Client {
    pub session: Session,
    pub dismissal: Option<Dismissal>,
    /// With none, the bot flies.
    pub controls: Option<Controls>,
    /// Datagrams go nowhere, either way.
    pub is_unplugged: bool,
    /// What the room sends goes nowhere, but it is still heard.
    pub is_deaf: bool,
    pub has_pack: bool,
    /// What a modified client does to each datagram.
    pub tampers: fn(&mut Inputs),
    pub party: Party,
    id: ClientId,
}

enum Packet {
    Up(ClientId, ToServer),
    Down(ClientId, Route, ToClient),
}

pub struct Scenario {
    pub clients: Vec<Client>,
    pub replay: Vec<u8>,
    pub runs: Vec<RunSummary>,
    pub room: Room,
    pub loss_percent: u32,
    pub delay: Time,
    /// With none, a game that the room asks for waits in `game_to_load`.
    pub packs: Option<PackCache>,
    pub game_to_load: Option<String>,
    now: Time,
    pack: Arc<Pack>,
    in_flight: VecDeque<(Time, Packet)>,
    random: Random,
    next_id: u64,
    bot: Bot,
}

impl Scenario {
    pub fn new(config: RoomConfig, round_trip_millis: i64) -> Scenario {
        Scenario {
            clients: Vec::new(),
            replay: Vec::new(),
            runs: Vec::new(),
            pack: config.game.pack.clone(),
            room: Room::new(config),
            loss_percent: 0,
            delay: Time::millis(round_trip_millis / 2),
            packs: None,
            game_to_load: None,
            now: Time(0),
            in_flight: VecDeque::new(),
            random: Random::seeded(1),
            next_id: 0,
            bot: Bot::default(),
        }
    }

    /// Returns the client's index. It says that it is ready.
    pub fn join(&mut self, names: &[&str]) -> usize {
        self.join_as(party(names))
    }

    pub fn join_as(&mut self, party: Party) -> usize {
        let (session, id) = (Session::default(), ClientId(0));
        self.clients.push(Client {
            session,
            dismissal: None,
            controls: None,
            is_unplugged: false,
            is_deaf: false,
            has_pack: true,
            tampers: |_| {},
            party,
            id,
        });
        let index = self.clients.len() - 1;
        self.connect(index);
        self.clients[index].session.set_ready(true);
        index
    }

    pub fn connect(&mut self, index: usize) {
        self.next_id += 1;
        self.clients[index].id = ClientId(self.next_id);
        self.handle(Event::Arrived(
            ClientId(self.next_id),
            Arrival::local(self.clients[index].party.clone()).into(),
        ));
    }

    pub fn disconnect(&mut self, index: usize, on_purpose: bool) {
        let client = std::mem::replace(&mut self.clients[index].id, ClientId(0));
        self.handle(Event::Left { client, on_purpose });
    }

    /// Bypasses the client's session. Returns how many messages the room sends because of it.
    pub fn forge(&mut self, index: usize, message: ToServer) -> usize {
        let before = self.in_flight.len();
        self.handle(Event::Message(self.clients[index].id, message));
        self.in_flight.len() - before
    }

    pub fn confirmed(&self, index: usize) -> &World {
        self.clients[index].session.confirmed().unwrap()
    }

    pub fn server_tick(&self) -> u32 {
        self.room.inputs().unwrap().ticks()
    }

    pub fn run_for(&mut self, seconds: f64) -> &mut Scenario {
        for _ in 0..(seconds * 1000.0) as u32 {
            self.now = self.now + Time::millis(1);
            self.deliver();
            if self.room.deadline().is_some_and(|deadline| deadline <= self.now) {
                self.handle(Event::Wake);
            }
            if self.now.as_millis() % 16 == 0 {
                (0..self.clients.len()).for_each(|index| self.frame(index));
            }
        }
        self.handle(Event::Wake); // A room puts a tick off until its snapshot is due.
        self
    }

    /// Time passes, and neither the room nor any client runs.
    pub fn stall_for(&mut self, time: Time) {
        self.now = self.now + time;
    }

    /// Ends the run, and lets everyone hear of it.
    pub fn finish(&mut self) -> RunSummary {
        self.handle(Event::Shutdown);
        *self.run_for(1.5).runs.last().unwrap()
    }

    fn frame(&mut self, index: usize) {
        let Client { session, controls, has_pack, tampers, id, .. } = &mut self.clients[index];
        if let Some((game, bundle)) = session.take_fetched_pack() {
            *has_pack =
                wingmate_content::PackFiles::from_bundle(&bundle).unwrap().hash().0 == game.hash;
        }
        match session.game_needed() {
            Some(game) if game.name != self.pack.rules.name => {
                session.set_rules(super::builtin(&game.name).rules.clone())
            }
            Some(_) if *has_pack => session.set_rules(self.pack.rules.clone()),
            Some(_) => session.fetch_pack(usize::MAX).unwrap(),
            None => {}
        }
        session.advance(self.now, |seat, world, rules| {
            controls.unwrap_or_else(|| self.bot.controls(world, rules, seat))
        });
        for mut message in session.take_outbox() {
            if let ToServer::Inputs(inputs) = &mut message {
                tampers(inputs);
            }
            self.in_flight.push_back((self.now + self.delay, Packet::Up(*id, message)));
        }
    }

    fn deliver(&mut self) {
        while let Some((_, packet)) = self.in_flight.pop_front_if(|(due, _)| *due <= self.now) {
            let (id, route) = match &packet {
                Packet::Up(id, message) => (*id, message.route()),
                Packet::Down(id, route, _) => (*id, *route),
            };
            let Some(client) = self.clients.iter_mut().find(|client| client.id == id) else {
                continue;
            };
            let is_lost = route == Route::Datagram && self.random.below(100) < self.loss_percent;
            match packet {
                _ if is_lost || (client.is_unplugged && route != Route::Ordered) => {}
                Packet::Down(..) if client.is_deaf && route != Route::Ordered => {}
                Packet::Up(_, message) => self.handle(Event::Message(id, message)),
                Packet::Down(_, _, message) => client.session.receive(self.now, message).unwrap(),
            }
        }
    }

    pub fn handle(&mut self, event: Event) {
        for effect in self.room.handle(self.now, event) {
            match effect {
                Effect::Send(id, route, message) => self
                    .in_flight
                    .push_back((self.now + self.delay, Packet::Down(id, route, message))),
                Effect::Close(id, dismissal) => {
                    if let Some(client) = self.clients.iter_mut().find(|client| client.id == id) {
                        client.dismissal = Some(dismissal);
                    }
                }
                Effect::RunBegan { .. } | Effect::ReadReplay(_) | Effect::Changed(_) => {}
                Effect::Record(bytes) => self.replay.extend(bytes),
                Effect::RunEnded(summary) => self.runs.push(summary),
                Effect::LoadGame(name) => self.game_to_load = Some(name),
            }
        }
        if let Some(packs) = &self.packs
            && let Some(name) = self.game_to_load.take()
        {
            let loaded = packs.load(&name).map_err(|error| format!("{error:#}"));
            self.handle(Event::GameLoaded(loaded));
        }
    }
}
