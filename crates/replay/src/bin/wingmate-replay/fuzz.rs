//! `fuzz`: runs cases on all cores until one diverges or the budget is spent.

use anyhow::Result;
use rayon::prelude::*;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use wingmate_content::builtin_names;
use wingmate_content::store::Library;
use wingmate_replay::fuzz::run_case;

const DEFAULT_SECONDS: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in or installed game, or a pack's folder [default: every built-in game]
    game: Option<PathBuf>,
    /// The first case's seed; each further case takes the next number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to go on, over all games [default: 10]
    #[arg(long, value_name = "N", conflicts_with = "cases", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    /// How many cases to run for each game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
}

pub fn run(args: &Args, library: &Library) -> Result<ExitCode> {
    let games = args
        .game
        .clone()
        .map_or_else(|| builtin_names().map(PathBuf::from).collect(), |game| vec![game]);
    let time_each =
        Duration::from_secs(args.seconds.unwrap_or(DEFAULT_SECONDS).into()) / games.len() as u32;
    for game in games {
        let (rules, started) = (library.load(&game)?.rules, Instant::now());
        let is_in_budget = |&case: &u64| {
            args.cases.map_or(case == 0 || started.elapsed() < time_each, |n| case < n)
        };
        let played = (0..).take_while(is_in_budget).par_bridge().map(|case| {
            run_case(&rules, args.seed.wrapping_add(case)).map(|ticks| (1u64, u64::from(ticks)))
        });
        match played.try_reduce(|| (0, 0), |a, b| Ok((a.0 + b.0, a.1 + b.1))) {
            Ok((cases, ticks)) => {
                println!("{}: no divergence in {cases} cases, {ticks} ticks", rules.name)
            }
            Err(divergence) => {
                println!("{}: {divergence}", rules.name);
                return Ok(ExitCode::from(1));
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
