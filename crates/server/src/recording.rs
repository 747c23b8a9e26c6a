//! Writes a room's runs to disk. A failed write is reported, and play goes on.

use crate::room::RunSummary;
use anyhow::{Result, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};
use wingmate_replay::ReplayFile;

const MEGABYTE: u64 = 1_000_000;

#[derive(Clone, Debug, Serialize)]
pub struct FinishedRun {
    #[serde(flatten)]
    pub summary: RunSummary,
    /// The path of its replay, if that was written whole.
    pub replay: Option<String>,
}

pub struct Recording {
    folder: PathBuf,
    min_free_megabytes: u64,
    game: String,
    state: State,
}

enum State {
    BetweenRuns,
    Writing(ReplayFile),
    Failed,
}

impl Recording {
    pub fn new(folder: PathBuf) -> Recording {
        Recording::leaving_free(folder, 0)
    }

    /// It stops rather than leave the disk with less than this.
    pub(crate) fn leaving_free(folder: PathBuf, min_free_megabytes: u64) -> Recording {
        Recording { folder, min_free_megabytes, game: String::new(), state: State::BetweenRuns }
    }

    /// Names the files of the runs to come.
    pub fn set_game(&mut self, game: String) {
        self.game = game;
    }

    pub fn append(&mut self, bytes: &[u8]) {
        let file = match std::mem::replace(&mut self.state, State::Failed) {
            State::BetweenRuns => None,
            State::Writing(file) => Some(file),
            State::Failed => return,
        };
        match self.write(file, bytes) {
            Ok(file) => self.state = State::Writing(file),
            Err(error) => tracing::error!("{error:#}; the rest of this run is not recorded"),
        }
    }

    fn write(&self, file: Option<ReplayFile>, bytes: &[u8]) -> Result<ReplayFile> {
        let folder = std::path::absolute(&self.folder)?;
        let free = folder.ancestors().find_map(|folder| fs4::available_space(folder).ok());
        let (free, least) = (free.unwrap_or(u64::MAX) / MEGABYTE, self.min_free_megabytes);
        ensure!(free >= least, "the disk has {free} MB free, and --min-free-mb is {least}");
        let mut file = file.map_or_else(|| ReplayFile::create(&self.folder, &self.game), Ok)?;
        file.append(bytes)?;
        Ok(file)
    }

    /// That of the run under way, while all of it has been written.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.state {
            State::Writing(file) => Some(file.path()),
            State::BetweenRuns | State::Failed => None,
        }
    }

    /// Returns the file's path, if it was written whole.
    pub fn close(&mut self) -> Option<String> {
        let path = self.path().map(|path| path.to_string_lossy().into_owned());
        self.state = State::BetweenRuns;
        path
    }

    pub(crate) fn finish(&mut self, summary: RunSummary) -> FinishedRun {
        let replay = self.close();
        let RunSummary { final_tick, final_hash, score, .. } = summary;
        tracing::info!(%final_tick, %final_hash, score, replay, "the run has ended");
        FinishedRun { summary, replay }
    }
}
