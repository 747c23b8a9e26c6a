//! A Tiled file in JSON, as the tree of elements that it would be in XML.

use super::xml::{self, Element, MAX_DEPTH};
use crate::map::Place;
use crate::map::budget::{Budget, Cost};
use crate::problem::Problem;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub type Table<'t> = BTreeMap<String, &'t RawValue>;

const SAVE_AGAIN: &str = "save it again from Tiled 1.2 or later";
/// The keys that hold one child of the same name.
const CHILDREN: [&str; 4] = ["tileoffset", "objectgroup", "tileset", "object"];
const IMAGE_KEYS: [(&str, &str); 4] = [
    ("image", "source"),
    ("imagewidth", "width"),
    ("imageheight", "height"),
    ("transparentcolor", "trans"),
];

pub fn is_named_so(path: &str) -> bool {
    [".tmj", ".tsj", ".tj", ".json"].iter().any(|ending| path.to_lowercase().ends_with(ending))
}

/// `kind` is what it must be: a map, a tileset or a template.
pub fn parse<'a>(
    path: &'a str,
    bytes: &[u8],
    kind: &str,
    budget: &mut Budget,
) -> Result<Element<'a>, Problem> {
    let place = Place { file: path, line: 1 };
    budget.spend(Cost::Text, bytes.len() as u64, place)?;
    let text = &xml::decode(path, bytes);
    let root: &RawValue = serde_json::from_str(text).map_err(|error| {
        place
            .on_line(error.line().max(1))
            .problem(format!("this is not valid JSON: {error}"), SAVE_AGAIN)
    })?;
    let line_ends = text.match_indices('\n').map(|(at, _)| at as u32).collect();
    let root = Converter { text, line_ends, place, budget }.element(kind, root, 0)?;
    match root.filled("type") {
        Some(other) if other != kind => {
            let cause = format!("this is not a Tiled {kind}: its type is `{other}`");
            Err(place.problem(cause, format!("use a {kind} that Tiled saved")))
        }
        _ => Ok(root),
    }
}

/// `part` is borrowed from `text`, so its address gives its place.
pub fn offset_in(text: &str, part: &RawValue) -> usize {
    part.get().as_ptr().addr() - text.as_ptr().addr()
}

/// A script may have written each whole number with a point.
fn as_csv(list: &str) -> String {
    let cells = list.trim_matches(['[', ']']);
    if !cells.contains('.') {
        return cells.into();
    }
    let whole = cells.split(',').map(|cell| cell.trim_end().trim_end_matches(".0"));
    whole.enumerate().flat_map(|(index, cell)| [if index == 0 { "" } else { "," }, cell]).collect()
}

struct Converter<'a, 't> {
    text: &'t str,
    line_ends: Vec<u32>,
    place: Place<'a>,
    budget: &'t mut Budget,
}

impl<'a, 't> Converter<'a, 't> {
    fn place_of(&self, value: &RawValue) -> Place<'a> {
        let offset = offset_in(self.text, value);
        self.place.on_line(1 + self.line_ends.partition_point(|&end| (end as usize) < offset))
    }

    /// A value is passed over again for each that it lies in, which is cheaper than reading it.
    fn read<T: Deserialize<'t>>(&mut self, value: &'t RawValue, what: &str) -> Result<T, Problem> {
        let place = self.place_of(value);
        self.budget.spend(Cost::Text, value.get().len() as u64 / 8, place)?;
        serde_json::from_str(value.get())
            .map_err(|_| place.problem(format!("`{what}` is not as Tiled writes it"), SAVE_AGAIN))
    }

    fn table(
        &mut self,
        value: &'t RawValue,
        what: &str,
        depth: usize,
    ) -> Result<Table<'t>, Problem> {
        let place = self.place_of(value);
        if depth >= MAX_DEPTH {
            return Err(xml::too_deep(place));
        }
        let table: Table = self.read(value, what)?;
        self.budget.spend(Cost::Parts, 1 + table.len() as u64, place).map(|()| table)
    }

    fn list(
        &mut self,
        name: &str,
        list: &'t RawValue,
        depth: usize,
    ) -> Result<Vec<Element<'a>>, Problem> {
        let items: Vec<&RawValue> = self.read(list, name)?;
        items.into_iter().map(|item| self.element(name, item, depth + 1)).collect()
    }

    /// As an attribute would have it. `None` for a list or a table.
    fn scalar(&mut self, value: &'t RawValue, key: &str) -> Result<Option<String>, Problem> {
        Ok(match value.get() {
            "true" => Some("1".into()),
            "false" => Some("0".into()),
            text if text.starts_with('"') => Some(self.read(value, key)?),
            text => {
                (!text.starts_with(['[', '{', 'n'])).then(|| text.trim_end_matches(".0").into())
            }
        })
    }

    fn element(
        &mut self,
        name: &str,
        whole: &'t RawValue,
        depth: usize,
    ) -> Result<Element<'a>, Problem> {
        let (table, place) = (self.table(whole, name, depth)?, self.place_of(whole));
        let [mut element, mut image, mut data] =
            [name, "image", "data"].map(|it| Element::new(it, place));
        for (key, &value) in &table {
            let mut child = Element::new(key, self.place_of(value));
            match key.as_str() {
                "data" if value.get().starts_with('[') => data.text = as_csv(value.get()),
                "data" => data.text = self.read(value, key)?,
                "chunks" => data.children = self.list("chunk", value, depth)?,
                "encoding" | "compression" => {
                    data.attributes.push((key.clone(), self.read(value, key)?))
                }
                "properties" => element
                    .children
                    .push(Element { children: self.list("property", value, depth)?, ..child }),
                "animation" => element
                    .children
                    .push(Element { children: self.list("frame", value, depth)?, ..child }),
                "value" => self.add_value(&mut element, value, depth)?,
                "polygon" | "polyline" => {
                    child.attributes.push(("points".into(), self.points(value, key)?));
                    element.children.push(child);
                }
                "ellipse" | "capsule" | "point" | "text" if name == "object" => {
                    element.children.extend((value.get() != "false").then_some(child));
                }
                key if CHILDREN.contains(&key) => {
                    element.children.push(self.element(key, value, depth + 1)?)
                }
                "tilesets" | "layers" | "objects" | "tiles" => {
                    element.children.extend(self.list(key.trim_end_matches('s'), value, depth)?);
                }
                key => {
                    let renamed = IMAGE_KEYS.iter().find(|it| it.0 == key);
                    let (owner, key) = renamed.map_or((&mut element, key), |it| (&mut image, it.1));
                    owner
                        .attributes
                        .extend(self.scalar(value, key)?.map(|text| (key.into(), text)));
                }
            }
        }
        element.children.extend(image.filled("source").is_some().then_some(image));
        match (name, element.get("type")) {
            ("chunk", _) => element.text = data.text,
            ("layer", Some("tilelayer")) => element.children.push(data),
            ("layer", Some(kind @ ("objectgroup" | "imagelayer" | "group"))) => {
                element.name = kind.into()
            }
            ("layer", kind) => {
                let wanted = "`tilelayer`, `objectgroup`, `imagelayer` or `group`";
                return Err(place.wrong_value("type", kind.unwrap_or_default(), wanted));
            }
            _ => {}
        }
        Ok(element)
    }

    fn points(&mut self, list: &'t RawValue, key: &str) -> Result<String, Problem> {
        #[derive(Deserialize)]
        struct Point<'t> {
            #[serde(borrow)]
            x: &'t RawValue,
            y: &'t RawValue,
        }
        let points: Vec<Point> = self.read(list, key)?;
        Ok(points.iter().map(|Point { x, y }| format!("{x},{y} ")).collect())
    }

    /// A class's members come without their types, so those go by how each is written.
    fn add_value(
        &mut self,
        property: &mut Element<'a>,
        value: &'t RawValue,
        depth: usize,
    ) -> Result<(), Problem> {
        let (place, text) = (self.place_of(value), value.get());
        let kind = match text.as_bytes().first() {
            Some(b'[') => {
                property.children = self.list("item", value, depth)?;
                "list"
            }
            Some(b'{') => {
                let mut members = Element::new("properties", place);
                for (name, value) in self.table(value, "value", depth)? {
                    let mut member = Element::new("property", place);
                    member.attributes.push(("name".into(), name));
                    self.add_value(&mut member, value, depth + 1)?;
                    members.children.push(member);
                }
                property.children.push(members);
                "class"
            }
            Some(b't' | b'f') => "bool",
            Some(b'"' | b'n') => "string",
            _ if text.parse::<i32>().is_ok() => "int",
            _ => "float",
        };
        property.attributes.extend(self.scalar(value, "value")?.map(|text| ("value".into(), text)));
        // The first of two attributes counts, and `type` sorts before `value`.
        property.attributes.push(("type".into(), kind.into()));
        Ok(())
    }
}
