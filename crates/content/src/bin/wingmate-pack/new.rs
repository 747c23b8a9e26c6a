//! `new`: a blank pack, or a copy of a game, under a new name.

use crate::manifest;
use anyhow::Result;
use std::io::Write;
use std::path::Path;
use wingmate_content::{PackFiles, disk};

/// The smallest pack that is a game.
pub fn blank() -> Result<PackFiles> {
    let mut files = PackFiles::default();
    files.set("pack.toml", include_str!("blank.toml"))?;
    Ok(files)
}

pub fn run(dir: &Path, mut files: PackFiles) -> Result<()> {
    let absolute = std::path::absolute(dir)?;
    let title =
        wingmate_sim::printable(&absolute.file_name().unwrap_or_default().to_string_lossy());
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("-").to_lowercase();
    name.truncate(name.floor_char_boundary(40));
    let name = if name.is_empty() { "my-game" } else { &name };

    anyhow::ensure!(
        wingmate_content::builtin_game(name).is_none(),
        "`{name}` is the name of a built-in game; choose another for the folder"
    );

    manifest::replace(&mut files, "name", name)?;
    manifest::replace(&mut files, "title", title)?;
    disk::write_folder(dir, &files)?;
    let dir = wingmate_sim::printable(&dir.to_string_lossy());
    let quote = if dir.contains(' ') { "\"" } else { "" };
    let advice = format!("Play it with: wingmate play {quote}{dir}{quote}");
    writeln!(std::io::stdout(), "Made `{name}` in {dir}. {advice}")?;
    Ok(())
}
