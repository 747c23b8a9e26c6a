//! The flags with which any program begins a run.

use std::hash::{BuildHasher, RandomState};
use wingmate_sim::Difficulty;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct RunArgs {
    /// Decides everything that is left to chance [default: a new one for each run]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value_t)]
    pub difficulty: Difficulty,
    /// One of the game's modes [default: its first]
    #[arg(long, value_name = "NAME")]
    pub mode: Option<String>,
    /// Start at a stage, or at a boss phase in it; each is a name or a number from 1
    #[arg(long, value_name = "STAGE[:PHASE]")]
    pub from: Option<String>,
}

impl RunArgs {
    pub fn seed_or_random(&self) -> u64 {
        // 32 bits, which every reader of JSON keeps exactly.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32)
    }
}
