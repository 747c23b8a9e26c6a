//! Reading and writing files in a folder that other programs may be using.

use anyhow::{Context, Result};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};
use tempfile::NamedTempFile;

/// A little more than a pack may hold.
pub const MAX_READ_BYTES: usize = 65 << 20;

/// A longer file is cut short at [`MAX_READ_BYTES`], which bounds the memory that it can take.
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

/// A temporary file in the folder of `path`. On Unix only its owner can read it. On Windows it has
/// the folder's permissions, which within a user's profile come to the same.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    Ok(file)
}

/// Readers see the old file or the new one, never a part. It is private to its owner.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // On Windows, `persist` can't replace a file that another program is reading.
        let written = write_beside(path, bytes)?.into_temp_path().keep()?;
        fs::rename(&written, path).inspect_err(|_| _ = fs::remove_file(&written))
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

/// Makes a file that is private to its owner, and that outlasts a loss of power. If one is there
/// already, or another program gets there first, that one stays.
pub fn create_once(path: &Path, bytes: &[u8]) -> Result<()> {
    let create = || -> io::Result<()> {
        let file = write_beside(path, bytes)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_while_it_is_being_read_and_a_failure_leaves_nothing_behind() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("inner").join("kept");
        write_atomically(&path, b"old").unwrap();
        let reader = fs::File::open(&path).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(read_file(&path).unwrap(), b"new");

        assert!(write_atomically(&home.path().join("inner"), b"a folder is there").is_err());
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_is_too_long_is_refused_and_not_cut_short() {
        let file = NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_READ_BYTES as u64).unwrap();
        assert_eq!(read_file(file.path()).unwrap().len(), MAX_READ_BYTES);
        file.as_file().set_len(MAX_READ_BYTES as u64 + 1).unwrap();
        let error = read_file(file.path()).map(drop).unwrap_err();
        assert!(error.to_string().ends_with("it is over 65 MiB"), "{error}");
    }
}
