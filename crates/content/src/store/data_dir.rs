//! The one folder in which the programs store things. Several may use it at once.

use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, clap::Args)]
pub struct DataDirArg {
    /// Where settings, scores, replays, packs and keys are stored [default: the platform's usual folder]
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

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn screenshots(&self) -> PathBuf {
        self.0.join("screenshots")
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

/// Creates an empty file at the first of `numbered(1)`, `numbered(2)` and so on that is free, so
/// that no other program can take the same name.
pub fn claim_path(numbered: impl Fn(u32) -> PathBuf) -> Result<PathBuf> {
    for path in (1..=u32::MAX).map(&numbered) {
        let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        match made.map(|()| std::fs::File::create_new(&path)) {
            Ok(Ok(_)) => return Ok(path),
            Ok(Err(error)) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
            Ok(Err(error)) | Err(error) => {
                return Err(error).with_context(|| format!("can't write {}", path.display()));
            }
        }
    }
    anyhow::bail!("there are too many files like {}", numbered(1).display())
}

/// Moves a damaged file out of the way, and returns its new name in the same folder.
pub fn set_aside(path: &Path) -> Result<String> {
    let kept = claim_path(|number| match number {
        1 => path.with_added_extension("damaged"),
        _ => path.with_added_extension(format!("damaged-{number}")),
    })?;
    let moved = std::fs::rename(path, &kept).inspect_err(|_| _ = std::fs::remove_file(&kept));
    moved.with_context(|| format!("can't move {}", path.display()))?;
    Ok(kept.file_name().unwrap_or_default().to_string_lossy().into())
}
