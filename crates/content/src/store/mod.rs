//! Packs on disk: authors' folders, installed games, and those received from servers.

mod data_dir;
mod folder;
mod library;
mod loose_map;
mod run_args;
mod scores;

pub use data_dir::{DataDir, DataDirArg, claim_path, set_aside, write_atomically};
pub use folder::{LoosePattern, enclosing_pack, read_file, read_folder, write_folder};
pub use library::Library;
pub use loose_map::LooseMap;
pub use run_args::RunArgs;
pub use scores::{Score, ScoreTable};

/// Ends a program: an error is printed with its causes, and exits 2.
pub fn exit_code(result: anyhow::Result<std::process::ExitCode>) -> std::process::ExitCode {
    result.unwrap_or_else(|error| {
        // A reader such as `head` has had all that it wants.
        let pipe_closed = |cause: &std::io::Error| cause.kind() == std::io::ErrorKind::BrokenPipe;
        if !error.downcast_ref().is_some_and(pipe_closed) {
            let lines: Vec<String> =
                format!("{error:#}").lines().map(wingmate_sim::printable).collect();
            eprintln!("error: {}", lines.join("\n"));
        }
        std::process::ExitCode::from(2)
    })
}
