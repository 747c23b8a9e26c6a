//! Tiled's custom properties: their types, and what they are as the values that rules are made of.

use super::Place;
use super::budget::Weight;
use super::model::{Properties, Property};
use crate::problem::{Problem, likeness};
use std::collections::HashMap;
use toml::Value;

/// The properties that the map reader acts on. They are bools whatever type they were given: a new
/// property is text in Tiled, and before 0.16 all were.
pub const FLAGS: [&str; 2] = ["solid", "above"];

/// Those of the map itself.
pub const OF_THE_MAP: [&str; 2] = ["title", "music"];

/// Of objects, by id.
pub type Names<'a> = HashMap<u32, &'a str>;

impl Property {
    /// Its key, and its value as Tiled's type of that `kind`. A list or a class is left empty.
    pub fn parse(
        name: &str,
        kind: Option<&str>,
        written: &str,
        place: Place,
    ) -> Result<(String, Property), Problem> {
        let (key, trimmed) = (name.trim().to_lowercase(), written.trim());
        let is_one_of =
            |words: &[&str]| words.iter().any(|word| trimmed.eq_ignore_ascii_case(word));
        let number = if trimmed.is_empty() { "0" } else { trimmed };
        let kind = if FLAGS.contains(&key.as_str()) { "bool" } else { kind.unwrap_or_default() };
        let property = match kind {
            "bool" if is_one_of(&["1", "true"]) => Ok(Property::Bool(true)),
            "bool" if is_one_of(&["", "0", "false"]) => Ok(Property::Bool(false)),
            "bool" => Err("`true` or `false`"),
            "int" => number.parse().map(Property::Int).or(Err("a whole number of 32 bits")),
            "float" => {
                let finite = number.parse().ok().filter(|number: &f32| number.is_finite());
                finite.map(Property::Float).ok_or("a number")
            }
            "object" => number.parse().map(Property::Object).or(Err("an object's id")),
            "list" => Ok(Property::List(Vec::new())),
            "class" => Ok(Property::Class(Properties::new())),
            _ => Ok(Property::Text(written.into())),
        };
        Ok((key, property.map_err(|wanted| place.wrong_value(name, written, wanted))?))
    }

    fn weight(&self) -> Weight {
        match self {
            Property::Text(text) => Weight::VALUE + Weight::of_text(text.len()),
            Property::List(items) => items.iter().fold(Weight::VALUE, |sum, it| sum + it.weight()),
            Property::Class(members) => Weight::VALUE + weight_of(members),
            _ => Weight::VALUE,
        }
    }
}

pub fn weight_of(properties: &Properties) -> Weight {
    let each = properties.iter().map(|(name, value)| Weight::of_text(name.len()) + value.weight());
    each.fold(Weight::default(), |sum, weight| sum + weight)
}

/// Maps carry properties for other tools too, so only what looks like a slip is reported.
pub fn slip(name: &str, known: [&str; 2], place: Place) -> Option<Problem> {
    let written = name.trim();
    let (edits, meant) = known.iter().find_map(|name| likeness(written, name))?;
    (edits > 0).then(|| {
        place.problem(format!("the property `{written}` does nothing"), format!("write `{meant}`"))
    })
}

/// One of [`FLAGS`], if it is set.
pub fn flag(properties: &Properties, name: &str) -> Option<bool> {
    properties.get(name).map(|value| *value == Property::Bool(true))
}

/// Pays for each value before it copies it, since many objects can inherit one tile's.
pub struct Converter<'a> {
    pub names: &'a Names<'a>,
    pub spend: &'a mut dyn FnMut(Weight) -> Result<(), Problem>,
}

impl Converter<'_> {
    pub fn table(&mut self, properties: &Properties) -> Result<super::Properties, Problem> {
        let mut table = super::Properties::new();
        for (name, value) in properties {
            if let Some(value) = self.value(value)? {
                table.insert(self.text(name)?, value);
            }
        }
        Ok(table)
    }

    pub fn text(&mut self, text: &str) -> Result<String, Problem> {
        (self.spend)(Weight::of_text(text.len()))?;
        Ok(text.into())
    }

    /// `None` for a reference to no object.
    fn value(&mut self, value: &Property) -> Result<Option<Value>, Problem> {
        (self.spend)(Weight::VALUE)?;
        Ok(Some(match value {
            Property::Bool(flag) => Value::Boolean(*flag),
            Property::Int(number) => Value::Integer((*number).into()),
            // Through decimal, so that 0.1 is the number that it is in TOML.
            Property::Float(number) => Value::Float(number.to_string().parse().unwrap_or_default()),
            Property::Text(text) => Value::String(self.text(text)?),
            Property::Object(id) => match self.names.get(id) {
                _ if *id == 0 => return Ok(None),
                Some(name) if !name.is_empty() => Value::String(self.text(name)?),
                _ => Value::Integer((*id).into()),
            },
            Property::List(items) => {
                let items = items.iter().filter_map(|item| self.value(item).transpose());
                Value::Array(items.collect::<Result<_, _>>()?)
            }
            Property::Class(properties) => {
                Value::Table(self.table(properties)?.into_iter().collect())
            }
        }))
    }
}
