//! One BulletML file as a whole: its labels, its `top` actions, and what is reached from them.

use super::schema::{allowed_children, is_standard, name, warn_of_attributes, warn_of_stray_text};
use crate::endless_loops::{self, Flow};
use crate::expression::{self, Vocabulary};
use crate::problem::{Report, Source, either, likeness};
use crate::xml;
use roxmltree::{Node, NodeId};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use wingmate_sim::math::Real;
use wingmate_sim::rules::{BulletKindId, Expr, Id, MAX_THREADS, Op, Table};

/// What a pattern's bullets are in the game.
pub struct Ammunition {
    pub default: BulletKindId,
    pub by_label: BTreeMap<String, BulletKindId>,
    pub carried: bool,
}

pub struct Compiled {
    pub entries: Vec<Id<Op>>,
    pub bullet_labels: BTreeSet<String>,
}

/// Appends the pattern to `ops`. `budget` is how many more bytes of pattern text may be compiled:
/// references are written out where they are used, so a small file could otherwise become huge.
pub fn compile(
    source: &Source,
    ammunition: &Ammunition,
    ops: &mut Table<Op>,
    budget: &mut usize,
    vocabulary: Option<&mut dyn Vocabulary>,
    report: &Report,
    warnings: &Report,
) -> Option<Compiled> {
    let document = xml::parse(source, &xml::OF_PATTERNS, report)?;
    let root = document.root_element();
    let first = ops.next_id();
    let mut pattern = Pattern {
        source,
        report,
        ammunition,
        horizontal: false,
        labels: BTreeMap::new(),
        routines: Vec::new(),
        routine_numbers: HashMap::new(),
        origins: Vec::new(),
        endless: Vec::new(),
        ops,
        budget,
        vocabulary: vocabulary.map(|it| it as _),
    };
    if name(root) != "bulletml" {
        let cause = format!("the outermost element is <{}>", name(root));
        return pattern.problem(root, cause, "a pattern is one <bulletml> element");
    }
    let types = [("none", false), ("vertical", false), ("horizontal", true)];
    pattern.horizontal = pattern.type_of(root, &types).unwrap_or(false);
    warn_of_attributes(source, root, warnings);
    warn_of_stray_text(source, root, warnings);
    let tops = pattern.survey(root);
    let tops: Vec<Id<Op>> = tops.into_iter().map(|top| pattern.routine(top)).collect();
    let mut addresses = Vec::new();
    while let Some(&node) = pattern.routines.get(addresses.len()) {
        addresses.push(pattern.ops.next_id());
        pattern.routine_body(node);
    }
    link(pattern.ops, first, &addresses);
    pattern.report_spins(first);
    let bullet_labels = pattern.labels.keys().filter(|(kind, _)| *kind == "bullet");
    let bullet_labels = bullet_labels.map(|(_, label)| label.to_string()).collect();
    let entries = tops.iter().map(|top| addresses[top.index()]).collect();
    Some(Compiled { entries, bullet_labels })
}

pub(super) struct Pattern<'a, 'xml> {
    source: &'a Source,
    report: &'a Report,
    pub ammunition: &'a Ammunition,
    pub horizontal: bool,
    /// By element name and label. The last definition wins.
    labels: BTreeMap<(&'a str, &'a str), Node<'a, 'xml>>,
    /// The actions and bullets that are jumped to, in the order that they are compiled.
    routines: Vec<Node<'a, 'xml>>,
    routine_numbers: HashMap<NodeId, Id<Op>>,
    /// The element behind each op.
    origins: Vec<Node<'a, 'xml>>,
    /// The ends of loops whose count stands for "for ever", in order.
    pub endless: Vec<u32>,
    pub ops: &'a mut Table<Op>,
    budget: &'a mut usize,
    vocabulary: Option<&'a mut dyn Vocabulary>,
}

impl<'a, 'xml> Pattern<'a, 'xml> {
    pub fn problem<T>(
        &self,
        node: Node,
        cause: impl AsRef<str>,
        mend: impl AsRef<str>,
    ) -> Option<T> {
        self.report.at(self.source, xml::offset(self.source, node), cause, mend);
        None
    }

    /// Checks that each element may stand where it does, notes labels, and returns the tops.
    fn survey(&mut self, root: Node<'a, 'xml>) -> Vec<Node<'a, 'xml>> {
        let mut tops = Vec::new();
        for node in root.descendants().skip(1).filter(Node::is_element) {
            let parent = node.parent_element().map_or("", name);
            let allowed = allowed_children(parent);
            // What lies in an element that is wrong itself isn't reported again.
            if !is_standard(parent) {
                continue;
            }
            if !allowed.contains(&name(node)) {
                let mend =
                    match allowed.iter().filter_map(|child| likeness(name(node), child)).min() {
                        Some((_, child)) => format!("write <{child}>"),
                        None if !is_standard(name(node)) => {
                            let cause = format!(
                                "<{}> is not standard BulletML, but another engine's extension",
                                name(node)
                            );
                            self.problem::<()>(node, cause, "write the pattern without it");
                            continue;
                        }
                        None if allowed.is_empty() => "move it out".into(),
                        None => format!("move it out, or use {}", either(allowed.iter().copied())),
                    };
                self.problem::<()>(
                    node,
                    format!("<{}> can't be inside <{parent}>", name(node)),
                    mend,
                );
            }
            if let Some(label) = node.attribute("label") {
                self.labels.insert((name(node), label), node);
                tops.extend((name(node) == "action" && label.starts_with("top")).then_some(node));
            }
        }
        if tops.is_empty() {
            self.problem::<()>(
                root,
                "no action's label starts with `top`",
                "add <action label=\"top\">",
            );
        } else if let Some(&extra) = tops.get(MAX_THREADS) {
            self.problem::<()>(
                extra,
                format!("there are over {MAX_THREADS} top actions"),
                "merge some",
            );
        }
        tops
    }

    /// The element that a `...Ref` names.
    pub fn resolve(&self, reference: Node) -> Option<Node<'a, 'xml>> {
        let kind = name(reference).trim_end_matches("Ref");
        let Some(label) = reference.attribute("label") else {
            return self.problem(
                reference,
                format!("<{kind}Ref> has no label"),
                "add label=\"...\"",
            );
        };
        let labels: &BTreeMap<(&str, &str), Node<'a, 'xml>> = &self.labels;
        labels.get(&(kind, label)).copied().or_else(|| {
            let known = labels.keys().filter(|(other, _)| *other == kind).map(|(_, label)| *label);
            let mend =
                self.report.suggest(label, known, &format!("add <{kind} label=\"{label}\">"));
            self.problem(reference, format!("no <{kind}> has the label `{label}`"), mend)
        })
    }

    /// A number that stands for the code of an action, or of a bullet's actions, until `link`.
    pub fn routine(&mut self, node: Node<'a, 'xml>) -> Id<Op> {
        *self.routine_numbers.entry(node.id()).or_insert_with(|| {
            self.routines.push(node);
            Id::new(self.routines.len() as u32 - 1)
        })
    }

    pub fn emit(&mut self, origin: Node<'a, 'xml>, op: Op) {
        self.origins.push(origin);
        self.ops.add(op);
    }

    /// Takes `bytes` from the budget; false once it is spent.
    pub fn spend(&mut self, node: Node, bytes: usize) -> bool {
        if *self.budget != 0 && *self.budget <= bytes {
            let cause = "the pack's patterns are too large, with each use of a reference counted";
            self.problem::<()>(node, cause, "make them shorter, or use fewer guns");
        }
        *self.budget = self.budget.saturating_sub(bytes);
        *self.budget > 0
    }

    pub fn expression(&mut self, node: Node) -> Expr {
        let parsed = self.spend(node, node.range().len()).then(|| {
            let text: String =
                node.children().filter(Node::is_text).filter_map(|n| n.text()).collect();
            // libbulletml reads an empty value as 0.
            let text = if text.trim().is_empty() { "0" } else { &text };
            let parsed = expression::parse(text, self.vocabulary.as_deref_mut().map(|it| it as _));
            parsed.map_or_else(|e| self.problem(node, e.cause, e.mend), Some)
        });
        parsed.flatten().unwrap_or(Expr::Number(Real::ONE))
    }

    pub fn type_of<T: Copy>(&self, node: Node, types: &[(&str, T)]) -> Option<T> {
        let written = node.attribute("type")?.trim();
        let found = types.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        found.map(|&(_, value)| value).or_else(|| {
            let mend = format!("write {}", either(types.iter().map(|&(name, _)| name)));
            self.problem(node, format!("<{}> has no type `{written}`", name(node)), mend)
        })
    }

    fn report_spins(&self, first: Id<Op>) {
        let local = |id: Id<Op>| id.index() - first.index();
        let flows = self.ops.iter().skip(first.index()).map(|(id, op)| match op {
            Op::Wait(Expr::Number(ticks)) if Expr::count(*ticks) == 0 => {
                Flow::Goes(vec![local(id) + 1])
            }
            Op::Wait(_) | Op::NextAction => Flow::Waits,
            Op::Return => Flow::Returns,
            Op::Call { action, .. } => Flow::Calls(local(*action)),
            Op::Again(start) if self.endless.binary_search(&id.0).is_ok() => {
                Flow::Goes(vec![local(*start)])
            }
            _ => Flow::Goes(vec![local(id) + 1]),
        });
        for spin in endless_loops::find_spins(&flows.collect::<Vec<_>>()) {
            self.problem::<()>(
                self.origins[spin],
                "this loop never waits",
                "put a <wait> of 1 or more in it",
            );
        }
    }
}

/// Puts each routine's address in place of its number.
fn link(ops: &mut Table<Op>, first: Id<Op>, addresses: &[Id<Op>]) {
    for id in (first.0..ops.next_id().0).map(Id::new) {
        match &mut ops[id] {
            Op::Call { action, .. } => *action = addresses[action.index()],
            Op::Fire(fire) => fire.script = fire.script.map(|script| addresses[script.index()]),
            _ => {}
        }
    }
}
