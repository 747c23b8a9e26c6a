//! High scores, as they are shown and compared.

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use wingmate_sim::{Difficulty, World};

/// A score is stored only if fewer than this many are better.
pub const TABLE_SIZE: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The team's.
    pub score: u64,
    pub names: Vec<String>,
    pub ticks: u32,
    /// The name of its file in the replays' folder, where this machine has one.
    pub replay: Option<String>,
}

impl Score {
    /// `world` is the run's last.
    pub fn of(world: &World, names: Vec<String>, replay: Option<String>) -> Score {
        Score { score: world.team_score(), names, ticks: world.tick.0, replay }
    }

    /// Less is better: the higher score, and then the shorter run.
    pub fn rank(&self) -> (Reverse<u64>, u32) {
        (Reverse(self.score), self.ticks)
    }

    /// Its place in that table, from 1, if it has one.
    pub fn place_among(&self, others: &[Score]) -> Option<usize> {
        let better = others.iter().filter(|other| other.rank() < self.rank()).count();
        (better < TABLE_SIZE && self.score > 0).then_some(better + 1)
    }
}

/// What runs must have in common for their scores to be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Category {
    /// A pack's name, which can't lead out of a folder.
    pub game: String,
    /// `None` for scores from 0.1.0.
    pub rules_hash: Option<String>,
    pub difficulty: Difficulty,
    /// `None` for a game's first mode, or its only one.
    pub mode: Option<String>,
    pub players: usize,
}

impl Category {
    /// `PLAYERS` or `PLAYERS-MODE`, for a path. A pack names its modes, so that is in hex.
    pub fn players_and_mode(&self) -> String {
        let mode = self.mode.as_ref().map(|mode| format!("-{}", hex::encode(mode)));
        format!("{}{}", self.players, mode.unwrap_or_default())
    }

    pub fn parse_players_and_mode(text: &str) -> Option<(usize, Option<String>)> {
        let Some((players, mode)) = text.split_once('-') else {
            return Some((text.parse().ok()?, None));
        };
        Some((players.parse().ok()?, Some(String::from_utf8(hex::decode(mode).ok()?).ok()?)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    pub category: Category,
    /// The best first.
    pub scores: Vec<Score>,
}
