//! `new`: a copy of a game under a new name.

use anyhow::{Context, Result};
use std::io::Write;
use std::path::Path;
use toml::de::DeTable;
use wingmate_content::{PackFiles, disk};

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

    let (_, manifest) = files.get("pack.toml").context("the game has no pack.toml")?;
    let mut manifest = encoding_rs::UTF_8.decode(manifest).0.into_owned();
    for (key, text) in [("name", name), ("title", &title)] {
        let table = DeTable::parse(&manifest)?.into_inner();
        let span = table
            .iter()
            .find(|(other, _)| other.get_ref().eq_ignore_ascii_case(key))
            .map(|(_, v)| v.span());
        if let Some(span) = span {
            manifest.replace_range(span, &toml::Value::from(text).to_string());
        }
    }
    files.set("pack.toml", manifest)?;
    disk::write_folder(dir, &files)?;
    let dir = wingmate_sim::printable(&dir.to_string_lossy());
    let quote = if dir.contains(' ') { "\"" } else { "" };
    let advice = format!("Play it with: wingmate play {quote}{dir}{quote}");
    writeln!(std::io::stdout(), "Made `{name}` in {dir}. {advice}")?;
    Ok(())
}
