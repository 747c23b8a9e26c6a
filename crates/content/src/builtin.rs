//! The games that are compiled into every program.

use crate::PackFiles;
use include_dir::{Dir, include_dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// In alphabetical order.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    GAMES.dirs().filter_map(|game| game.path().to_str())
}

pub fn builtin_game(name: &str) -> Option<PackFiles> {
    files_in(GAMES.dirs().find(|game| game.path().as_os_str().eq_ignore_ascii_case(name))?)
}

/// `include_dir!` parts paths with `/` on every system. It also takes whatever a file manager has
/// left in the folder, such as `Thumbs.db`.
fn files_in(game: &Dir) -> Option<PackFiles> {
    let (mut files, mut folders) = (PackFiles::default(), vec![game]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().strip_prefix(game.path()).ok()?.to_str()?;
            if PackFiles::wants(path) {
                files.insert(path, file.contents().to_vec()).ok()?;
            }
        }
    }
    Some(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use include_dir::{DirEntry, File};

    #[test]
    fn what_a_file_manager_leaves_in_a_games_folder_is_passed_over() {
        let entries = ["sky/.DS_Store", "sky/Thumbs.db", "sky/pack.toml"]
            .map(|path| DirEntry::File(File::new(path, b"")));
        let files = files_in(&Dir::new("sky", &entries)).unwrap();
        assert_eq!(files.iter().map(|(path, _)| path).collect::<Vec<_>>(), ["pack.toml"]);
    }
}
