//! The parts that the compiler declares: keys, their words, their formulas, and the terms of those.
//! Each is taken out of a pack's text, so a new one needs nothing here.

use super::{Part, Run, outline};
use std::ops::Range;
use std::ptr;
use toml::Value;
use wingmate_content::keys::{Key, Kind, STEP};
use wingmate_content::{formula_names, function_names};
use wingmate_replay::fuzz::{Focus, Node, declared_tables};
use wingmate_sim::Rules;

/// Each, and another to take its place.
const SIGNS: [(&str, &str); 10] = [
    (" < ", " >= "),
    (" <= ", " > "),
    (" > ", " <= "),
    (" >= ", " < "),
    (" == ", " != "),
    (" != ", " == "),
    (" and ", " or "),
    (" or ", " and "),
    ("not ", ""),
    ("^", "*"),
];

pub fn declared_parts() -> Vec<Part> {
    let in_play = declared_tables(|key| !key.is_only_shown);
    let mut parts = Vec::new();
    for table in declared_tables(|_| true) {
        let mut live = Vec::new();
        for key in table.keys {
            let variants = key
                .with
                .first()
                .filter(|_| table.keys.iter().filter(|it| it.name == key.name).count() > 1);
            let name = format!(
                "{}.{}{}",
                table.name,
                key.name,
                variants.map_or(String::new(), |it| format!(" of {it}"))
            );
            let affects_play = in_play.iter().any(|&it| ptr::eq(it, table)) && !is_only_shown(key);
            if key.since > 1 {
                let part = if affects_play { whole_key(&name, key) } else { shown(&name, key) };
                parts.push(part.favouring(vec![key]));
            }
            // Such as the three edges, which count as one.
            let alike: Vec<_> =
                table.keys.iter().filter(|it| words(&it.kind) == words(&key.kind)).collect();
            if affects_play && ptr::eq(alike[0], key) {
                parts.extend(
                    words(&key.kind).iter().map(|word| one_word(&name, alike.clone(), word)),
                );
            }
            live.extend(key.live_since.filter(|_| affects_play).map(|_| key));
        }
        parts.extend((!live.is_empty()).then(|| formulas_in(table.name, live)));
    }
    parts.extend(formula_names().map(|name| Part {
        focus: Focus { keys: Vec::new(), names: vec![name] },
        ..term("name", name, false)
    }));
    parts.extend(function_names().map(|name| term("function", name, true)));
    parts.extend(SIGNS.map(|(sign, other)| {
        of_formulas(&format!("sign {}", sign.trim()), move |text| text.replace(sign, other))
    }));
    parts
}

fn is_only_shown(key: &'static Key) -> bool {
    let is_shown = |kind: &Kind| match kind {
        Kind::Text | Kind::Template => !key.selects,
        Kind::Name(sort) => ["look", "sound", "theme"].contains(sort),
        _ => false,
    };
    key.is_only_shown || key.kind.find(&|kind| is_shown(kind).then_some(())).is_some()
}

fn words(kind: &'static Kind) -> &'static [&'static str] {
    kind.find(&|kind| if let Kind::Choice(words) = *kind { Some(words) } else { None })
        .unwrap_or_default()
}

fn plays_differently(run: &Run, rules: Option<Rules>) -> bool {
    rules.is_some_and(|it| run.differs_under(&it, |world, played| outline(world) != played.outline))
}

/// All that can go wrong with it is that a later compiler refuses it.
fn shown(name: &str, key: &'static Key) -> Part {
    Part::new(&format!("key {name}"), move |run| run.tree.any(|node| node.is_under(key)))
}

fn whole_key(name: &str, key: &'static Key) -> Part {
    let take_out = move |node: &mut Node| {
        let is_step = matches!(node.kind, Kind::Table(keys) if ptr::eq(*keys, &STEP));
        if key.selects && is_step && node.children.iter().any(|it| it.is_under(key)) {
            // Its conditions stay, as they may draw on chance.
            node.children.retain(|it| ["at", "if", "unless", "else"].contains(&it.name.as_str()));
            node.children.push(Node::new("steps", None, &Kind::Steps, Value::Array(Vec::new())));
        } else if node.is_under(key) {
            node.leave_out();
        }
    };
    Part::new(&format!("key {name}"), move |run| {
        run.tree.any(|node| node.is_under(key))
            && plays_differently(run, run.tree.edited_and_pruned(take_out))
    })
}

/// Leaving a word out might only bring it back as the default, so each other is tried in its place.
fn one_word(name: &str, keys: Vec<&'static Key>, word: &'static str) -> Part {
    let (focus, all) = (keys.clone(), words(&keys[0].kind));
    let is_used = move |run: &Run| {
        let is_it = |node: &Node| {
            node.value.as_str() == Some(word) && keys.iter().any(|key| node.is_under(key))
        };
        let differs_with = |other: &&str| {
            let rules = run.tree.edited_and_pruned(|node| match is_it(node) {
                true if *other == word => node.leave_out(),
                true => node.value = (*other).into(),
                false => {}
            });
            plays_differently(run, rules)
        };
        run.tree.any(is_it)
            && all.iter().filter(|&&it| it != word || all.len() == 1).any(differs_with)
    };
    Part::new(&format!("word {name} = {word}"), is_used).favouring(focus)
}

/// Each is multiplied by 0. A plain number would play differently even if formulas were ignored.
fn formulas_in(table: &str, keys: Vec<&'static Key>) -> Part {
    let focus = keys.clone();
    let is_used = move |run: &Run| {
        // A number with a unit, or a word, has no space and no bracket.
        let is_one = |node: &Node| {
            matches!(node.kind, Kind::Number(_))
                && node.value.as_str().is_some_and(|text| text.contains([' ', '(']))
                && keys.iter().any(|key| node.is_under(key))
        };
        let take_out = |node: &mut Node| {
            if is_one(node) {
                node.value = format!("({}) * 0", node.value.as_str().unwrap()).into();
            }
        };
        run.rules.has_extras
            && run.tree.any(is_one)
            && plays_differently(run, run.tree.edited(take_out))
    };
    Part::new(&format!("formulas in {table}"), is_used).favouring(focus)
}

/// It is made 0, or `false` 1. It is still worked out, as it may draw on chance.
fn term(sort: &str, name: &'static str, is_function: bool) -> Part {
    let other = u8::from(name == "false");
    of_formulas(&format!("{sort} {name}"), move |text| {
        let mut text = text.to_owned();
        if let Some(place) = first_term(&text, name, is_function) {
            let nothing = format!("({} * 0 + {other})", &text[place.clone()]);
            text.replace_range(place, &nothing);
        }
        text
    })
}

/// A name with its owner, or a function with its brackets.
fn first_term(text: &str, name: &str, is_function: bool) -> Option<Range<usize>> {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    text.match_indices(name).find_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        if before.ends_with(is_letter)
            || after.starts_with(is_letter)
            || after.starts_with('(') != is_function
        {
            return None;
        }
        let mut depth = 0;
        let closes = |it| {
            depth += i32::from(it == '(') - i32::from(it == ')');
            depth == 0
        };
        let brackets = if is_function { after.find(closes)? + 1 } else { 0 };
        let start = before.trim_end_matches(|it| is_letter(it) || ['.', '$'].contains(&it)).len();
        Some(start..at + name.len() + brackets)
    })
}

fn of_formulas(name: &str, rewrite: impl Fn(&str) -> String + 'static) -> Part {
    let rewritten = move |node: &Node| {
        let text = node
            .value
            .as_str()
            .filter(|_| matches!(node.kind, Kind::Number(_) | Kind::Condition))?;
        Some(rewrite(text)).filter(|new| new != text)
    };
    Part::new(name, move |run| {
        let take_out =
            |node: &mut Node| rewritten(node).into_iter().for_each(|it| node.value = it.into());
        run.rules.has_extras
            && run.tree.any(|node| rewritten(node).is_some())
            && plays_differently(run, run.tree.edited(take_out))
    })
}
