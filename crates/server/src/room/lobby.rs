//! What people say to one another, and what the room's owner decides.

use super::{ClientId, Effect, Room};
use anyhow::{Context, Result, ensure};
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_content::store::RunArgs;
use wingmate_protocol::{ChatLine, Choice, Game, MAX_CHAT_CHARS, Route, Time, ToClient, tidy_text};

/// One line this often, on average, with a few at once.
const CHAT_INTERVAL: Time = Time::millis(1000);
/// Another game has to be compiled here, and found or fetched by everyone.
const CHOICE_INTERVAL: Time = Time::millis(200);
const CHAT_BURST: Time = Time::millis(5000);

/// A pack, ready to be named to clients and sent to those who lack it.
pub struct Offer {
    pub game: Game,
    pub bundle: Vec<u8>,
}

impl Offer {
    pub fn of(pack: &Pack) -> Offer {
        let bundle = pack.files.to_bundle();
        Offer {
            game: Game {
                name: pack.rules.name.clone(),
                hash: pack.files.hash().0,
                bytes: bundle.len() as u32,
            },
            bundle,
        }
    }
}

impl Room {
    pub(super) fn chat(&mut self, now: Time, client: ClientId, text: &str) {
        let (Some(member), text) = (self.members.find(client), tidy_text(text, MAX_CHAT_CHARS))
        else {
            return;
        };
        let next_turn = member.next_chat.max(now - CHAT_BURST) + CHAT_INTERVAL;
        if text.is_empty() || next_turn > now {
            return;
        }
        member.next_chat = next_turn;
        let speaker = member.seats.first();
        let name = speaker.map_or("Spectator".into(), |held| held.name.clone());
        let line = ChatLine { seat: speaker.map(|held| held.seat), name, text };
        self.tell_all(&ToClient::Chat(line));
    }

    /// The games that the owner can choose from.
    pub(super) fn games(&self) -> Vec<String> {
        let mut games =
            self.config.library.as_ref().map(|library| library.names()).unwrap_or_default();
        if !games.contains(&self.first_pack.rules.name) {
            games.insert(0, self.first_pack.rules.name.clone());
        }
        games
    }

    pub(super) fn heed_wish(&mut self, now: Time) {
        let Some((owner, choice)) = self.wish.take_if(|_| now >= self.next_choice) else { return };
        self.next_choice = now + CHOICE_INTERVAL;
        if let Err(error) = self.set_up(choice) {
            let line = ChatLine { seat: None, name: "Server".into(), text: format!("{error:#}") };
            self.effects.push(Effect::Send(owner, Route::Ordered, ToClient::Chat(line)));
        }
    }

    fn set_up(&mut self, choice: Choice) -> Result<()> {
        ensure!(self.config.taken_over_seats.is_empty(), "this room goes on from a replay");
        // Only a name is taken from a client, never a path.
        let pack = match [&self.config.pack, &self.first_pack]
            .into_iter()
            .find(|pack| pack.rules.name == choice.game)
        {
            Some(pack) => pack.clone(),
            None => {
                let library =
                    self.config.library.as_ref().context("this room plays only the one game")?;
                Arc::new(Pack::compile(library.named(&choice.game)?)?)
            }
        };
        let args = RunArgs {
            seed: Some(self.config.setup.seed),
            difficulty: choice.difficulty,
            from: choice.from.clone(),
        };
        self.config.setup = args.setup(&pack.rules)?;
        (self.config.from, self.restart_at) = (choice.from, None);
        let is_new_game = !Arc::ptr_eq(&pack, &self.config.pack);
        if is_new_game {
            self.members.unload();
            (self.offer, self.run, self.config.pack) = (Offer::of(&pack), None, pack);
            self.tell_all(&ToClient::Game(self.offer.game.clone()));
        }
        Ok(())
    }

    pub(super) fn tell_all(&mut self, message: &ToClient) {
        let clients = self.members.connected().filter_map(|member| member.client);
        self.effects
            .extend(clients.map(|client| Effect::Send(client, Route::Ordered, message.clone())));
    }
}
