//! The game as it runs at one screen: a session, and people who press keys at random.

use crate::checks::{Copies, Referee};
use crate::outcome::{Check, Outcome, Seen};
use wingmate_protocol::{Party, Phase, Session, Time, ToClient, ToServer};
use wingmate_room::{ClientId, OfferedGame};
use wingmate_sim::math::Random;
use wingmate_sim::{Buttons, Controls, MAX_SEATS, Stick, Tick};

/// Someone who finds that they aren't ready says so again after this long.
const READY_INTERVAL: Time = Time::millis(200);

pub struct Client {
    pub session: Session,
    pub party: Party,
    pub frame_time: Time,
    /// The one that it takes to be open.
    pub connection: Option<ClientId>,
    pub no_dial_before: Time,
    pub copies: Copies,
    has_pack: bool,
    controls: [Controls; MAX_SEATS],
    random: Random,
    next_ready: Time,
    /// The run and the tick of the last world that was checked.
    checked: (u32, Tick),
}

impl Client {
    pub fn new(party: Party, frame_time: Time, has_pack: bool, random: Random) -> Client {
        let mut session = Session::default();
        session.keep_replays();
        Client {
            session,
            copies: Copies::new(party.token),
            party,
            frame_time,
            connection: None,
            no_dial_before: Time(0),
            has_pack,
            controls: Default::default(),
            random,
            next_ready: Time(0),
            checked: (0, Tick(0)),
        }
    }

    pub fn receive(&mut self, message: ToClient, referee: &Referee, outcome: &mut Outcome) {
        let part_of = if let ToClient::ReplayPart(part) = &message { Some(part.run) } else { None };
        if let ToClient::Full(full) = &message {
            self.copies.note_snapshot(full.run, outcome.now);
        }
        if let Err(error) = self.session.receive(outcome.now, message) {
            outcome.fail(Check::Desync, error.to_string());
        }
        self.copies.expect(self.session.run_number());
        if let Some(run) = part_of {
            for part in self.session.take_replay_bytes() {
                self.copies.take(run, &part, referee, outcome);
            }
        }
    }

    /// Returns what it sends.
    pub fn frame(
        &mut self,
        game: &OfferedGame,
        referee: &Referee,
        outcome: &mut Outcome,
    ) -> Vec<ToServer> {
        self.find_game(game, outcome);
        self.get_ready(outcome.now);
        self.session.advance(outcome.now, |seat, _, _| {
            let controls = &mut self.controls[seat.index()];
            if self.random.below(24) == 0 {
                *controls = any_controls(&mut self.random);
            }
            *controls
        });
        self.session.take_events();
        self.check_world(referee, outcome);
        self.session.take_outbox()
    }

    fn find_game(&mut self, game: &OfferedGame, outcome: &mut Outcome) {
        if let Some((_, bundle)) = self.session.take_fetched_pack() {
            outcome.see(Seen::FetchedPack);
            if bundle != game.bundle {
                outcome.fail(Check::BadCopy, "a fetched pack isn't the server's".into());
            }
            self.has_pack = true;
        }
        match self.session.game_needed() {
            Some(_) if self.has_pack => self.session.set_rules(game.pack.rules.clone()),
            Some(_) => self.session.fetch_pack(usize::MAX).expect("it sets no limit"),
            None => {}
        }
    }

    fn get_ready(&mut self, now: Time) {
        let (status, seats) = (self.session.status(), self.session.seats());
        let is_awaited = !matches!(status.phase, Phase::Playing { .. })
            && !status.restarts
            && status.pilots.iter().any(|pilot| !pilot.ready && seats.contains(&pilot.seat));
        if is_awaited && now >= self.next_ready {
            self.next_ready = now + READY_INTERVAL;
            self.session.set_ready(true);
        }
    }

    fn check_world(&mut self, referee: &Referee, outcome: &mut Outcome) {
        let Some((run, world)) = self.session.run_number().zip(self.session.confirmed()) else {
            return;
        };
        let is_new = std::mem::replace(&mut self.checked, (run, world.tick)) != (run, world.tick);
        let is_wrong = is_new && referee.hash_at(run, world.tick) != Some(world.hash());
        if is_wrong || self.session.stats().desyncs > 0 {
            let (names, tick) = (&self.party.names, world.tick);
            outcome
                .fail(Check::Desync, format!("{names:?} went wrong by tick {tick} of run {run}"));
        }
    }
}

/// Mostly firing, so that a ship that is armed when it shouldn't be gives itself away.
fn any_controls(random: &mut Random) -> Controls {
    let [x, y] = [(); 2].map(|()| random.below(3) as i32 - 1);
    let buttons =
        Buttons::FIRE.when(random.below(4) > 0) | Buttons::BOMB.when(random.below(12) == 0);
    Controls { stick: Stick::toward(x, y), buttons }
}
