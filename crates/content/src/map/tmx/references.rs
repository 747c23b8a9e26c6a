//! Changes the paths in a file, and nothing else.

use quick_xml::events::Event;

/// A Tiled file with each path in it changed to what `rename` gives, if anything. Lines stay where
/// they were, and so does broken XML, for the reader of the map to report.
pub(crate) fn rewrite_references(
    bytes: &[u8],
    mut rename: impl FnMut(&str) -> Option<String>,
) -> String {
    let text = super::xml::decode("", bytes);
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
