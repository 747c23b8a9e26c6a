//! `record`: bots play a game, once or many times.

mod report;
mod tally;

use crate::output;
use crate::team_args::TeamArgs;
use anyhow::Result;
use clap::value_parser;
use rayon::prelude::*;
use report::Run;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use tally::Tally;
use wingmate_bot::{Skill, Team};
use wingmate_cli::RunArgs;
use wingmate_content::RunOptions;
use wingmate_content::disk::Library;
use wingmate_replay::record_team;
use wingmate_sim::{Setup, TICKS_PER_SECOND, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in or installed game, or a pack's folder
    game: PathBuf,
    #[command(flatten)]
    team: TeamArgs,
    /// novice, regular or expert
    #[arg(long, default_value_t)]
    skill: Skill,
    /// Keep out of the range at which ships link, where they would rather stay within it
    #[arg(long)]
    apart: bool,
    /// Stop at this tick, if the run hasn't ended by then
    #[arg(long, value_name = "N", default_value_t = 30 * 60 * TICKS_PER_SECOND)]
    ticks: u32,
    #[command(flatten)]
    run: RunArgs,
    /// Count hits, but let them cost nothing
    #[arg(long)]
    harmless: bool,
    /// Play so many runs, on seeds that count up from the first
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "output", value_parser = value_parser!(u32).range(1..=10_000))]
    runs: u32,
    /// Also print a line for each stage and boss phase
    #[arg(long)]
    sections: bool,
    /// Print a JSON object for each run
    #[arg(long)]
    json: bool,
    /// The replay to write. It replaces nothing but a replay of bots alone
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, library: &Library) -> Result<ExitCode> {
    let pack = library.load(&args.game)?;
    args.output.as_deref().map(output::check_may_replace).transpose()?;
    let first = RunOptions::from(&args.run).setup(&pack.rules)?;
    let ships = args.team.ships(&pack.rules)?;
    let play = |number: u32| {
        let seed = first.seed.wrapping_add(number.into());
        let setup = Setup { seed, harmless: args.harmless, ..first };
        let team = Team::of(ships.len()).with_skill(args.skill).in_ships(&ships);
        let team = if args.apart { team.apart() } else { team };
        let mut tally = Tally::default();
        let (replay, world) =
            record_team(&pack, setup, team, args.ticks, |world, events| tally.add(world, events));
        args.output.as_ref().map(|path| output::write(path, &replay)).transpose()?;
        Ok(Run::of(&world, &tally, &pack.rules))
    };
    let runs: Vec<Run> = match args.runs {
        1 => vec![play(0)?],
        runs => (0..runs).into_par_iter().map(play).collect::<Result<_>>()?,
    };
    let lines = match args.json {
        true => runs.iter().map(serde_json::to_string).collect::<Result<_, _>>()?,
        false => report::lines(&runs, args.output.as_deref(), args.sections),
    };
    lines.iter().try_for_each(|line| writeln!(std::io::stdout(), "{}", printable(line)))?;
    Ok(ExitCode::SUCCESS)
}
