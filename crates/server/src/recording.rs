//! Writes a room's runs to disk. A failed write is reported, and play goes on.

use anyhow::{Context, Result};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use wingmate_replay::{RecordedBy, ReplayFile};

const MEGABYTE: u64 = 1_000_000;
/// About the size of a replay's header.
const TRIAL_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub struct ReplayFolder {
    path: PathBuf,
    recorder: RecordedBy,
    /// Recording stops rather than leave the disk with less than this.
    min_free_megabytes: u64,
}

impl ReplayFolder {
    /// A player has no `--min-free-mb`, and records for as long as the disk lasts.
    pub fn of_a_player(path: PathBuf) -> ReplayFolder {
        ReplayFolder { path, recorder: RecordedBy::Player, min_free_megabytes: 0 }
    }

    pub(crate) fn of_a_server(path: PathBuf, min_free_megabytes: u64) -> ReplayFolder {
        ReplayFolder { path, recorder: RecordedBy::Server, min_free_megabytes }
    }

    /// Whether a run that began now could be recorded. It leaves no file behind.
    pub fn check(&self) -> Result<()> {
        let write = || {
            std::fs::create_dir_all(&self.path)?;
            tempfile::tempfile_in(&self.path)?.write_all(&[0; TRIAL_BYTES])
        };
        let checked = write().and_then(|()| self.check_space());
        checked.with_context(|| format!("can't record runs in {}", self.path.display()))
    }

    fn check_space(&self) -> io::Result<()> {
        let folder = std::path::absolute(&self.path)?;
        let free = folder.ancestors().find_map(|folder| fs4::available_space(folder).ok());
        let (free, least) = (free.unwrap_or(u64::MAX) / MEGABYTE, self.min_free_megabytes);
        if free < least {
            let cause = format!("the disk has {free} MB free, and --min-free-mb is {least}");
            return Err(io::Error::new(ErrorKind::StorageFull, cause));
        }
        Ok(())
    }
}

/// It waits for the disk, so it belongs on no thread that ticks or draws.
pub struct Recording {
    folder: ReplayFolder,
    game: String,
    state: State,
}

enum State {
    BetweenRuns,
    Writing(ReplayFile),
    Failed,
}

impl Recording {
    pub fn new(folder: ReplayFolder) -> Recording {
        Recording { folder, game: String::new(), state: State::BetweenRuns }
    }

    /// Names the files of the runs to come.
    pub fn set_game(&mut self, game: String) {
        self.game = game;
    }

    /// Fails once in a run at most, in words for a player. The rest of that run is then dropped.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), String> {
        let Err(error) = self.write(bytes) else { return Ok(()) };
        let lost = if self.close().is_some() { "the rest of this run" } else { "this run" };
        self.state = State::Failed;
        let failure = format!("{lost} is not recorded: {error:#}");
        tracing::error!("{failure}");
        Err(failure)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if matches!(self.state, State::Failed) {
            return Ok(());
        }
        self.folder.check_space()?;
        if matches!(self.state, State::BetweenRuns) {
            let ReplayFolder { path, recorder, .. } = &self.folder;
            self.state = State::Writing(ReplayFile::create_as(*recorder, path, &self.game)?);
        }
        match &mut self.state {
            State::Writing(file) => file.append(bytes),
            State::BetweenRuns | State::Failed => Ok(()),
        }
    }

    /// That of the run under way, while all of it has been written.
    pub fn path(&self) -> Option<&Path> {
        match &self.state {
            State::Writing(file) => Some(file.path()),
            State::BetweenRuns | State::Failed => None,
        }
    }

    /// Returns the file's path, if all that it was given has been written.
    pub fn close(&mut self) -> Option<String> {
        match std::mem::replace(&mut self.state, State::BetweenRuns) {
            State::Writing(file) => Some(file.close()?.to_string_lossy().into_owned()),
            State::BetweenRuns | State::Failed => None,
        }
    }
}
