//! A replay on its way to disk.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

pub struct ReplayFile {
    file: File,
    path: PathBuf,
}

impl ReplayFile {
    /// Named for the game and the time (UTC). It never takes the name of another file.
    pub fn create(folder: &Path, game: &str) -> Result<ReplayFile> {
        let failed = || format!("can't make a replay in {}", folder.display());
        fs::create_dir_all(folder).with_context(failed)?;
        let stem = format!("{game}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S"));
        let mut path = folder.join(format!("{stem}.wmr"));
        for copy in 2.. {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return Ok(ReplayFile { file: created.with_context(failed)?, path }),
            }
            path = folder.join(format!("{stem}-{copy}.wmr"));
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
}
