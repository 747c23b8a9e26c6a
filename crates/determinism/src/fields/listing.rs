//! Lists a state's fields by their paths.

use super::node::{Node, Scalar};
use std::collections::HashMap;
use std::fmt::{Display, Write};
use twox_hash::XxHash3_64;

const ABSENT: &str = "absent";
const MOST_OTHERS_NAMED: usize = 3;

/// Paths and what each holds, in the order of their declaration.
#[derive(Default)]
pub struct Listing(pub Vec<(String, String)>);

impl Listing {
    /// `describe` is given the first path that differs, what it holds here, and what in `other`.
    pub fn difference(
        &self,
        other: &Listing,
        describe: impl FnOnce(&str, &str, &str) -> String,
    ) -> Option<String> {
        let (ours, theirs) = (self.by_path(), other.by_path());
        let only_theirs = other.paths().filter(|path| !ours.contains_key(path));
        let changed = self.paths().filter(|path| ours.get(path) != theirs.get(path));
        let paths: Vec<&str> = changed.chain(only_theirs).collect();
        let (first, others) = paths.split_first()?;
        let [here, there] = [ours, theirs].map(|side| side.get(first).copied().unwrap_or(ABSENT));
        let first = describe(first, here, there);
        // The first in order may be only an effect of one of the others.
        let (named, rest) = others.split_at(others.len().min(MOST_OTHERS_NAMED));
        Some(match (named.join(", "), rest.len()) {
            _ if others.is_empty() => first,
            (named, 0) => format!("{first} (also {named})"),
            (named, rest) => format!("{first} (also {named} and {rest} more)"),
        })
    }

    pub fn by_path(&self) -> HashMap<&str, &str> {
        self.0.iter().map(|(path, value)| (path.as_str(), value.as_str())).collect()
    }

    fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }
}

pub fn values(root: &Node) -> Listing {
    let mut values = Vec::new();
    walk(root, true, |path, value| values.push((path.to_owned(), value.to_string())));
    Listing(values)
}

pub fn columns(root: &Node) -> Listing {
    let (mut columns, mut places) = (Vec::<(String, Vec<u8>)>::new(), HashMap::new());
    walk(root, false, |path, value| {
        let place = places.get(path).copied().unwrap_or(columns.len());
        if place == columns.len() {
            places.insert(path.to_owned(), place);
            columns.push((path.to_owned(), Vec::new()));
        }
        value.encode(&mut columns[place].1);
    });
    // Half a hash is enough to tell which field differs, once the whole one says that any does.
    let hash = |bytes: &[u8]| format!("{:08x}", XxHash3_64::oneshot(bytes) >> 32);
    Listing(columns.into_iter().map(|(path, bytes)| (path, hash(&bytes))).collect())
}

fn walk(root: &Node, has_indices: bool, visit: impl FnMut(&str, &Scalar)) {
    Walk { path: String::new(), has_indices, visit }.node(root);
}

struct Walk<Visit> {
    path: String,
    has_indices: bool,
    visit: Visit,
}

impl<Visit: FnMut(&str, &Scalar)> Walk<Visit> {
    /// A length, a key or a variant comes before the contents, whose difference it would explain.
    fn node(&mut self, node: &Node) {
        match node {
            Node::Scalar(scalar) => self.scalar(scalar),
            Node::Option(inner) => {
                self.field("is_some()", &Node::Scalar(Scalar::Bool(inner.is_some())));
                match inner.as_deref() {
                    Some(nested @ Node::Option(_)) => self.field("Some", nested),
                    Some(inner) => self.node(inner),
                    None => {}
                }
            }
            Node::Variant(name, inner) => {
                self.scalar(&Scalar::Name(name));
                self.field(name, inner);
            }
            Node::Struct(fields) => fields.iter().for_each(|(name, it)| self.field(name, it)),
            // A longer one is most likely an array, whose elements share a column.
            Node::Tuple(items) if items.len() <= 4 => {
                for (index, item) in ["[0]", "[1]", "[2]", "[3]"].into_iter().zip(items) {
                    self.below(|path| path.push_str(index), item);
                }
            }
            Node::Tuple(items) => self.elements("", items.iter().enumerate()),
            Node::List(items) => {
                self.length(items.len());
                self.elements("", items.iter().enumerate());
            }
            Node::Map(entries) => {
                self.length(entries.len());
                self.elements(".keys()", entries.iter().map(|(key, _)| key).enumerate());
                self.elements("", entries.iter().map(|(key, value)| (key, value)));
            }
        }
    }

    fn scalar(&mut self, scalar: &Scalar) {
        let path = self.path.strip_prefix('.').unwrap_or(&self.path);
        (self.visit)(if path.is_empty() { "the state" } else { path }, scalar);
    }

    fn length(&mut self, length: usize) {
        self.field("len()", &Node::Scalar(Scalar::Unsigned(length as u128)));
    }

    fn field(&mut self, name: &str, node: &Node) {
        self.below(|path| path.extend([".", name]), node);
    }

    fn elements<'a>(&mut self, of: &str, items: impl Iterator<Item = (impl Display, &'a Node)>) {
        for (index, item) in items {
            match self.has_indices {
                true => self.below(|path| _ = write!(path, "{of}[{index}]"), item),
                false => self.below(|path| path.extend([of, "[..]"]), item),
            }
        }
    }

    fn below(&mut self, extend: impl FnOnce(&mut String), node: &Node) {
        let length = self.path.len();
        extend(&mut self.path);
        self.node(node);
        self.path.truncate(length);
    }
}
