//! What people say to one another, and what the room tells them.

use crate::rate_limit::Rate;
use crate::seats::member::Member;
use crate::{ClientId, Effect, Room};
use wingmate_protocol::{
    ChatLine, MAX_CHAT_CHARS, Route, Signal, Time, ToClient, tidy_spectator_name, tidy_text,
};
use wingmate_sim::Seat;

const CHAT_RATE: Rate = Rate { interval: Time::millis(1000), burst: 5 };

fn notice(text: &str) -> ToClient {
    ToClient::Chat(ChatLine { seat: None, name: String::new(), text: text.into() })
}

impl Room {
    pub(crate) fn chat(&mut self, now: Time, client: ClientId, text: &str) {
        let text = tidy_text(text, MAX_CHAT_CHARS);
        if !text.is_empty()
            && let Some(member) = self.speaker(now, client)
        {
            let line = match member.seats.first() {
                Some(taken) => ChatLine { seat: Some(taken.seat), name: taken.name.clone(), text },
                None => {
                    let name = tidy_spectator_name(member.name.as_deref().unwrap_or_default());
                    ChatLine { seat: None, name, text }
                }
            };
            self.tell_all(&ToClient::Chat(line));
        }
    }

    pub(crate) fn signal(&mut self, now: Time, client: ClientId, seat: Seat, signal: Signal) {
        if self.speaker(now, client).is_some_and(|it| it.seats.iter().any(|it| it.seat == seat)) {
            self.tell_all(&ToClient::Signal(seat, signal));
        }
    }

    /// Everyone is shown a new name, and a replay records it, so it is rationed as chat is.
    pub(crate) fn rename(&mut self, now: Time, client: ClientId, player: usize, name: &str) {
        self.speaker(now, client).into_iter().for_each(|member| member.rename(player, name));
    }

    /// `None` for a client that has said too much.
    fn speaker(&mut self, now: Time, client: ClientId) -> Option<&mut Member> {
        let member = self.members.find(client)?;
        let may_speak = member.chat.spend(now, CHAT_RATE);
        let was_told = std::mem::replace(&mut member.was_told_of_chat_limit, !may_speak);
        if may_speak {
            self.last_active = now;
        } else if !was_told {
            self.tell(client, "That was not sent: the limit is one line a second.");
        }
        self.members.find(client).filter(|_| may_speak)
    }

    pub(crate) fn tell(&mut self, client: ClientId, text: &str) {
        self.effects.push(Effect::Send(client, Route::Ordered, notice(text)));
    }

    pub(crate) fn announce(&mut self, text: &str) {
        self.tell_all(&notice(text));
    }

    pub(crate) fn tell_all(&mut self, message: &ToClient) {
        let clients = self.members.connected().filter_map(|member| member.client);
        self.effects
            .extend(clients.map(|client| Effect::Send(client, Route::Ordered, message.clone())));
    }
}
