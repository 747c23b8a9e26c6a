//! TOML files that lie in a pack's folder, and are no part of its rules.

use crate::format::MANIFEST;
use crate::keys::FILE;
use crate::problem::{Report, either, likeness};
use crate::reader::{Document, Value};
use std::collections::BTreeSet;

const OF_OTHER_FILES: [&str; 11] = [
    "play",
    "arena",
    "ship",
    "defeat",
    "difficulty",
    "limits",
    "looks",
    "scenery",
    "effects",
    "themes",
    "steps",
];

const TOOLS: [&str; 12] = [
    "book",
    "cargo",
    "cliff",
    "config",
    "justfile",
    "mise",
    "netlify",
    "pyproject",
    "ruff",
    "rustfmt",
    "taplo",
    "typos",
];

/// What one file has at its top, and what it defines, in lower case.
struct Outline<'a> {
    path: &'a str,
    keys: Vec<String>,
    definitions: BTreeSet<(String, String)>,
}

impl<'a> Outline<'a> {
    fn of(root: Value<'a>, sections: &[&str]) -> Outline<'a> {
        let (mut keys, mut definitions) = (Vec::new(), BTreeSet::new());
        for entry in root.entries() {
            let key = entry.key.to_lowercase();
            if sections.contains(&key.as_str()) {
                definitions
                    .extend(entry.entries().iter().map(|it| (key.clone(), it.key.to_lowercase())));
            }
            keys.push(key);
        }
        Outline { path: root.path(), keys, definitions }
    }

    fn is_manifest(&self) -> bool {
        self.path.eq_ignore_ascii_case(MANIFEST)
    }

    /// Such as a formatter's settings. None of its keys is ours, or a slip for one.
    fn is_another_tools(&self, sections: &[&str]) -> bool {
        let is_ours = |key: &String| {
            sections.iter().chain(&OF_OTHER_FILES).any(|it| likeness(key, it).is_some())
        };
        !self.is_manifest() && !self.keys.is_empty() && !self.keys.iter().any(is_ours)
    }

    /// File managers and editors name a copy by adding to its original's name.
    fn is_copy_of(&self, other: &Outline) -> bool {
        let has_settings = |it: &Outline| {
            ["format", "play"].iter().all(|key| it.keys.iter().any(|own| own == key))
        };
        let stem = &other.path[..other.path.len() - ".toml".len()];
        let is_named_so = self.path.len() > other.path.len() && self.path.contains(stem);
        (other.is_manifest() && !self.is_manifest() && has_settings(self))
            || (is_named_so
                && 2 * self.definitions.intersection(&other.definitions).count()
                    > self.definitions.len())
    }
}

/// Drops other tools' files. A copy is dropped too, as one problem in place of one for each name in it.
pub fn without_strays<'a>(
    documents: Vec<Document<'a>>,
    format: u32,
    report: &Report,
    warnings: &Report,
) -> Vec<Document<'a>> {
    let unheard = Report::default();
    let sections = FILE.keys.iter().filter(|key| key.since <= format);
    let sections: Vec<&str> = sections.map(|key| key.name).collect();
    let outlines: Vec<Outline> =
        documents.iter().map(|it| Outline::of(it.root(&unheard), &sections)).collect();
    let is_stray = |file: &Outline| {
        let original = outlines.iter().find(|other| file.is_copy_of(other));
        if let Some(Outline { path, .. }) = original {
            let cause =
                format!("this looks like a copy of {path}, and every TOML file in a pack is read");
            report.on_line(
                file.path,
                1,
                cause,
                "move it out of the pack's folder, or end its name in .bak",
            );
        }
        let name = crate::map::name_of(file.path).to_lowercase();
        if file.is_another_tools(&sections) && !TOOLS.contains(&name.as_str()) {
            let mend = format!(
                "use {}, or move it out of the pack's folder",
                either(sections.iter().copied())
            );
            warnings.on_line(
                file.path,
                1,
                "this is left out, since it has none of a pack's tables",
                mend,
            );
        }
        original.is_some() || file.is_another_tools(&sections)
    };
    let strays: Vec<bool> = outlines.iter().map(is_stray).collect();
    documents
        .into_iter()
        .zip(strays)
        .filter_map(|(it, is_stray)| (!is_stray).then_some(it))
        .collect()
}
