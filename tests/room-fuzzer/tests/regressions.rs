//! Faults that the fuzzer has found.

use wingmate_protocol::{Inputs, Party, Secret, Time, ToServer};
use wingmate_room::{Arrival, ClientId, Event, Room, RoomConfig};
use wingmate_room_fuzzer::{Action, Game, Schedule, Seen, Settings, Step, Way, play};
use wingmate_sim::{Change, Tick};

const GAME: Game = Game::Winnable;

/// A room in its first run, with Ana on connection 0, and with its clock in the test's hands.
struct Running {
    room: Room,
    now: Time,
}

impl Running {
    fn new() -> Running {
        let room = Room::new(RoomConfig { start_with: Some(1), ..GAME.room_config() });
        let mut it = Running { room, now: Time(0) };
        it.arrive(0, "ana", &["Ana"]).load(0);
        assert!(it.room.is_in_a_run());
        it
    }

    fn tell(&mut self, event: Event) -> &mut Running {
        self.room.handle(self.now, event).for_each(drop);
        self
    }

    fn say(&mut self, client: u64, message: ToServer) -> &mut Running {
        self.tell(Event::Message(ClientId(client), message))
    }

    fn arrive(&mut self, client: u64, token: &str, names: &[&str]) -> &mut Running {
        let (token, names) = (Secret::NONE.derive(token), names.iter().map(|&it| it.into()));
        let party =
            Party { token, names: names.collect(), ships: Vec::new(), bot: false, proof: None };
        self.tell(Event::Arrived(ClientId(client), Arrival::local(party).into()))
    }

    fn load(&mut self, client: u64) -> &mut Running {
        self.say(client, ToServer::Loaded(GAME.room_config().game.info.hash))
    }

    fn send_inputs(&mut self, client: u64) -> &mut Running {
        let (confirmed, through, changes, hits) = (Tick(1), Tick(100), Vec::new(), Vec::new());
        let inputs = Inputs { run: 1, confirmed, sent_at: 0, through, changes, hits };
        self.say(client, ToServer::Inputs(inputs))
    }

    fn wait(&mut self, millis: i64) -> &mut Running {
        self.now = self.now + Time::millis(millis);
        self.tell(Event::Wake)
    }

    fn ships(&self) -> usize {
        self.room.inputs().unwrap().changes().filter(|it| matches!(it, Change::Join(_))).count()
    }
}

/// The room waits a second for the silent player, and then plays those ticks all at once.
#[test]
fn a_run_that_is_catching_up_stops_when_the_last_ship_in_touch_falls() {
    let join = Action::Join { players: 1, frame_millis: 16, has_pack: true };
    let settings = Settings {
        game: Game::Restarting,
        start_with: Some(2),
        signs: false,
        fair_hits: true,
        snapshot_bytes_a_second: 0,
    };
    let mut waits = 0;
    for seed in 0..40 {
        let outage = Action::Outage { way: Way::Both, millis: 3000 };
        let steps = [(0, 0, join), (0, 1, join), (2000 + 50 * seed, 1, outage)]
            .map(|(at_millis, screen, action)| Step { at_millis, screen, action });
        let outcome = play(&Schedule { seed: seed.into(), settings, steps: steps.into() });
        assert!(outcome.failures.is_empty(), "seed {seed}: {:#?}", outcome.failures);
        waits += outcome.tally.of(Seen::WaitForLastShip);
    }
    assert!(waits >= 10, "{waits}");
}

#[test]
fn a_spectator_who_comes_back_to_play_has_no_ship_until_their_first_input() {
    let mut game = Running::new();
    game.arrive(1, "ben", &[]).load(1).send_inputs(1);
    assert_eq!(game.arrive(2, "ben", &["Ben"]).wait(700).ships(), 1);
    assert_eq!(game.load(2).send_inputs(2).wait(100).ships(), 2);
}

#[test]
fn a_room_that_is_stopped_waits_for_someone_who_has_only_just_come_back() {
    let mut game = Running::new();
    game.arrive(1, "ana", &["Ana"]).tell(Event::Shutdown);
    assert!(game.wait(100).load(1).room.is_open());
    assert!(!game.say(1, ToServer::Finished).room.is_open());
}

#[test]
fn late_word_of_one_runs_end_isnt_taken_for_the_next_ones() {
    let mut game = Running::new();
    game.say(0, ToServer::WantReplay { run: 1, from: 0 }).say(0, ToServer::EndRun);
    assert!(game.say(0, ToServer::Ready(true)).wait(1100).room.is_in_a_run());
    assert!(game.tell(Event::Shutdown).say(0, ToServer::Finished).room.is_open());
    game.say(0, ToServer::WantReplay { run: 2, from: 0 });
    assert!(!game.say(0, ToServer::Finished).room.is_open());
}
