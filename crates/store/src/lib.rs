//! What the programs keep: the data folder, high scores, and files that carry a format's number.
//! All that touches the disk needs the `disk` feature.

#[cfg(feature = "disk")]
mod attack_file;
mod attack_history;
#[cfg(feature = "disk")]
mod data_dir;
#[cfg(feature = "disk")]
mod device_names;
#[cfg(feature = "disk")]
mod files;
mod newer_format;
mod score;
#[cfg(feature = "disk")]
mod score_table;
mod text;
#[cfg(feature = "disk")]
mod versioned_file;

pub use attack_history::{AttackHistory, Tally};
#[cfg(feature = "disk")]
pub use data_dir::DataDir;
#[cfg(feature = "disk")]
pub use device_names::{game_of_stem, is_device_name, stem_of_game};
#[cfg(feature = "disk")]
pub use files::{
    MAX_READ_BYTES, WriteFile, claim_path, create_once, read_at_most, read_file, set_aside,
    write_atomically, write_for_sharing, write_unsynced,
};
pub use newer_format::{NewerFormat, refuse_newer};
pub use score::{Category, Score, Standings, TABLE_SIZE};
#[cfg(feature = "disk")]
pub use score_table::ScoreTable;
pub use text::decode_text;
#[cfg(feature = "disk")]
pub use versioned_file::{FileFormat, format_in_toml};
