//! How one of Tiled's files names another.

use super::{Place, excerpt};
use crate::files::PackFiles;
use crate::problem::Problem;

/// The file that `written` means, seen from the file of `place`: its path and its contents.
pub fn find<'a>(
    files: &'a PackFiles,
    written: &str,
    what: &str,
    place: Place,
) -> Result<(&'a str, &'a [u8]), Problem> {
    let path = resolve(place.file, written);
    path.as_ref().and_then(|path| files.get(path)).ok_or_else(|| {
        let mend = match path {
            Some(path) => format!("put it at `{}`, or choose another in Tiled", excerpt(&path)),
            None => {
                "find it and choose it again in Tiled; a pack must hold it in its folder".into()
            }
        };
        place.problem(format!("the {what} `{}` is missing", excerpt(written)), mend)
    })
}

/// `None` for a path that is absolute or leaves the pack.
fn resolve(from: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// A Tiled file with each path in it changed to what `rename` gives, if anything. Lines stay where
/// they were, and so does broken XML, for the reader of the map to report.
#[cfg(feature = "cli")]
pub(crate) fn rewrite_references(
    bytes: &[u8],
    mut rename: impl FnMut(&str) -> Option<String>,
) -> String {
    use quick_xml::events::Event;
    let text = super::markup::decode("", bytes);
    let mut reader = quick_xml::Reader::from_str(&text);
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
