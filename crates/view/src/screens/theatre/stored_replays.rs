//! The stored replays. Only those on show are read.

use crate::platform::{Channel, Platform, ReplayDescription, ReplayEntry, Request};
use crate::replay::ReplayDetails;
use std::collections::HashMap;
use std::path::PathBuf;

/// Past this many, what is known of replays that are out of sight is forgotten.
const MAX_KNOWN: usize = 4096;

pub struct StoredReplays {
    /// The newest first.
    pub entries: Vec<ReplayEntry>,
    known: HashMap<PathBuf, ReplayDescription>,
    on_show: Vec<PathBuf>,
    reader: Channel<Vec<PathBuf>, (PathBuf, ReplayDescription)>,
}

impl StoredReplays {
    pub fn new(entries: Vec<ReplayEntry>, platform: &Platform) -> StoredReplays {
        let reader = platform.open(Request::DescribeReplays);
        StoredReplays { entries, known: HashMap::new(), on_show: Vec::new(), reader }
    }

    /// Call it on each frame, with the entries that are on show.
    pub fn look_at(&mut self, first: usize, count: usize) {
        self.known.extend(self.reader.received());
        let paths = self.entries.iter().skip(first).take(count).map(|entry| &entry.path);
        if paths.clone().eq(&self.on_show) {
            return;
        }
        self.on_show = paths.cloned().collect();
        if self.known.len() > MAX_KNOWN {
            self.known.retain(|path, _| self.on_show.contains(path));
        }
        let is_wanted = |path: &&PathBuf| {
            let is_unscored = |details: &ReplayDetails| details.result.is_none();
            self.known
                .get(*path)
                .is_none_or(|description| description.as_ref().is_ok_and(is_unscored))
        };
        self.reader.send(self.on_show.iter().filter(is_wanted).cloned().collect());
    }

    pub fn description(&self, entry: &ReplayEntry) -> Option<&ReplayDescription> {
        self.known.get(&entry.path)
    }
}
