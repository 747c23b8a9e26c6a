//! Puts declared keys, steps and formulas into a pack, wherever their declarations say that they
//! can stand. Whether they make sense there is left to the compiler.

use super::Focus;
use super::grammar::Grammar;
use crate::fuzz::pack_tree::{Node, ONE_STEP, Origin, PackTree, variant};
use std::collections::HashMap;
use std::ptr;
use toml::Value;
use wingmate_content::keys::{Key, Keys, Kind, STEP};

/// What is added this deep within other additions gets only the keys that it needs.
pub(super) const MAX_DEPTH: u32 = 3;

pub struct Mixer {
    pub grammar: Grammar,
    pub focus: Focus,
    /// How many of the grammar's tables could take each key. The more, the rarer it is in each.
    openings: HashMap<*const Key, u32>,
}

impl Mixer {
    pub fn new(mut grammar: Grammar, focus: &Focus, given: &PackTree) -> Mixer {
        let mut openings = HashMap::new();
        given.clone().visit(&mut |node| {
            absent_keys(node).for_each(|key| *openings.entry(ptr::from_ref(key)).or_default() += 1);
        });
        grammar.favoured_names.clone_from(&focus.names);
        Mixer { grammar, focus: focus.clone(), openings }
    }

    pub fn mix_pack(&mut self, mut tree: PackTree) -> PackTree {
        for root in &mut tree.roots {
            match root.name.as_str() {
                "pack.toml" => self.mix(root, 0),
                // Each would define the same names again.
                _ => root.children.iter_mut().for_each(|child| self.mix(child, 0)),
            }
        }
        tree
    }

    /// `depth` counts the additions that it is within.
    fn mix(&mut self, node: &mut Node, depth: u32) {
        node.children.iter_mut().for_each(|child| self.mix(child, depth));
        let is_live = node.key.is_some_and(|key| key.live_since.is_some());
        let is_wanted = node.key.is_some_and(|key| self.focus.has(key)) && !self.one_in(4);
        let text = match (node.kind, &node.value) {
            // Such as a motion, of a type that the grammar may not know.
            (Kind::Table(keys), _) if depth == 0 && has_types(keys) && self.one_in(12) => {
                return self.make_up_again(node);
            }
            (Kind::Choice(words), _)
                if node.key.is_some_and(|key| !key.selects) && (is_wanted || self.one_in(12)) =>
            {
                self.pick(words).into()
            }
            (Kind::Table(_), _) if depth < MAX_DEPTH => return self.add_keys(node, depth),
            (Kind::Steps, _) if depth == 0 => return self.add_steps(node),
            (Kind::Number(_), number @ (Value::Integer(_) | Value::Float(_)))
                if is_wanted && is_live || self.one_in(if is_live { 4 } else { 40 }) =>
            {
                let rule = match is_live {
                    true if !self.focus.names.is_empty() && self.one_in(3) => "formula_of_a_name",
                    true => "formula",
                    false => "constant",
                };
                self.grammar.expand(rule).replace('N', &number.to_string())
            }
            (Kind::Condition, Value::String(_)) if depth == 0 && self.one_in(2) => {
                self.grammar.expand("condition")
            }
            (Kind::Template, Value::String(_)) if self.one_in(2) => self.grammar.expand("template"),
            _ => return,
        };
        node.replace_with(Node::new(&node.name, node.key, node.kind, text.into()));
    }

    fn make_up_again(&mut self, node: &mut Node) {
        let Some(key) = node.key else { return };
        let mut other = Node::new(&node.name, node.key, node.kind, self.value(node.kind, key, 1));
        self.mix(&mut other, 1);
        node.replace_with(other);
    }

    /// The grammar has seen to the keys of format 1, except in a table that is itself an addition.
    fn add_keys(&mut self, node: &mut Node, depth: u32) {
        let absent: Vec<_> = absent_keys(node).collect();
        for &key in &absent {
            let openings = self.openings.get(&ptr::from_ref(key)).copied().unwrap_or(0);
            let is_added = match key.since {
                _ if self.focus.leads_through(key) => {
                    self.grammar.random.below(4 + openings / 2 + depth * depth) < 3
                }
                1 => depth > 0 && self.one_in(3 + absent.len() as u32 + depth * depth),
                _ => self.one_in(2 + openings / 2 + depth * depth),
            };
            if is_added {
                let value = self.value_of(key, depth + 1);
                let added = Node::new(key.name, Some(key), &key.kind, value);
                node.children.push(self.mixed_addition(added, depth));
            }
        }
    }

    fn add_steps(&mut self, node: &mut Node) {
        for _ in 0..node.children.len() {
            if self.one_in(3) {
                let place = self.grammar.random.below(node.children.len() as u32 + 1) as usize;
                let added = Node::new("", None, &ONE_STEP, self.step(1));
                node.children.insert(place, self.mixed_addition(added, 0));
            }
        }
    }

    fn mixed_addition(&mut self, mut node: Node, depth: u32) -> Node {
        self.mix(&mut node, depth + 1);
        node.origin = Origin::Added;
        node
    }

    pub(super) fn one_in(&mut self, chances: u32) -> bool {
        self.grammar.random.below(chances) == 0
    }
}

fn has_types(keys: &Keys) -> bool {
    !ptr::eq(keys, &STEP) && keys.all().iter().any(|key| key.selects)
}

/// Those that it could have too, if it is a table.
fn absent_keys(node: &Node) -> impl Iterator<Item = &'static Key> {
    let given = |name: &str| Some(node.child(name)?.value.as_str().unwrap_or_default());
    let all = match node.kind {
        Kind::Table(keys) => fitting(keys, variant(keys, given)),
        _ => Vec::new(),
    };
    all.into_iter().filter(|key| !key.selects && node.child(key.name).is_none())
}

/// The keys that a table of this variant takes.
pub(super) fn fitting(keys: &Keys, variant: &str) -> Vec<&'static Key> {
    let is_meant = |key: &&Key| keys.find(key.name, variant).is_some_and(|it| ptr::eq(it, *key));
    keys.all().into_iter().filter(is_meant).collect()
}
