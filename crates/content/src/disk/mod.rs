//! Packs on disk: authors' folders and loose files, and the library of installed and received games.

mod folder;
mod library;
mod loose_map;
mod loose_pattern;
mod misplaced_files;
mod pack_file;
mod stored_pack;
mod windows_paths;
mod zip_file;

pub use folder::{enclosing_pack, read_whole_folder, write_folder};
pub use library::{Installed, Library};
pub use loose_map::LooseMap;
pub use loose_pattern::LoosePattern;
pub use stored_pack::StoredPack;
pub use windows_paths::real_path;

use std::path::Path;

fn has_ending(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
}
