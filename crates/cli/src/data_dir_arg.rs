//! The flag that says where any program stores things.

use anyhow::{Context, Result};
use std::path::PathBuf;
use wingmate_store::DataDir;

#[derive(Clone, Debug, clap::Args)]
pub struct DataDirArg {
    /// Where settings, scores, replays, packs and keys are stored [default: the platform's usual folder]
    #[arg(long, global = true, value_name = "DIR", env = "WINGMATE_DATA_DIR")]
    data_dir: Option<PathBuf>,
}

impl DataDirArg {
    pub fn resolve(&self) -> Result<DataDir> {
        let chosen = self.data_dir.clone().map(DataDir).or_else(DataDir::usual);
        chosen.context("there is no home folder to store things in; give --data-dir")
    }
}
