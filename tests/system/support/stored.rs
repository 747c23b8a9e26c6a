//! What each release stored, from `tests/stored/`.

use super::programs::Sandbox;
use std::fs;
use std::path::{Path, PathBuf};

/// For each release that has a sample of this name, a copy of all its samples as the folder `data`.
pub fn releases_with(name: &str) -> Vec<Sandbox> {
    let copy = |release: PathBuf| {
        let sandbox = Sandbox::new();
        for file in files_under(&release) {
            let name = Path::new("data").join(file.strip_prefix(&release).unwrap());
            sandbox.write(name.to_str().unwrap(), fs::read(file).unwrap());
        }
        sandbox
    };
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/stored")).unwrap();
    let folders = folders.map(|folder| folder.unwrap().path());
    let releases: Vec<_> = folders.filter(|folder| folder.join(name).exists()).map(copy).collect();
    assert!(!releases.is_empty(), "no release has {name}");
    releases
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).collect()
}
