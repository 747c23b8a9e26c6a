//! `new`: a blank pack, or a copy of a game, under a new name.

use crate::manifest;
use anyhow::Result;
use std::io::Write;
use std::path::Path;
use wingmate_content::{MAX_NAME_BYTES, PackFiles, disk};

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
    let name = &name_from(&title);
    anyhow::ensure!(
        wingmate_content::builtin_game(name).is_none(),
        "`{name}` is the name of a built-in game; choose another for the folder"
    );

    manifest::replace(&mut files, "name", name.as_str())?;
    manifest::replace(&mut files, "title", title)?;
    disk::write_folder(dir, &files)?;
    let dir = wingmate_sim::printable(&dir.to_string_lossy());
    let quote = if dir.contains(' ') { "\"" } else { "" };
    let advice = format!("Play it with: wingmate play {quote}{dir}{quote}");
    writeln!(std::io::stdout(), "Made `{name}` in {dir}. {advice}")?;
    Ok(())
}

fn name_from(title: &str) -> String {
    // Before it is split, since the lower case of `İ` ends in an accent, which a name can't have.
    let lower = title.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-");
    name.truncate(name.floor_char_boundary(MAX_NAME_BYTES));
    if name.is_empty() { "my-game".into() } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_a_pack_can_have() {
        for title in ["İstanbul", "My Game!", "...", &"翼".repeat(30)] {
            let (mut files, name) = (blank().unwrap(), name_from(title));
            manifest::replace(&mut files, "name", name.as_str()).unwrap();
            assert_eq!(wingmate_content::compile_rules(&files).unwrap().name, name);
        }
    }
}
