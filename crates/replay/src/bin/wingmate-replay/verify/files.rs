//! Finds the replays among the paths that were given.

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
        && std::fs::File::open(path)
            .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
            .is_ok()
        && start == [0, 5, 0x16, 7]
}
