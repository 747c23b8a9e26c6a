//! What fuzzing one game has come to, and that as text and as JSON.

use serde_json::{Value, json};
use std::ops::RangeInclusive;
use wingmate_replay::fuzz::Coverage;
use wingmate_sim::printable;

#[derive(Default)]
pub struct Findings {
    pub game: String,
    pub seconds: f64,
    /// Of the cases, if any were run.
    pub seeds: Option<RangeInclusive<u64>>,
    /// How many rounds it was explored for, and how many states that kept.
    pub explored: (u64, usize),
    pub coverage: Coverage,
    pub failure: Option<Failure>,
    pub dead_ends: Vec<DeadEnd>,
    /// What `--require` asked for and wasn't reached, such as `actors: bat, owl`.
    pub missed: Vec<String>,
}

pub struct Failure {
    pub seed: u64,
    pub check: String,
    pub tick: usize,
    pub detail: String,
    /// All of that, in a sentence.
    pub summary: String,
    pub replay: Option<String>,
    pub repeat: String,
}

pub struct DeadEnd {
    pub description: String,
    pub place: Option<String>,
    pub replay: Option<String>,
}

impl Failure {
    pub fn lines(&self) -> Vec<String> {
        let replay = self.replay.as_ref().map(|path| format!("  its shrunk replay is {path}"));
        let lines = [self.summary.clone(), format!("  repeat it with: {}", self.repeat)];
        lines.into_iter().chain(replay).map(|line| printable(&line)).collect()
    }
}

impl DeadEnd {
    pub fn line(&self) -> String {
        let replay =
            self.replay.as_ref().map(|path| format!("; {path} leads there")).unwrap_or_default();
        printable(&(self.description.clone() + &replay))
    }
}

impl Findings {
    pub fn require(&mut self, kinds: &[String]) {
        let is_required = |kind: &str| kinds.iter().any(|wanted| wanted == kind || wanted == "all");
        let missed = self
            .coverage
            .content
            .iter()
            .filter(|(kind, it)| is_required(kind) && !it.missed.is_empty());
        let describe = |(kind, reach): (&&str, &wingmate_replay::fuzz::Reach)| {
            format!(
                "{}: {}",
                kind.replace('_', " "),
                Vec::from_iter(reach.missed.iter().cloned()).join(", ")
            )
        };
        self.missed = missed.map(describe).collect();
    }

    pub fn text(&self) -> String {
        let Findings { game, coverage, explored: (rounds, states), .. } = self;
        if let Some(failure) = &self.failure {
            return format!("{game}: {}", failure.lines().join("\n"));
        }
        let Coverage { cases, ticks, compared_ticks, .. } = coverage;
        let mut text = format!(
            "{game}: no divergence in {cases} cases, {ticks} ticks ({compared_ticks} compared)"
        );
        text.extend(
            self.seeds
                .as_ref()
                .map(|seeds| format!("\n  seeds: {}..{}", seeds.start(), seeds.end())),
        );
        text.extend(
            (*rounds > 0).then(|| format!("\n  explored: {rounds} rounds, {states} states")),
        );
        text += &format!("\n{coverage}");
        text.extend(self.dead_ends.iter().map(|it| format!("\n  warning: {}", it.line())));
        text.extend(self.missed.iter().map(|missed| format!("\n  required, but missed, {missed}")));
        text
    }

    pub fn json(&self) -> Value {
        if let Some(Failure { seed, check, tick, detail, replay, repeat, .. }) = &self.failure {
            return json!({
                "game": self.game, "diverged": true, "seed": seed, "check": check, "tick": tick, "detail": detail,
                "replay": replay, "repeat": repeat,
            });
        }
        let dead_ends = self.dead_ends.iter().map(
            |it| json!({ "description": it.description, "place": it.place, "replay": it.replay }),
        );
        json!({
            "game": self.game, "diverged": false, "coverage": self.coverage,
            "seeds": self.seeds.as_ref().map(|seeds| [seeds.start(), seeds.end()]),
            "rounds": self.explored.0, "states": self.explored.1,
            "dead_ends": dead_ends.collect::<Value>(), "missed": self.missed,
        })
    }
}
