//! Counts a player's tries at each named attack, and their clean clears.

use super::Play;
use crate::online::Connection;
use crate::platform::{Pending, Platform, Request};
use crate::scene::AttackNews;
use std::sync::Arc;
use wingmate_sim::Seat;
use wingmate_store::{AttackHistory, Tally};

pub struct AttackLog {
    game: String,
    /// What is stored, and what has been counted since.
    pub history: Arc<AttackHistory>,
    reading: Pending<AttackHistory>,
    unsaved: AttackHistory,
    platform: Platform,
}

impl Play {
    /// Practice counts, but not a bot's flying, a run that can't hurt, or one that is being edited.
    pub(super) fn count_attacks(&mut self, platform: &Platform) {
        let Connection { session, pack: Some(pack), .. } = &self.connection else { return };
        let (Some(scene), Some((world, _))) = (&mut self.scene, session.view()) else { return };
        let (game, news) = (&pack.rules.name, scene.take_attack_news());
        let counts = !(pack.art.presentation.bosses.is_empty()
            || session.seats().is_empty()
            || self.bot.is_some()
            || world.setup.harmless
            || self.solo.as_ref().is_some_and(|solo| solo.was_reloaded));
        self.attack_log.take_if(|log| !counts || log.game != *game);
        if counts {
            let log = self.attack_log.get_or_insert_with(|| AttackLog::open(game, platform));
            news.into_iter().for_each(|news| log.count(news, session.seats()));
            let is_calm = world.actors.iter().all(|actor| actor.fight.is_none());
            log.update(is_calm || world.ending.is_some() || session.is_paused());
        }
    }
}

impl AttackLog {
    fn open(game: &str, platform: &Platform) -> AttackLog {
        AttackLog {
            game: game.into(),
            history: Arc::default(),
            reading: platform.ask(|reply| Request::ReadAttacks(game.into(), reply)),
            unsaved: AttackHistory::default(),
            platform: platform.clone(),
        }
    }

    /// A clear is clean if it is for any of those at this screen.
    fn count(&mut self, news: AttackNews, ours: &[Seat]) {
        let (attack, tally) = match news {
            AttackNews::Began(attack) => (attack, Tally { tries: 1, clean: 0 }),
            AttackNews::Beaten { attack, clean } if ours.iter().any(|it| clean.contains(it)) => {
                (attack, Tally { tries: 0, clean: 1 })
            }
            AttackNews::Beaten { .. } => return,
        };
        Arc::make_mut(&mut self.history).count(&attack, tally);
        self.unsaved.count(&attack, tally);
    }

    /// Saving may cost a frame, so it waits until play `is_calm`.
    fn update(&mut self, is_calm: bool) {
        if let Some(stored) = self.reading.take() {
            Arc::make_mut(&mut self.history).add(&stored);
        }
        if is_calm && !self.unsaved.is_empty() {
            let unsaved = std::mem::take(&mut self.unsaved);
            self.platform.send(Request::AddAttacks(self.game.clone(), unsaved));
        }
    }
}

impl Drop for AttackLog {
    fn drop(&mut self) {
        self.update(true);
    }
}
