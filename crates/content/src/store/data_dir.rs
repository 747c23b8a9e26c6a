//! The one folder in which the programs store things. Several may use it at once.

use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, clap::Args)]
pub struct DataDirArg {
    /// Where replays, packs and keys are stored [default: the platform's usual folder]
    #[arg(long, global = true, value_name = "DIR", env = "WINGMATE_DATA_DIR")]
    data_dir: Option<PathBuf>,
}

impl DataDirArg {
    pub fn resolve(&self) -> Result<DataDir> {
        let usual = || Some(directories::ProjectDirs::from("", "", "wingmate")?.data_dir().into());
        let path = self.data_dir.clone().or_else(usual);
        path.map(DataDir).context("there is no home folder to store things in; give --data-dir")
    }
}

#[derive(Clone, Debug)]
pub struct DataDir(pub PathBuf);

impl DataDir {
    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }

    pub fn exports(&self) -> PathBuf {
        self.0.join("exports")
    }

    pub fn server_key(&self) -> PathBuf {
        self.0.join("server.key")
    }

    pub(super) fn installed_packs(&self) -> PathBuf {
        self.0.join("packs")
    }

    pub(super) fn received_packs(&self) -> PathBuf {
        self.0.join("cache")
    }
}

/// Readers see the old file or the new one, never a part. Only its owner can read it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("can't write {}", path.display()))
}
