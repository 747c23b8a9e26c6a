//! Reading and writing files in a folder that other programs may be using.

use anyhow::{Context, Result};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A little more than a pack may hold.
pub const MAX_READ_BYTES: usize = 65 << 20;

/// Reads [`MAX_READ_BYTES`] at most, so a huge file is refused without being read.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || -> io::Result<Vec<u8>> {
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(MAX_READ_BYTES as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("can't read {}", path.display()))
}

/// Readers see the old file or the new one, never a part. Only its owner can read it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

/// Makes a file that only its owner can read, and that outlasts a loss of power. If one is there
/// already, or another program gets there first, that one stays.
pub fn create_once(path: &Path, bytes: &[u8]) -> Result<()> {
    let create = || -> io::Result<()> {
        let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(path) {
            Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => {
                Err(failure.error)
            }
            _ => Ok(()),
        }
    };
    create().with_context(|| format!("can't write {}", path.display()))
}

/// Creates an empty file at the first of `numbered(1)`, `numbered(2)` and so on that is free, so
/// that no other program can take the same name.
pub fn claim_path(numbered: impl Fn(u32) -> PathBuf) -> Result<PathBuf> {
    for path in (1..=u32::MAX).map(&numbered) {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        match made.map(|()| fs::File::create_new(&path)) {
            Ok(Ok(_)) => return Ok(path),
            Ok(Err(error)) if error.kind() == io::ErrorKind::AlreadyExists => {}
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
    let moved = fs::rename(path, &kept).inspect_err(|_| _ = fs::remove_file(&kept));
    moved.with_context(|| format!("can't move {}", path.display()))?;
    Ok(kept.file_name().unwrap_or_default().to_string_lossy().into())
}
