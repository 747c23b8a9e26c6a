//! A replay on its way to disk.

use crate::{ReadError, Reader};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

const SERVERS_ENDING: &str = ".server.wmr";

/// Players and servers may share a folder, so a file's name says whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordedBy {
    /// Alone, as a host, or as a guest.
    Player,
    /// `wingmate-server`.
    Server,
}

impl RecordedBy {
    /// Any name but one that a server gives is taken for a player's, so renaming a replay keeps it.
    pub fn of(path: &Path) -> RecordedBy {
        let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let has_servers_name = || {
            let stem = path.file_name()?.to_str()?.strip_suffix(SERVERS_ENDING)?;
            let numbers = stem.rsplit('-').take_while(|part| is_number(part));
            let lengths: Vec<usize> = numbers.map(str::len).collect();
            // From the end: the number of a copy, if it is one, then the time, then the date.
            matches!(lengths[..], [6, 8, ..] | [_, 6, 8, ..]).then_some(RecordedBy::Server)
        };
        has_servers_name().unwrap_or(RecordedBy::Player)
    }
}

pub struct ReplayFile {
    file: File,
    path: PathBuf,
}

impl ReplayFile {
    /// A player's.
    pub fn create(folder: &Path, game: &str) -> Result<ReplayFile> {
        ReplayFile::create_as(RecordedBy::Player, folder, game)
    }

    /// Named for the game and the time (UTC). It never takes the name of another file.
    pub fn create_as(recorder: RecordedBy, folder: &Path, game: &str) -> Result<ReplayFile> {
        let failed = || format!("can't make a replay in {}", folder.display());
        fs::create_dir_all(folder).with_context(failed)?;
        let stem = format!("{game}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S"));
        let ending = if recorder == RecordedBy::Server { SERVERS_ENDING } else { ".wmr" };
        let mut path = folder.join(format!("{stem}{ending}"));
        for copy in 2.. {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return Ok(ReplayFile { file: created.with_context(failed)?, path }),
            }
            path = folder.join(format!("{stem}-{copy}{ending}"));
        }
        anyhow::bail!(failed())
    }

    /// Unbuffered, so that what is appended outlives a crash of this process.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| format!("can't write {}", self.path.display()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns its path, unless too little of it was written to keep.
    pub fn close(self) -> Option<PathBuf> {
        drop(self.file);
        remove_if_unplayable(&self.path);
        self.path.exists().then_some(self.path)
    }
}

/// For a replay whose writing has stopped. Without its whole header it holds nothing of the run.
pub fn remove_if_unplayable(path: &Path) {
    if !path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        return;
    }
    let first_chunk = || Reader::new(File::open(path)?)?.next_chunk();
    if matches!(first_chunk(), Ok(None) | Err(ReadError::Empty | ReadError::NotAReplay)) {
        let _ = fs::remove_file(path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_a_server_gives_is_a_servers() {
        for name in ["swarm-20270102-100000.server.wmr", "my-2-20270102-100000-12.server.wmr"] {
            assert_eq!(RecordedBy::of(Path::new(name)), RecordedBy::Server, "{name}");
        }
        for name in [
            "swarm-20270102-100000.wmr",
            "server-20270102-100000.wmr",
            "best.server.wmr",
            "swarm-20270102-100000 (copy).server.wmr",
            "swarm-20270102-100000.server.wmr.txt",
        ] {
            assert_eq!(RecordedBy::of(Path::new(name)), RecordedBy::Player, "{name}");
        }
    }
}
