//! The things that a pack names, whichever file they are in.

use crate::reader::Value;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use wingmate_sim::rules::Id;

/// Letter case doesn't matter in a name.
pub struct Names<'a, T> {
    singular: &'static str,
    section: &'static str,
    entries: BTreeMap<String, (Value<'a>, Id<T>)>,
    /// The file of each reference so far, and that of its definition.
    pub references: RefCell<BTreeSet<(&'a str, &'a str)>>,
}

impl<'a, T> Names<'a, T> {
    pub fn new(singular: &'static str, section: &'static str) -> Names<'a, T> {
        Names { singular, section, entries: BTreeMap::new(), references: RefCell::default() }
    }

    pub fn declare(&mut self, section: Value<'a>) {
        for value in section.entries() {
            let Some(name) = value.name() else { continue };
            if let Some((other, _)) = self.entries.insert(name, (value, Id::default())) {
                let (kind, name, file) = (self.singular, value.key, other.path());
                value.complain(
                    format!("the {kind} `{name}` is also defined in {file}"),
                    "rename one",
                );
            }
        }
    }

    /// In the order of their names, so that moving one to another file changes nothing.
    pub fn definitions(&self) -> Vec<Value<'a>> {
        self.entries.values().map(|&(value, _)| value).collect()
    }

    /// In lower case.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// As they are written.
    pub fn by_id(&self) -> Vec<(Id<T>, String)> {
        self.entries.values().map(|&(definition, id)| (id, definition.key.into())).collect()
    }

    pub fn bind(&mut self, definition: Value<'a>, id: Id<T>) {
        self.entries.insert(definition.key.to_lowercase(), (definition, id));
    }

    pub fn id_of(&self, name: &str) -> Option<Id<T>> {
        self.entries.get(&name.to_lowercase()).map(|&(_, id)| id)
    }

    /// The definition and the id of `name`, which is written at `place`, if there is one.
    pub fn look_up(&self, name: &str, place: Value<'a>) -> Option<(Value<'a>, Id<T>)> {
        let &(definition, id) = self.entries.get(&name.to_lowercase())?;
        self.references.borrow_mut().insert((place.path(), definition.path()));
        Some((definition, id))
    }

    pub fn find(&self, reference: Value<'a>) -> Option<Id<T>> {
        self.entry(reference).map(|(_, id)| id)
    }

    /// Like `find`, but knows the slip of writing one of `key`'s words in place of a table.
    pub fn find_unless_bare(&self, reference: Value<'a>, key: &'static str) -> Option<Id<T>> {
        let words = reference.blank().fields_or_none(|table| {
            table.set_inherits(true);
            table.get(key).words()
        });
        match words.iter().find(|word| reference.is_word(word)) {
            Some(word) if self.id_of(word).is_none() => reference.problem(
                format!("`{word}` is a {key} of {}, not the name of one", self.singular),
                format!("write `{{ {key} = \"{word}\", ... }}`"),
            ),
            _ => self.find(reference),
        }
    }

    /// The definition and the id of what `reference` names.
    pub fn entry(&self, reference: Value<'a>) -> Option<(Value<'a>, Id<T>)> {
        let name = reference.text()?;
        self.look_up(name, reference).or_else(|| {
            let define = format!("define it under [{}.{name}]", self.section);
            let mend = reference.report.suggest(name, self.names(), &define);
            let cause = format!(
                "`{}` names `{name}`, but no {} has that name",
                reference.key, self.singular
            );
            reference.problem(cause, mend)
        })
    }
}
