//! Between online runs: what is played next, and who is awaited.

use super::menus::Action;
use super::namesakes::distinct_name;
use super::{Play, is_awaited};
use crate::menu::{Item, step_through};
use crate::online::Connection;
use crate::screens::{choosing, practice};
use crate::settings::Settings;
use crate::ui::text_format;
use wingmate_protocol::Phase;
use wingmate_sim::{Difficulty, MAX_SEATS, Rules};

impl Play {
    fn openings(&self) -> Vec<practice::Opening> {
        let mode = self.connection.session.status().choice.mode.as_deref();
        self.rules().map(|rules| practice::openings(rules, mode)).unwrap_or_default()
    }

    pub(super) fn rules(&self) -> Option<&Rules> {
        Some(&self.connection.pack.as_ref()?.rules)
    }

    /// Only a server's rooms have names.
    pub(super) fn owners_title(&self) -> &'static str {
        if self.connection.session.status().room_name.is_empty() { "host" } else { "owner" }
    }

    fn bots(&self) -> usize {
        self.connection.session.status().pilots.iter().filter(|pilot| pilot.bot).count()
    }

    pub(super) fn lobby_items(&self) -> Vec<Item<Action>> {
        let session = &self.connection.session;
        let (status, openings) = (session.status(), self.openings());
        let opening = openings.iter().find(|opening| opening.from == status.choice.from);
        let opening = match opening {
            Some(opening) if opening.from.is_none() => "The start",
            Some(opening) => opening.phase.as_ref().unwrap_or(&opening.stage),
            None => status.choice.from.as_deref().unwrap_or_default(),
        };
        let owners = |item: Item<Action>, help: &str| match session.is_owner() {
            true => item.help(help),
            false => item.enabled(false).help(format!("The {} chooses this.", self.owners_title())),
        };
        let mut items = Vec::from_iter(self.seat_item());
        if !session.seats().is_empty() {
            let ready = Item::new(Action::Ready, "Ready").switch(!is_awaited(session));
            items.push(ready.help("The run starts when everyone is ready."));
        }
        if !status.is_taken_over {
            let game = Item::new(Action::Game, "Game")
                .choice(text_format::capitalised(&status.choice.game));
            items.push(owners(game, "Friends who lack a game are sent it."));
            // Below the game, which must not move under a thumb that is stepping through games.
            items.extend((0..session.seats().len()).filter_map(|player| self.ship_item(player)));
            let daily = Item::new(Action::Daily, "Daily run").switch(status.choice.is_daily);
            let help =
                "The same run for everyone on this server until midnight UTC, with its own board.";
            items.extend(status.has_boards.then(|| owners(daily, help)));
        }
        if !status.is_taken_over && !status.choice.is_daily {
            let mode = status.choice.mode.as_deref();
            let mode = self.rules().and_then(|it| choosing::mode_item(Action::Mode, it, mode));
            items.extend(mode.map(|item| item.enabled(session.is_owner())));
            items.push(owners(Item::difficulty(Action::Difficulty, status.choice.difficulty), ""));
            let start = Item::new(Action::Opening, "From").choice(opening);
            items.extend((openings.len() > 1).then(|| owners(start, "A later start is practice.")));
        }
        let bots = Item::new(Action::Bots, "Bots").choice(self.bots().to_string());
        items.push(owners(bots, "They give up their seats to people."));
        items.push(Item::new(Action::Chat, "Chat"));
        items.extend(self.can_signal().then(|| Item::new(Action::Signal, "Signal")));
        items.extend(self.guests_item().into_iter().chain(self.invite_items()));
        items.extend(self.knocks_item());
        items.push(Item::new(Action::Options, "Settings"));
        let warning = if self.connection.hosting().is_some() {
            "This ends the game for everyone."
        } else {
            ""
        };
        items.push(Item::new(Action::Leave, "Leave").help(warning));
        items
    }

    /// The room answers with its new status, which is what everyone's lobby shows. `settings`
    /// keep the choice for next time.
    pub(super) fn change_plan(&mut self, action: Action, steps: i32, settings: &mut Settings) {
        let (bots, openings) = (self.bots(), self.openings());
        let Connection { session, pack: Some(pack), .. } = &mut self.connection else { return };
        let (status, mut choice) = (session.status(), session.status().choice.clone());
        match action {
            Action::Game => {
                choice.game =
                    step_through(&status.games, &choice.game, steps).unwrap_or(choice.game);
                (choice.mode, choice.from) = (None, None);
            }
            Action::Mode => {
                choice.mode = choosing::step_mode(&pack.rules, choice.mode.as_deref(), steps);
                choice.from = None;
            }
            Action::Difficulty => {
                choice.difficulty =
                    step_through(&Difficulty::ALL, &choice.difficulty, steps).unwrap_or_default();
            }
            Action::Daily => choice.is_daily ^= true,
            Action::Opening => {
                let starts: Vec<_> = openings.into_iter().map(|opening| opening.from).collect();
                choice.from = step_through(&starts, &choice.from, steps).flatten();
            }
            _ => {
                let counts = Vec::from_iter(0..=MAX_SEATS + bots - status.pilots.len());
                settings.bots = step_through(&counts, &bots, steps).unwrap_or(0) as u8;
                return session.set_bots(settings.bots);
            }
        }
        (settings.game, settings.difficulty) = (choice.game.clone(), choice.difficulty);
        settings.mode = choice.mode.clone().unwrap_or_default();
        session.choose(choice);
    }

    /// What holds up the next run, unless that is ourselves.
    pub(super) fn waiting_for(&self) -> Option<String> {
        let session = &self.connection.session;
        let status = session.status();
        let missing = usize::from(status.players_wanted).saturating_sub(status.pilots.len());
        if status.phase == Phase::Lobby && missing > 0 {
            return Some(format!("Waiting for {missing} more to join."));
        }
        let slow =
            status.pilots.iter().filter(|pilot| !pilot.ready && pilot.connected && !pilot.bot);
        let names: Vec<String> = slow.map(|pilot| distinct_name(status, pilot)).collect();
        (!is_awaited(session) && !names.is_empty())
            .then(|| format!("Waiting for {}.", names.join(", ")))
    }
}
