//! `verify`: one line for each replay, and an exit code for all of them.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use walkdir::WalkDir;
use wingmate_replay::{ReadError, Report, Verdict, verify};
use wingmate_sim::printable;

/// Files are verified this many at a time, so that lines come in order without a long silence.
const BATCH: usize = 64;

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(paths: &[PathBuf], as_json: bool) -> Result<ExitCode> {
    let mut codes = Vec::new();
    for batch in expand(paths)?.chunks(BATCH) {
        let reports: Vec<Report> = batch.par_iter().map(|path| verify_file(path)).collect();
        for (path, report) in batch.iter().zip(&reports) {
            let file = &path.to_string_lossy();
            let line = if as_json {
                serde_json::to_string(&Line { file, report })?
            } else {
                describe(file, report)
            };
            writeln!(std::io::stdout(), "{line}")?;
            codes.push(exit_code(report.verdict));
        }
    }
    Ok([2, 1, 3].into_iter().find(|code| codes.contains(code)).unwrap_or(0).into())
}

fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let file = entry?.into_path();
            let is_replay =
                file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wmr"));
            files.extend((is_replay && file.is_file()).then_some(file));
        }
        ensure!(files.len() > before, "there is no .wmr file in {}", path.display());
    }
    Ok(files)
}

fn verify_file(path: &Path) -> Report {
    File::open(path)
        .map_or_else(|error| ReadError::Io(error).into(), |file| verify(BufReader::new(file)))
}

fn exit_code(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Verified | Verdict::VerifiedOutcomes => 0,
        Verdict::Diverged => 1,
        Verdict::Damaged | Verdict::Unreadable => 2,
        Verdict::Unfinished => 3,
    }
}

fn describe(file: &str, report: &Report) -> String {
    let hash = report.final_hash.map_or(String::new(), |hash| hash.to_string());
    let figures =
        format!("{} ticks, final hash {hash}, score {}", report.ticks, report.score.unwrap_or(0));
    let error = report.error.as_deref().unwrap_or_default();
    let finding = match report.verdict {
        Verdict::Verified => format!("verified: {figures}"),
        Verdict::VerifiedOutcomes => format!("verified by its outcomes: {figures}"),
        Verdict::Unfinished => format!("unfinished, but intact: {figures}"),
        Verdict::Diverged => {
            format!("diverged at tick {}: its inputs don't give the recorded state", report.ticks)
        }
        Verdict::Damaged => format!("damaged: {error}"),
        Verdict::Unreadable => format!("unreadable: {error}"),
    };
    format!("{}: {finding}", printable(file))
}
