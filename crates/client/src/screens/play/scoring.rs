//! Keeps a player's high scores as their runs end.

use crate::scene::Names;
use crate::ui::Toasts;
use std::path::Path;
use wingmate_content::store::{DataDir, ScoreTable};
use wingmate_protocol::tidy_name;
use wingmate_sim::{Difficulty, Rules, World};

#[derive(Default)]
pub struct Scoring {
    table: Option<((String, Difficulty), ScoreTable)>,
    pub high_score: Option<u64>,
    /// The place in the table of the run that has just ended.
    pub place: Option<usize>,
    is_submitted: bool,
}

impl Scoring {
    /// Call it on each frame of a run that is under way.
    pub fn follow(&mut self, world: &World, rules: &Rules, data: &DataDir, toasts: &mut Toasts) {
        (self.place, self.is_submitted) = (None, false);
        if self.table.as_ref().is_none_or(|((game, level), _)| {
            (game, *level) != (&rules.name, world.setup.difficulty)
        }) {
            let table = data.scores(&rules.name, world.setup.difficulty);
            let best = table.best(|why| toasts.warn(why));
            self.high_score = Some(best.first().map_or(0, |score| score.score));
            self.table = Some(((rules.name.clone(), world.setup.difficulty), table));
        }
    }

    /// Call it on each frame once the run has ended. Practice doesn't count.
    pub fn submit(
        &mut self,
        world: &World,
        names: &Names,
        replay: Option<&Path>,
        toasts: &mut Toasts,
    ) {
        let Some((_, table)) = &self.table else { return };
        if std::mem::replace(&mut self.is_submitted, true) || world.setup.is_practice() {
            return;
        }
        let names =
            world.players.iter().map(|player| tidy_name(&names[player.seat.index()], player.seat));
        match table.submit(world, names.collect(), replay, |why| toasts.warn(why)) {
            Ok(place) => self.place = place,
            Err(error) => toasts.warn(format!("the score is not saved: {error:#}")),
        }
        self.high_score = self.high_score.max(Some(world.team_score()));
    }
}
