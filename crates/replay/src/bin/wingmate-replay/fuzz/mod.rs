//! `fuzz`: takes each game in turn, until one fails or the budget is spent.

mod args;
mod cases;
mod exploring;
mod findings;
mod hashes;
mod junit;

pub use args::Args;

use crate::progress;
use anyhow::{Context, Result};
use findings::{Failure, Findings};
use hashes::Hashes;
use indicatif::ProgressBar;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use wingmate_cli::remark;
use wingmate_content::builtin_names;
use wingmate_content::disk::Library;
use wingmate_replay::fuzz::{Divergence, Game};
use wingmate_sim::{TickInput, printable};

const DEFAULT_SECONDS: u32 = 10;
const GENERATED: &str = "generated";
/// Each game's share of the progress bar.
const BAR_STEPS: u64 = 1000;
/// Of a game's time, the shares by which its cases end, and then its exploring. The rest is for dead ends.
const CASES_END: f64 = 0.35;
const EXPLORING_ENDS: f64 = 0.85;

/// The fuzzing of one game.
struct Job<'a> {
    args: &'a Args,
    name: String,
    /// What names it on the command line. Generated packs have none.
    path: Option<&'a Path>,
    library: &'a Library,
    hashes: &'a Hashes,
    started: Instant,
    time: Duration,
    bar: &'a ProgressBar,
    games_done: u64,
}

pub fn run(args: &Args, library: &Library) -> Result<ExitCode> {
    // `None` stands for generated packs.
    let games: Vec<Option<&Path>> = match &args.games[..] {
        [] if args.generated => vec![None],
        [] => builtin_names()
            .map(Path::new)
            .map(Some)
            .chain((!args.only_explore).then_some(None))
            .collect(),
        games => games.iter().map(|game| Some(game.as_path())).collect(),
    };
    let time =
        Duration::from_secs(args.seconds.unwrap_or(DEFAULT_SECONDS).into()) / games.len() as u32;
    let (bar, mut all) = (&progress::bar(BAR_STEPS * games.len() as u64), Vec::<Findings>::new());
    let hashes = Hashes::open(args)?;
    for (games_done, path) in (0..).zip(games) {
        let pack = path.map(|path| library.load(path)).transpose()?;
        let name = pack.as_ref().map_or(GENERATED.into(), |pack| pack.rules.name.clone());
        bar.set_message(name.clone());
        let (started, hashes) = (Instant::now(), &hashes);
        let job = Job { args, name, path, library, hashes, started, time, bar, games_done };
        let game = pack.as_ref().map(|pack| Game::new(&pack.rules).with_source(&pack.files));
        if args.print_hashes.is_some() {
            job.trace_cases(game.as_ref())?;
            continue;
        }
        let mut findings = Findings { game: job.name.clone(), ..Findings::default() };
        job.run_cases(game.as_ref(), if game.is_some() { CASES_END } else { 1.0 }, &mut findings)?;
        if let Some((pack, game)) = pack.as_ref().zip(game.as_ref()) {
            job.explore(&pack.rules, game, &mut findings)?;
        }
        findings.require(if findings.failure.is_none() { &args.require } else { &[] });
        findings.seconds = job.started.elapsed().as_secs_f64();
        progress::print(
            bar,
            if args.json { findings.json().to_string() } else { findings.text() },
        )?;
        all.push(findings);
        if all.iter().any(|findings| findings.failure.is_some()) {
            break;
        }
    }
    if all.iter().all(|findings| findings.failure.is_none()) {
        hashes.write(args)?;
    }
    if let Some(path) = &args.junit {
        wingmate_store::write_for_sharing(path, junit::report(&all, args.strict).as_bytes())?;
    }
    let has_failed =
        all.iter().any(|it| it.failure.is_some() || (args.strict && !it.dead_ends.is_empty()));
    let has_missed = all.iter().any(|findings| !findings.missed.is_empty());
    Ok(ExitCode::from(if has_failed { 1 } else { 3 * u8::from(has_missed) }))
}

impl Job<'_> {
    /// Whether to do one more of a thing, of which `done` have been. It ends after `count`, or else
    /// at this `share` of the game's time.
    fn goes_on(&self, done: u64, count: Option<u64>, share: f64) -> bool {
        let elapsed = self.started.elapsed().div_duration_f64(self.time);
        let shown = count.map_or(elapsed, |count| share * done as f64 / count.max(1) as f64);
        let position = ((self.games_done as f64 + shown.min(1.0)) * BAR_STEPS as f64) as u64;
        self.bar.set_position(position.max(self.bar.position()));
        count.map_or(done == 0 || elapsed < share, |count| done < count)
    }

    fn save(&self, folder: &Path, label: &str, replay: &[u8]) -> Result<String> {
        let path = folder.join(format!("{}-{label}.wmr", self.name));
        std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::write(&path, replay))
            .with_context(|| format!("can't write {}", path.display()))?;
        Ok(path.display().to_string())
    }

    /// Recording may panic as the run did, and a replay that can't be saved must not hide the finding.
    fn save_evidence(
        &self,
        label: &str,
        record: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<String> {
        let saved =
            self.save(&self.args.failures, label, &catch_unwind(AssertUnwindSafe(record)).ok()??);
        saved.inspect_err(|error| remark(printable(&format!("warning: {error:#}")))).ok()
    }

    /// `flags` repeat it.
    fn failure(
        &self,
        divergence: &Divergence<TickInput>,
        flags: &str,
        replay: Option<String>,
    ) -> Failure {
        let game = self.path.map_or("--generated".into(), quote_for_shell);
        Failure {
            seed: divergence.seed,
            check: divergence.check.to_string(),
            tick: divergence.inputs.len(),
            detail: divergence.detail.clone(),
            summary: divergence.to_string(),
            replay,
            repeat: format!("wingmate-replay fuzz {game} {flags}"),
        }
    }
}

fn quote_for_shell(path: &Path) -> String {
    // It fails only on a NUL, which no argument can hold.
    shlex::try_quote(&path.to_string_lossy()).unwrap_or_default().into_owned()
}
