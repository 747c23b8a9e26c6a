//! How a run's fields changed from each tick to the next.

use crate::Fields;
use crate::fields::Listing;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// About what a file spends on a change, besides its value.
const BYTES_AROUND_A_CHANGE: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    Values,
    Columns,
}

impl Detail {
    fn list(self, fields: &Fields) -> Listing {
        match self {
            Detail::Values => fields.values(),
            Detail::Columns => fields.columns(),
        }
    }
}

/// The number of a path, and what it now holds, unless it is gone.
pub type Change = (usize, Option<String>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldLog {
    pub detail: Detail,
    pub paths: Vec<String>,
    /// The start's, and then each tick's.
    pub changes: Vec<Vec<Change>>,
}

impl FieldLog {
    pub fn difference(&self, tick: usize, here: &Fields) -> Option<String> {
        self.detail.list(here).difference(&self.at(tick), |path, here, there| match self.detail {
            Detail::Values => format!("{path} is {here} here and {there} there"),
            Detail::Columns => format!("{path} differs"),
        })
    }

    fn at(&self, tick: usize) -> Listing {
        let mut latest = BTreeMap::new();
        latest.extend(self.changes.iter().take(tick + 1).flatten().map(|(path, it)| (*path, it)));
        let named = |(path, it): (usize, &Option<_>)| self.paths.get(path).cloned().zip(it.clone());
        Listing(latest.into_iter().filter_map(named).collect())
    }
}

pub struct Recorder {
    log: FieldLog,
    numbers: HashMap<String, usize>,
    /// By the number of its path.
    latest: Vec<Option<String>>,
    bytes: usize,
}

impl Recorder {
    pub fn new(detail: Detail) -> Self {
        let log = FieldLog { detail, paths: Vec::new(), changes: Vec::new() };
        Recorder { log, numbers: HashMap::new(), latest: Vec::new(), bytes: 0 }
    }

    /// Returns about how many bytes the log now takes in a file.
    pub fn add(&mut self, fields: &Fields) -> usize {
        let mut now = vec![None; self.latest.len()];
        for (path, value) in self.log.detail.list(fields).0 {
            let number = *self.numbers.entry(path).or_insert_with_key(|path| {
                self.bytes += path.len();
                self.log.paths.push(path.clone());
                now.push(None);
                now.len() - 1
            });
            now[number] = Some(value);
        }
        self.latest.resize(now.len(), None);
        let changed = (0..now.len()).filter(|&number| now[number] != self.latest[number]);
        let changes: Vec<Change> = changed.map(|number| (number, now[number].clone())).collect();
        for (_, value) in &changes {
            self.bytes += BYTES_AROUND_A_CHANGE + value.as_ref().map_or(0, String::len);
        }
        self.log.changes.push(changes);
        self.latest = now;
        self.bytes
    }

    pub fn finish(self) -> FieldLog {
        self.log
    }
}
