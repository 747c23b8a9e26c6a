//! Those on the host's own network who have no invite, and wait for the owner to let them in.

use crate::{Arrival, ClientId, Credential, Dismissal, Effect, Room};
use wingmate_protocol::{Knock, MAX_KNOCKS, MAX_NAME_CHARS, Time, tidy_text};
use wingmate_sim::MAX_SEATS;

const ANSWERED_WITHIN: Time = Time::millis(60_000);
/// So that one machine can't take every place.
const MOST_FROM_ONE_ADDRESS: usize = 2;

pub struct Waiting {
    client: ClientId,
    arrival: Arrival,
    until: Time,
}

impl Room {
    pub(crate) fn queue_knock(&mut self, now: Time, client: ClientId, arrival: Arrival) {
        let neighbours = self.knocks.iter().filter(|it| it.arrival.origin == arrival.origin);
        if self.knocks.len() >= MAX_KNOCKS || neighbours.count() >= MOST_FROM_ONE_ADDRESS {
            return self.turn_away(client, "too many are waiting for the host's answer");
        }
        self.knocks.push(Waiting { client, arrival, until: now + ANSWERED_WITHIN });
    }

    /// Someone who is turned away can't knock again.
    pub(crate) fn answer_knock(&mut self, now: Time, client: ClientId, admits: bool) {
        let Some(arrival) = self.take_knock(client) else { return };
        if admits {
            self.admit(now, client, Arrival { credential: Credential::Owner, ..arrival });
        } else {
            self.admission.bar(arrival.origin);
            self.turn_away(client, "the host has said no");
        }
    }

    pub(crate) fn take_knock(&mut self, client: ClientId) -> Option<Arrival> {
        let index = self.knocks.iter().position(|it| it.client == client)?;
        Some(self.knocks.remove(index).arrival)
    }

    pub(crate) fn next_knock_expiry(&self) -> Option<Time> {
        self.knocks.first().map(|it| it.until)
    }

    pub(crate) fn expire_knocks(&mut self, now: Time) {
        let closing = self.lifecycle.reason_to_refuse();
        while self.next_knock_expiry().is_some_and(|at| at <= now || closing.is_some()) {
            let client = self.knocks.remove(0).client;
            self.turn_away(client, closing.unwrap_or("the host didn't answer"));
            self.status_is_stale = true;
        }
    }

    pub(crate) fn turn_away(&mut self, client: ClientId, why: impl Into<String>) {
        self.effects.push(Effect::Close(client, Dismissal::Refused(why.into())));
    }
}

impl Waiting {
    pub fn as_shown(&self) -> Knock {
        let names = self.arrival.party.names.iter().take(MAX_SEATS);
        Knock {
            id: self.client.0,
            names: names.map(|name| tidy_text(name, MAX_NAME_CHARS)).collect(),
        }
    }
}
