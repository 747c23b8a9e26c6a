//! High scores, between the data folder and the screens.

use std::path::Path;
use wingmate_sim::{Difficulty, Tick};
use wingmate_store::{DataDir, Score, Standings};
use wingmate_view::platform::{HighScore, NewScore, ScoreTable};

pub fn read(
    game: &str,
    difficulty: Difficulty,
    data: &DataDir,
    warn: impl FnMut(String),
) -> Vec<ScoreTable> {
    let shown = |Score { score, names, ticks, replay }| {
        let replay =
            replay.and_then(|name| Some(data.replays().join(Path::new(&name).file_name()?)));
        HighScore {
            score,
            names,
            length: Tick(ticks),
            replay: replay.filter(|path| path.is_file()),
        }
    };
    let table = |Standings { category, scores }| ScoreTable {
        rules_hash: category.rules_hash,
        players: category.players,
        scores: scores.into_iter().map(shown).collect(),
    };
    data.standings(game, difficulty, warn).into_iter().map(table).collect()
}

/// Returns its place in its table, from 1, if it has one.
pub fn submit(new: NewScore, data: &DataDir, mut warn: impl FnMut(String)) -> Option<usize> {
    let place =
        data.scores(&new.category).submit(&new.world, new.names, new.replay.as_deref(), &mut warn);
    place.inspect_err(|error| warn(format!("the score is not saved: {error:#}"))).ok()?
}
