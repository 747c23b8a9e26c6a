//! Reads the values of rules with their places, so that each mistake is reported where it stands.
//!
//! A reader that meets a mistake reports it and returns `None`, as it does for a value that is
//! left out. Callers go on with a default, and so find every other mistake too.

mod declared;
mod document;
mod fields;
mod media;
mod node;
mod numbers;

pub use declared::Reading;
pub use document::{Document, NOT_UTF8};
pub use fields::Fields;

use crate::problem::{Report, Source, either, likeness};
use declared::Declared;
use node::Node;
use std::collections::HashMap;
use wingmate_sim::printable;

const MAX_TEXT_CHARS: usize = 200;
const MAX_NAME_CHARS: usize = 60;

/// A value, or the place of one that was left out.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    node: Option<Node<'a>>,
    /// The key that it stands under.
    pub key: &'a str,
    place: Place<'a>,
    declared: Option<Declared<'a>>,
    pub report: &'a Report,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Offset(&'a Source, usize),
    Line(&'a str, usize),
}

impl<'a> Value<'a> {
    /// One from a file that isn't TOML. It and all within it stand on this `line`.
    pub fn converted(
        value: &'a toml::Value,
        path: &'a str,
        line: usize,
        report: &'a Report,
    ) -> Value<'a> {
        Value {
            node: Some(Node::Converted(value)),
            key: path,
            place: Place::Line(path, line),
            declared: None,
            report,
        }
    }

    /// A default isn't given.
    pub fn given(self) -> Option<Value<'a>> {
        self.node.filter(|node| !matches!(node, Node::Usual(_))).map(|_| self)
    }

    /// Reports a problem here. It returns `None` so that a reader can end with it.
    pub fn problem<T>(self, cause: impl AsRef<str>, mend: impl AsRef<str>) -> Option<T> {
        match self.place {
            Place::Offset(source, offset) => self.report.at(source, offset, cause, mend),
            Place::Line(path, line) => self.report.on_line(path, line, cause, mend),
        }
        None
    }

    pub fn complain(self, cause: impl AsRef<str>, mend: impl AsRef<str>) {
        self.problem::<()>(cause, mend);
    }

    /// The same value, with its problems going elsewhere.
    pub fn reporting_to(self, report: &'a Report) -> Value<'a> {
        Value { report, ..self }
    }

    /// The same value, under another key in its problems.
    pub fn called(self, key: &'a str) -> Value<'a> {
        Value { key, ..self }
    }

    pub fn path(self) -> &'a str {
        match self.place {
            Place::Offset(source, _) => &source.path,
            Place::Line(path, _) => path,
        }
    }

    /// `line_ends` keeps each file's, so that they are looked for once.
    pub fn line(self, line_ends: &mut HashMap<&'a str, Vec<usize>>) -> usize {
        match self.place {
            Place::Line(_, line) => line,
            Place::Offset(source, offset) => {
                let find = || source.text.match_indices('\n').map(|(at, _)| at).collect();
                1 + line_ends
                    .entry(&source.path)
                    .or_insert_with(find)
                    .partition_point(|&end| end < offset)
            }
        }
    }

    pub fn is_text(self) -> bool {
        self.node.and_then(Node::text).is_some()
    }

    pub fn is_table(self) -> bool {
        self.node.is_some_and(Node::is_table)
    }

    pub fn is_list(self) -> bool {
        self.node.is_some_and(Node::is_list)
    }

    /// Whether it is this word, in any letter case.
    pub fn is_word(self, word: &str) -> bool {
        let text = self.node.and_then(Node::text);
        text.is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
    }

    /// The same, but a misspelling of the word counts too, and is reported.
    pub fn means(self, word: &str) -> bool {
        let text = self.node.and_then(Node::text).unwrap_or_default();
        let is_slip = !self.is_word(word)
            && text.starts_with(char::is_alphabetic)
            && likeness(text, word).is_some();
        if is_slip {
            self.complain(format!("`{}` can't be `{text}`", self.key), format!("write `{word}`"));
        }
        is_slip || self.is_word(word)
    }

    /// In its file, if that is TOML.
    pub fn offset(self) -> Option<usize> {
        self.node?.offset()
    }

    /// With no complaint if it is something else.
    pub fn as_flag(self) -> Option<bool> {
        self.node?.flag()
    }

    pub fn text(self) -> Option<&'a str> {
        match self.node?.text().map(str::trim) {
            Some(text) if text.chars().count() > MAX_TEXT_CHARS => self.problem(
                format!("`{}` is over {MAX_TEXT_CHARS} characters", self.key),
                "shorten it",
            ),
            Some(text) if printable(text) != text => {
                self.problem(format!("`{}` holds a control character", self.key), "remove it")
            }
            Some(text) => Some(text),
            None => self.expected("text in quotes"),
        }
    }

    /// Its key, in lower case, as the name of a thing that it defines.
    pub fn name(self) -> Option<String> {
        if self.key.chars().count() > MAX_NAME_CHARS || printable(self.key) != self.key {
            let mend = format!("use at most {MAX_NAME_CHARS} ordinary characters");
            return self.problem("this name is too long or unprintable", mend);
        }
        Some(self.key.to_lowercase())
    }

    /// It may be in quotes, as a number may: a Tiled property is text unless told otherwise.
    pub fn flag(self) -> Option<bool> {
        let quoted = [("true", true), ("false", false)].into_iter();
        let mut quoted = quoted.filter_map(|(word, flag)| self.is_word(word).then_some(flag));
        let flag = self.node?.flag().or_else(|| quoted.next());
        flag.or_else(|| self.expected("`true` or `false`"))
    }

    pub fn choice<T: Copy>(self, options: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        let chosen = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        chosen.map(|&(_, option)| option).or_else(|| {
            let names = options.iter().map(|&(name, _)| name);
            let nearest = names.clone().filter_map(|name| likeness(word, name)).min();
            let mend = format!(
                "write {}",
                nearest.map_or_else(|| either(names), |(_, name)| either([name]))
            );
            self.problem(format!("`{}` can't be `{word}`", self.key), mend)
        })
    }

    /// The items of a list. A lone value counts as a list of one.
    pub fn items(self) -> Vec<Value<'a>> {
        let Some(node) = self.node else { return Vec::new() };
        let each = self.as_item();
        node.map_items(|item| each.child(self.key, item)).unwrap_or_else(|| vec![each])
    }

    /// The first `most` of `items`, which were read from it. Any more are reported.
    pub fn keep_to<T>(self, most: usize, mut items: Vec<T>) -> Vec<T> {
        if items.len() > most {
            let cause = format!("`{}` has {} items", self.key, items.len());
            self.complain(cause, format!("keep to {most}"));
            items.truncate(most);
        }
        items
    }

    /// A table's values, whatever their keys, in the order of the keys.
    pub fn entries(self) -> Vec<Value<'a>> {
        let entries = self
            .table()
            .and_then(|it| it.map_entries(|key, node| self.as_entry().child(key, node)));
        let mut entries = entries.unwrap_or_default();
        entries.sort_by_key(|entry| entry.key);
        entries
    }

    /// Reads a table, and then reports the keys that `read` didn't ask for.
    pub fn fields<T>(self, read: impl FnOnce(&Fields<'a>) -> T) -> Option<T> {
        self.table().map(|_| self.fields_or_none(read))
    }

    /// One key of a table that is read whole elsewhere, so its other keys aren't judged here.
    pub fn peek(self, key: &'static str) -> Option<Value<'a>> {
        self.fields(|table| {
            table.excuse_the_rest();
            table.get(key)
        })
    }

    /// Like `fields`, but a table that is left out reads as an empty one.
    pub fn fields_or_none<T>(self, read: impl FnOnce(&Fields<'a>) -> T) -> T {
        self.fields_like(&[], read)
    }

    /// The same, with the keys that it leaves out taken from the first of `models` that has them.
    pub fn fields_like<T>(self, models: &[Value<'a>], read: impl FnOnce(&Fields<'a>) -> T) -> T {
        let fields = Fields::new(self, models);
        let result = read(&fields);
        fields.report_unknown();
        result
    }

    fn table(self) -> Option<Node<'a>> {
        self.node
            .filter(|node| node.is_table())
            .or_else(|| self.expected("a table, such as `{ key = 1 }`"))
    }

    fn child(self, key: &'a str, node: Node<'a>) -> Value<'a> {
        let place = match (self.place, node.offset()) {
            (Place::Offset(source, _), Some(offset)) => Place::Offset(source, offset),
            (place, _) => place,
        };
        Value { node: Some(node), key, place, ..self }
    }

    fn expected<T>(self, what: &str) -> Option<T> {
        let found = self.node?.type_name();
        self.problem(
            format!("`{}` has a value of the wrong type ({found})", self.key),
            format!("write {what}"),
        )
    }
}
