//! A pack's TOML as a tree in which each value knows its declaration, so that keys can be put in
//! and taken out. It is written with one key to a line, so a complaint says which one is at fault.

use std::ops::RangeInclusive;
use std::ptr;
use toml::Value;
use wingmate_content::keys::{FILE, Key, Keys, Kind, MANIFEST, STEP, Usual};
use wingmate_content::{PackFiles, compile_rules};
use wingmate_sim::Rules;

pub(super) static ONE_STEP: Kind = Kind::Table(&STEP);
static MANIFEST_FILE: Kind = Kind::Table(&MANIFEST);
static OTHER_FILE: Kind = Kind::Table(&FILE);

#[derive(Clone)]
pub struct PackTree {
    files: PackFiles,
    /// One for each TOML file, named by its path.
    pub(super) roots: Vec<Node>,
}

#[derive(Clone)]
pub(super) struct Node {
    /// Empty in a list.
    pub name: String,
    /// The key that it stands under, as do the items of a list and the entries of a table of names.
    pub key: Option<&'static Key>,
    /// The one of that key's alternatives that it is.
    pub kind: &'static Kind,
    /// A list or a table is empty here, and has `children`.
    pub value: Value,
    pub children: Vec<Node>,
    pub origin: Origin,
    lines: RangeInclusive<usize>,
}

/// It decides what becomes of a node that the compiler complains of.
#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    Given,
    Added,
    InPlaceOf(Value),
    Dropped,
}

/// Every table that a pack's TOML can hold.
pub fn declared_tables() -> Vec<&'static Keys> {
    fn add(kind: &Kind, tables: &mut Vec<&'static Keys>) {
        match *kind {
            Kind::Table(keys) if !tables.iter().any(|&it| ptr::eq(it, keys)) => {
                tables.push(keys);
                keys.includes.iter().for_each(|&(keys, _)| add(&Kind::Table(keys), tables));
                keys.keys.iter().for_each(|key| add(&key.kind, tables));
            }
            Kind::Steps => add(&ONE_STEP, tables),
            Kind::Named(_, each) | Kind::List(each, _) => add(each, tables),
            Kind::Either(kinds) => kinds.iter().for_each(|kind| add(kind, tables)),
            _ => {}
        }
    }
    let mut tables = Vec::new();
    add(&MANIFEST_FILE, &mut tables);
    tables
}

impl PackTree {
    /// `None` if a file isn't TOML.
    pub fn read(files: &PackFiles) -> Option<PackTree> {
        let roots = files.iter().filter(|(path, _)| path.ends_with(".toml")).map(|(path, bytes)| {
            let kind = if path == "pack.toml" { &MANIFEST_FILE } else { &OTHER_FILE };
            Some(Node::new(path, None, kind, Value::Table(toml::from_slice(bytes).ok()?)))
        });
        Some(PackTree { roots: roots.collect::<Option<_>>()?, files: files.clone() })
    }

    pub fn has(&self, key: &Key) -> bool {
        self.roots.iter().any(|root| root.any(&|node| node.is_under(key)))
    }

    pub fn has_formula_in(&self, key: &Key) -> bool {
        self.roots.iter().any(|root| root.any(&|node| node.is_under(key) && node.is_formula()))
    }

    /// The rules without this key, or the steps that it is the verb of, nor what depends on those.
    /// `None` if the pack doesn't have it, or is nothing without it.
    pub fn without(&self, key: &Key) -> Option<Rules> {
        let mut tree = self.has(key).then(|| self.clone())?;
        tree.visit(&mut |node| {
            let is_its_step = key.selects && node.is_step() && node.children.iter().any(|it| it.is_under(key));
            node.origin = if is_its_step || node.is_under(key) { Origin::Dropped } else { Origin::Added };
        });
        tree.settle().1
    }

    /// The rules with a plain number for each formula in these keys. `None` if there are none.
    pub fn without_formulas_in(&self, keys: &[&Key]) -> Option<Rules> {
        let mut tree = keys.iter().any(|key| self.has_formula_in(key)).then(|| self.clone())?;
        tree.visit(&mut |node| {
            if let Kind::Number(number) = node.kind
                && node.is_formula()
                && keys.iter().any(|key| node.is_under(key))
            {
                node.value = 1.clamp(number.low, number.high).into();
            }
        });
        tree.settle().1
    }

    /// Each node but the files themselves.
    pub(super) fn visit(&mut self, act: &mut impl FnMut(&mut Node)) {
        self.roots.iter_mut().for_each(|root| root.visit(act));
    }

    /// Takes back changes until it compiles, or none are left that could be at fault.
    pub(super) fn settle(mut self) -> (PackFiles, Option<Rules>) {
        loop {
            for root in &mut self.roots {
                let (mut text, mut line) = (String::new(), 1);
                root.write_children(0, &mut text, &mut line);
                root.lines = 0..=line;
                self.files.set(&root.name, text).expect("the pack had this file");
            }
            let problems = match compile_rules(&self.files) {
                Ok(rules) => return (self.files, Some(rules)),
                Err(problems) => problems.0,
            };
            if std::env::var_os("FZ").is_some() { eprintln!("ROUND"); for p in &problems { eprintln!("P {} | {} | {}", p.cause, p.file, String::from_utf8_lossy(self.files.get(&p.file).unwrap().1).lines().nth(p.line-1).unwrap_or("").trim()); } }
            // A complaint of what was given may only follow from one of an addition.
            let mut take_back = |looks_around: bool| {
                let taken = problems.iter().filter(|problem| {
                    let root = self.roots.iter_mut().find(|root| root.name == problem.file);
                    root.is_some_and(|root| root.take_back_at(problem.line, looks_around))
                });
                taken.count() > 0
            };
            if !take_back(false) && !{ if std::env::var_os("FZ").is_some() { eprintln!("AROUND {}", problems[0].cause); } take_back(true) } {
                return (self.files, None);
            }
        }
    }
}

impl Node {
    pub fn new(name: &str, key: Option<&'static Key>, kind: &'static Kind, mut value: Value) -> Node {
        let kind = alternative(kind, &value).unwrap_or(&Kind::Text);
        let children = match &mut value {
            Value::Array(items) => {
                let each = if let Kind::List(each, _) = kind { each } else { kind };
                items.drain(..).map(|item| Node::new("", key, each, item)).collect()
            }
            Value::Table(table) => {
                let given = |name: &str| table.get(name).map(|it| it.as_str().unwrap_or_default());
                let variant = if let Kind::Table(keys) = kind { variant(keys, given) } else { "" };
                let entries = std::mem::take(table).into_iter();
                let entries = entries.map(|(name, value)| match kind {
                    Kind::Named(_, each) => Node::new(&name, key, each, value),
                    Kind::Table(keys) => {
                        let key = keys.find(&name, variant);
                        Node::new(&name, key, key.map_or(&Kind::Text, |key| &key.kind), value)
                    }
                    _ => Node::new(&name, None, &Kind::Text, value),
                });
                entries.collect()
            }
            _ => Vec::new(),
        };
        Node { name: name.into(), key, kind, value, children, origin: Origin::Given, lines: 0..=0 }
    }

    pub fn child(&self, name: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.name == name)
    }

    fn is_under(&self, key: &Key) -> bool {
        self.key.is_some_and(|own| ptr::eq(own, key))
    }

    fn is_step(&self) -> bool {
        matches!(self.kind, Kind::Table(keys) if ptr::eq(*keys, &STEP))
    }

    /// A number with a unit, or a word, has no space and no bracket.
    fn is_formula(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
            && self.value.as_str().is_some_and(|text| text.contains([' ', '(']))
    }

    fn any(&self, holds: &impl Fn(&Node) -> bool) -> bool {
        holds(self) || self.children.iter().any(|child| child.any(holds))
    }

    fn visit(&mut self, act: &mut impl FnMut(&mut Node)) {
        for child in &mut self.children {
            act(child);
            child.visit(act);
        }
    }

    fn write_children(&mut self, depth: usize, text: &mut String, line: &mut usize) {
        self.children.retain(|child| child.origin != Origin::Dropped);
        for child in &mut self.children {
            let (first_line, indent) = (*line, " ".repeat(depth));
            text.push_str(&indent);
            if child.name.chars().any(|it| !it.is_ascii_alphanumeric() && it != '_') {
                text.push_str(&format!("{} = ", Value::from(child.name.as_str())));
            } else if !child.name.is_empty() {
                text.extend([&child.name, " = "]);
            }
            if child.value.is_array() || child.value.is_table() {
                let [open, close] = if child.value.is_array() { ["[\n", "]"] } else { ["{\n", "}"] };
                text.push_str(open);
                *line += 1;
                child.write_children(depth + 1, text, line);
                text.extend([&indent, close]);
            } else {
                let written = child.value.to_string();
                *line += written.matches('\n').count();
                text.push_str(&written);
            }
            text.push_str(if depth == 0 { "\n" } else { ",\n" });
            child.lines = first_line..=*line;
            *line += 1;
        }
    }

    /// The innermost change that covers this line. With `looks_around`, the nearest will do.
    fn take_back_at(&mut self, line: usize, looks_around: bool) -> bool {
        self.lines.contains(&line)
            && (self.children.iter_mut().any(|child| child.take_back_at(line, looks_around))
                || self.take_back()
                || looks_around && self.take_back_within())
    }

    fn take_back_within(&mut self) -> bool {
        self.children.iter_mut().rev().any(Node::take_back)
            || self.children.iter_mut().rev().any(Node::take_back_within)
    }

    fn take_back(&mut self) -> bool {
        match std::mem::replace(&mut self.origin, Origin::Given) {
            Origin::Given => return false,
            Origin::InPlaceOf(value) => self.value = value,
            Origin::Added | Origin::Dropped => self.origin = Origin::Dropped,
        }
        true
    }
}

/// Such as a step's verb, or a motion's type. `given` has the text of each key that the table has.
pub(super) fn variant<'t>(keys: &Keys, given: impl Fn(&str) -> Option<&'t str>) -> &'static str {
    let selected = |key: &Key| match key.kind {
        Kind::Choice(words) if !ptr::eq(keys, &STEP) => {
            let usual = if let Usual::Value(word) = key.default { Some(word) } else { None };
            let word = given(key.name).or(usual);
            words.iter().copied().find(|&it| Some(it) == word)
        }
        _ => given(key.name).map(|_| key.name),
    };
    let included = || keys.includes.iter().find_map(|it| it.1.filter(|word| given(word).is_some()));
    let selecting = keys.all().into_iter().filter(|key| key.selects).find_map(selected);
    selecting.or_else(included).unwrap_or_default()
}

/// The one that such a value is read as.
fn alternative(kind: &'static Kind, value: &Value) -> Option<&'static Kind> {
    kind.find(&|kind| match (kind, value) {
        (Kind::List(..) | Kind::Steps, Value::Array(_)) => Some(kind),
        (Kind::List(each, _), _) => alternative(each, value),
        (Kind::Steps, Value::Table(_)) => Some(&ONE_STEP),
        (Kind::Table(_) | Kind::Named(..), _) => value.is_table().then_some(kind),
        (Kind::Number(_) | Kind::Condition | Kind::Template, _) => (!value.is_table()).then_some(kind),
        _ => None,
    })
}
