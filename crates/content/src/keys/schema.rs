//! The JSON Schema of a pack's TOML, in draft 7.
//!
//! A value that may be of several types has the keywords of each side by side, and no `anyOf`. A
//! validator then points at the mistake itself, and not at the outermost list that holds it.

use super::wording::{as_written, default_in_words, kind_in_words};
use super::{
    Form, Key, Keys, Kind, LOOKS_FILE, MANIFEST, Number, SCENES_FILE, SOUNDS_FILE, STEP, Unit,
    Usual,
};
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// For each JSON type that a value may have, an object of the keywords that then apply.
type Shape = BTreeMap<&'static str, Value>;

/// One schema fits every file, since no key is at the top of two kinds of file.
pub fn schema() -> Value {
    let (mut writer, mut properties, mut dependencies) =
        (Writer::default(), Map::new(), Map::new());
    let media = [&LOOKS_FILE, &SCENES_FILE, &SOUNDS_FILE].map(|file| (file, false));
    for (file, has_formulas) in [(&MANIFEST, true)].into_iter().chain(media) {
        writer.has_formulas = has_formulas;
        properties.extend(writer.properties(&file.all()));
        let whole_file = only_these(&file.all(), true);
        dependencies.extend(file.keys.iter().map(|key| (key.name.into(), whole_file.clone())));
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A TOML file of a Wingmate pack",
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
        "dependencies": dependencies,
        "definitions": writer.definitions,
    })
}

#[derive(Default)]
struct Writer {
    definitions: Map<String, Value>,
    /// Any text may then stand for a number.
    has_formulas: bool,
}

impl Writer {
    /// A name that several variants declare may be as any of them says.
    fn properties(&mut self, keys: &[&'static Key]) -> Map<String, Value> {
        let names: BTreeSet<&str> = keys.iter().map(|key| key.name).collect();
        let property = |name: &str| {
            let declared: Vec<&Key> = keys.iter().copied().filter(|it| it.name == name).collect();
            let mut property = flatten(union(declared.iter().map(|key| self.shape(&key.kind))));
            let descriptions: Vec<String> = declared.iter().map(|key| describe(key)).collect();
            property["description"] = descriptions.join("\n\n").into();
            if let [&Key { default: Usual::Value(text), other_default: None, .. }] = declared[..] {
                property["default"] = as_written(text);
            }
            (name.into(), property)
        };
        names.into_iter().map(property).collect()
    }

    fn shape(&mut self, kind: &Kind) -> Shape {
        let only = |name, keywords| Shape::from([(name, keywords)]);
        match *kind {
            Kind::Flag => only("boolean", json!({})),
            Kind::Text | Kind::Template | Kind::Name(_) => only("string", json!({})),
            Kind::Colour => only("string", json!({ "pattern": "^#?[0-9a-fA-F]{6}$" })),
            Kind::Choice(words) => only("string", json!({ "enum": words })),
            Kind::Number(number) => self.number(number),
            Kind::Condition => {
                self.shape(&Kind::List(&Kind::Either(&[Kind::Text, Kind::Flag]), usize::MAX))
            }
            Kind::Table(keys) => only("object", self.reference_to(keys)),
            Kind::Named(sort, each) => {
                let mut each = self.shape(each);
                if sort == "variables" {
                    each.insert("boolean", json!({}));
                    // TOML makes a table of a key that says whose it is, such as `boss.heat`.
                    each.insert("object", json!({ "additionalProperties": flatten(each.clone()) }));
                }
                only("object", json!({ "additionalProperties": flatten(each) }))
            }
            Kind::List(item, most) => {
                let item = self.shape(item);
                or_list(
                    item,
                    if most < usize::MAX { json!({ "maxItems": most }) } else { json!({}) },
                )
            }
            Kind::Either(kinds) => union(kinds.iter().map(|kind| self.shape(kind))),
            Kind::Steps => {
                const STEP_OR_CALL: Kind = Kind::Either(&[Kind::Table(&STEP), Kind::Text]);
                self.shape(&Kind::List(&STEP_OR_CALL, usize::MAX))
            }
        }
    }

    fn number(&self, Number { unit, low, high, form }: Number) -> Shape {
        let name = if unit == Unit::Whole { "integer" } else { "number" };
        let mut one = Shape::from([(name, json!({ "minimum": low, "maximum": high }))]);
        let ending = match unit {
            Unit::Time => Some("m?s"),
            Unit::Speed | Unit::Turn => Some("/s"),
            Unit::Acceleration => Some("/s/s|/s²"),
            _ => None,
        };
        if self.has_formulas {
            one.insert("string", json!({}));
        } else if let Some(ending) = ending {
            one.insert("string", json!({ "pattern": format!("^-?[0-9.]+ *({ending})?$") }));
        }
        if form == Form::One { one } else { or_list(one, json!({ "minItems": 2, "maxItems": 2 })) }
    }

    /// A definition says nothing of a value that is no table.
    fn reference_to(&mut self, table: &'static Keys) -> Value {
        if !self.definitions.contains_key(table.name) {
            self.definitions.insert(table.name.into(), Value::Null); // It may hold itself.
            let mut definition = json!({ "properties": self.properties(&table.all()), "additionalProperties": false });
            let rules = [needs(&keys_of(table, ""), table), self.variants(table)].concat();
            // One that is `like` another may have any of its keys from there.
            if !rules.is_empty() && table.find("like", "").is_some() {
                definition["if"] = json!({ "not": has("like") });
                definition["then"] = json!({ "allOf": rules });
            } else if !rules.is_empty() {
                definition["allOf"] = rules.into();
            }
            self.definitions[table.name] = definition;
        }
        json!({ "allOf": [{ "$ref": format!("#/definitions/{}", table.name) }] })
    }

    /// For each variant of a table, the keys that it then takes.
    fn variants(&mut self, table: &'static Keys) -> Vec<Value> {
        let all = table.all();
        let selectors: Vec<&Key> = all.iter().copied().filter(|key| key.selects).collect();
        let (tests, may_inherit): (Vec<(&str, Value)>, _) = match selectors[..] {
            [] => return Vec::new(),
            [&Key { name, kind: Kind::Choice(words), default, .. }] => {
                let test =
                    |word| json!({ "required": [name], "properties": { name: { "const": word } } });
                (words.iter().map(|&word| (word, test(word))).collect(), default != Usual::Needed)
            }
            _ => (
                selectors.iter().map(|it| (it.name, is_the_verb(it, &selectors, table))).collect(),
                false,
            ),
        };
        let declared_twice = |key: &&Key| all.iter().filter(|it| it.name == key.name).count() > 1;
        let mut rule = |(variant, test): (&str, Value)| {
            let keys = keys_of(table, variant);
            let mut then = only_these(&keys, !may_inherit);
            let narrowed = keys.into_iter().filter(declared_twice);
            then["properties"] =
                narrowed.map(|key| (key.name, flatten(self.shape(&key.kind)))).collect();
            json!({ "if": test, "then": then })
        };
        let mut rules: Vec<Value> = tests.into_iter().map(&mut rule).collect();
        if !may_inherit {
            let selected: Vec<Value> = selectors.iter().map(|it| has(it.name)).collect();
            let by_key = table.includes.iter().filter_map(|&(_, variant)| variant);
            let by_key: Vec<&str> =
                by_key.filter(|&it| selectors.iter().all(|key| key.name != it)).collect();
            rules.extend(by_key.iter().map(|&name| rule((name, has(name)))));
            let selected = [selected, by_key.into_iter().map(has).collect()].concat();
            rules.push(rule(("", json!({ "not": { "anyOf": selected } }))));
        }
        rules
    }
}

fn has(name: &str) -> Value {
    json!({ "required": [name] })
}

/// Those that a table of this variant takes. A step's other verbs are not among them.
fn keys_of(table: &Keys, variant: &str) -> Vec<&'static Key> {
    let all = table.all();
    let has_verbs = all.iter().filter(|key| key.selects).count() > 1;
    let names: BTreeSet<&str> = all.iter().map(|key| key.name).collect();
    let keys = names.into_iter().filter_map(|name| table.find(name, variant));
    keys.filter(|key| !(has_verbs && key.selects) || key.name == variant).collect()
}

/// A verb such as `guns` is a plain key of a step that has `spawn` too.
fn is_the_verb(verb: &Key, verbs: &[&Key], table: &Keys) -> Value {
    let takes_it = |other: &&&Key| table.find(verb.name, other.name).is_some_and(|it| !it.selects);
    let others = verbs.iter().filter(takes_it).map(|other| (other.name, Value::Bool(false)));
    json!({ "required": [verb.name], "properties": others.collect::<Value>() })
}

fn only_these(keys: &[&Key], are_needs_known: bool) -> Value {
    let is_needed = |key: &&&Key| key.default == Usual::Needed && key.alternatives.is_empty();
    let needed = keys.iter().filter(is_needed).filter(|_| are_needs_known);
    json!({
        "propertyNames": { "enum": keys.iter().map(|key| key.name).collect::<Vec<_>>() },
        "required": needed.map(|key| key.name).collect::<Vec<_>>(),
    })
}

/// For each needed key, that the table has it, or else one that takes its place.
fn needs(keys: &[&Key], table: &Keys) -> Vec<Value> {
    let is_declared = |name: &&str| table.all().iter().any(|key| key.name == *name);
    let rule = |key: &&Key| {
        let others = key.alternatives.iter().copied().filter(is_declared);
        match others.map(has).collect::<Vec<_>>() {
            others if others.is_empty() => has(key.name),
            others => {
                let any = [others, vec![has(key.name)]].concat();
                json!({ "if": { "type": "object" }, "then": { "oneOf": any } })
            }
        }
    };
    keys.iter().filter(|key| key.default == Usual::Needed).map(rule).collect()
}

/// One item, or a list of them that keeps to `bounds`.
fn or_list(mut item: Shape, mut bounds: Value) -> Shape {
    bounds["items"] = flatten(item.clone());
    item.insert("array", bounds);
    item
}

/// Of two shapes that have a type in common, either will do.
fn union(shapes: impl Iterator<Item = Shape>) -> Shape {
    let mut all = Shape::new();
    for (name, keywords) in shapes.flatten() {
        let merged = match all.remove(name) {
            None => keywords,
            Some(known) if known == keywords => known,
            Some(known) => json!({ "anyOf": [known, keywords] }),
        };
        all.insert(name, merged);
    }
    all
}

fn flatten(shape: Shape) -> Value {
    let names: Vec<&str> = shape.keys().copied().collect();
    let mut schema =
        if let [name] = names[..] { json!({ "type": name }) } else { json!({ "type": names }) };
    let mut rules = Vec::new();
    for (name, keywords) in shape {
        // These two would apply to values of the other types too.
        if names.len() > 1 && ["enum", "anyOf"].iter().any(|it| keywords.get(it).is_some()) {
            rules.push(json!({ "if": { "type": name }, "then": keywords }));
            continue;
        }
        for (keyword, value) in keywords.as_object().into_iter().flatten() {
            match value.as_array().filter(|_| keyword == "allOf") {
                Some(more) => rules.extend(more.iter().cloned()),
                None => schema[keyword] = value.clone(),
            }
        }
    }
    if !rules.is_empty() {
        schema["allOf"] = rules.into();
    }
    schema
}

fn describe(key: &Key) -> String {
    let mut lines = vec![key.meaning.into(), format!("Value: {}", kind_in_words(&key.kind))];
    lines.extend(
        Some(default_in_words(key)).filter(|it| !it.is_empty()).map(|it| format!("Default: {it}")),
    );
    lines.extend(key.live_since.map(|_| "Its formula can ask about the run.".into()));
    lines.extend((key.since > 1).then(|| format!("It needs format {}.", key.since)));
    lines.join("  \n")
}
