//! Which of the releases' replays uses each part of the engine.

use super::{RELEASES, replays_in};
use crate::replays::parts::{Part, Run, all_parts};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use wingmate_replay::fuzz::Focus;

/// Beside the versions' folders: for each part, a replay that uses it. Looking for one is slow.
const USERS: &str = "parts.txt";

pub struct Users {
    /// By the part's name, the replay's path among the releases.
    pub found: BTreeMap<String, String>,
    pub unused: Vec<Part>,
}

impl Users {
    /// As much of the list as is true.
    pub fn as_listed(root: &Path) -> Users {
        let releases = root.join(RELEASES);
        let list = fs::read_to_string(releases.join(USERS)).unwrap_or_default();
        let listed: BTreeSet<_> = list.lines().filter_map(|line| line.rsplit_once(": ")).collect();
        let mut users = Users { found: BTreeMap::new(), unused: all_parts() };
        for name in replays_in(&releases) {
            if listed.iter().any(|&(_, user)| user == name) {
                let replay = fs::read(releases.join(&name)).unwrap();
                users.credit(&name, &replay, |part| listed.contains(&(part, name.as_str())), 1);
            }
        }
        users
    }

    /// Credits the replay with the sought parts that it uses and that had no user, if there are at
    /// `least` so many. Returns whether there were.
    pub fn credit(
        &mut self,
        name: &str,
        replay: &[u8],
        is_sought: impl Fn(&str) -> bool,
        least: usize,
    ) -> bool {
        let run = Run::of(replay);
        let used = self.unused.iter().filter(|it| is_sought(&it.name) && it.is_used_by(&run));
        let used: Vec<_> = used.map(|part| (part.name.clone(), name.to_owned())).collect();
        let is_enough = used.len() >= least.max(1);
        if is_enough {
            self.found.extend(used);
            self.unused.retain(|part| !self.found.contains_key(&part.name));
        }
        is_enough
    }

    pub fn save(&self, root: &Path) {
        let list = self.found.iter().map(|(part, name)| format!("{part}: {name}\n"));
        fs::write(root.join(RELEASES).join(USERS), list.collect::<String>()).unwrap();
    }

    pub fn focus(&self) -> Focus {
        let each = self.unused.iter().map(|part| &part.focus);
        Focus {
            keys: each.clone().flat_map(|it| it.keys.clone()).collect(),
            names: each.flat_map(|it| it.names.clone()).collect(),
        }
    }
}
