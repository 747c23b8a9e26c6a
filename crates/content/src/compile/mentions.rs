//! Names that need no definition, such as flags. One that is read but never written is a slip.

use super::dependencies::SharedName;
use crate::reader::Value;
use std::collections::BTreeMap;
use wingmate_sim::rules::Id;

/// Letter case doesn't matter in a name.
pub struct Mentions<'a, T> {
    /// In the order of their ids.
    names: Vec<String>,
    /// Each name's id, and whether anything writes it.
    known: BTreeMap<String, (Id<T>, bool)>,
    reads: Vec<(Value<'a>, String, Option<String>)>,
    files: BTreeMap<String, SharedName<'a>>,
}

impl<T> Default for Mentions<'_, T> {
    fn default() -> Self {
        Mentions {
            names: Vec::new(),
            known: BTreeMap::new(),
            reads: Vec::new(),
            files: BTreeMap::new(),
        }
    }
}

impl<'a, T> Mentions<'a, T> {
    pub fn write(&mut self, name: &str, place: Value<'a>) -> Id<T> {
        self.files_of(name).writers.insert(place.path());
        let (id, is_written) = self.entry(name);
        *is_written = true;
        *id
    }

    pub fn read(&mut self, name: &str, place: Value<'a>) -> Id<T> {
        self.read_or_else(name, place, None)
    }

    /// If nothing writes `name`, it may be a slip for `other`, which names something else.
    pub fn read_or_else(&mut self, name: &str, place: Value<'a>, other: Option<&str>) -> Id<T> {
        self.files_of(name).readers.insert(place.path());
        self.reads.push((place, name.trim().to_lowercase(), other.map(String::from)));
        self.entry(name).0
    }

    pub fn id_of(&self, name: &str) -> Option<Id<T>> {
        self.known.get(&name.trim().to_lowercase()).map(|&(id, _)| id)
    }

    pub fn name(&self, id: Id<T>) -> &str {
        &self.names[id.index()]
    }

    /// One that no pack can name.
    pub fn private(&mut self) -> Id<T> {
        self.names.push(String::new());
        Id::new(self.names.len() as u32 - 1)
    }

    /// For each name, the files that read it and those that write it.
    pub fn take_files(&mut self) -> impl Iterator<Item = SharedName<'a>> {
        std::mem::take(&mut self.files).into_values()
    }

    fn files_of(&mut self, name: &str) -> &mut SharedName<'a> {
        self.files.entry(name.trim().to_lowercase()).or_default()
    }

    fn entry(&mut self, name: &str) -> &mut (Id<T>, bool) {
        self.known.entry(name.trim().to_lowercase()).or_insert_with_key(|name| {
            self.names.push(name.clone());
            (Id::new(self.names.len() as u32 - 1), false)
        })
    }

    /// Reports each read of what is never written. Returns the names, in the order of their ids.
    pub fn finish(self, cause: &str, remedy: &str) -> Vec<String> {
        for (place, name, other) in self.reads.iter().filter(|(_, name, _)| !self.known[name].1) {
            let written = self.known.iter().filter(|(_, (_, is_written))| *is_written);
            let known = written.map(|(name, _)| name).chain(other).map(String::as_str);
            let mend = place.report.suggest(other.as_ref().unwrap_or(name), known, remedy);
            place.complain(format!("{cause} `{name}`"), mend);
        }
        self.names
    }
}
