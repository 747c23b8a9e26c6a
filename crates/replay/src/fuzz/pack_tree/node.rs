//! One value of a pack's TOML, with its declaration and the lines that it was last written on.

use std::ops::RangeInclusive;
use std::ptr;
use toml::Value;
use wingmate_content::keys::{Key, Keys, Kind, STEP, Usual};

pub(crate) static ONE_STEP: Kind = Kind::Table(&STEP);

#[derive(Clone)]
pub struct Node {
    /// Empty in a list.
    pub name: String,
    /// The key that it stands under, as do the items of a list and the entries of a table of names.
    pub key: Option<&'static Key>,
    /// The one of that key's alternatives that it is.
    pub kind: &'static Kind,
    /// A list or a table is empty here, and has `children`.
    pub value: Value,
    pub children: Vec<Node>,
    pub(crate) origin: Origin,
    pub(super) lines: RangeInclusive<usize>,
}

/// It decides what becomes of a node that the compiler complains of.
#[derive(Clone)]
pub(crate) enum Origin {
    Given,
    Added,
    InPlaceOf(Box<Node>),
    Dropped,
}

impl Node {
    pub fn new(
        name: &str,
        key: Option<&'static Key>,
        kind: &'static Kind,
        mut value: Value,
    ) -> Node {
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

    pub fn is_under(&self, key: &Key) -> bool {
        self.key.is_some_and(|own| ptr::eq(own, key))
    }

    pub(crate) fn replace_with(&mut self, other: Node) {
        let old = std::mem::replace(self, other);
        self.origin = Origin::InPlaceOf(Box::new(old));
    }

    /// It goes when its tree is next written.
    pub fn leave_out(&mut self) {
        self.origin = Origin::Dropped;
    }

    pub(super) fn any(&self, holds: &impl Fn(&Node) -> bool) -> bool {
        holds(self) || self.children.iter().any(|child| child.any(holds))
    }

    pub(super) fn visit(&mut self, act: &mut impl FnMut(&mut Node)) {
        for child in &mut self.children {
            act(child);
            child.visit(act);
        }
    }

    pub(super) fn write_children(&mut self, depth: usize, text: &mut String, line: &mut usize) {
        self.children.retain(|child| !matches!(child.origin, Origin::Dropped));
        for child in &mut self.children {
            let (first_line, indent) = (*line, " ".repeat(depth));
            text.push_str(&indent);
            if child.name.chars().any(|it| !it.is_ascii_alphanumeric() && it != '_') {
                text.push_str(&format!("{} = ", Value::from(child.name.as_str())));
            } else if !child.name.is_empty() {
                text.extend([&child.name, " = "]);
            }
            if child.value.is_array() || child.value.is_table() {
                let [open, close] =
                    if child.value.is_array() { ["[\n", "]"] } else { ["{\n", "}"] };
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

    /// The innermost change that covers this line.
    pub(super) fn take_back_at(&mut self, line: usize) -> bool {
        self.lines.contains(&line)
            && (self.children.iter_mut().any(|child| child.take_back_at(line)) || self.take_back())
    }

    /// The innermost of the values within it that covers this line.
    pub(super) fn leave_out_at(&mut self, line: usize) -> bool {
        let child = self.children.iter_mut().find(|child| child.lines.contains(&line));
        let Some(child) = child else { return false };
        if !child.leave_out_at(line) {
            child.leave_out();
        }
        true
    }

    pub(super) fn take_back(&mut self) -> bool {
        match std::mem::replace(&mut self.origin, Origin::Given) {
            Origin::Given => return false,
            Origin::InPlaceOf(old) => (self.value, self.children) = (old.value, old.children),
            Origin::Added | Origin::Dropped => self.origin = Origin::Dropped,
        }
        true
    }
}

/// Such as a step's verb, or a motion's type. `given` has the text of each key that the table has.
pub(crate) fn variant<'t>(keys: &Keys, given: impl Fn(&str) -> Option<&'t str>) -> &'static str {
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
        (Kind::Choice(words), Value::String(word)) => {
            words.contains(&word.as_str()).then_some(kind)
        }
        (Kind::Table(_) | Kind::Named(..), _) => value.is_table().then_some(kind),
        (Kind::Number(_) | Kind::Condition | Kind::Template, _) => {
            (!value.is_table()).then_some(kind)
        }
        _ => None,
    })
}
