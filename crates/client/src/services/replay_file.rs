//! Opens a replay's file, and loads it on a thread.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use wingmate_content::disk::Library;
use wingmate_replay::ReadError;
use wingmate_view::replay::{LoadedReplay, ReplayOutline};

pub(super) fn read(path: &Path) -> io::Result<BufReader<File>> {
    File::open(path).map(BufReader::new)
}

pub fn open(path: &Path, library: &Library) -> Result<LoadedReplay> {
    let source = read(path).map_err(ReadError::from)?;
    let (replay, mut loader) =
        LoadedReplay::open(path.into(), source, |game, pack| library.art_for(game, pack))?;
    let path = path.to_owned();
    let load = move || {
        // A pipe can be read only once, so its timeline grows as it loads.
        if path.is_file()
            && let Ok(source) = read(&path)
        {
            loader.claimed_length = ReplayOutline::of(source).length;
        }
        while loader.load_tick() {}
    };
    let thread = std::thread::Builder::new().name("replay".into());
    thread.spawn(load).context("there is no thread to load it on")?;
    Ok(replay)
}

pub fn watch(path: &Path, library: &Library) -> Result<LoadedReplay> {
    open(path, library).with_context(|| format!("can't watch {}", path.display()))
}
