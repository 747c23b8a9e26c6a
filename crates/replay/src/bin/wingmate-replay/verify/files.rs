//! Finds the replays among the paths that were given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Also counts what it skips. A folder that gives nothing, or can't be read, is kept for its own line.
pub fn expand(paths: &[PathBuf]) -> (Vec<PathBuf>, usize) {
    let (mut files, mut skipped) = (Vec::new(), 0);
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).min_depth(1).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if is_replay(entry.path()) => files.push(entry.into_path()),
                Ok(_) => skipped += 1,
                Err(error) => files.push(error.path().unwrap_or(path).into()),
            }
        }
        if files.len() == before {
            files.push(path.clone());
        }
    }
    (files, skipped)
}

/// One of the paths that `expand` gives.
pub fn open(path: &Path) -> io::Result<File> {
    // Windows can't open a folder as a file, and its shells leave wildcards as they are.
    if path.is_dir() {
        path.read_dir()?;
        return Err(io::Error::other("it holds no .wmr file"));
    }
    let has_wildcard = path.file_name().is_some_and(|it| it.to_string_lossy().contains(['*', '?']));
    if has_wildcard && !path.exists() {
        return Err(io::Error::other(
            "no file has this name; to check every replay in a folder, name the folder",
        ));
    }
    File::open(path)
}

/// A broken link counts, so that it is reported. A pipe doesn't, since it might never end.
fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wmr"))
        && (path.is_file() || !path.exists())
        && !is_macos_sidecar(path)
}

/// macOS keeps a file's attributes in `._NAME`. It goes by the content too, so no replay can hide so.
fn is_macos_sidecar(path: &Path) -> bool {
    let mut start = [0; 4];
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == [0, 5, 0x16, 7]
}
