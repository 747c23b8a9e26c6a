//! `wingmate-replay`: records, verifies, inspects and fuzzes.

mod diff;
mod fuzz;
mod inspect;
mod progress;
mod verify;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand, value_parser};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use wingmate_cli::{DataDirArg, RunArgs};
use wingmate_content::RunOptions;
use wingmate_content::disk::Library;
use wingmate_replay::{Summary, record_bots, remove_if_unplayable};
use wingmate_sim::{MAX_SEATS, TICKS_PER_SECOND, printable};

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
    /// 4 if not fit for --ranked, and 5 if over --max-seconds. For several files it exits with the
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
        /// The replay to write. It replaces nothing but a replay of bots alone
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Hunt for nondeterminism; exits 1 if any is found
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
        Command::Fuzz(args) => fuzz::run(&args, &Library(cli.data.resolve()?)),
        Command::Record { game, players, ticks, run, output } => {
            let pack = Library(cli.data.resolve()?).load(&game)?;
            ensure!(
                may_replace(&output),
                "{} exists, and is not a replay of bots alone; remove it, or choose another name",
                output.display()
            );
            let (replay, world) = record_bots(
                &pack,
                RunOptions::from(&run).setup(&pack.rules)?,
                players.into(),
                ticks,
            );
            std::fs::write(&output, replay)
                .inspect_err(|_| remove_if_unplayable(&output))
                .with_context(|| format!("can't write {}", output.display()))?;
            let (file, hash, score) = (output.display(), world.hash(), world.team_score());
            let line =
                format!("{file}: recorded {} ticks, final hash {hash}, score {score}", world.tick);
            writeln!(std::io::stdout(), "{}", printable(&line))?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// Bots can play again, but a person's run or any other file would be lost.
fn may_replace(path: &Path) -> bool {
    let holds_something = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let summary = || Summary::read(inspect::open(path).ok()?).ok();
    !holds_something || summary().is_some_and(|run| run.bots == run.players.len())
}
