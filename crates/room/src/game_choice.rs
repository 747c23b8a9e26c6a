//! The owner's choice of what to play next, and the loading of that game.

use crate::{ClientId, Effect, OfferedGame, Room};
use std::sync::Arc;
use wingmate_content::RunOptions;
use wingmate_protocol::{Choice, Time, ToClient};

/// Another game has to be compiled by the room's host, and found or fetched by everyone.
const CHOICE_INTERVAL: Time = Time::millis(200);

impl Room {
    pub(crate) fn apply_pending_choice(&mut self, now: Time) {
        let is_due = self.loading.is_none() && now >= self.next_choice;
        let Some((owner, choice)) = self.pending_choice.take_if(|_| is_due) else { return };
        self.next_choice = now + CHOICE_INTERVAL;
        if !self.config.taken_over_seats.is_empty() {
            self.tell(owner, "this room goes on from a replay");
        } else if self.config.game.is_named(&choice.game) {
            self.set_up(owner, choice, self.config.game.clone());
        } else if self.status.games.len() == 1 {
            self.tell(owner, "this room plays only the one game");
        } else {
            self.effects.push(Effect::LoadGame(choice.game.clone()));
            self.loading = Some((owner, choice));
        }
    }

    pub(crate) fn finish_loading(&mut self, loaded: Result<Arc<OfferedGame>, String>) {
        let Some((owner, choice)) = self.loading.take() else { return };
        match loaded {
            Ok(game) => self.set_up(owner, choice, game),
            Err(why) => self.tell(owner, &why),
        }
    }

    fn set_up(&mut self, owner: ClientId, choice: Choice, game: Arc<OfferedGame>) {
        let (seed, keeps_seed) = (self.config.setup.seed, self.config.keeps_seed);
        let is_daily = choice.is_daily && self.config.boards.is_some();
        let Choice { difficulty, mode, from, .. } =
            if is_daily { Choice::default() } else { choice };
        let run = RunOptions { seed, keeps_seed, difficulty, mode, from };
        self.config.setup = match run.setup(&game.pack.rules) {
            Ok(setup) => setup,
            Err(error) => return self.tell(owner, &format!("{error:#}")),
        };
        (self.config.from, self.is_daily, self.restart_at) = (run.from, is_daily, None);
        if !Arc::ptr_eq(&game, &self.config.game) {
            self.members.unload();
            (self.config.game, self.run) = (game, None);
            self.tell_all(&ToClient::Game(self.config.game.info.clone()));
        }
    }
}
