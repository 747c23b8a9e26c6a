//! Who may come in, and whom the owner has put out.

use crate::seats::SeatUse;
use crate::{Arrival, ClientId, Credential, Dismissal, Effect, Room};
use std::collections::VecDeque;
use wingmate_protocol::{Kick, Origin, Route, Secret, Time, ToClient, Welcome};

/// How many earlier guests can come back past a lock or a change of invite.
const GUESTS_REMEMBERED: usize = 128;
/// Past this many barred addresses, only the room's own invite admits newcomers.
const MAX_BARRED: usize = 256;
const KICKED: &str = "the room's owner has removed you";

#[derive(Default)]
pub struct Admission {
    pub is_locked: bool,
    guests: VecDeque<Secret>,
    /// A client makes up its own token, so only its address can keep it from coming back by the list,
    /// or by knocking.
    barred: Vec<Origin>,
}

impl Admission {
    pub fn bar(&mut self, origin: Origin) {
        if !self.bars(origin) {
            self.barred.push(origin.shared());
        }
    }

    fn bars(&self, origin: Origin) -> bool {
        self.barred.contains(&origin.shared()) || self.barred.len() >= MAX_BARRED
    }
}

impl Room {
    pub(crate) fn admit(&mut self, now: Time, client: ClientId, arrival: Arrival) {
        let token = arrival.party.token;
        let checked = self.check_credential(&arrival).map_err(String::from);
        if checked.is_ok()
            && matches!(arrival.credential, Credential::Knock { .. })
            && !self.knows(token)
        {
            return self.queue_knock(now, client, arrival);
        }
        let run = self.run.as_ref().filter(|run| !run.has_ended);
        let used = run.map(|run| SeatUse { names: &run.names, world: &run.world });
        let seats = match checked
            .and_then(|()| self.members.admit(client, arrival, used, &mut self.effects))
        {
            Ok(seats) => seats,
            Err(why) => return self.turn_away(client, why),
        };
        let guests = &mut self.admission.guests;
        guests.retain(|&guest| guest != token);
        guests.truncate(GUESTS_REMEMBERED - 1);
        guests.push_front(token);
        self.last_active = now;

        let secret = self.config.secret.filter(|_| !seats.is_empty()).map(ToClient::Secret);
        let (game, site) = (self.config.game.info.clone(), self.config.site.clone());
        let welcome = Welcome { room: self.config.id, seats, game, site };
        let greetings =
            [ToClient::Welcome(welcome.into()), ToClient::Status(self.status.clone().into())];
        let greetings = greetings.into_iter().chain(secret);
        self.effects.extend(greetings.map(|message| Effect::Send(client, Route::Ordered, message)));
        if let Some((run, member)) = run.zip(self.members.find(client)) {
            crate::snapshots::send_first(now, run, client, member, &mut self.effects);
        }
    }

    fn knows(&self, token: Secret) -> bool {
        self.admission.guests.contains(&token) || self.members.has(token)
    }

    fn check_credential(
        &self,
        Arrival { party, origin, credential }: &Arrival,
    ) -> Result<(), &'static str> {
        let (is_known, is_barred) = (self.knows(party.token), self.admission.bars(*origin));
        match credential {
            // Someone who was removed may have been here under other tokens too.
            _ if self.members.has_place_for(party) || (is_known && !is_barred) => Ok(()),
            Credential::Knock { may_ask: false } => {
                Err("that game takes an invite; ask its host for one")
            }
            Credential::Knock { .. } if is_barred => {
                Err("the host has turned away someone at your address, who now needs an invite")
            }
            Credential::Server if !self.config.is_public => Err(crate::NO_SUCH_ROOM),
            Credential::Room(secret) if Some(*secret) != self.config.secret => {
                Err("the room's invite was changed when someone was removed; ask for the new one")
            }
            Credential::Server if is_barred => Err(
                "someone at your address was removed from this room; its owner can send you its invite",
            ),
            _ if is_known => Ok(()),
            _ if self.admission.is_locked => Err("the room's owner has locked it"),
            _ => self.lifecycle.reason_to_refuse().map_or(Ok(()), Err),
        }
    }

    pub(crate) fn kick(&mut self, owner: ClientId, whom: Kick) {
        let Ok(secret) = self.config.secret.map(|secret| secret.replaced()).transpose() else {
            return self.tell(owner, "The room can't make a new invite, so nobody was removed.");
        };
        let removed = self.members.remove(owner, whom);
        if removed.is_empty() {
            return;
        }
        for member in removed {
            self.admission.guests.retain(|&guest| guest != member.token);
            self.admission.bar(member.origin);
            for taken in &member.seats {
                tracing::info!(name = ?taken.name, "the owner has removed a player");
                self.announce(&format!("{} was removed. The room has a new invite.", taken.name));
            }
            let dismissal = Dismissal::Refused(KICKED.into());
            self.effects.extend(member.client.map(|client| Effect::Close(client, dismissal)));
        }
        // Not to spectators: one of them may be the same person.
        self.config.secret = secret;
        let players = self.members.connected().filter(|member| !member.seats.is_empty());
        self.effects.extend(players.filter_map(|member| {
            Some(Effect::Send(member.client?, Route::Ordered, ToClient::Secret(secret?)))
        }));
    }
}
