//! Puts a pack's names in place of the numbers in a dump.

use super::names::{List, Names};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::HashMap;
use wingmate_sim::math::Real;
use wingmate_sim::rules::MAX_BULLET_KINDS;
use wingmate_sim::{MAX_SEATS, Rules};

type Fields = Map<String, Value>;

/// What has a name already, or fits none, is left as it is.
pub fn put_in_names(dump: &mut Value, rules: &Rules) {
    name_within(dump, "", &Names::of(rules));
}

/// `under` is the key of `tree`, or of the list that it is in.
fn name_within(tree: &mut Value, under: &str, names: &Names) {
    match tree {
        Value::Array(items) => items.iter_mut().for_each(|item| name_within(item, under, names)),
        Value::Object(fields) => {
            add_own_name(fields, under, names);
            name_options(fields, names);
            for (key, value) in fields.iter_mut() {
                match named(value, under, key, names) {
                    Some(named) => *value = named,
                    None => name_within(value, key, names),
                }
            }
            name_variables(fields, names); // Last, so that none is taken for a field of its name.
        }
        _ => {}
    }
}

fn named(value: &Value, under: &str, key: &str, names: &Names) -> Option<Value> {
    let list = match (under, key) {
        ("" | "saved", "flags") => return set_of(value["words"].as_array()?, &names.flags),
        ("" | "saved", "items") | ("players", "powers") => {
            return set_of(std::slice::from_ref(value), &names.powers);
        }
        ("bullets", "tags") => return value.as_array()?.iter().map(|it| tag(it, names)).collect(),
        ("" | "saved", "stage") => &names.stages,
        ("" | "saved", "map") => &names.maps,
        ("" | "saved", "music") | ("banner", "title" | "subtitle") => &names.texts,
        ("" | "saved", "skip_to") | ("fight", "phase") => &names.phases,
        ("setup", "start") => &names.starts,
        ("setup", "mode") => &names.modes,
        ("cutscene", "speech") => &names.speeches,
        ("loadout", "choice") => &names.ships_on_offer,
        ("actors", "kind") => &names.actors,
        ("lasers", "kind") => &names.bullets,
        ("route", "path") => &names.motions,
        ("emitters", "gun") => &names.guns,
        ("choices", "prompt") => &names.prompts,
        ("runners", "entry" | "next") | ("Call" | "CallWith", "back") => &names.commands,
        ("actors" | "current" | "previous", "look") => &names.looks,
        _ => return None,
    };
    name_in(list, value)
}

fn name_in(list: &List, number: &Value) -> Option<Value> {
    Some(list.get(usize::try_from(number.as_u64()?).ok()?)?.as_str().into())
}

/// An actor's is that of its kind, and a script's that of the step that it is at.
fn add_own_name(fields: &mut Fields, under: &str, names: &Names) {
    let name = match under {
        "actors" => fields.get("kind").and_then(|kind| name_in(&names.families, kind)),
        "runners" => (fields.get("next").and_then(Value::as_u64))
            .and_then(|next| name_in(&names.steps, &next.saturating_sub(1).into())),
        _ => None,
    };
    fields.extend(name.map(|name| ("name".into(), name)));
}

fn name_options(choice: &mut Fields, names: &Names) -> Option<()> {
    let options = names.options.get(usize::try_from(choice.get("prompt")?.as_u64()?).ok()?)?;
    for offer in choice.get_mut("offers")?.as_array_mut()? {
        let option = offer.get_mut("option")?;
        *option = name_in(options, option)?;
    }
    Some(())
}

/// Whether each name's bit is set. `None` if a bit that has no name is.
fn set_of(words: &[Value], names: &List) -> Option<Value> {
    let words: Vec<u64> = words.iter().map(Value::as_u64).collect::<Option<_>>()?;
    let is_set = |bit: usize| words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1);
    let set = names.iter().enumerate().map(|(bit, name)| (name, is_set(bit)));
    (!(names.len()..words.len() * 64).any(is_set)).then(|| set.collect())
}

fn tag(tag: &Value, names: &Names) -> Option<Value> {
    let tag = usize::try_from(tag.as_u64()?).ok()?;
    let grazed = ["", ", grazed"].get(tag / MAX_BULLET_KINDS)?;
    Some(format!("{}{grazed}", names.bullets.get(tag % MAX_BULLET_KINDS)?).into())
}

/// `world` may be a checkpoint. Each row of values gets its variables' names, and its holder's.
fn name_variables(world: &mut Fields, names: &Names) -> Option<()> {
    let actors = world.get("actors")?.as_array()?.iter();
    let kinds: HashMap<u64, String> =
        actors.filter_map(|it| Some((it["id"].as_u64()?, it["name"].as_str()?.into()))).collect();
    let variables = match world.contains_key("extras") {
        true => world.get_mut("extras")?.get_mut("variables")?,
        false => world.get_mut("variables")?,
    };
    let values = |key: &str| Vec::<Real>::deserialize(&variables[key]).ok();
    let seats = (1..=MAX_SEATS).map(|seat| format!("seat {seat}"));
    let holders = Vec::<u64>::deserialize(&variables["holders"]).ok()?.into_iter();
    let holders =
        holders.map(|id| format!("{} {id}", kinds.get(&id).map_or("actor", String::as_str)));
    let named = [
        ("party", row(&values("party")?, &names.party_variables)),
        ("players", rows(&values("players")?, &names.player_variables, seats)),
        ("unset", row(&values("unset")?, &names.actor_variables)),
        ("actors", rows(&values("actors")?, &names.actor_variables, holders)),
    ];
    named.into_iter().for_each(|(key, value)| variables[key] = value);
    Some(())
}

fn rows(values: &[Real], names: &List, holders: impl Iterator<Item = String>) -> Value {
    holders.zip(values.chunks(names.len().max(1)).map(|values| row(values, names))).collect()
}

/// A fraction is text, as JSON's numbers would lose some of its 64 bits.
fn row(values: &[Real], names: &List) -> Value {
    let exact = |value: &Real| match value.frac().is_zero() {
        true => Value::from(value.to_num::<i64>()),
        false => value.to_string().into(),
    };
    names.iter().zip(values.iter().map(exact)).collect()
}
