//! What people say to one another, and what the room tells them.

use crate::rate_limit::Rate;
use crate::{ClientId, Effect, Room};
use wingmate_protocol::{ChatLine, MAX_CHAT_CHARS, Route, Time, ToClient, tidy_text};

const CHAT_RATE: Rate = Rate { interval: Time::millis(1000), burst: 5 };

fn notice(text: &str) -> ToClient {
    ToClient::Chat(ChatLine { seat: None, name: "Server".into(), text: text.into() })
}

impl Room {
    pub(crate) fn chat(&mut self, now: Time, client: ClientId, text: &str) {
        let (Some(member), text) = (self.members.find(client), tidy_text(text, MAX_CHAT_CHARS))
        else {
            return;
        };
        if text.is_empty() {
            return;
        } else if !member.chat.spend(now, CHAT_RATE) {
            if !std::mem::replace(&mut member.was_told_of_chat_limit, true) {
                self.tell(client, "That was not sent: the limit is one line a second.");
            }
            return;
        }
        (member.was_told_of_chat_limit, self.last_active) = (false, now);
        let speaker = member.seats.first();
        let name = speaker.map_or("Spectator".into(), |taken| taken.name.clone());
        let line = ChatLine { seat: speaker.map(|taken| taken.seat), name, text };
        self.tell_all(&ToClient::Chat(line));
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
