//! Reading and writing files in a folder that other programs may be using.

use anyhow::{Context, Result, ensure};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};
use tempfile::NamedTempFile;

/// A little more than a pack may hold.
pub const MAX_READ_BYTES: usize = 65 << 20;

/// A file that is longer than [`MAX_READ_BYTES`] is refused, which bounds the memory that it can take.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_at_most(path, MAX_READ_BYTES + 1)?;
    let most = MAX_READ_BYTES >> 20;
    ensure!(bytes.len() <= MAX_READ_BYTES, "can't read {}: it is over {most} MiB", path.display());
    Ok(bytes)
}

/// For a caller to whom a file's beginning is enough.
pub fn read_at_most(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let read = || -> io::Result<Vec<u8>> {
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("can't read {}", path.display()))
}

/// [`write_atomically`], [`write_for_sharing`] or [`write_unsynced`].
pub type WriteFile = fn(&Path, &[u8]) -> Result<()>;

/// Readers see the old file or the new one, never a part, even after a loss of power. It is private.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, write_beside(path, bytes, Access::Private).and_then(synced))
}

/// Like [`write_atomically`], but it has the permissions of any new file.
pub fn write_for_sharing(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, write_beside(path, bytes, Access::Usual).and_then(synced))
}

/// Like [`write_atomically`], but it doesn't wait for the disk. It is for what can be made again.
pub fn write_unsynced(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, write_beside(path, bytes, Access::Private))
}

/// Makes a private file that outlasts a loss of power. If one is there already, or another program
/// gets there first, that one stays.
pub fn create_once(path: &Path, bytes: &[u8]) -> Result<()> {
    let create = || -> io::Result<()> {
        match synced(write_beside(path, bytes, Access::Private)?)?.persist_noclobber(path) {
            Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => {
                Err(failure.error)
            }
            _ => Ok(()),
        }
    };
    create().with_context(|| format!("can't write {}", path.display()))
}

enum Access {
    /// On Unix only its owner can read it. On Windows it has the folder's permissions, which within a
    /// user's profile come to the same.
    Private,
    Usual,
}

/// A temporary file in the folder of `path`.
fn write_beside(path: &Path, bytes: &[u8], access: Access) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = match access {
        Access::Private => NamedTempFile::new_in(folder)?,
        Access::Usual => tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it))?,
    };
    file.write_all(bytes)?;
    Ok(file)
}

fn synced(file: NamedTempFile) -> io::Result<NamedTempFile> {
    file.as_file().sync_all().map(|()| file)
}

fn replace(path: &Path, new: io::Result<NamedTempFile>) -> Result<()> {
    let rename = |new: NamedTempFile| {
        // On Windows, `persist` can't replace a file that another program is reading.
        let written = new.into_temp_path().keep()?;
        fs::rename(&written, path).inspect_err(|_| _ = fs::remove_file(&written))
    };
    new.and_then(rename).with_context(|| format!("can't write {}", path.display()))
}

/// Waits for any other program that holds the lock at `path`. It is held until the file is dropped.
pub fn lock(path: &Path) -> Result<fs::File> {
    let take = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = fs::File::options().write(true).create(true).truncate(false).open(path)?;
        file.lock().map(|()| file)
    };
    take().with_context(|| format!("can't lock {}", path.display()))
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
