//! Who has a right to which seats, and when each was last heard.

use crate::outcome::{Outcome, Seen};
use wingmate_protocol::{Inputs, Kick, Secret, Time};
use wingmate_room::ClientId;
use wingmate_sim::{Seat, Tick};

pub const HOLD: Time = Time::millis(60_000);
/// A silent player's ship stays in play for so many ticks.
pub const BLIND_TICKS: u32 = 90;
/// A run waits once all who can fly have been silent for this long.
const SILENT_AFTER: Time = Time::millis(1000);
/// A screen stops this far ahead of what it has heard.
const FURTHEST_LEAD: u32 = 120;

/// One token's.
pub struct Claim {
    pub token: Secret,
    pub seats: Vec<Seat>,
    /// Those of them whose ships it has had in play in this run.
    pub flown: Vec<Seat>,
    pub since: Time,
    /// In this run.
    heard: Option<(Time, Tick)>,
    client: Option<ClientId>,
    newest_stamp: u32,
    dropped_at: Option<Time>,
}

impl Claim {
    pub fn is_in_touch(&self, now: Time) -> bool {
        self.heard.is_some_and(|(at, _)| now - at < SILENT_AFTER)
    }

    pub fn is_expected(&self, now: Time) -> bool {
        self.heard.is_some_and(|(at, _)| now - at < HOLD)
    }

    /// Whether its ships belong in the step from `tick`.
    pub fn is_in_play(&self, now: Time, tick: Tick) -> bool {
        self.is_expected(now) && self.heard.is_some_and(|(_, at)| tick.since(at) < BLIND_TICKS)
    }

    /// Those who start a run have time to get its first snapshot before their silence counts.
    pub fn start_run(&mut self, now: Time) {
        self.heard = Some((now + Time::ticks(BLIND_TICKS.into()), Tick(BLIND_TICKS)));
    }
}

#[derive(Default)]
pub struct Claims(Vec<Claim>);

impl Claims {
    pub fn of(&self, token: Secret) -> Option<&Claim> {
        self.0.iter().find(|claim| claim.token == token)
    }

    pub fn on(&self, seat: Seat) -> Option<&Claim> {
        self.0.iter().find(|claim| claim.seats.contains(&seat))
    }

    pub fn on_mut(&mut self, seat: Seat) -> Option<&mut Claim> {
        self.0.iter_mut().find(|claim| claim.seats.contains(&seat))
    }

    pub fn players(&self) -> impl Iterator<Item = &Claim> + Clone {
        self.0.iter().filter(|claim| !claim.seats.is_empty())
    }

    /// Whether this seat's ship has a player who still has time to come back to it.
    pub fn is_ship_held(&self, seat: Seat, now: Time) -> bool {
        self.on(seat).is_some_and(|claim| claim.flown.contains(&seat) && claim.is_expected(now))
    }

    pub fn admit(
        &mut self,
        client: ClientId,
        token: Secret,
        seats: &[Seat],
        outcome: &mut Outcome,
    ) {
        let known = self.0.iter().position(|claim| claim.token == token);
        let known = known.map(|index| self.0.remove(index));
        let had_seats = known.as_ref().is_some_and(|claim| !claim.seats.is_empty());
        outcome.see_if(known.is_some(), Seen::Reconnection);
        outcome.see_if(seats.is_empty(), Seen::Spectator);
        outcome.see_if(seats.len() > 1, Seen::CouchParty);
        let (since, heard, mut flown) =
            known.map_or((outcome.now, None, Vec::new()), |it| (it.since, it.heard, it.flown));
        flown.retain(|seat| seats.contains(seat));
        // A ship appears with its player's first input, and what they sent as a spectator is none.
        let heard = heard.filter(|_| had_seats && !seats.is_empty());
        let (seats, client) = (seats.to_vec(), Some(client));
        self.0.push(Claim {
            token,
            seats,
            flown,
            since,
            heard,
            client,
            newest_stamp: 0,
            dropped_at: None,
        });
    }

    /// A spectator is remembered only during a run.
    pub fn leave(
        &mut self,
        client: ClientId,
        on_purpose: bool,
        is_running: bool,
        outcome: &mut Outcome,
    ) {
        let Some(index) = self.0.iter().position(|it| it.client == Some(client)) else { return };
        let claim = &mut self.0[index];
        (claim.client, claim.dropped_at) = (None, Some(outcome.now));
        outcome.see_if(on_purpose, Seen::Leave);
        if on_purpose || (claim.seats.is_empty() && !is_running) {
            self.0.remove(index);
        }
    }

    pub fn kick(&mut self, whom: Kick) {
        self.0.retain(|claim| match whom {
            Kick::Seat(seat) => !claim.seats.contains(&seat),
            Kick::Spectators => !claim.seats.is_empty(),
        });
    }

    pub fn expire(&mut self, outcome: &mut Outcome) {
        let before = self.0.len();
        self.0.retain(|claim| claim.dropped_at.is_none_or(|at| outcome.now - at < HOLD));
        outcome.see_if(self.0.len() < before, Seen::ExpiredHold);
    }

    pub fn begin_run(&mut self) {
        for claim in &mut self.0 {
            (claim.heard, claim.flown, claim.newest_stamp) = Default::default();
        }
    }

    /// A datagram that was overtaken doesn't count, and nor does one from a screen that has stopped.
    pub fn hear(&mut self, client: ClientId, inputs: &Inputs, now: Time, tick: Tick) {
        let Some(claim) = self.0.iter_mut().find(|it| it.client == Some(client)) else { return };
        let has_stopped =
            inputs.through.since(inputs.confirmed) >= FURTHEST_LEAD && inputs.confirmed < tick;
        if inputs.sent_at >= claim.newest_stamp {
            claim.newest_stamp = inputs.sent_at;
            claim.heard = if has_stopped { claim.heard } else { Some((now, tick)) };
        }
    }
}
