//! Changes the paths in a file, and nothing else.

use super::json::{self, Table};
use super::xml::MAX_DEPTH;
use quick_xml::events::Event;
use serde_json::value::RawValue;

/// A Tiled file with each path in it changed to what `rename` gives, if anything. Lines stay where
/// they were, and so does what is broken, for the reader of the map to report.
pub(crate) fn rewrite_references(
    path: &str,
    bytes: &[u8],
    rename: impl FnMut(&str) -> Option<String>,
) -> String {
    let text = super::xml::decode(path, bytes);
    if json::is_named_so(path) { in_json(&text, rename) } else { in_xml(&text, rename) }
}

fn in_json(text: &str, mut rename: impl FnMut(&str) -> Option<String>) -> String {
    let mut paths = Vec::new();
    serde_json::from_str(text).into_iter().for_each(|root| find_paths(root, 0, &mut paths));
    paths.sort_by_key(|path| json::offset_in(text, path));
    let (mut rewritten, mut copied) = (String::new(), 0);
    for path in paths {
        if let Some(name) =
            serde_json::from_str::<String>(path.get()).ok().and_then(|it| rename(&it))
        {
            rewritten += &text[copied..json::offset_in(text, path)];
            rewritten += &serde_json::Value::String(name).to_string();
            copied = json::offset_in(text, path) + path.get().len();
        }
    }
    rewritten + &text[copied..]
}

fn find_paths<'t>(table: &'t RawValue, depth: usize, paths: &mut Vec<&'t RawValue>) {
    for (key, value) in serde_json::from_str::<Table>(table.get()).unwrap_or_default() {
        match key.as_str() {
            "source" | "image" | "template" => paths.push(value),
            "tileset" | "tilesets" | "tiles" | "layers" | "objects" if depth < MAX_DEPTH => {
                let items = serde_json::from_str(value.get()).unwrap_or(vec![value]);
                items.into_iter().for_each(|item| find_paths(item, depth + 1, paths));
            }
            _ => {}
        }
    }
}

fn in_xml(text: &str, mut rename: impl FnMut(&str) -> Option<String>) -> String {
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut rewritten, mut copied) = (String::new(), 0);
    loop {
        let tag = match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => tag,
            Ok(Event::Eof) | Err(_) => return rewritten + &text[copied..],
            Ok(_) => continue,
        };
        let key: &[u8] = match tag.name().as_ref() {
            b"tileset" | b"image" => b"source",
            b"object" => b"template",
            _ => continue,
        };
        let mut attributes = tag.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        if let Some(path) = attributes.find(|attribute| attribute.key.as_ref() == key)
            && let Some(name) = path.unescape_value().ok().and_then(|written| rename(&written))
        {
            // The reader borrows from `text`, so the value's address gives its place.
            let start = path.value.as_ptr().addr() - text.as_ptr().addr();
            rewritten += &text[copied..start];
            rewritten += &quick_xml::escape::escape(&name);
            copied = start + path.value.len();
        }
    }
}
