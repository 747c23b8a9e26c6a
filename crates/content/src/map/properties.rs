//! Tiled's custom properties, as the TOML values that the rest of a pack is written in.

use super::budget::Weight;
use super::markup::Element;
use super::{Place, Properties, schema};
use crate::problem::{Problem, likeness};
use std::collections::HashMap;
use tiled::PropertyValue;
use toml::Value;

/// The properties that the map reader acts on. They are bools whatever type they were given: a new
/// property is text in Tiled, and before 0.16 all were.
pub const FLAGS: [&str; 2] = ["solid", "above"];

/// Those of the map itself.
pub const OF_THE_MAP: [&str; 2] = ["title", "music"];

/// Of objects, by id.
pub type Names<'a> = HashMap<u32, &'a str>;

/// The attributes of a `<property>` or a list's `<item>`. The name is put in lower case here, so
/// that an object overrides its template's property however either spells it.
pub fn checked_attributes(
    property: &Element,
    place: Place,
) -> Result<Vec<(&'static str, String)>, Problem> {
    let name = property.get("name").unwrap_or_default();
    let written = property.get("value").unwrap_or(&property.text);
    let trimmed = written.trim();
    let wrong = |wanted| Err(schema::wrong(name, written, wanted, place));
    let is_one_of = |words: &[&str]| words.iter().any(|word| trimmed.eq_ignore_ascii_case(word));
    let key = name.trim().to_lowercase();
    let kind = if FLAGS.contains(&key.as_str()) { Some("bool") } else { property.get("type") };
    let (kind, value) = match kind.unwrap_or_default() {
        "bool" if is_one_of(&["1", "true"]) => ("bool", "true"),
        "bool" if is_one_of(&["", "0", "false"]) => ("bool", "false"),
        "bool" => return wrong("`true` or `false`"),
        kind @ ("int" | "float" | "object") if trimmed.is_empty() => (kind, "0"),
        "int" if trimmed.parse::<i32>().is_err() => return wrong("a whole number of 32 bits"),
        "float" if !trimmed.parse().is_ok_and(f32::is_finite) => return wrong("a number"),
        "object" if trimmed.parse::<u32>().is_err() => return wrong("an object's id"),
        kind @ ("int" | "float" | "object") => (kind, trimmed),
        kind @ ("class" | "list") => (kind, ""),
        _ => ("string", written),
    };
    Ok(vec![("name", key), ("type", kind.into()), ("value", value.into())])
}

/// Maps carry properties for other tools too, so only what looks like a slip is reported.
pub fn slips_in<'a>(owner: &'a Element, place: Place<'a>) -> impl Iterator<Item = Problem> + 'a {
    let known = if owner.name == "map" { OF_THE_MAP } else { FLAGS };
    let properties = owner.child("properties").into_iter().flat_map(|list| &list.children);
    properties.filter_map(move |property| {
        let written = property.get("name")?.trim();
        let (edits, meant) = known.iter().find_map(|name| likeness(written, name))?;
        (edits > 0).then(|| {
            let cause = format!("the property `{written}` does nothing");
            place.on_line(property.line).problem(cause, format!("write `{meant}`"))
        })
    })
}

/// One of [`FLAGS`], if it is set.
pub fn flag(properties: &tiled::Properties, name: &str) -> Option<bool> {
    properties.get(name).map(|value| *value == PropertyValue::BoolValue(true))
}

/// Pays for each value before it copies it, since many objects can inherit one tile's.
pub struct Converter<'a> {
    pub names: &'a Names<'a>,
    pub spend: &'a mut dyn FnMut(Weight) -> Result<(), Problem>,
}

impl Converter<'_> {
    pub fn table(&mut self, properties: &tiled::Properties) -> Result<Properties, Problem> {
        let mut sorted: Vec<_> = properties.iter().collect();
        sorted.sort_by_key(|&(name, _)| name);
        let mut table = Properties::new();
        for (name, value) in sorted {
            if let Some(value) = self.value(value)? {
                table.insert(self.text(name)?, value);
            }
        }
        Ok(table)
    }

    pub fn text(&mut self, text: &str) -> Result<String, Problem> {
        (self.spend)(Weight { text: text.len() as u64, parts: 0 })?;
        Ok(text.into())
    }

    /// `None` for a reference to no object.
    fn value(&mut self, value: &PropertyValue) -> Result<Option<Value>, Problem> {
        // It takes about as much memory as the element and three attributes that it came from.
        (self.spend)(Weight { text: 0, parts: 4 })?;
        Ok(Some(match value {
            PropertyValue::BoolValue(flag) => Value::Boolean(*flag),
            PropertyValue::IntValue(number) => Value::Integer((*number).into()),
            // Through decimal, so that 0.1 is the number that it is in TOML.
            PropertyValue::FloatValue(number) => {
                Value::Float(number.to_string().parse().unwrap_or_default())
            }
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                Value::String(self.text(text)?)
            }
            PropertyValue::ObjectValue(id) => match self.names.get(id) {
                _ if *id == 0 => return Ok(None),
                Some(name) if !name.is_empty() => Value::String(self.text(name)?),
                _ => Value::Integer((*id).into()),
            },
            PropertyValue::ListValue(items) => {
                let items = items.iter().filter_map(|item| self.value(item).transpose());
                Value::Array(items.collect::<Result<_, _>>()?)
            }
            PropertyValue::ClassValue { properties, .. } => {
                Value::Table(self.table(properties)?.into_iter().collect())
            }
            // Screening has made text of every colour.
            PropertyValue::ColorValue(_) => return Ok(None),
        }))
    }
}
