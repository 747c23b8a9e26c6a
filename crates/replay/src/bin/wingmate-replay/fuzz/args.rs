//! The flags of `fuzz`.

use clap::value_parser;
use std::ops::RangeInclusive;
use std::path::PathBuf;

const KINDS: [&str; 12] = [
    "all",
    "stages",
    "boss_phases",
    "speeches",
    "maps",
    "actors",
    "prompts",
    "options",
    "lasers",
    "ships",
    "modes",
    "endings",
];

#[derive(clap::Args)]
pub struct Args {
    /// Built-in or installed games, or packs' folders [default: each built-in game, then generated packs]
    #[arg(value_name = "GAME")]
    pub games: Vec<PathBuf>,
    /// Fuzz only generated packs, a new one for each case
    #[arg(long, conflicts_with = "games")]
    pub generated: bool,
    /// The first case's seed; each further case takes the next number. It seeds the exploring too
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run the cases with these seeds, such as 100..199
    #[arg(long, value_name = "FIRST..LAST", group = "count", conflicts_with_all = ["seed", "seconds"], value_parser = parse_seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// How long to go on, over all games [default: 10]
    #[arg(long, value_name = "N", conflicts_with_all = ["cases", "rounds"], value_parser = value_parser!(u32).range(1..))]
    pub seconds: Option<u32>,
    /// How many cases to run for each game
    #[arg(long, value_name = "N", group = "count", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// How many rounds to explore each game for, from its start [default: a quarter of the cases]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// Run no cases, which begin anywhere, so that all coverage is from the game's start
    #[arg(long, conflicts_with_all = ["cases", "seeds", "generated"])]
    pub only_explore: bool,
    /// Go on from what earlier runs have explored, and keep what this one does
    #[arg(long, value_name = "DIR")]
    pub corpus: Option<PathBuf>,
    /// Exit 3 unless all of these kinds of thing are reached, with commas between
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = KINDS)]
    pub require: Vec<String>,
    /// Also fail on a state from which a game seems stuck, or no longer winnable
    #[arg(long)]
    pub strict: bool,
    /// Where the shrunk replay of a failure goes
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    pub failures: PathBuf,
    /// Write the replay of each case that passes here, for other builds to verify
    #[arg(long, value_name = "DIR")]
    pub keep: Option<PathBuf>,
    /// Write every tick's hash of each case, for another build or machine to compare with
    #[arg(long, value_name = "FILE", requires = "count")]
    pub write_hashes: Option<PathBuf>,
    /// Compare with what --write-hashes wrote for the same games and seeds
    #[arg(long, value_name = "FILE", requires = "count")]
    pub compare_hashes: Option<PathBuf>,
    /// Only print the cases' hashes, with so many bytes of each one's fields
    #[arg(long, value_name = "BYTES", hide = true)]
    pub print_hashes: Option<usize>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Print one JSON object for each game, with all that was covered
    #[arg(long)]
    pub json: bool,
}

fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let number = |digits: &str| digits.trim().parse().ok();
    let seeds = text
        .split_once("..")
        .and_then(|(first, last)| Some(number(first)?..=number(last.trim_start_matches('='))?));
    seeds
        .filter(|seeds| !seeds.is_empty())
        .ok_or("write the first seed and the last, such as 100..199")
}

impl Args {
    pub fn first_seed(&self) -> u64 {
        self.seeds.as_ref().map_or(self.seed, |seeds| *seeds.start())
    }

    /// How many cases and how many rounds, unless it goes by time.
    pub fn counts(&self) -> Option<(u64, u64)> {
        let cases =
            self.cases.or(self.seeds.as_ref().map(|it| (it.end() - it.start()).saturating_add(1)));
        let rounds = self.rounds.or(cases.map(|cases| cases / 4))?;
        Some((cases.unwrap_or(0), rounds))
    }
}
