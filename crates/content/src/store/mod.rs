//! What all the programs share that touches the disk or the command line: the data directory, with
//! its installed games, received packs and high scores; authors' folders; and common flags.

mod command_line;
mod data_dir;
mod exit;
mod folder;
mod library;
mod loose_map;
mod loose_pattern;
mod pack_file;
mod run_args;
mod scores;
mod secrets;

pub use command_line::{TakesInvite, match_command_line, parse_command_line};
pub use data_dir::{DataDir, DataDirArg, claim_path, set_aside, write_atomically};
pub use exit::{exit_code, remark};
pub use folder::{
    enclosing_pack, files_left_out, read_file, read_folder, read_whole_folder, write_folder,
};
pub use library::Library;
pub use loose_map::LooseMap;
pub use loose_pattern::LoosePattern;
pub use run_args::RunArgs;
pub use scores::{Category, Score, ScoreTable, Standings};
pub use secrets::SecretsHidden;
