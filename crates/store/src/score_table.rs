//! High scores on disk. Each is a small file of its own, so programs that share a folder
//! lose none.
//!
//! A table is the folder `scores/GAME/DIFFICULTY/RULES_HASH-PLAYERS[-MODE]`. 0.1.0 noted neither the
//! rules nor the bots, so its scores stay where they are, a level up, and compete with no others.

use crate::versioned_file::{JSON_1, read_json};
use crate::{Category, Score, Standings, TABLE_SIZE, game_of_stem, stem_of_game};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use wingmate_sim::{Difficulty, World};

/// What file systems allow. A table's name that is longer goes on in a folder inside.
const MAX_FOLDER_NAME: usize = 255;

/// A score's file.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u16,
    #[serde(flatten)]
    score: Score,
}

/// Where one category's scores are kept.
pub struct ScoreTable {
    folder: PathBuf,
}

fn folder_of(scores: &Path, game: &str, difficulty: Difficulty) -> PathBuf {
    scores.join(stem_of_game(game)).join(difficulty.name())
}

pub fn table(scores: &Path, category: &Category) -> ScoreTable {
    let Category { game, rules_hash, difficulty, .. } = category;
    let hash = rules_hash.as_deref().unwrap_or_default();
    let name: Vec<char> = format!("{hash}-{}", category.players_and_mode()).chars().collect();
    let mut folder = folder_of(scores, game, *difficulty);
    folder.extend(name.chunks(MAX_FOLDER_NAME).map(String::from_iter));
    ScoreTable { folder }
}

/// Each name that may be a table's, with its folder.
fn tables_in(folder: &Path) -> Vec<(String, PathBuf)> {
    let mut tables = Vec::new();
    for path in entries(folder) {
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else { continue };
        if name.len() == MAX_FOLDER_NAME {
            let longer = tables_in(&path).into_iter();
            tables.extend(longer.map(|(rest, inner)| (format!("{name}{rest}"), inner)));
        }
        tables.push((name.into(), path.clone()));
    }
    tables
}

pub fn games(scores: &Path) -> Vec<String> {
    let folders = entries(scores).into_iter().filter(|path| path.is_dir());
    folders.filter_map(|path| Some(game_of_stem(path.file_name()?.to_str()?).into())).collect()
}

pub fn standings(
    scores: &Path,
    game: &str,
    difficulty: Difficulty,
    mut report: impl FnMut(String),
) -> Vec<Standings> {
    let folder = folder_of(scores, game, difficulty);
    let category = |rules_hash, (players, mode)| Category {
        game: game.into(),
        rules_hash,
        difficulty,
        mode,
        players,
    };
    let tables = tables_in(&folder).into_iter().filter_map(|(name, folder)| {
        let (hash, rest) = name.split_once('-')?;
        let hash: [u8; 32] = hex::FromHex::from_hex(hash).ok()?;
        let category = category(Some(hex::encode(hash)), Category::parse_players_and_mode(rest)?);
        let scores = ScoreTable { folder }.best(&mut report);
        (!scores.is_empty()).then_some(Standings { category, scores })
    });
    let mut all: Vec<Standings> = tables.collect();
    all.sort_by_key(|it| (it.category.mode.clone(), it.category.players));

    let mut oldest = BTreeMap::<usize, Vec<Score>>::new();
    for score in read_scores(&folder, report) {
        oldest.entry(score.names.len()).or_default().push(score);
    }
    let oldest = oldest.into_iter();
    all.extend(
        oldest.map(|(size, scores)| Standings { category: category(None, (size, None)), scores }),
    );
    all
}

impl ScoreTable {
    /// The best first. A file that can't be used is reported, and set aside if it is damaged.
    pub fn best(&self, report: impl FnMut(String)) -> Vec<Score> {
        let mut scores = read_scores(&self.folder, report);
        scores.truncate(TABLE_SIZE);
        scores
    }

    /// Returns its place in the table, from 1, if it has one.
    pub fn submit(
        &self,
        world: &World,
        names: Vec<String>,
        replay: Option<&Path>,
        report: impl FnMut(String),
    ) -> Result<Option<usize>> {
        let replay =
            replay.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let score = Score::of(world, names, replay);
        let Some(place) = score.place_among(&self.best(report)) else { return Ok(None) };
        // Two players who share a folder report the same run under the same name.
        let path = self.folder.join(format!("{}-{}.json", score.score, world.hash()));
        if !path.exists() || (score.replay.is_some() && read_score(&path).is_ok()) {
            let stored = Stored { format: JSON_1.newest, score };
            JSON_1.write(&path, serde_json::to_string_pretty(&stored)?.as_bytes())?;
        }
        Ok(Some(place))
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The best first.
fn read_scores(folder: &Path, mut report: impl FnMut(String)) -> Vec<Score> {
    let read = |path: PathBuf| {
        read_score(&path)
            .map_err(|error| report(format!("a high score is left out: {error:#}")))
            .ok()
    };
    let files =
        entries(folder).into_iter().filter(|path| path.extension() == Some("json".as_ref()));
    let mut scores: Vec<Score> = files.filter_map(read).collect();
    scores.sort_by_key(Score::rank);
    scores
}

fn read_score(path: &Path) -> Result<Score> {
    Ok(read_json::<Stored>(path)?.score)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write_atomically;
    use std::fs;

    #[test]
    fn a_damaged_score_is_set_aside_and_a_newer_one_left_alone_and_the_rest_still_count() {
        let home = tempfile::tempdir().unwrap();
        let table = ScoreTable { folder: home.path().into() };
        let good = "\u{FEFF}{\"format\":1,\r\n\"score\":7,\"names\":[\"翼\"],\"ticks\":9}";
        for (name, text) in [("good", good), ("cut", "{\"format\":1,"), ("new", "{\"format\":2}")] {
            write_atomically(&table.folder.join(format!("{name}.json")), text.as_bytes()).unwrap();
        }
        let mut reports = String::new();
        let best = table.best(|report| reports += &report);
        assert_eq!(best.iter().map(|score| score.score).collect::<Vec<_>>(), [7]);
        assert!(reports.contains("as cut.json.damaged") && reports.contains("newer"), "{reports}");
        assert_eq!(fs::read(table.folder.join("cut.json.damaged")).unwrap(), b"{\"format\":1,");
        assert_eq!(fs::read(table.folder.join("new.json")).unwrap(), b"{\"format\":2}");
    }
}
