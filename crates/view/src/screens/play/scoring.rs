//! Keeps a player's high scores as their runs end.

use crate::platform::{NewScore, Pending, Platform, Request, ScoreTable};
use crate::scene::Names;
use std::path::PathBuf;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::{Session, tidy_name};
use wingmate_sim::World;
use wingmate_store::Category;

#[derive(Default)]
pub struct Scoring {
    /// Of the run under way.
    game: Option<(Arc<Pack>, Category)>,
    /// The run that `tables` were asked for.
    run: Option<u32>,
    tables: Vec<ScoreTable>,
    reading: Option<Pending<Vec<ScoreTable>>>,
    has_ended: bool,
    submitted: Option<Pending<Option<usize>>>,
    pub high_score: Option<u64>,
    /// The place in the table of the run that has just ended.
    pub place: Option<usize>,
}

/// Whether the latest run is of a kind that the high scores take.
pub fn counts(session: &Session) -> bool {
    let is_practice = session.confirmed().is_some_and(|world| world.setup.is_practice());
    !(is_practice || session.status().is_taken_over || session.status().has_had_bot)
}

impl Scoring {
    /// Call it on each frame of a run that is under way.
    pub fn follow(
        &mut self,
        session: &Session,
        world: &World,
        pack: &Arc<Pack>,
        platform: &Platform,
    ) {
        let is_new_game = self.game.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, pack));
        let is_new_run = std::mem::replace(&mut self.run, session.run_number()) != self.run;
        if std::mem::take(&mut self.has_ended) || is_new_game || is_new_run {
            self.game = Some((pack.clone(), pack.score_category(&world.setup, 1)));
            self.reading = Some(platform.read_scores(&pack.rules.name, world.setup.difficulty));
        }
        if let Some(tables) = self.reading.as_ref().and_then(Pending::take) {
            self.tables = tables;
        }
        (self.place, self.submitted) = (None, None);
        self.high_score = self.game.as_mut().map(|(_, category)| {
            category.players = world.players.len().max(1);
            ScoreTable::best(&self.tables, category)
        });
    }

    /// Call it on each frame once the run has ended. The score is theirs who stayed to the end.
    pub fn submit(
        &mut self,
        session: &Session,
        names: &Names,
        replay: Option<PathBuf>,
        platform: &Platform,
    ) {
        self.place = self.submitted.as_ref().and_then(Pending::take).flatten().or(self.place);
        // Only once, since the status may soon be the next run's.
        if std::mem::replace(&mut self.has_ended, true) {
            return;
        }
        let (Some(world), Some((pack, _))) = (session.confirmed(), &self.game) else { return };
        let has_stayed = world.team().any(|player| session.seats().contains(&player.seat));
        if !counts(session) || !has_stayed || self.run != session.run_number() {
            return;
        }
        let names = world.team().map(|player| tidy_name(&names[player.seat.index()], player.seat));
        let score = NewScore {
            // A team is as large as the number of ships that have flown.
            category: pack.score_category(&world.setup, world.players.len().max(1)),
            world: world.clone(),
            names: names.collect(),
            replay,
        };
        self.submitted = Some(platform.ask(|reply| Request::SubmitScore(score.into(), reply)));
        self.high_score = self.high_score.max(Some(world.team_score()));
    }
}
