//! `wingmate-replay`: records, verifies, inspects and fuzzes.

mod diff;
mod explore;
mod fuzz;
mod inspect;
mod output;
mod progress;
mod record;
mod team_args;
mod verify;
mod wording;

use anyhow::Result;
use clap::{Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;
use wingmate_cli::DataDirArg;
use wingmate_content::disk::Library;

/// Record, verify, inspect and fuzz Wingmate runs.
#[derive(Parser)]
#[command(name = "wingmate-replay", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    data: DataDirArg,
}

#[derive(Subcommand)]
enum Command {
    /// Re-execute replays and check every tick's state hash
    ///
    /// Exits 0 if verified, 1 if diverged, 2 if damaged or unreadable, 3 if unfinished but intact,
    /// 4 if it fails a demand, and 5 if over --max-seconds. For several files it exits with the
    /// first of 2, 1, 5, 4 and 3 that applies to any.
    Verify(verify::Args),
    /// Describe a replay without playing it
    Info {
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a replay's world at one tick as JSON
    Dump {
        file: PathBuf,
        /// After this many ticks [default: the last]
        #[arg(long, value_name = "N")]
        tick: Option<u32>,
    },
    /// Name the first tick, actor and field at which two replays or dumps differ; exits 1 if they do
    Diff(diff::Args),
    /// Let bots play, offline and at full speed, and say how they did
    Record(record::Args),
    /// Search for a win in any game; exits 1, and says how far it got, if it finds none
    Explore(explore::Args),
    /// Hunt for nondeterminism and broken states; exits 1 if any is found, and 3 if --require isn't met
    Fuzz(fuzz::Args),
}

fn main() -> ExitCode {
    wingmate_cli::exit_code(run(wingmate_cli::parse_command_line(|_, _| false)))
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        Command::Verify(args) => verify::run(&args),
        Command::Info { file, json } => inspect::info(&file, json).map(|()| ExitCode::SUCCESS),
        Command::Dump { file, tick } => inspect::dump(&file, tick).map(|()| ExitCode::SUCCESS),
        Command::Diff(args) => diff::run(&args),
        Command::Explore(args) => explore::run(&args, &Library(cli.data.resolve()?)),
        Command::Fuzz(args) => fuzz::run(&args, &Library(cli.data.resolve()?)),
        Command::Record(args) => record::run(&args, &Library(cli.data.resolve()?)),
    }
}
