//! `diff`: where two replays, two dumps, or one of each, first differ.

use crate::inspect::{cannot_read, open, play_to};
use anyhow::{Context, Result};
use encoding_rs::UTF_8;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use wingmate_replay::{Mismatch, Playback, Stop, dump, put_in_names};
use wingmate_sim::{Rules, Tick, printable};

/// Above the dump of the largest world that a pack's limits allow.
const MAX_DUMP_BYTES: u64 = 512 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A replay, or what `dump` printed
    first: PathBuf,
    /// Another of either
    second: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Finding {
    same: bool,
    /// Where they differ, or else the last that was compared.
    tick: Tick,
    #[serde(flatten)]
    mismatch: Option<Mismatch>,
    /// Differences that are not in the worlds.
    notes: Vec<String>,
}

impl Finding {
    fn new(tick: Tick, mismatch: Option<Mismatch>, notes: Vec<String>) -> Finding {
        Finding { same: mismatch.is_none() && notes.is_empty(), tick, mismatch, notes }
    }

    fn describe(&self) -> String {
        let heading = match &self.mismatch {
            Some(mismatch) => format!("they differ at tick {}: {mismatch}", self.tick),
            None => format!("their worlds are the same at tick {}", self.tick),
        };
        self.notes.iter().fold(heading, |text, note| text + "\n  " + note)
    }
}

enum Side<'a> {
    Replay(&'a Path, BufReader<File>),
    Dump(Tick, Value),
}

impl Side<'_> {
    fn open(path: &Path) -> Result<Side<'_>> {
        let mut file = open(path)?;
        let start = UTF_8.decode(file.fill_buf().with_context(cannot_read(path))?).0;
        if !start.trim_start().starts_with('{') {
            return Ok(Side::Replay(path, file));
        }
        let mut bytes = Vec::new();
        file.take(MAX_DUMP_BYTES).read_to_end(&mut bytes).with_context(cannot_read(path))?;
        let dump: Value =
            serde_json::from_str(&UTF_8.decode(&bytes).0).with_context(cannot_read(path))?;
        let tick = dump["tick"].as_u64().and_then(|tick| tick.try_into().ok());
        let tick = tick.context("it is JSON, but has no `tick`").with_context(cannot_read(path))?;
        Ok(Side::Dump(Tick(tick), dump))
    }

    /// With its rules, if it is a replay.
    fn dump_at(self, tick: Tick) -> Result<(Value, Option<Arc<Rules>>)> {
        match self {
            Side::Replay(path, file) => {
                let played = play_to(file, Some(tick)).with_context(cannot_read(path))?;
                Ok((dump(&played.world, &played.rules), Some(played.rules)))
            }
            Side::Dump(_, dump) => Ok((dump, None)),
        }
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let finding = match (Side::open(&args.first)?, Side::open(&args.second)?) {
        (Side::Replay(a, first), Side::Replay(b, second)) => {
            let play = |path, file| Playback::open(file).with_context(cannot_read(path));
            compare_replays([a, b], [play(a, first)?, play(b, second)?])?
        }
        (first @ Side::Dump(tick, _), second) | (first, second @ Side::Dump(tick, _)) => {
            let ((mut first, rules), (mut second, other_rules)) =
                (first.dump_at(tick)?, second.dump_at(tick)?);
            // A dump from 0.1.0 has numbers for names.
            rules.inspect(|rules| put_in_names(&mut second, rules));
            other_rules.inspect(|rules| put_in_names(&mut first, rules));
            Finding::new(tick, Mismatch::between(first, second), Vec::new())
        }
    };
    let text = if args.json { serde_json::to_string(&finding)? } else { finding.describe() };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(u8::from(!finding.same).into())
}

fn compare_replays(paths: [&Path; 2], mut sides: [Playback<impl Read>; 2]) -> Result<Finding> {
    let mut notes = Vec::new();
    if sides[0].rules_hash != sides[1].rules_hash {
        let [first, second] = [sides[0].header.rule_files()?, sides[1].header.rule_files()?];
        let paths = first.iter().chain(second.iter()).map(|(path, _)| path);
        let changed: BTreeSet<_> =
            paths.filter(|path| first.get(path) != second.get(path)).collect();
        notes.push(format!("their rules differ, in {}", Vec::from_iter(changed).join(", ")));
    }
    let mut is_over = false;
    loop {
        let [first, second] = &sides;
        let tick = first.world.tick.min(second.world.tick);
        if first.world.tick != second.world.tick {
            let shorter = paths[usize::from(second.world.tick == tick)].display();
            notes.push(printable(&format!("{shorter} ends there, and the other goes on")));
            return Ok(Finding::new(tick, None, notes));
        }
        let mismatch =
            Mismatch::of_worlds(&first.world, &second.world, [&first.rules, &second.rules]);
        if mismatch.is_some() && first.input != second.input {
            notes.push("their inputs for that tick differ".into());
        }
        if mismatch.is_some() || is_over {
            return Ok(Finding::new(tick, mismatch, notes));
        }
        for (path, side) in paths.iter().zip(&mut sides) {
            let Err(stop) = side.advance() else { continue };
            is_over = true;
            match stop {
                Stop::Damaged(error) => return Err(error).with_context(cannot_read(path)),
                Stop::Diverged(_) => notes.push(printable(&format!(
                    "{} diverges from its own hashes there",
                    path.display()
                ))),
                Stop::Finished | Stop::Unfinished => {}
            }
        }
    }
}
