//! Runs cases, each from a start of its own, on all cores.

use super::Job;
use super::findings::{Failure, Findings};
use anyhow::{Context, Error, Result};
use rayon::prelude::*;
use wingmate_content::compile_rules;
use wingmate_replay::fuzz::{Coverage, Game, generate_pack};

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
        let run = |case| match game {
            Some(game) => self.run_case(game, first.wrapping_add(case)),
            None => self.run_generated(first.wrapping_add(case)),
        };
        match cases.map(run).try_reduce(Coverage::default, |a, b| Ok(a.merge(b))) {
            Ok(coverage) => {
                findings.seeds =
                    coverage.cases.checked_sub(1).map(|more| first..=first.wrapping_add(more));
                findings.coverage = coverage;
            }
            Err(Stop::Failed(failure)) => findings.failure = Some(*failure),
            Err(Stop::Error(error)) => return Err(error),
        }
        Ok(())
    }

    fn run_generated(&self, seed: u64) -> Result<Coverage, Stop> {
        let files = generate_pack(seed);
        let rules = compile_rules(&files)
            .with_context(|| format!("the pack generated from seed {seed} doesn't compile"))
            .map_err(Stop::Error)?;
        let coverage = self.run_case(&Game::new(&rules).with_source(&files), seed)?;
        // A name means something else in each pack.
        Ok(Coverage { content: Default::default(), ..coverage })
    }

    fn run_case(&self, game: &Game, seed: u64) -> Result<Coverage, Stop> {
        let (inputs, coverage) = game.run_case(seed).map_err(|divergence| {
            let replay =
                self.save_evidence(&seed.to_string(), || game.record(seed, &divergence.inputs));
            Stop::Failed(
                self.failure(&divergence, &format!("--seed {seed} --cases 1"), replay).into(),
            )
        })?;
        if let Some(folder) = &self.args.keep
            && let Some(replay) = game.record(seed, &inputs)
        {
            self.save(folder, &seed.to_string(), &replay).map_err(Stop::Error)?;
        }
        Ok(coverage)
    }
}
