//! Compares cases with a fresh process, and with another build or machine through a file of hashes.

use super::findings::Failure;
use super::{Args, Job};
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::process::Command;
use std::sync::Mutex;
use wingmate_replay::fuzz::{Check, Divergence, Game, HashFile, Trace};
use wingmate_sim::TickInput;

/// For each case. It holds a hash of each field, which is enough to name one.
const FIELD_BYTES: usize = 1 << 20;
/// What differs between processes shows in any case, so a few will do.
const CASES_IN_A_FRESH_PROCESS: u64 = 3;

pub struct Hashes {
    expected: Option<HashFile>,
    made: Mutex<Vec<Trace>>,
}

impl Hashes {
    pub fn open(args: &Args) -> Result<Hashes> {
        let expected = (args.compare_hashes.as_ref()).map(|path| {
            HashFile::read(path).with_context(|| format!("can't use {}", path.display()))
        });
        Ok(Hashes { expected: expected.transpose()?, made: Mutex::default() })
    }

    /// In an order that doesn't depend on which core was first.
    pub fn write(self, args: &Args) -> Result<()> {
        let mut traces = self.made.into_inner().unwrap_or_default();
        traces.sort_by(|a, b| (a.name(), a.seed()).cmp(&(b.name(), b.seed())));
        let file = HashFile { traces };
        if args.print_hashes.is_some() {
            write!(std::io::stdout(), "{file}")?;
        }
        let Some(path) = &args.write_hashes else { return Ok(()) };
        file.write(path).with_context(|| format!("can't write {}", path.display()))
    }
}

type Compared = Result<(), Divergence<TickInput>>;

impl Job<'_> {
    pub(super) fn note_hashes(&self, game: &Game, seed: u64, inputs: &[TickInput]) -> Compared {
        let room = self.args.print_hashes.or(self.args.write_hashes.as_ref().map(|_| FIELD_BYTES));
        let trace = room.map(|room| Trace::record(game, &self.name, seed, inputs, room));
        let trace = trace.transpose()?;
        self.hashes.made.lock().into_iter().zip(trace).for_each(|(mut all, it)| all.push(it));
        Ok(())
    }

    pub(super) fn compare_hashes(
        &self,
        game: &Game,
        seed: u64,
        inputs: &[TickInput],
    ) -> Result<Compared> {
        let Some(file) = &self.hashes.expected else { return Ok(Ok(())) };
        let trace = file.find(&self.name, seed).with_context(|| {
            format!(
                "the hash file has no case {seed} of {}; give the games and seeds that wrote it",
                self.name
            )
        })?;
        Ok(trace.compare(game, inputs))
    }

    /// Fields are slow to gather, so they are asked for only once a hash has differed.
    pub(super) fn compare_a_fresh_process(
        &self,
        game: Option<&Game>,
        cases: u64,
    ) -> Result<Option<Failure>> {
        let (cases, mut failure) = (cases.min(CASES_IN_A_FRESH_PROCESS), None);
        for room in [0, FIELD_BYTES] {
            let mut found = None;
            for trace in self.traces_of_a_fresh_process(cases, room)?.traces {
                let seed = trace.seed();
                found = found.or(self.with_game(game, seed, |game| {
                    let divergence = trace.compare(game, &game.inputs(seed)).err()?;
                    Some(self.case_failure(
                        game,
                        &Divergence { check: Check::FreshProcess, ..divergence },
                    ))
                })?);
            }
            failure = found.or(failure);
            if failure.is_none() {
                break;
            }
        }
        Ok(failure)
    }

    fn traces_of_a_fresh_process(&self, cases: u64, room: usize) -> Result<HashFile> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("fuzz").arg("--data-dir").arg(&self.library.0.0);
        command.arg(format!("--seed={}", self.args.first_seed())).arg(format!("--cases={cases}"));
        command.arg(format!("--print-hashes={room}"));
        match self.path {
            Some(path) => command.arg("--").arg(path),
            None => command.arg("--generated"),
        };
        let output = command.output().context("can't start a fresh process to compare with")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "a fresh process failed: {}", errors.trim());
        Ok(HashFile::parse(&output.stdout)?)
    }
}
