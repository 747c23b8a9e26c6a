//! What people say to one another, and what the room's owner decides.

use super::{ClientId, Effect, Room};
use crate::allowance::Rate;
use anyhow::{Result, ensure};
use std::sync::Arc;
use wingmate_content::store::RunArgs;
use wingmate_protocol::{ChatLine, Choice, MAX_CHAT_CHARS, Route, Time, ToClient, tidy_text};

const CHAT_RATE: Rate = Rate { interval: Time::millis(1000), burst: 5 };
/// Another game has to be compiled here, and found or fetched by everyone.
const CHOICE_INTERVAL: Time = Time::millis(200);

fn notice(text: &str) -> ToClient {
    ToClient::Chat(ChatLine { seat: None, name: "Server".into(), text: text.into() })
}

impl Room {
    pub(super) fn chat(&mut self, now: Time, client: ClientId, text: &str) {
        let (Some(member), text) = (self.members.find(client), tidy_text(text, MAX_CHAT_CHARS))
        else {
            return;
        };
        if text.is_empty() {
            return;
        } else if !member.chat.spend(now, CHAT_RATE) {
            if !std::mem::replace(&mut member.is_hushed, true) {
                self.tell(client, "That was not sent: the limit is one line a second.");
            }
            return;
        }
        (member.is_hushed, self.last_active) = (false, now);
        let speaker = member.seats.first();
        let name = speaker.map_or("Spectator".into(), |held| held.name.clone());
        let line = ChatLine { seat: speaker.map(|held| held.seat), name, text };
        self.tell_all(&ToClient::Chat(line));
    }

    pub(super) fn heed_wish(&mut self, now: Time) {
        let Some((owner, choice)) = self.wish.take_if(|_| now >= self.next_choice) else { return };
        self.next_choice = now + CHOICE_INTERVAL;
        if let Err(error) = self.set_up(choice) {
            self.tell(owner, &format!("{error:#}"));
        }
    }

    fn set_up(&mut self, choice: Choice) -> Result<()> {
        ensure!(self.config.taken_over_seats.is_empty(), "this room goes on from a replay");
        let offer = self.config.shelf.take(&choice.game, self.config.library.as_ref())?;
        let args = RunArgs {
            seed: Some(self.config.setup.seed),
            difficulty: choice.difficulty,
            from: choice.from.clone(),
        };
        self.config.setup = args.setup(&offer.pack.rules)?;
        (self.config.from, self.restart_at) = (choice.from, None);
        if !Arc::ptr_eq(&offer, &self.offer) {
            self.members.unload();
            (self.config.pack, self.offer, self.run) = (offer.pack.clone(), offer, None);
            self.tell_all(&ToClient::Game(self.offer.game.clone()));
        }
        Ok(())
    }

    pub(super) fn tell(&mut self, client: ClientId, text: &str) {
        self.effects.push(Effect::Send(client, Route::Ordered, notice(text)));
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.tell_all(&notice(text));
    }

    pub(super) fn tell_all(&mut self, message: &ToClient) {
        let clients = self.members.connected().filter_map(|member| member.client);
        self.effects
            .extend(clients.map(|client| Effect::Send(client, Route::Ordered, message.clone())));
    }
}
