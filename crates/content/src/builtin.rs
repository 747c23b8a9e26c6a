//! The games that are compiled into every program.

use crate::PackFiles;
use include_dir::{Dir, DirEntry, include_dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// In alphabetical order.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    GAMES.dirs().filter_map(|game| game.path().to_str())
}

pub fn builtin_game(name: &str) -> Option<PackFiles> {
    let game = GAMES.dirs().find(|game| game.path().as_os_str().eq_ignore_ascii_case(name))?;
    let (mut files, mut folders) = (PackFiles::default(), vec![game]);
    while let Some(folder) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push(inner),
                DirEntry::File(file) => {
                    let path = file.path().strip_prefix(game.path()).ok()?.to_str()?;
                    files.insert(&path.replace('\\', "/"), file.contents().to_vec()).ok()?;
                }
            }
        }
    }
    Some(files)
}
