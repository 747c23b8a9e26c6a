//! Finds the samples in `tests/stored/`.

use std::path::PathBuf;

/// The folder of each release that has a sample of this name.
pub fn releases_with(name: &str) -> Vec<PathBuf> {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored"));
    let folders = folders.unwrap().map(|folder| folder.unwrap().path());
    let releases: Vec<_> = folders.filter(|folder| folder.join(name).exists()).collect();
    assert!(!releases.is_empty(), "no release has {name}");
    releases
}
