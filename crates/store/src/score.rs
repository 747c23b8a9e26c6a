//! High scores, as they are shown and compared.

use serde::{Deserialize, Serialize};
use wingmate_sim::Difficulty;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The team's.
    pub score: u64,
    pub names: Vec<String>,
    pub ticks: u32,
    /// The name of its file in the replays' folder, where this machine has one.
    pub replay: Option<String>,
}

/// What runs must have in common for their scores to be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Category {
    /// A pack's name, which is safe in a path.
    pub game: String,
    /// `None` for scores from 0.1.0.
    pub rules_hash: Option<String>,
    pub difficulty: Difficulty,
    pub players: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    pub category: Category,
    /// The best first.
    pub scores: Vec<Score>,
}
