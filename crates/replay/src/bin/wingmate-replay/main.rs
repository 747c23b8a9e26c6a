//! `wingmate-replay`: records, verifies and fuzzes.

mod fuzz;
mod verify;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, value_parser};
use std::path::PathBuf;
use std::process::ExitCode;
use wingmate_content::store::{self, DataDirArg, Library, RunArgs};
use wingmate_replay::record_bots;
use wingmate_sim::{MAX_SEATS, TICKS_PER_SECOND};

/// Record, verify and fuzz Wingmate runs.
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
    /// Exits 0 if verified, 1 if diverged, 2 if damaged or unreadable, and 3 if unfinished but
    /// intact. For several files it exits with the first of 2, 1 and 3 that applies to any.
    Verify {
        /// Replays, or folders to search for .wmr files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Print one JSON object for each file
        #[arg(long)]
        json: bool,
    },
    /// Let bots play, offline and at full speed
    Record {
        /// A built-in or installed game, or a pack's folder
        game: PathBuf,
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
        players: u8,
        /// Stop at this tick, if the run hasn't ended by then
        #[arg(long, value_name = "N", default_value_t = 30 * 60 * TICKS_PER_SECOND)]
        ticks: u32,
        #[command(flatten)]
        run: RunArgs,
        /// The replay to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Hunt for nondeterminism; exits 1 if any is found
    Fuzz(fuzz::Args),
}

fn main() -> ExitCode {
    store::exit_code(run(Cli::parse()))
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        Command::Verify { paths, json } => verify::run(&paths, json),
        Command::Fuzz(args) => fuzz::run(&args, &Library(cli.data.resolve()?)),
        Command::Record { game, players, ticks, run, output } => {
            let pack = Library(cli.data.resolve()?).load(&game)?;
            let (replay, world) =
                record_bots(&pack, run.setup(&pack.rules)?, players.into(), ticks);
            std::fs::write(&output, replay)
                .with_context(|| format!("can't write {}", output.display()))?;
            let (file, hash, score) = (output.display(), world.hash(), world.team_score());
            println!("{file}: recorded {} ticks, final hash {hash}, score {score}", world.tick);
            Ok(ExitCode::SUCCESS)
        }
    }
}
