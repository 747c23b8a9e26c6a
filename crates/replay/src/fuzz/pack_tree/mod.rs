//! A pack's TOML as a tree in which each value knows its declaration, so that keys can be put in
//! and taken out. It is written with one key to a line, so a complaint says which one is at fault.

mod node;

pub use node::Node;
pub(super) use node::{ONE_STEP, Origin, variant};

use std::ptr;
use toml::Value;
use wingmate_content::keys::{FILE, Key, Keys, Kind, MANIFEST};
use wingmate_content::{PackFiles, Problems, compile_rules};
use wingmate_sim::Rules;

static MANIFEST_FILE: Kind = Kind::Table(&MANIFEST);
static OTHER_FILE: Kind = Kind::Table(&FILE);

#[derive(Clone)]
pub struct PackTree {
    files: PackFiles,
    /// One for each TOML file, named by its path.
    pub(super) roots: Vec<Node>,
}

/// Every table that a pack's rules can hold, through keys for which `is_followed` holds.
pub fn declared_tables(is_followed: fn(&Key) -> bool) -> Vec<&'static Keys> {
    let (mut tables, mut kinds) = (Vec::<&Keys>::new(), vec![MANIFEST_FILE]);
    while let Some(kind) = kinds.pop() {
        match kind {
            Kind::Table(keys) if !tables.iter().any(|&it| ptr::eq(it, keys)) => {
                tables.push(keys);
                kinds.extend(keys.includes.iter().map(|&(keys, _)| Kind::Table(keys)));
                kinds.extend(keys.keys.iter().filter(|key| is_followed(key)).map(|key| key.kind));
            }
            Kind::Steps => kinds.push(ONE_STEP),
            Kind::Named(_, each) | Kind::List(each, _) => kinds.push(*each),
            Kind::Either(alternatives) => kinds.extend(alternatives),
            _ => {}
        }
    }
    tables
}

impl PackTree {
    /// `None` if a file isn't TOML.
    pub fn read(files: &PackFiles) -> Option<PackTree> {
        let roots =
            files.iter().filter(|(path, _)| path.ends_with(".toml")).map(|(path, bytes)| {
                let kind = if path == "pack.toml" { &MANIFEST_FILE } else { &OTHER_FILE };
                Some(Node::new(path, None, kind, Value::Table(toml::from_slice(bytes).ok()?)))
            });
        Some(PackTree { roots: roots.collect::<Option<_>>()?, files: files.clone() })
    }

    pub fn any(&self, holds: impl Fn(&Node) -> bool) -> bool {
        self.roots.iter().any(|root| root.any(&holds))
    }

    /// The rules after each node has been through `edit`, if they still compile.
    pub fn edited(&self, mut edit: impl FnMut(&mut Node)) -> Option<Rules> {
        let mut tree = self.clone();
        tree.visit(&mut edit);
        tree.compile().ok()
    }

    /// The same, but whatever the compiler then refuses is left out.
    pub fn edited_and_pruned(&self, mut edit: impl FnMut(&mut Node)) -> Option<Rules> {
        let mut tree = self.clone();
        tree.visit(&mut edit);
        tree.settle().map(|(_, rules)| rules)
    }

    /// Each node but the files themselves.
    pub(super) fn visit(&mut self, act: &mut impl FnMut(&mut Node)) {
        self.roots.iter_mut().for_each(|root| root.visit(act));
    }

    /// Takes back the changes that the compiler refuses, and then leaves out what they have spoilt.
    pub(super) fn settle(mut self) -> Option<(PackFiles, Rules)> {
        loop {
            let problems = match self.compile() {
                Ok(rules) => return Some((self.files, rules)),
                Err(problems) => problems,
            };
            let leave_out =
                |root: &mut Node, line| root.children.iter_mut().any(|it| it.leave_out_at(line));
            let has_changed = self.at_each(&problems, Node::take_back_at)
                || self.at_each(&problems, leave_out)
                || self.take_back_words();
            has_changed.then_some(())?;
        }
    }

    fn compile(&mut self) -> Result<Rules, Problems> {
        for root in &mut self.roots {
            let (mut text, mut line) = (String::new(), 1);
            root.write_children(0, &mut text, &mut line);
            root.lines = 0..=line;
            self.files.set(&root.name, text).expect("the pack had this file");
        }
        compile_rules(&self.files)
    }

    /// `mend` is given a problem's file and line. It returns whether it changed anything, as this does.
    fn at_each(&mut self, problems: &Problems, mend: fn(&mut Node, usize) -> bool) -> bool {
        let mended = problems.0.iter().filter(|problem| {
            let root = self.roots.iter_mut().find(|root| root.name == problem.file);
            root.is_some_and(|root| mend(root, problem.line))
        });
        mended.count() > 0
    }

    /// A word such as an arena's type can spoil the pack as a whole.
    fn take_back_words(&mut self) -> bool {
        let mut has_changed = false;
        self.visit(&mut |node| {
            has_changed |= matches!(node.kind, Kind::Choice(_)) && node.take_back()
        });
        has_changed
    }
}
