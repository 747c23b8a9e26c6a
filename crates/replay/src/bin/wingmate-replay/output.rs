//! Writing the replay that a command was asked for.

use crate::inspect;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use wingmate_replay::{Summary, remove_if_unplayable};

/// Bots can play again, but a person's run or any other file would be lost.
pub fn check_may_replace(path: &Path) -> Result<()> {
    let holds_something = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let summary = || Summary::read(inspect::open(path).ok()?).ok();
    ensure!(
        !holds_something || summary().is_some_and(|run| run.bots == run.players.len()),
        "{} exists, and is not a replay of bots alone; remove it, or choose another name",
        path.display()
    );
    Ok(())
}

pub fn write(path: &Path, replay: &[u8]) -> Result<()> {
    std::fs::write(path, replay)
        .inspect_err(|_| remove_if_unplayable(path))
        .with_context(|| format!("can't write {}", path.display()))
}
