//! A table whose keys are known, so that any other is a slip.

use super::Value;
use crate::keys::{Keys, Usual};
use crate::problem::{either, likeness};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

/// A longer list of keys is no help in a message.
const MAX_KEYS_LISTED: usize = 20;

pub struct Fields<'a> {
    /// The table itself.
    pub origin: Value<'a>,
    entries: Vec<Value<'a>>,
    /// So many of the first are its own.
    own: usize,
    asked: RefCell<Vec<&'static str>>,
    excused: Cell<bool>,
    keys: Option<&'static Keys>,
    /// Such as a motion's type, which decides what some of its keys are.
    variant: Cell<&'static str>,
    inherits: Cell<bool>,
}

impl<'a> Fields<'a> {
    /// It has the keys of `models` too, where it or an earlier one lacks them.
    pub(super) fn new(origin: Value<'a>, models: &[Value<'a>]) -> Fields<'a> {
        let mut entries = origin.entries();
        let own = entries.len();
        for model in models {
            let given: HashSet<_> = entries.iter().map(|it| it.key.to_lowercase()).collect();
            let inherited = model.entries().into_iter();
            entries.extend(inherited.filter(|it| !given.contains(&it.key.to_lowercase())));
        }
        Fields {
            origin,
            entries,
            own,
            asked: RefCell::default(),
            excused: Cell::new(false),
            keys: origin.declared_keys(),
            variant: Cell::new(""),
            inherits: Cell::new(false),
        }
    }

    pub fn set_variant(&self, variant: &'static str) {
        self.variant.set(variant);
    }

    /// Makes it of the variant that `key` stands for. True, and reported, if the pack's format lacks that.
    pub fn variant_is_too_new(&self, key: &'static str) -> bool {
        self.set_variant(key);
        self.get(key).given().is_none()
    }

    /// Whether what it leaves out is as in something else. Keys then have no defaults, and none is needed.
    pub fn set_inherits(&self, inherits: bool) {
        self.inherits.set(inherits);
    }

    /// Letter case doesn't matter. A declared key has its default, or is reported if it is needed.
    pub fn get(&self, key: &'static str) -> Value<'a> {
        let value = self.find(key);
        match value.declared_key().filter(|_| self.keys.is_some() && !self.inherits.get()) {
            Some(declared) if declared.default == Usual::Needed => self.require(key),
            Some(_) => value.or_usual(self.variant.get()),
            None => value,
        }
    }

    fn find(&self, key: &'static str) -> Value<'a> {
        let declared = self.keys.map(|keys| keys.find(key, self.variant.get()));
        debug_assert!(declared.is_none_or(|it| it.is_some()), "`{key}` isn't declared");
        let declared = declared.flatten();
        let mut matching = self.entries.iter().filter(|entry| entry.key.eq_ignore_ascii_case(key));
        let found = matching.next().copied().unwrap_or(Value { node: None, key, ..self.origin });
        if let Some(twin) = matching.next() {
            twin.complain(format!("`{key}` is given twice"), "keep one of them");
        }
        // A key that the pack's format lacks is never suggested.
        let is_known = found.node.is_some() || declared.is_none_or(|it| found.can_have(it));
        if is_known && !self.asked.borrow().contains(&key) {
            self.asked.borrow_mut().push(key);
        }
        declared.map_or(found, |declared| found.under(declared))
    }

    pub fn require(&self, key: &'static str) -> Value<'a> {
        let value = self.find(key);
        if value.given().is_none() && self.which(&[key]).is_none() {
            let is_slip =
                |entry: &&Value| !self.was_asked(entry) && likeness(entry.key, key).is_some();
            match self.entries.iter().find(is_slip) {
                Some(slip) => self.report_key(*slip, format!("write `{key}`")),
                None => value.complain(
                    format!("`{}` has no `{key}`", self.origin.key),
                    format!("add `{key} = ...`"),
                ),
            }
        }
        value
    }

    /// The first of `keys` that the table has.
    pub fn which(&self, keys: &[&'static str]) -> Option<&'static str> {
        let has = |key: &&str| self.entries.iter().any(|entry| entry.key.eq_ignore_ascii_case(key));
        let found = keys.iter().copied().find(has);
        if found.is_none() {
            self.asked.borrow_mut().extend(keys);
        }
        found
    }

    /// One of `keys` that the table has, though nothing has asked for it.
    pub fn unasked_among(&self, keys: &[&'static str]) -> Option<&'static str> {
        let has = |key: &&str| {
            self.entries
                .iter()
                .any(|entry| entry.key.eq_ignore_ascii_case(key) && !self.was_asked(entry))
        };
        keys.iter().copied().find(has).filter(|_| !self.excused.get())
    }

    /// For when one key decides which others belong: reports the likeliest slip alone.
    pub fn report_first_unknown(&self) {
        let nearness = |entry: &&Value| {
            self.asked
                .borrow()
                .iter()
                .filter_map(|key| likeness(entry.key, key))
                .min()
                .map_or(usize::MAX, |(distance, _)| distance)
        };
        let unknown = self.entries.iter().filter(|entry| !self.was_asked(entry));
        if let Some(&entry) = unknown.min_by_key(|entry| (entry.key.len() < 3, nearness(entry))) {
            self.report_unknown_key(entry);
            self.excuse_the_rest();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// After a mistake that leaves it unclear which keys belong.
    pub fn excuse_the_rest(&self) {
        self.excused.set(true);
    }

    fn was_asked(&self, entry: &Value) -> bool {
        self.asked.borrow().iter().any(|key| key.eq_ignore_ascii_case(entry.key))
    }

    fn report_key(&self, entry: Value, mend: String) {
        entry.complain(format!("`{}` is not a key of `{}`", entry.key, self.origin.key), mend);
    }

    fn report_unknown_key(&self, entry: Value) {
        let asked = self.asked.borrow();
        let mend = match asked.iter().filter_map(|key| likeness(entry.key, key)).min() {
            Some((_, key)) => format!("write `{key}`"),
            None if asked.len() > MAX_KEYS_LISTED => {
                "remove it, or look up the key that you mean in the pages of docs/authors".into()
            }
            None => format!("remove it, or use {}", either(asked.iter().copied())),
        };
        self.report_key(entry, mend);
    }

    pub(super) fn report_unknown(&self) {
        let unknown = self.entries[..self.own]
            .iter()
            .filter(|entry| !self.excused.get() && !self.was_asked(entry));
        unknown
            .take_while(|_| !self.origin.report.is_full())
            .for_each(|&entry| self.report_unknown_key(entry));
    }
}
