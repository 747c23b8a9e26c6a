//! High scores. Each is a small file of its own, so programs that share a folder lose none.

use super::{DataDir, write_atomically};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use wingmate_sim::{Difficulty, World};

const FORMAT: u32 = 1;
/// A score is stored only if fewer than this many are better.
const TABLE_SIZE: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    format: u32,
    /// The team's.
    pub score: u64,
    pub names: Vec<String>,
    pub ticks: u32,
    /// The name of its file in the replays' folder, where this machine has one.
    pub replay: Option<String>,
}

/// One game's, on one difficulty.
pub struct ScoreTable {
    folder: PathBuf,
}

impl DataDir {
    /// `game` is a pack's name, which is safe in a path.
    pub fn scores(&self, game: &str, difficulty: Difficulty) -> ScoreTable {
        ScoreTable { folder: self.0.join("scores").join(game).join(difficulty.name()) }
    }
}

impl ScoreTable {
    /// The best first. A file that can't be read is reported, and left as it is.
    pub fn best(&self, mut report: impl FnMut(&Path, String)) -> Vec<Score> {
        let paths = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let read = |path: PathBuf| {
            read_score(&path).map_err(|error| report(&path, format!("{error:#}"))).ok()
        };
        let mut scores: Vec<Score> = paths
            .filter(|path| path.extension() == Some("json".as_ref()))
            .filter_map(read)
            .collect();
        scores.sort_by_key(|score| (Reverse(score.score), score.ticks));
        scores.truncate(TABLE_SIZE);
        scores
    }

    /// Returns its place in the table, from 1, if it has one.
    pub fn submit(
        &self,
        world: &World,
        names: Vec<String>,
        replay: Option<&Path>,
    ) -> Result<Option<usize>> {
        let replay =
            replay.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let score =
            Score { format: FORMAT, score: world.team_score(), names, ticks: world.tick.0, replay };
        let better = self.best(|_, _| {}).iter().filter(|other| other.score >= score.score).count();
        if better == TABLE_SIZE || score.score == 0 {
            return Ok(None);
        }
        // Two players who share a folder report the same run under the same name.
        let path = self.folder.join(format!("{}-{}.json", score.score, world.hash()));
        if !path.exists() || score.replay.is_some() {
            write_atomically(&path, serde_json::to_string_pretty(&score)?.as_bytes())?;
        }
        Ok(Some(better + 1))
    }
}

fn read_score(path: &Path) -> Result<Score> {
    let score: Score =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&super::read_file(path)?).0)?;
    anyhow::ensure!(
        score.format <= FORMAT,
        "it has format {}, and this Wingmate reads up to {FORMAT}",
        score.format
    );
    Ok(score)
}
