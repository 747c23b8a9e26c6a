//! The flags with which any program begins a run.

use crate::find_start;
use anyhow::{Error, Result};
use std::hash::{BuildHasher, RandomState};
use wingmate_sim::{Difficulty, Rules, Setup};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct RunArgs {
    /// Decides everything that is left to chance [default: a new one for each run]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value_t)]
    pub difficulty: Difficulty,
    /// Start at a stage, or at a boss phase in it; each is a name or a number from 1
    #[arg(long, value_name = "STAGE[:PHASE]")]
    pub from: Option<String>,
}

impl RunArgs {
    pub fn setup(&self, rules: &Rules) -> Result<Setup> {
        let start = self
            .from
            .as_deref()
            .map(|from| find_start(rules, from))
            .transpose()
            .map_err(Error::msg)?;
        // 32 bits, which every reader of JSON keeps exactly.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
        Ok(Setup {
            difficulty: self.difficulty,
            start: start.unwrap_or_default(),
            ..Setup::seeded(seed)
        })
    }
}
