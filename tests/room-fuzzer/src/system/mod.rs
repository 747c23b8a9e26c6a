//! A room, its clients, their links and a disk, on a clock that jumps to whatever is due next.

mod actions;
mod agenda;
mod client;
mod connections;
mod disk;
mod link;
mod recovery;

use crate::checks::Referee;
use crate::outcome::{Check, Outcome, Seen};
use crate::schedule::{SCREENS, Schedule, Step, Way};
use agenda::Agenda;
use client::Client;
use connections::Connection;
use disk::Disk;
use link::Link;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};
use wingmate_protocol::{KeyPair, Route, Secret, Time, ToClient};
use wingmate_room::{
    ClientId, Dismissal, Effect, Event, OfferedGame, Room, RoomConfig, Signer, SnapshotRate,
};
use wingmate_sim::Setup;
use wingmate_sim::math::Random;

static SERVER_KEY: LazyLock<Arc<KeyPair>> = LazyLock::new(|| KeyPair::from_secret([7; 32]).into());

/// The same schedule always has the same outcome.
pub fn play(schedule: &Schedule) -> Outcome {
    let mut system = System::new(schedule);
    let played = catch_unwind(AssertUnwindSafe(|| {
        for &Step { at_millis, screen, action } in &schedule.steps {
            system.run_until(millis(at_millis));
            system.act(screen, action);
        }
        system.recover_and_stop();
    }));
    if let Err(panic) = played {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied());
        system.outcome.fail(Check::Panic, text.unwrap_or_default().into());
    }
    system.outcome
}

fn millis(count: u32) -> Time {
    Time::millis(count.into())
}

enum Task {
    Frame(usize),
    Dial(usize),
    /// The client's end gives up on the screen's connection.
    TimeOut(usize),
    /// Unless the room's end has closed meanwhile.
    ToRoom(ClientId, Route, Event),
    ToClient(ClientId, ToClient),
    Dismiss(ClientId, Dismissal),
    FromDisk(Event),
}

struct Screen {
    link: Link,
    client: Option<Client>,
    /// A `Task::Frame` is on the agenda.
    has_frame_due: bool,
    random: Random,
    /// How many tokens it has used.
    identities: u32,
}

struct System {
    room: Room,
    game: Arc<OfferedGame>,
    start_with: Option<u8>,
    screens: [Screen; SCREENS],
    /// By `ClientId`.
    connections: Vec<Connection>,
    disk: Disk,
    agenda: Agenda<Task>,
    referee: Referee,
    outcome: Outcome,
}

impl System {
    fn new(&Schedule { seed, settings, .. }: &Schedule) -> System {
        let config = RoomConfig {
            setup: Setup::seeded(seed),
            start_with: settings.start_with,
            fair_hits: settings.fair_hits,
            full_snapshot_rate: SnapshotRate::BytesPerSecond(settings.snapshot_bytes_a_second),
            // A kick replaces it with one from the OS. Nobody joins by it, so no seed depends on that.
            secret: Some(Secret::NONE.derive("room")),
            signer: settings.signs.then(|| Signer { key: SERVER_KEY.clone(), opened: 0 }),
            ..settings.game.room_config()
        };
        // Each has its own streams, so that shrinking one screen's steps disturbs no other.
        let mut random = Random::seeded(!seed);
        let screens = std::array::from_fn(|_| Screen {
            link: Link::new(random.fork()),
            client: None,
            has_frame_due: false,
            random: random.fork(),
            identities: 0,
        });
        System {
            game: config.game.clone(),
            start_with: settings.start_with,
            referee: Referee::new(&config),
            room: Room::new(config),
            screens,
            connections: Vec::new(),
            disk: Disk::default(),
            agenda: Agenda::new(),
            outcome: Outcome::default(),
        }
    }

    fn now(&self) -> Time {
        self.outcome.now
    }

    fn run_until(&mut self, end: Time) {
        while !self.outcome.failures.contains_key(&Check::Hang) {
            let wake = self.room.deadline().filter(|&at| at <= end && self.room.is_open());
            if let Some((at, task)) = self.agenda.take_until(wake.unwrap_or(end)) {
                self.outcome.now = self.now().max(at);
                self.perform(task);
            } else if let Some(at) = wake {
                self.outcome.now = self.now().max(at);
                self.wake_room();
            } else {
                break;
            }
        }
        self.outcome.now = self.now().max(end);
    }

    /// A run that one wake begins may have its first beat due at once, so it can take a second.
    fn wake_room(&mut self) {
        for _ in 0..2 {
            self.tell_room(Event::Wake);
            if !self.room.is_open() || self.room.deadline().is_none_or(|at| at > self.now()) {
                return;
            }
        }
        self.outcome.fail(Check::Hang, "the room keeps asking to be woken in the past".into());
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::Frame(screen) => self.frame(screen),
            Task::Dial(screen) => self.dial(screen),
            Task::TimeOut(screen) => self.time_out(screen),
            Task::ToRoom(id, route, event) => self.deliver_to_room(id, route, event),
            Task::ToClient(id, message) => {
                let screen = self.screen_of(id);
                let client = self.screens[screen].client.as_mut();
                if let Some(client) = client.filter(|it| it.connection == Some(id)) {
                    client.receive(message, &self.referee, &mut self.outcome);
                }
            }
            Task::Dismiss(id, dismissal) => self.dismiss(id, &dismissal),
            Task::FromDisk(event) => self.tell_room(event),
        }
    }

    fn frame(&mut self, index: usize) {
        let screen = &mut self.screens[index];
        screen.has_frame_due = screen.client.is_some();
        let Some(client) = &mut screen.client else { return };
        self.agenda.add(self.outcome.now + client.frame_time, Task::Frame(index));
        let outbox = client.frame(&self.game, &self.referee, &mut self.outcome);
        let Some(id) = client.connection else { return };
        for message in outbox {
            self.send_to_room(id, message.route(), Event::Message(id, message));
        }
    }

    fn tell_room(&mut self, event: Event) {
        let cause = self.referee.note_event(&event, &mut self.outcome);
        let effects: Vec<Effect> = self.room.handle(self.outcome.now, event).collect();
        self.referee.note_effects(cause, &effects, &self.room, &mut self.outcome);
        effects.into_iter().for_each(|effect| self.carry_out(effect));
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Send(id, route, message) => {
                self.send(id, Way::ToClient, route, Task::ToClient(id, message))
            }
            Effect::Close(id, dismissal) => self.close_at_room(id, dismissal),
            Effect::RunBegan { run, .. } => self.disk.begin(run),
            Effect::Record(bytes) => {
                if let Some(stored) = self.disk.append(&bytes, &mut self.outcome) {
                    self.answer_from_disk(stored);
                }
            }
            Effect::ReadReplay(read) => {
                if self.disk.has_file(read.run) {
                    self.outcome.see(Seen::DiskRead);
                } else {
                    self.outcome.see(Seen::FailedDiskRead);
                    let client = &mut self.screens[self.screen_of(read.client)].client;
                    client.iter_mut().for_each(|it| it.copies.note_lost_file(read.run));
                }
                let bytes = self.disk.read(&read);
                self.answer_from_disk(Event::ReplayBytesRead(read, bytes));
            }
            Effect::RunEnded(_) | Effect::Changed(_) | Effect::LoadGame(_) => {}
        }
    }

    fn answer_from_disk(&mut self, event: Event) {
        self.agenda.add(self.disk.answer_time(self.outcome.now), Task::FromDisk(event));
    }
}
