//! The things that a pack names, whichever file they are in.

use crate::reader::Value;
use std::collections::BTreeMap;
use wingmate_sim::printable;
use wingmate_sim::rules::Id;

const MAX_NAME_CHARS: usize = 60;

/// Letter case doesn't matter in a name.
pub struct Names<'a, T> {
    singular: &'static str,
    section: &'static str,
    entries: BTreeMap<String, (Value<'a>, Id<T>)>,
}

impl<'a, T> Names<'a, T> {
    pub fn new(singular: &'static str, section: &'static str) -> Names<'a, T> {
        Names { singular, section, entries: BTreeMap::new() }
    }

    pub fn declare(&mut self, section: Value<'a>) {
        for value in section.entries() {
            let (name, kind) = (value.key, self.singular);
            if name.chars().count() > MAX_NAME_CHARS || printable(name) != name {
                let mend = format!("use at most {MAX_NAME_CHARS} ordinary characters");
                value.complain(format!("this {kind}'s name is too long or unprintable"), mend);
            } else if let Some((other, _)) =
                self.entries.insert(name.to_lowercase(), (value, Id::default()))
            {
                value.complain(
                    format!("the {kind} `{name}` is also defined in {}", other.path()),
                    "rename one",
                );
            }
        }
    }

    /// In the order of their names, so that moving one to another file changes nothing.
    pub fn definitions(&self) -> Vec<Value<'a>> {
        self.entries.values().map(|&(value, _)| value).collect()
    }

    pub fn bind(&mut self, definition: Value<'a>, id: Id<T>) {
        self.entries.insert(definition.key.to_lowercase(), (definition, id));
    }

    pub fn id_of(&self, name: &str) -> Option<Id<T>> {
        self.entries.get(&name.to_lowercase()).map(|&(_, id)| id)
    }

    pub fn find(&self, reference: Value<'a>) -> Option<Id<T>> {
        self.entry(reference).map(|(_, id)| id)
    }

    /// The definition and the id of what `reference` names.
    pub fn entry(&self, reference: Value<'a>) -> Option<(Value<'a>, Id<T>)> {
        let name = reference.text()?;
        self.entries.get(&name.to_lowercase()).copied().or_else(|| {
            let define = format!("define it under [{}.{name}]", self.section);
            let mend =
                reference.report.suggest(name, self.entries.keys().map(String::as_str), &define);
            let cause = format!(
                "`{}` names `{name}`, but no {} has that name",
                reference.key, self.singular
            );
            reference.problem(cause, mend)
        })
    }
}
