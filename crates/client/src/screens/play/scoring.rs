//! Keeps a player's high scores as their runs end.

use crate::scene::Names;
use crate::ui::Toasts;
use std::path::Path;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::{Session, tidy_name};
use wingmate_sim::World;
use wingmate_store::{Category, DataDir};

#[derive(Default)]
pub struct Scoring {
    /// Of the run under way, with the pack that it was worked out for.
    category: Option<(Arc<Pack>, Category)>,
    pub high_score: Option<u64>,
    /// The place in the table of the run that has just ended.
    pub place: Option<usize>,
    is_submitted: bool,
}

/// Whether the latest run is of a kind that the high scores take.
pub fn counts(session: &Session) -> bool {
    let is_practice = session.confirmed().is_some_and(|world| world.setup.is_practice());
    !(is_practice || session.status().is_taken_over || session.status().has_had_bot)
}

impl Scoring {
    /// Call it on each frame of a run that is under way.
    pub fn follow(&mut self, world: &World, pack: &Arc<Pack>, data: &DataDir, toasts: &mut Toasts) {
        (self.place, self.is_submitted) = (None, false);
        self.choose_table(world, pack, data, toasts);
    }

    /// A team is as large as the number of ships that have flown, so it can grow during a run.
    fn choose_table(
        &mut self,
        world: &World,
        pack: &Arc<Pack>,
        data: &DataDir,
        toasts: &mut Toasts,
    ) {
        let (difficulty, players) = (world.setup.difficulty, world.players.len().max(1));
        if self.category.as_ref().is_none_or(|(known, category)| {
            !Arc::ptr_eq(known, pack)
                || (category.difficulty, category.players) != (difficulty, players)
        }) {
            let category = pack.score_category(difficulty, players);
            let best = data.scores(&category).best(|why| toasts.warn(why));
            self.high_score = Some(best.first().map_or(0, |score| score.score));
            self.category = Some((pack.clone(), category));
        }
    }

    /// Call it on each frame once the run has ended. The score is theirs who stayed to the end.
    pub fn submit(
        &mut self,
        session: &Session,
        names: &Names,
        replay: Option<&Path>,
        data: &DataDir,
        toasts: &mut Toasts,
    ) {
        let (Some(world), Some((pack, _))) = (session.confirmed(), &self.category) else { return };
        let has_stayed = world.team().any(|player| session.seats().contains(&player.seat));
        if std::mem::replace(&mut self.is_submitted, true) || !counts(session) || !has_stayed {
            return;
        }
        self.choose_table(world, &pack.clone(), data, toasts);
        let Some((_, category)) = &self.category else { return };
        let names = world.team().map(|player| tidy_name(&names[player.seat.index()], player.seat));
        match data.scores(category).submit(world, names.collect(), replay, |why| toasts.warn(why)) {
            Ok(place) => self.place = place,
            Err(error) => toasts.warn(format!("the score is not saved: {error:#}")),
        }
        self.high_score = self.high_score.max(Some(world.team_score()));
    }
}
