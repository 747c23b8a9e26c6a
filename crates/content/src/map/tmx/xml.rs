//! A Tiled file as a tree of elements that know their lines.
//!
//! A layer saved as XML has an element for each cell, far more than `crate::xml` allows. Here the
//! file is streamed, and those elements become the text that a CSV layer would have.

use crate::map::budget::{Budget, Cost};
use crate::map::{Place, excerpt};
use crate::problem::{Problem, Source};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// Bounds all recursion over a file.
pub const MAX_DEPTH: usize = 48;
const HOLD_TEXT: [&str; 4] = ["data", "chunk", "property", "item"];

pub struct Element<'a> {
    pub name: String,
    pub place: Place<'a>,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    pub fn new(name: &str, place: Place<'a>) -> Element<'a> {
        let (attributes, text, children) = Default::default();
        Element { name: name.into(), place, attributes, text, children }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Tiled treats an empty attribute as a missing one.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn child(&self, name: &str) -> Option<&Element<'a>> {
        self.children.iter().find(|child| child.name == name)
    }
}

/// The file as text, with every line ending in `\n`, as XML asks.
pub fn decode(path: &str, bytes: &[u8]) -> String {
    let text = Source::decode(path, bytes).text;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The root element.
pub fn parse<'a>(
    path: &'a str,
    bytes: &[u8],
    reads_collision: bool,
    budget: &mut Budget,
) -> Result<Element<'a>, Problem> {
    let mut place = Place { file: path, line: 1 };
    budget.spend(Cost::Text, bytes.len() as u64, place)?;
    let text = decode(path, bytes);
    let mut reader = Reader::from_str(&text);
    reader.expand_empty_elements(true);
    let mut open: Vec<Element> = Vec::new();
    let mut counted = 0;
    loop {
        let position = reader.buffer_position().clamp(counted, text.len());
        place.line += text.as_bytes()[counted..position].iter().filter(|&&b| b == b'\n').count();
        counted = position;
        let invalid = |error| not_xml(error, place);
        match (reader.read_event().map_err(invalid)?, open.last_mut()) {
            (Event::Start(tag), Some(parent)) if is_cell(&tag, parent) => {
                let mut attributes = tag.attributes();
                let mut attributes = attributes.with_checks(false).map_while(Result::ok);
                let gid = attributes.find(|attribute| attribute.key.as_ref() == b"gid");
                parent.text +=
                    &gid.map_or(Ok("0".into()), |gid| gid.unescape_value()).map_err(invalid)?;
                parent.text.push(',');
                reader.read_to_end(tag.name()).map_err(invalid)?;
            }
            (Event::Start(tag), Some(parent)) if is_terrain(&tag, parent) => {
                reader.read_to_end(tag.name()).map_err(invalid)?;
            }
            (Event::Start(tag), Some(parent)) if !reads_collision && is_collision(&tag, parent) => {
                let inside = reader.read_to_end(tag.name()).map_err(invalid)?;
                if text.get(inside).is_some_and(|it| it.contains("<object"))
                    && parent.child("objectgroup").is_none()
                {
                    parent.children.push(Element::new("objectgroup", place));
                }
            }
            (Event::Start(tag), _) => {
                if open.len() == MAX_DEPTH {
                    return Err(too_deep(place));
                }
                open.push(element(&tag, place, budget)?);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (closed, Some(parent)) => parent.children.extend(closed),
                (root, None) => {
                    return root.ok_or_else(|| not_xml("it begins with a closing tag", place));
                }
            },
            (Event::Text(part), Some(parent)) if HOLD_TEXT.contains(&parent.name.as_str()) => {
                parent.text += &part.unescape().map_err(invalid)?;
            }
            (Event::CData(part), Some(parent)) => parent.text += &String::from_utf8_lossy(&part),
            (Event::DocType(body), _) if body.windows(8).any(|word| word == b"<!ENTITY") => {
                let cause = "XML entities are not allowed";
                return Err(place.problem(cause, "write the value out in full"));
            }
            (Event::Eof, _) => return Err(not_xml("it ends too soon", place)),
            _ => {}
        }
    }
}

fn is_cell(tag: &BytesStart, parent: &Element) -> bool {
    tag.name().as_ref() == b"tile" && (parent.name == "data" || parent.name == "chunk")
}

/// Terrain brushes can be most of a tileset.
fn is_terrain(tag: &BytesStart, parent: &Element) -> bool {
    parent.name == "tileset" && tag.name().as_ref() == b"wangsets"
}

fn is_collision(tag: &BytesStart, parent: &Element) -> bool {
    parent.name == "tile" && tag.name().as_ref() == b"objectgroup"
}

fn element<'a>(
    tag: &BytesStart,
    place: Place<'a>,
    budget: &mut Budget,
) -> Result<Element<'a>, Problem> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    budget.spend(Cost::Parts, 1, place)?;
    let mut attributes = Vec::new();
    // The check for repeated attributes takes quadratic time. The first of them counts.
    for attribute in tag.attributes().with_checks(false) {
        budget.spend(Cost::Parts, 1, place)?;
        let attribute = attribute.map_err(|error| not_xml(error, place))?;
        let value = attribute.unescape_value().map_err(|error| not_xml(error, place))?;
        attributes.push((text(attribute.key.as_ref()), value.into_owned()));
    }
    Ok(Element { attributes, ..Element::new(&text(tag.name().as_ref()), place) })
}

pub fn too_deep(place: Place) -> Problem {
    let cause = format!("elements are nested more than {MAX_DEPTH} deep");
    place.problem(cause, "use fewer groups inside groups")
}

fn not_xml(error: impl ToString, place: Place) -> Problem {
    place.problem(
        format!("this is not valid XML: {}", excerpt(&error.to_string())),
        "check that every tag and quote is closed, or save it again from Tiled",
    )
}
