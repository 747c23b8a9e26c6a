//! What cases reached, so that a pass says how much it is worth.

mod tracker;

pub(super) use tracker::CoverageTracker;

use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use wingmate_sim::printable;

const MAX_NAMES_SHOWN: usize = 8;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Coverage {
    pub cases: u64,
    /// Of first runs, each counted once.
    pub ticks: u64,
    /// Of all the other runs, whose hashes were compared with those.
    pub compared_ticks: u64,
    /// Such as joins, or ticks of cutscene.
    pub counts: BTreeMap<&'static str, u64>,
    /// By kind of thing that the rules define, such as boss phases.
    pub content: BTreeMap<&'static str, Reach>,
    /// The checks made, the events and caps met, and the engine's parts that the rules hold.
    pub engine: BTreeMap<&'static str, BTreeSet<String>>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Reach {
    pub reached: BTreeSet<String>,
    pub missed: BTreeSet<String>,
}

impl Reach {
    /// Of each thing's name, and whether it was reached. `None` if the rules have no such things.
    fn of(things: impl Iterator<Item = (String, bool)>) -> Option<Reach> {
        let Reach { mut reached, mut missed } = Reach::default();
        for (name, is_reached) in things {
            if is_reached { &mut reached } else { &mut missed }.insert(printable(&name));
        }
        (reached.len() + missed.len() > 0).then(|| Reach { missed: &missed - &reached, reached })
    }
}

impl Coverage {
    pub fn merge(mut self, other: Coverage) -> Coverage {
        self.cases += other.cases;
        self.ticks += other.ticks;
        self.compared_ticks += other.compared_ticks;
        for (name, count) in other.counts {
            *self.counts.entry(name).or_default() += count;
        }
        for (kind, theirs) in other.content {
            let Reach { reached, missed } = self.content.entry(kind).or_default();
            reached.extend(theirs.reached);
            missed.extend(theirs.missed);
            missed.retain(|name| !reached.contains(name));
        }
        for (kind, names) in other.engine {
            self.engine.entry(kind).or_default().extend(names);
        }
        self
    }
}

/// Indented lines, to go under a heading.
impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.counts.iter().map(|(name, count)| format!("{name} {count}"));
        write!(f, "  {}", counts.collect::<Vec<_>>().join(", ").replace('_', " "))?;
        for (kind, Reach { reached, missed }) in &self.content {
            let (kind, all) = (kind.replace('_', " "), reached.len() + missed.len());
            write!(f, "\n  {kind}: {} of {all}", reached.len())?;
            if !missed.is_empty() {
                write!(f, "; missed {}", listed(missed))?;
            }
        }
        for (kind, names) in self.engine.iter().filter(|(_, names)| !names.is_empty()) {
            match names.len() {
                count if count > MAX_NAMES_SHOWN => write!(f, "\n  {kind}: {count} kinds")?,
                _ => write!(f, "\n  {kind}: {}", listed(names))?,
            }
        }
        Ok(())
    }
}

fn listed(names: &BTreeSet<String>) -> String {
    let shown: Vec<&str> = names.iter().take(MAX_NAMES_SHOWN).map(String::as_str).collect();
    shown.join(", ") + if names.len() > shown.len() { ", ..." } else { "" }
}
