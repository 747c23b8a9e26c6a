//! `verify`: one line for each replay, and an exit code for all of them.

use crate::progress;
use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use walkdir::WalkDir;
use wingmate_cli::remark;
use wingmate_replay::{ReadError, Report, Verdict, verify_while};
use wingmate_sim::{Ending, printable};

/// For several files, the first of these that applies to any.
const EXIT_CODES_WORST_FIRST: [u8; 5] = [2, 1, 5, 4, 3];

#[derive(clap::Args)]
pub struct Args {
    /// Replays, or folders to search for .wmr files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// Also refuse rules that no release shipped, bots, practice, take-overs, edited inputs, and gains by dropping out
    #[arg(long)]
    ranked: bool,
    /// Give up on a file after this many seconds of checking it
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    max_seconds: Option<Duration>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("write a number above 0, such as 30 or 0.5")
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (files, skipped) = &expand(&args.paths);
    let sizes = files.iter().filter_map(|file| Some(file.metadata().ok()?.len()));
    let bar = &progress::bar(sizes.fold(0, u64::saturating_add));
    let (finished, reports) = mpsc::channel();
    // A send fails once printing has, which stops the rest.
    let check = move |(index, file): (usize, &PathBuf)| {
        finished.send((index, verify_file(file, args, bar))).ok()
    };
    let verdicts = std::thread::scope(|scope| {
        match &files[..] {
            // Starting threads, and growing their heaps, is much of the time that one file takes.
            [file] => {
                check((0, file));
                drop(check); // It holds the sender, and printing ends once that has gone.
            }
            _ => _ = scope.spawn(|| files.iter().enumerate().par_bridge().try_for_each(check)),
        }
        print_in_order(reports, files, args, bar)
    });
    bar.finish_and_clear();
    let verdicts = verdicts?;
    if verdicts.len() > 1 {
        remark(tally(&verdicts));
    }
    if *skipped > 0 {
        remark(format!("Skipped, since they are not .wmr files: {skipped}"));
    }
    let codes: Vec<u8> = verdicts.into_iter().map(exit_code).collect();
    Ok(EXIT_CODES_WORST_FIRST.into_iter().find(|code| codes.contains(code)).unwrap_or(0).into())
}

fn print_in_order(
    reports: mpsc::Receiver<(usize, Report)>,
    files: &[PathBuf],
    args: &Args,
    bar: &ProgressBar,
) -> Result<Vec<Verdict>> {
    let (mut early, mut verdicts) = (BTreeMap::new(), Vec::new());
    for (index, report) in reports {
        early.insert(index, report);
        bar.set_message(format!("{} of {} files", verdicts.len() + early.len(), files.len()));
        while let Some(report) = &early.remove(&verdicts.len()) {
            let file = &files[verdicts.len()].to_string_lossy();
            let line = match args.json {
                true => serde_json::to_string(&Line { file, report })?,
                false => printable(&format!("{file}: {}", describe(report))),
            };
            progress::print(bar, line)?;
            verdicts.push(report.verdict);
        }
    }
    Ok(verdicts)
}

/// Such as `12 files: 11 verified, 1 diverged`.
fn tally(verdicts: &[Verdict]) -> String {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    verdicts.iter().for_each(|&verdict| *counts.entry(verdict).or_default() += 1);
    let counts: Vec<_> =
        counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    format!("{} files: {}", verdicts.len(), counts.join(", "))
}

/// Also counts what it skips. A folder that gives nothing, or can't be read, is kept for its own line.
fn expand(paths: &[PathBuf]) -> (Vec<PathBuf>, usize) {
    let (mut files, mut skipped) = (Vec::new(), 0);
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).min_depth(1).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if is_replay(entry.path()) => files.push(entry.into_path()),
                Ok(_) => skipped += 1,
                Err(error) => files.push(error.path().unwrap_or(path).into()),
            }
        }
        if files.len() == before {
            files.push(path.clone());
        }
    }
    (files, skipped)
}

/// A broken link counts, so that it is reported. A pipe doesn't, since it might never end.
fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wmr"))
        && (path.is_file() || !path.exists())
        && !is_macos_sidecar(path)
}

/// macOS keeps a file's attributes in `._NAME`. It goes by the content too, so no replay can hide so.
fn is_macos_sidecar(path: &Path) -> bool {
    let mut start = [0; 4];
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
        && std::fs::File::open(path)
            .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
            .is_ok()
        && start == [0, 5, 0x16, 7]
}

fn verify_file(path: &Path, args: &Args, bar: &ProgressBar) -> Report {
    let started = Instant::now();
    let has_time = || args.max_seconds.is_none_or(|limit| started.elapsed() < limit);
    let report = match File::open(path) {
        Ok(_) if path.is_dir() => ReadError::Io(io::Error::other("it holds no .wmr file")).into(),
        Ok(file) => verify_while(bar.wrap_read(BufReader::new(file)), has_time),
        Err(error) => ReadError::Io(error).into(),
    };
    if args.ranked { report.ranked() } else { report }
}

fn exit_code(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Verified | Verdict::VerifiedOutcomes => 0,
        Verdict::Diverged => 1,
        Verdict::Damaged | Verdict::Unreadable => 2,
        Verdict::Unfinished => 3,
        Verdict::NotRanked => 4,
        Verdict::OverTime => 5,
    }
}

fn describe(report: &Report) -> String {
    let ticks = report.ticks;
    let unfit = format!("not fit for ranking: {}", report.refusals.join("; "));
    // A score under made-up rules, or in practice, must not pass for a real one at a glance.
    let figures = figures(report).unwrap_or_default();
    let figures = if report.refusals.is_empty() { figures } else { format!("{figures}; {unfit}") };
    let error = report.error.iter().flat_map(|error| error.lines()).next().unwrap_or_default();
    match report.verdict {
        Verdict::Verified => format!("verified: {figures}"),
        Verdict::VerifiedOutcomes => format!("verified by its outcomes: {figures}"),
        Verdict::Unfinished => format!("unfinished, but intact: {figures}"),
        Verdict::NotRanked => format!("{unfit} ({})", outcome(report)),
        Verdict::OverTime => format!("over --max-seconds: given up at tick {ticks}"),
        Verdict::Diverged => {
            format!("diverged at tick {ticks}: its inputs don't give the recorded state")
        }
        Verdict::Damaged => format!("damaged: {error}"),
        Verdict::Unreadable => format!("unreadable: {error}"),
    }
}

fn outcome(report: &Report) -> &'static str {
    match report.ending {
        Some(Ending::Won) => "won",
        Some(Ending::Lost) => "lost",
        None => "stopped",
    }
}

fn figures(report: &Report) -> Option<String> {
    let Report { ticks, bots, drop_outs, .. } = report;
    let (hash, score, inputs) = (report.final_hash?, report.score?, report.inputs_hash?);
    let (game, rules) = (report.game.as_ref()?, report.rules_hash.as_ref()?);
    let (difficulty, seed, players) = (report.difficulty?, report.seed?, report.players.join(", "));
    let outcome = outcome(report);
    let mode = report.mode.as_ref().map(|mode| format!(", {mode}")).unwrap_or_default();
    Some(format!(
        "{ticks} ticks, final hash {hash}, score {score}, {outcome}; {game} (rules {rules:.12}){mode}, {difficulty}, \
         seed {seed}; players [{players}], bots {bots}, drop-outs {drop_outs}; inputs {inputs}"
    ))
}
