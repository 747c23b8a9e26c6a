//! Runs cases, each from a start of its own, on all cores.

use super::findings::{Failure, Findings};
use super::{Job, quote_for_shell};
use anyhow::{Context, Error, Result};
use rayon::prelude::*;
use wingmate_content::compile_rules;
use wingmate_replay::fuzz::{Check, Coverage, Divergence, Game, generate_pack};
use wingmate_sim::TickInput;

/// Why they stopped early.
enum Stop {
    Failed(Box<Failure>),
    Error(Error),
}

impl Job<'_> {
    /// With no `game`, each has a generated pack. By time, they end at this `share` of it.
    pub(super) fn run_cases(
        &self,
        game: Option<&Game>,
        share: f64,
        findings: &mut Findings,
    ) -> Result<()> {
        let (first, count) = (self.args.first_seed(), self.args.counts().map(|(cases, _)| cases));
        let count = if self.args.only_explore { Some(0) } else { count };
        let cases = (0..).take_while(|&case| self.goes_on(case, count, share)).fuse().par_bridge();
        let run = |case| {
            let seed = first.wrapping_add(case);
            self.with_game(game, seed, |game| self.run_case(game, seed)).map_err(Stop::Error)?
        };
        match cases.map(run).try_reduce(Coverage::default, |a, b| Ok(a.merge(b))) {
            Ok(mut coverage) => {
                findings.seeds =
                    coverage.cases.checked_sub(1).map(|more| first..=first.wrapping_add(more));
                if coverage.cases > 0 {
                    findings.failure = self.compare_a_fresh_process(game, coverage.cases)?;
                    coverage
                        .engine
                        .entry("checks")
                        .or_default()
                        .insert(Check::FreshProcess.to_string());
                }
                findings.coverage = coverage;
            }
            Err(Stop::Failed(failure)) => findings.failure = Some(*failure),
            Err(Stop::Error(error)) => return Err(error),
        }
        if game.is_none() {
            // A name means something else in each pack.
            findings.coverage.content.clear();
        }
        Ok(())
    }

    /// What a fresh process does for the one that started it: it plays each case once.
    pub(super) fn trace_cases(&self, game: Option<&Game>) -> Result<()> {
        let cases = self.args.counts().map_or(0, |(cases, _)| cases);
        (0..cases).map(|case| self.args.first_seed().wrapping_add(case)).try_for_each(|seed| {
            Ok(self
                .with_game(game, seed, |game| self.note_hashes(game, seed, &game.inputs(seed)))??)
        })
    }

    /// With no `game`, it is the pack that `seed` generates.
    pub(super) fn with_game<T>(
        &self,
        game: Option<&Game>,
        seed: u64,
        then: impl FnOnce(&Game) -> T,
    ) -> Result<T> {
        if let Some(game) = game {
            return Ok(then(game));
        }
        let files = generate_pack(seed);
        let rules = compile_rules(&files)
            .with_context(|| format!("the pack generated from seed {seed} doesn't compile"))?;
        Ok(then(&Game::new(&rules).with_source(&files).allowing_ships_anywhere()))
    }

    fn run_case(&self, game: &Game, seed: u64) -> Result<Coverage, Stop> {
        let fail = |divergence| Stop::Failed(self.case_failure(game, &divergence).into());
        let (inputs, coverage) = game.run_case(seed).map_err(fail)?;
        self.compare_hashes(game, seed, &inputs).map_err(Stop::Error)?.map_err(fail)?;
        self.note_hashes(game, seed, &inputs).map_err(fail)?;
        if let Some(folder) = &self.args.keep
            && let Some(replay) = game.record(seed, &inputs)
        {
            self.save(folder, &seed.to_string(), &replay).map_err(Stop::Error)?;
        }
        Ok(coverage)
    }

    pub(super) fn case_failure(&self, game: &Game, divergence: &Divergence<TickInput>) -> Failure {
        let seed = divergence.seed;
        let replay =
            self.save_evidence(&seed.to_string(), || game.record(seed, &divergence.inputs));
        let mut flags = format!("--seed {seed} --cases 1");
        let hashes = self.args.compare_hashes.as_ref();
        flags.extend(hashes.map(|path| format!(" --compare-hashes {}", quote_for_shell(path))));
        self.failure(divergence, &flags, replay)
    }
}
