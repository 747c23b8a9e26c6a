//! High scores, as screens show and submit them.

use std::path::PathBuf;
use wingmate_sim::{Tick, World};
use wingmate_store::{Category, Score, Standings};

/// Those of one game and difficulty that have the same rules, mode and size of team.
#[derive(Clone)]
pub struct ScoreTable {
    /// `None` for scores from 0.1.0.
    pub rules_hash: Option<String>,
    /// `None` for the first.
    pub mode: Option<String>,
    pub players: usize,
    /// The best first.
    pub scores: Vec<HighScore>,
}

#[derive(Clone)]
pub struct HighScore {
    pub score: u64,
    pub names: Vec<String>,
    pub length: Tick,
    /// If it is still there.
    pub replay: Option<PathBuf>,
}

impl ScoreTable {
    /// `find_replay` is given a replay's name, and says where that is, if it is still there.
    pub fn of(standings: Standings, find_replay: impl Fn(&str) -> Option<PathBuf>) -> ScoreTable {
        let shown = |Score { score, names, ticks, replay }| {
            let replay = replay.as_deref().and_then(&find_replay);
            HighScore { score, names, length: Tick(ticks), replay }
        };
        let Category { rules_hash, mode, players, .. } = standings.category;
        ScoreTable {
            rules_hash,
            mode,
            players,
            scores: standings.scores.into_iter().map(shown).collect(),
        }
    }

    /// The best score among `tables` in this category; or 0.
    pub fn best(tables: &[ScoreTable], category: &Category) -> u64 {
        let is_it = |it: &&ScoreTable| {
            (&it.rules_hash, &it.mode, it.players)
                == (&category.rules_hash, &category.mode, category.players)
        };
        tables
            .iter()
            .find(is_it)
            .and_then(|table| table.scores.first())
            .map_or(0, |best| best.score)
    }
}

pub struct NewScore {
    pub category: Category,
    /// The run's last.
    pub world: World,
    pub names: Vec<String>,
    pub replay: Option<PathBuf>,
}
