//! How bots did, for someone who is tuning a game.

use super::tally::{Counts, Place, Tally};
use crate::wording::{minutes, outcome};
use serde::Serialize;
use std::path::Path;
use wingmate_sim::{Ending, Rules, StateHash, World};

#[derive(Serialize)]
pub struct Run {
    seed: u64,
    ending: Option<Ending>,
    /// Where it ended.
    at: String,
    wave: u32,
    #[serde(flatten)]
    counts: Counts,
    continues: u32,
    score: u64,
    final_hash: StateHash,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    /// As `--from` takes it.
    name: String,
    #[serde(flatten)]
    counts: Counts,
}

impl Run {
    pub fn of(world: &World, tally: &Tally, rules: &Rules) -> Run {
        let name = |(stage, phase): Place| match phase {
            Some(phase) => format!("{}:{}", rules.stages[stage].name, rules.phases[phase].name),
            None => rules.stages[stage].name.clone(),
        };
        let section = |&(place, counts)| Section { name: name(place), counts };
        Run {
            seed: world.setup.seed,
            ending: world.ending,
            at: name(tally.last.unwrap_or((world.stage, None))),
            wave: world.wave,
            counts: tally.places.iter().map(|&(_, counts)| counts).sum(),
            continues: world.continues_used(),
            score: world.team_score(),
            final_hash: world.hash(),
            sections: tally.places.iter().map(section).collect(),
        }
    }

    fn line(&self) -> String {
        let Run { seed, at, continues, score, .. } = self;
        let Counts { ticks, hits, bombs, grazes, .. } = self.counts;
        let ending = outcome(self.ending);
        let wave = if self.wave > 0 { format!(", wave {}", self.wave) } else { String::new() };
        format!(
            "seed {seed}: {ending} after {} in {at}{wave}; hits {hits}, bombs {bombs}, grazes {grazes}, continues {continues}, score {score}",
            minutes(ticks)
        )
    }
}

pub fn lines(runs: &[Run], file: Option<&Path>, with_sections: bool) -> Vec<String> {
    let recorded = file.zip(runs.first()).map(|(file, Run { counts, final_hash, score, .. })| {
        let (file, ticks) = (file.display(), counts.ticks);
        format!("{file}: recorded {ticks} ticks, final hash {final_hash}, score {score}")
    });
    let mut lines: Vec<String> = recorded.into_iter().chain(runs.iter().map(Run::line)).collect();
    lines.extend((runs.len() > 1).then(|| means(runs)));
    if with_sections {
        lines.extend(table_of_sections(runs));
    }
    lines
}

fn means(runs: &[Run]) -> String {
    let mean = |of: fn(&Run) -> u64| {
        runs.iter().map(|run| of(run) as f64).sum::<f64>() / runs.len() as f64
    };
    format!(
        "{} of {} won; on average {}, hits {:.1}, bombs {:.1}, grazes {:.0}, continues {:.1}, score {:.0}",
        runs.iter().filter(|run| run.ending == Some(Ending::Won)).count(),
        runs.len(),
        minutes(mean(|run| run.counts.ticks) as u64),
        mean(|run| run.counts.hits),
        mean(|run| run.counts.bombs),
        mean(|run| run.counts.grazes),
        mean(|run| run.continues.into()),
        mean(|run| run.score),
    )
}

/// Each figure is the mean over the runs that reached that section.
fn table_of_sections(runs: &[Run]) -> Vec<String> {
    let mut rows: Vec<(&str, Vec<Counts>)> = Vec::new();
    for Section { name, counts } in runs.iter().flat_map(|run| &run.sections) {
        match rows.iter_mut().find(|(known, _)| known == name) {
            Some((_, visits)) => visits.push(*counts),
            None => rows.push((name, vec![*counts])),
        }
    }
    let row = |(name, visits): &(&str, Vec<Counts>)| {
        let (runs, sum) = (visits.len(), visits.iter().copied().sum::<Counts>());
        let [ticks, hits, bombs, grazes, timeouts] =
            [sum.ticks, sum.hits, sum.bombs, sum.grazes, sum.timeouts]
                .map(|total| total as f64 / runs as f64);
        let time = minutes(ticks as u64);
        format!("{runs:4} {time:>6} {hits:6.1} {bombs:6.1} {grazes:7.0} {timeouts:9.1}  {name}")
    };
    let heading = "runs   time   hits  bombs  grazes  timeouts  section".into();
    [heading].into_iter().chain(rows.iter().map(row)).collect()
}
