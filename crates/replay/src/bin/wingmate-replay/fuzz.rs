//! `fuzz`: runs cases on all cores until one diverges or the budget is spent.

use crate::progress;
use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use wingmate_cli::remark;
use wingmate_content::disk::Library;
use wingmate_content::{builtin_names, compile_rules};
use wingmate_replay::fuzz::{Coverage, Divergence, Game, generate_pack};
use wingmate_sim::{TickInput, printable};

const DEFAULT_SECONDS: u32 = 10;
const GENERATED: &str = "generated";
/// Each game's share of the progress bar.
const BAR_STEPS: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in or installed game, or a pack's folder [default: each built-in game, then
    /// generated packs]
    game: Option<PathBuf>,
    /// Fuzz only generated packs, a new one for each case
    #[arg(long, conflicts_with = "game")]
    generated: bool,
    /// The first case's seed; each further case takes the next number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to go on, over all games [default: 10]
    #[arg(long, value_name = "N", conflicts_with = "cases", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    /// How many cases to run for each game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Where the shrunk replay of a failure goes
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    failures: PathBuf,
    /// Write the replay of each case that passes here, for other builds to verify
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Print one JSON object for each game, with all that was covered
    #[arg(long)]
    json: bool,
}

/// Why a game's cases stopped early.
enum StopReason {
    /// With its replay, unless recording that panics too.
    Diverged(Box<Divergence<TickInput>>, Option<Vec<u8>>),
    Error(anyhow::Error),
}

struct FuzzJob<'a> {
    args: &'a Args,
    time_for_each: Duration,
    bar: ProgressBar,
}

pub fn run(args: &Args, library: &Library) -> Result<ExitCode> {
    // `None` stands for generated packs.
    let games: Vec<Option<&Path>> = match &args.game {
        None if !args.generated => builtin_names().map(Path::new).map(Some).chain([None]).collect(),
        game => vec![game.as_deref()],
    };
    let time = Duration::from_secs(args.seconds.unwrap_or(DEFAULT_SECONDS).into());
    let bar = progress::bar(BAR_STEPS * games.len() as u64);
    let job = FuzzJob { args, time_for_each: time / games.len() as u32, bar };
    for (done, game) in (0..).zip(games) {
        let (name, played) = match game {
            Some(game) => {
                let pack = library.load(game)?;
                let (name, game) =
                    (&pack.rules.name, Game::new(&pack.rules).with_source(&pack.files));
                (name.clone(), job.run_cases(name, done, |seed| job.run_case(name, &game, seed)))
            }
            None => {
                (GENERATED.into(), job.run_cases(GENERATED, done, |seed| job.run_generated(seed)))
            }
        };
        match played {
            Ok(coverage) => job.report_pass(&name, &coverage)?,
            Err(StopReason::Error(error)) => return Err(error),
            Err(StopReason::Diverged(divergence, replay)) => {
                job.report_failure(&name, game, &divergence, replay)?;
                return Ok(ExitCode::from(1));
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl FuzzJob<'_> {
    fn run_cases(
        &self,
        name: &str,
        games_done: u64,
        run_case: impl Fn(u64) -> Result<Coverage, StopReason> + Sync,
    ) -> Result<Coverage, StopReason> {
        self.bar.set_message(name.to_owned());
        let started = Instant::now();
        let is_in_budget = |&case: &u64| {
            let share = match self.args.cases {
                Some(cases) => case as f64 / cases as f64,
                None => started.elapsed().div_duration_f64(self.time_for_each),
            };
            self.bar.set_position(((games_done as f64 + share.min(1.0)) * BAR_STEPS as f64) as u64);
            case == 0 || share < 1.0
        };
        let cases = (0..).take_while(is_in_budget).fuse().par_bridge();
        cases
            .map(|case| run_case(self.args.seed.wrapping_add(case)))
            .try_reduce(Coverage::default, |a, b| Ok(a.merge(b)))
    }

    fn run_generated(&self, seed: u64) -> Result<Coverage, StopReason> {
        let files = generate_pack(seed);
        let rules = compile_rules(&files)
            .with_context(|| format!("the pack generated from seed {seed} doesn't compile"))
            .map_err(StopReason::Error)?;
        let coverage = self.run_case(GENERATED, &Game::new(&rules).with_source(&files), seed)?;
        // A name means something else in each pack.
        Ok(Coverage { content: Default::default(), ..coverage })
    }

    fn run_case(&self, name: &str, game: &Game, seed: u64) -> Result<Coverage, StopReason> {
        let (inputs, coverage) = game.run_case(seed).map_err(|divergence| {
            let replay = catch_unwind(AssertUnwindSafe(|| game.record(seed, &divergence.inputs)));
            StopReason::Diverged(Box::new(divergence), replay.ok().flatten())
        })?;
        if let Some(folder) = &self.args.keep
            && let Some(replay) = game.record(seed, &inputs)
        {
            save(folder, name, seed, &replay).map_err(StopReason::Error)?;
        }
        Ok(coverage)
    }

    fn report_pass(&self, name: &str, coverage: &Coverage) -> Result<()> {
        let Coverage { cases, ticks, compared_ticks, .. } = coverage;
        let text = match self.args.json {
            true => json!({ "game": name, "diverged": false, "coverage": coverage }).to_string(),
            false => format!(
                "{name}: no divergence in {cases} cases, {ticks} ticks \
                 ({compared_ticks} compared)\n{coverage}"
            ),
        };
        Ok(progress::print(&self.bar, text)?)
    }

    /// A replay that can't be saved must not hide the finding, so that is only a warning.
    fn report_failure(
        &self,
        name: &str,
        game: Option<&Path>,
        divergence: &Divergence<TickInput>,
        replay: Option<Vec<u8>>,
    ) -> Result<()> {
        let Divergence { seed, check, inputs, detail, .. } = divergence;
        let path = replay.and_then(|replay| {
            let saved = save(&self.args.failures, name, *seed, &replay);
            saved.inspect_err(|error| remark(printable(&format!("warning: {error:#}")))).ok()
        });
        let path = path.map(|path| path.display().to_string());
        let game = game.map_or("--generated".into(), Path::to_string_lossy);
        let repeat = format!("wingmate-replay fuzz {game} --seed {seed} --cases 1");
        if self.args.json {
            let line = json!({
                "game": name, "diverged": true, "seed": seed, "check": check.to_string(),
                "tick": inputs.len(), "detail": detail, "replay": path, "repeat": repeat,
            });
            return Ok(progress::print(&self.bar, line)?);
        }
        let mut lines =
            vec![format!("{name}: {divergence}"), format!("  repeat it with: {repeat}")];
        lines.extend(path.map(|path| format!("  its shrunk replay is {path}")));
        Ok(lines.iter().try_for_each(|line| progress::print(&self.bar, printable(line)))?)
    }
}

fn save(folder: &Path, name: &str, seed: u64, replay: &[u8]) -> Result<PathBuf> {
    let path = folder.join(format!("{name}-{seed}.wmr"));
    std::fs::create_dir_all(folder)
        .and_then(|()| std::fs::write(&path, replay))
        .with_context(|| format!("can't write {}", path.display()))?;
    Ok(path)
}
