//! `verify`: one line for each replay, and an exit code for all of them.

mod demand_args;
mod duplicates;
mod files;
mod line;
mod table;

use crate::progress;
use anyhow::Result;
use demand_args::DemandArgs;
use duplicates::Originals;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use wingmate_cli::remark;
use wingmate_replay::{ReadError, Report, Verdict, verify_against};
use wingmate_sim::printable;

/// For several files, the first of these that applies to any.
const EXIT_CODES_WORST_FIRST: [u8; 5] = [2, 1, 5, 4, 3];

#[derive(clap::Args)]
pub struct Args {
    /// Replays, or folders to search for .wmr files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long, group = "format")]
    json: bool,
    /// Print one table, best first, with times and splits
    #[arg(long, group = "format", group = "sorted")]
    table: bool,
    /// Print that table as CSV
    #[arg(long, group = "format", group = "sorted")]
    csv: bool,
    /// What is best in that table
    #[arg(long, default_value = "score", ignore_case = true, requires = "sorted")]
    sort: table::Order,
    /// Give up on a file after this many seconds of checking it
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    max_seconds: Option<Duration>,
    #[command(flatten)]
    demands: DemandArgs,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("write a number above 0, such as 30 or 0.5")
}

#[derive(Serialize)]
struct Checked {
    file: String,
    /// The earlier file that has the same run.
    duplicate_of: Option<String>,
    #[serde(flatten)]
    report: Report,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (files, skipped) = &files::expand(&args.paths);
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
    let (mut originals, mut for_table) = (Originals::default(), Vec::new());
    for (index, report) in reports {
        early.insert(index, report);
        bar.set_message(format!("{} of {} files", verdicts.len() + early.len(), files.len()));
        while let Some(mut report) = early.remove(&verdicts.len()) {
            let file = files[verdicts.len()].to_string_lossy().into_owned();
            let duplicate_of = originals.find_or_add(&file, &report);
            if duplicate_of.is_some() && args.demands.no_duplicates {
                report.refusals.push("it repeats an earlier file's run".into());
                report = report.ranked();
            }
            verdicts.push(report.verdict);
            let checked = Checked { file, duplicate_of, report };
            match args {
                Args { json: true, .. } => progress::print(bar, serde_json::to_string(&checked)?)?,
                Args { table: false, csv: false, .. } => progress::print(bar, as_text(&checked))?,
                _ => for_table.push(checked),
            }
        }
    }
    bar.finish_and_clear();
    if args.csv {
        table::write_csv(&table::rows(for_table, args.sort), io::stdout())?;
    } else if args.table {
        table::write_text(&table::rows(for_table, args.sort), io::stdout())?;
    }
    Ok(verdicts)
}

fn as_text(Checked { file, duplicate_of, report }: &Checked) -> String {
    let duplicate = duplicate_of.as_ref().map(|original| format!("; a duplicate of {original}"));
    printable(&format!("{file}: {}{}", line::describe(report), duplicate.unwrap_or_default()))
}

/// Such as `12 files: 11 verified, 1 diverged`.
fn tally(verdicts: &[Verdict]) -> String {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    verdicts.iter().for_each(|&verdict| *counts.entry(verdict).or_default() += 1);
    let counts: Vec<_> =
        counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    format!("{} files: {}", verdicts.len(), counts.join(", "))
}

fn verify_file(path: &Path, args: &Args, bar: &ProgressBar) -> Report {
    let started = Instant::now();
    let has_time = || args.max_seconds.is_none_or(|limit| started.elapsed() < limit);
    match files::open(path) {
        Ok(file) => {
            verify_against(bar.wrap_read(BufReader::new(file)), &args.demands.demands(), has_time)
        }
        Err(error) => ReadError::Io(error).into(),
    }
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
