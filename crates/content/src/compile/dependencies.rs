//! Which rule files refer to which, so that those that the game never comes to can be left out.

use std::collections::{BTreeMap, BTreeSet};

/// Paths are as the pack spells them.
#[derive(Default)]
pub struct Dependencies<'a> {
    /// The manifest, and the files that hold a stage: a run can begin at any stage.
    pub roots: Vec<&'a str>,
    /// From the file that names something to the file that defines it.
    pub references: BTreeSet<(&'a str, &'a str)>,
    pub shared_names: Vec<SharedName<'a>>,
}

/// A flag or a label. A file that reads it compiles only beside one that writes it.
#[derive(Default)]
pub struct SharedName<'a> {
    pub readers: BTreeSet<&'a str>,
    pub writers: BTreeSet<&'a str>,
}

impl Dependencies<'_> {
    /// The roots, and all that they need.
    pub fn reachable(&self) -> BTreeSet<String> {
        let mut read_by = BTreeMap::<&str, Vec<&SharedName>>::new();
        for name in &self.shared_names {
            name.readers.iter().for_each(|reader| read_by.entry(reader).or_default().push(name));
        }
        let (mut reached, mut waiting, mut read) =
            (BTreeSet::new(), self.roots.clone(), Vec::<&SharedName>::new());
        loop {
            while let Some(file) = waiting.pop() {
                if reached.insert(file) {
                    let own = self.references.range((file, "")..).take_while(|it| it.0 == file);
                    waiting.extend(own.map(|&(_, target)| target));
                    read.extend(read_by.get(file).into_iter().flatten());
                }
            }
            // Last, so that a writer is added only if none is there for a better reason.
            let Some(name) = read.pop() else { break };
            if name.writers.is_disjoint(&reached) {
                waiting.extend(name.writers.first());
            }
        }
        reached.into_iter().map(String::from).collect()
    }
}
