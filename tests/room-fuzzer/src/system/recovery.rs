//! The end of every schedule: once its faults are over, the room must get on, and then stop cleanly.

use super::client::Client;
use super::{System, millis};
use crate::checks::HOLD;
use crate::outcome::Check;
use crate::schedule::Conditions;
use wingmate_protocol::Time;
use wingmate_room::Event;
use wingmate_sim::{Seat, Tick};

const LOOK_INTERVAL: Time = Time::millis(100);
/// For a dead connection to time out, for a lobby, and for countdowns.
const TIME_TO_RECOVER: Time = Time::millis(20_000);
const TICKS_TO_PROVE_IT: u32 = 20;
/// Longer than a room lingers when it is stopped.
const TIME_TO_STOP: Time = Time::millis(1500);

impl System {
    pub(super) fn recover_and_stop(&mut self) {
        self.end_faults();
        let (began, mut has_got_on) = (self.now(), false);
        let (since, mut limit) = (self.referee.progress(), TIME_TO_RECOVER);
        while !has_got_on {
            if self.now() - began > limit {
                let (run, tick) = self.referee.progress();
                let detail = format!("not everyone is playing; run {run} is at tick {tick}");
                return self.outcome.fail(Check::Hang, detail);
            }
            self.run_until(self.now() + LOOK_INTERVAL);
            if self.referee.holds_seats_for_others(self.clients().map(|it| it.party.token)) {
                limit = TIME_TO_RECOVER + HOLD;
            }
            has_got_on = self.has_got_on(since);
        }
        self.stop();
    }

    fn end_faults(&mut self) {
        let dials = self.clients().map(|client| client.no_dial_before);
        let last = dials.chain(self.screens.iter().map(|screen| screen.link.whole_from())).max();
        self.run_until(last.unwrap_or_default());
        self.disk.delay = Time(0);
        for screen in &mut self.screens {
            screen.link.conditions = Conditions::GOOD;
            screen.client.iter_mut().for_each(|client| client.session.pause(false));
        }
    }

    fn clients(&self) -> impl Iterator<Item = &Client> + Clone {
        self.screens.iter().flat_map(|screen| &screen.client)
    }

    /// Everyone has confirmed ticks that were played after `since`, with their ships in them.
    fn has_got_on(&self, since: (u32, Tick)) -> bool {
        let (run, _) = self.referee.progress();
        let players: usize = self.clients().map(|client| client.party.names.len()).sum();
        let wanted = self.start_with.filter(|_| run == 0).unwrap_or(1);
        if players < usize::from(wanted) {
            let is_idle = |it: &Client| it.session.run_number().is_none() || it.copies.have_ended();
            return !self.room.is_in_a_run() && self.clients().all(is_idle);
        }
        let goal = if run == since.0 { since.1 } else { Tick(0) }.plus(TICKS_TO_PROVE_IT);
        self.clients().all(|Client { session, .. }| {
            session.confirmed().is_some_and(|world| {
                let is_in_play = |&seat: &Seat| world.player(seat).is_some_and(|it| it.present);
                session.run_number() == Some(run)
                    && world.tick >= goal
                    && session.seats().iter().all(is_in_play)
            })
        })
    }

    fn stop(&mut self) {
        self.tell_room(Event::Shutdown);
        let limit = self.now() + TIME_TO_STOP;
        while self.now() < limit && (self.room.is_open() || self.clients().next().is_some()) {
            self.run_until(self.now() + millis(50));
        }
        if self.room.is_open() {
            self.outcome.fail(Check::Hang, "the room doesn't close".into());
        }
    }
}
