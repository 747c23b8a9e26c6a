//! High scores and the history of attacks, between the data folder and the screens.

use std::path::Path;
use wingmate_sim::Difficulty;
use wingmate_store::{AttackHistory, DataDir};
use wingmate_view::platform::{NewScore, ScoreTable};

pub fn read(
    game: &str,
    difficulty: Difficulty,
    data: &DataDir,
    warn: impl FnMut(String),
) -> Vec<ScoreTable> {
    let find_replay = |name: &str| {
        Some(data.replays().join(Path::new(name).file_name()?)).filter(|path| path.is_file())
    };
    let table = |standings| ScoreTable::of(standings, find_replay);
    data.standings(game, difficulty, warn).into_iter().map(table).collect()
}

/// Returns its place in its table, from 1, if it has one.
pub fn submit(new: NewScore, data: &DataDir, mut warn: impl FnMut(String)) -> Option<usize> {
    let place =
        data.scores(&new.category).submit(&new.world, new.names, new.replay.as_deref(), &mut warn);
    place.inspect_err(|error| warn(format!("the score is not saved: {error:#}"))).ok()?
}

pub fn read_attacks(game: &str, data: &DataDir, mut warn: impl FnMut(String)) -> AttackHistory {
    let history = data.attack_history(game);
    let warn = |error: &_| warn(format!("your clean clears are left out: {error:#}"));
    history.inspect_err(warn).unwrap_or_default()
}

pub fn add_attacks(game: &str, new: &AttackHistory, data: &DataDir, mut warn: impl FnMut(String)) {
    if let Err(error) = data.add_attacks(game, new) {
        warn(format!("your clean clears are not saved: {error:#}"));
    }
}
