//! Explores a game from its start, keeps its corpus, and looks for dead ends.

use super::findings::{DeadEnd, Failure, Findings};
use super::{EXPLORING_ENDS, Job, quote_for_shell};
use anyhow::{Context, Result};
use rayon::prelude::*;
use wingmate_replay::fuzz::Game;
use wingmate_replay::fuzz::explore::{self, Corpus, Explorer};
use wingmate_sim::Rules;
use wingmate_store::{read_file, write_for_sharing};

/// Of states that are searched from, however much time is left.
const MOST_PROBES: u64 = 2000;
const MOST_DEAD_ENDS: usize = 3;

impl Job<'_> {
    pub(super) fn explore(
        &self,
        rules: &Rules,
        game: &Game,
        findings: &mut Findings,
    ) -> Result<()> {
        let count = self.args.counts().map(|(_, rounds)| rounds);
        let path =
            self.args.corpus.as_ref().map(|folder| folder.join(format!("{}.corpus", self.name)));
        // Even with no rounds, an explorer lists what there is to reach, which `--require` needs.
        let has_no_use = count == Some(0) && path.is_none() && self.args.require.is_empty();
        if findings.failure.is_some() || has_no_use {
            return Ok(());
        }
        let (mut explorer, mut rounds, mut explored) =
            (Explorer::covering(rules, self.args.first_seed()), 0, Ok(()));
        if let Some(path) = path.as_ref().filter(|path| path.exists()) {
            let corpus = Corpus::read(&read_file(path)?)
                .with_context(|| format!("can't use {}", path.display()))?;
            explored = explorer.load(&corpus);
        }
        while explored.is_ok() && self.goes_on(rounds, count, EXPLORING_ENDS) {
            (explored, rounds) = (explorer.round(), rounds + 1);
        }
        if let Err(failure) = explored {
            // The corpus stays as it was, so that the same command repeats this.
            findings.failure = Some(self.explored_failure(&failure, game, rounds));
            return Ok(());
        }
        path.map(|path| write_for_sharing(&path, &explorer.corpus())).transpose()?;
        findings.explored = (rounds, explorer.states());
        findings.coverage = std::mem::take(&mut findings.coverage).merge(explorer.coverage());
        if count.is_none() {
            findings.dead_ends = self.dead_ends(&explorer, game);
        }
        Ok(())
    }

    fn explored_failure(
        &self,
        explore::Failure { divergence, run }: &explore::Failure,
        game: &Game,
        rounds: u64,
    ) -> Failure {
        let (seed, tick) = (self.args.first_seed(), run.inputs.len());
        let replay = self.save_evidence(&format!("explored-{seed}"), || {
            game.record_from(run.setup, &run.inputs)
        });
        let mut flags = format!("--seed {seed} --rounds {rounds}");
        flags.extend(
            self.args
                .corpus
                .as_ref()
                .map(|folder| format!(" --corpus {}", quote_for_shell(folder))),
        );
        let summary = format!(
            "in exploring, {} failed at tick {tick}: {}",
            divergence.check, divergence.detail
        );
        Failure { seed, tick, summary, ..self.failure(divergence, &flags, replay) }
    }

    /// The earliest for each step of the game's script.
    fn dead_ends(&self, explorer: &Explorer, game: &Game) -> Vec<DeadEnd> {
        let has_time = || self.goes_on(1, None, 1.0);
        let seeds = (0..MOST_PROBES).take_while(|_| has_time()).fuse().par_bridge();
        let mut found: Vec<_> = seeds.filter_map(|seed| explorer.probe(seed, has_time)).collect();
        found.sort_by_key(|it| (it.place.clone(), it.run.inputs.len()));
        found.dedup_by_key(|it| it.place.clone());
        let describe = |(number, explore::DeadEnd { run, place, description })| {
            let replay = self.save_evidence(&format!("dead-end-{number}"), || {
                game.record_from(run.setup, &run.inputs)
            });
            DeadEnd { description, place, replay }
        };
        (1..).zip(found).take(MOST_DEAD_ENDS).map(describe).collect()
    }
}
