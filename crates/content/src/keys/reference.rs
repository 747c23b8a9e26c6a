//! The reference's tables.

use super::wording::{default_in_words, kind_in_words, variants_in_words};
use super::{
    Form, Key, Keys, Kind, LOOKS_FILE, MANIFEST, MAP, OBJECT, SCENES_FILE, SOUNDS_FILE, STEP,
};

/// Every table that a pack's files can have, and every one that those include.
pub fn all_tables() -> Vec<&'static Keys> {
    let mut tables = vec![&MANIFEST, &LOOKS_FILE, &SCENES_FILE, &SOUNDS_FILE, &MAP, &OBJECT];
    let mut searched = 0;
    while let Some(&table) = tables.get(searched) {
        let inner = table.keys.iter().flat_map(|key| tables_in(&key.kind));
        for found in inner.chain(table.includes.iter().map(|&(keys, _)| keys)) {
            if !tables.iter().any(|&known| std::ptr::eq(known, found)) {
                tables.push(found);
            }
        }
        searched += 1;
    }
    tables
}

fn tables_in(kind: &Kind) -> Vec<&'static Keys> {
    match *kind {
        Kind::Table(keys) => vec![keys],
        Kind::Steps => vec![&STEP],
        Kind::Named(_, inner) | Kind::List(inner, _) => tables_in(inner),
        Kind::Either(kinds) => kinds.iter().flat_map(tables_in).collect(),
        _ => Vec::new(),
    }
}

/// In Markdown, with the keys that these tables declare themselves, and none that they include.
/// A table that is the value of an earlier one's key has its rows under that key's.
pub fn reference_table(heading: &str, tables: &[&'static Keys]) -> String {
    let (mut rows, mut left) = (Vec::new(), tables.to_vec());
    while !left.is_empty() {
        add_rows(left.remove(0), "", &mut left, &mut rows);
    }
    let has_defaults = rows.iter().any(|[_, _, default, _]| !default.is_empty());
    let line = |[key, value, default, meaning]: [&str; 4]| match has_defaults {
        true => format!("| {key} | {value} | {default} | {meaning} |\n").replace("|  |", "| |"),
        false => format!("| {key} | {value} | {meaning} |\n"),
    };
    let head = line([heading, "Value", "Default", "Meaning"]) + &line(["---"; 4]).replace(' ', "");
    rows.iter().fold(head, |text, row| text + &line(row.each_ref().map(String::as_str)))
}

fn add_rows(
    table: &Keys,
    prefix: &str,
    left: &mut Vec<&'static Keys>,
    rows: &mut Vec<[String; 4]>,
) {
    for key in table.keys {
        rows.push(row(key, prefix, table));
        for inner in tables_in(&key.kind) {
            if let Some(place) = left.iter().position(|&it| std::ptr::eq(it, inner)) {
                add_rows(left.remove(place), &format!("{prefix}{}.", key.name), left, rows);
            }
        }
    }
}

fn row(key: &'static Key, prefix: &str, table: &Keys) -> [String; 4] {
    let mark = |is_so: bool, mark| if is_so { mark } else { "" };
    let is_range = key.kind.number().is_some_and(|number| number.form == Form::Range);
    let with = variants_in_words(key, table).map(|variants| format!(", with {variants}"));
    [
        format!("`{prefix}{}`{}{}", key.name, mark(key.since > 1, "²"), with.unwrap_or_default()),
        kind_in_words(&key.kind)
            + mark(is_range, " **R**")
            + mark(key.live_since.is_some(), " **F**"),
        default_in_words(key),
        key.meaning.into(),
    ]
}
