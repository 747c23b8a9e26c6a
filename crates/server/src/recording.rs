//! Writes a room's runs to disk. A failed write is reported, and play goes on.

use crate::room::RunSummary;
use serde::Serialize;
use std::path::PathBuf;
use wingmate_replay::ReplayFile;

#[derive(Clone, Debug, Serialize)]
pub struct FinishedRun {
    #[serde(flatten)]
    pub summary: RunSummary,
    /// The path of its replay, if that was written whole.
    pub replay: Option<String>,
}

pub struct Recording {
    folder: PathBuf,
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
        Recording { folder, game: String::new(), state: State::BetweenRuns }
    }

    /// Names the files of the runs to come.
    pub fn set_game(&mut self, game: String) {
        self.game = game;
    }

    pub fn append(&mut self, bytes: &[u8]) {
        let file = match std::mem::replace(&mut self.state, State::Failed) {
            State::BetweenRuns => ReplayFile::create(&self.folder, &self.game),
            State::Writing(file) => Ok(file),
            State::Failed => return,
        };
        match file.and_then(|mut file| file.append(bytes).map(|()| file)) {
            Ok(file) => self.state = State::Writing(file),
            Err(error) => tracing::error!("{error:#}; the rest of this run is not recorded"),
        }
    }

    /// Returns the file's path, if it was written whole.
    pub fn close(&mut self) -> Option<String> {
        match std::mem::replace(&mut self.state, State::BetweenRuns) {
            State::Writing(file) => Some(file.path().to_string_lossy().into_owned()),
            State::BetweenRuns | State::Failed => None,
        }
    }

    pub(crate) fn finish(&mut self, summary: RunSummary) -> FinishedRun {
        let replay = self.close();
        let RunSummary { final_tick, final_hash, score, .. } = summary;
        tracing::info!(
            "the run ended at tick {final_tick}, with final hash {final_hash} and score {score}"
        );
        if let Some(path) = &replay {
            tracing::info!("its replay is {path}");
        }
        FinishedRun { summary, replay }
    }
}
