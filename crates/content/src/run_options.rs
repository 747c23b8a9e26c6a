//! How a player asks for a run to begin.

use crate::find_start;
use anyhow::{Error, Result};
use wingmate_sim::{Difficulty, Rules, Setup};

#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    pub seed: u64,
    /// Later runs have the same seed too.
    pub keeps_seed: bool,
    pub difficulty: Difficulty,
    /// `STAGE[:PHASE]`.
    pub from: Option<String>,
}

impl RunOptions {
    pub fn setup(&self, rules: &Rules) -> Result<Setup> {
        let start = self.from.as_deref().map(|from| find_start(rules, from));
        let start = start.transpose().map_err(Error::msg)?.unwrap_or_default();
        Ok(Setup { difficulty: self.difficulty, start, ..Setup::seeded(self.seed) })
    }
}

#[cfg(feature = "cli")]
impl From<&wingmate_cli::RunArgs> for RunOptions {
    fn from(args: &wingmate_cli::RunArgs) -> RunOptions {
        let (seed, keeps_seed) = (args.seed_or_random(), args.seed.is_some());
        RunOptions { seed, keeps_seed, difficulty: args.difficulty, from: args.from.clone() }
    }
}
