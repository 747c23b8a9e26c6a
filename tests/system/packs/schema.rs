//! The JSON Schema takes what the compiler takes, and refuses the mistakes that it can see.

use super::docs::sampler;
use crate::support::*;
use serde_json::Value;
use wingmate_content::{Pack, disk, keys};

/// Whether `value` fits, by those keywords of draft 7 that the schema uses. Patterns aren't tried.
fn fits(value: &Value, schema: &Value, root: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return schema == true };
    let (table, list, number) = (value.as_object(), value.as_array(), value.as_f64());
    let (entries, items) = (|| table.into_iter().flatten(), || list.into_iter().flatten());
    let is_of_type = |name: &Value| match name.as_str().unwrap() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "integer" => number.is_some_and(|it| it.fract() == 0.0),
        _ => value.is_number(),
    };
    keywords.iter().all(|(keyword, given)| {
        let each = || given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice).iter();
        let fitting = || each().filter(|it| fits(value, it, root)).count();
        match keyword.as_str() {
            "type" => each().any(is_of_type),
            "enum" | "const" => each().any(|it| it == value),
            "minimum" => number.is_none() || number >= given.as_f64(),
            "maximum" => number.is_none() || number <= given.as_f64(),
            "minItems" => list.is_none() || Some(items().count() as u64) >= given.as_u64(),
            "maxItems" => Some(items().count() as u64) <= given.as_u64(),
            "items" => items().all(|item| fits(item, given, root)),
            "required" => {
                table.is_none_or(|it| each().all(|key| it.contains_key(key.as_str().unwrap())))
            }
            "properties" => {
                entries().all(|(key, it)| given.get(key).is_none_or(|own| fits(it, own, root)))
            }
            "additionalProperties" => entries()
                .all(|(key, it)| schema["properties"].get(key).is_some() || fits(it, given, root)),
            "propertyNames" => entries().all(|(key, _)| fits(&key.as_str().into(), given, root)),
            "dependencies" => {
                entries().all(|(key, _)| given.get(key).is_none_or(|it| fits(value, it, root)))
            }
            "allOf" => each().all(|it| fits(value, it, root)),
            "anyOf" => fitting() > 0,
            "oneOf" => fitting() == 1,
            "not" => fitting() == 0,
            "if" => fitting() == 0 || fits(value, &schema["then"], root),
            "$ref" => fits(value, root.pointer(&given.as_str().unwrap()[1..]).unwrap(), root),
            "then" | "pattern" | "$schema" | "definitions" | "title" | "description"
            | "default" => true,
            other => panic!("this validator lacks `{other}`"),
        }
    })
}

fn is_valid(text: &str, schema: &Value) -> bool {
    fits(&serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap(), schema, schema)
}

#[test]
fn every_file_of_every_game_and_of_the_reference_fits_the_printed_schema() {
    let printed = Sandbox::new().run("wingmate-pack schema").exits(0).stdout;
    let schema: Value = serde_json::from_str(&printed).unwrap();
    let parents = ["crates/content/games", "examples"].map(|it| repository().join(it).read_dir());
    let folders = parents.into_iter().flatten().flatten().map(|entry| entry.unwrap().path());
    let games = folders.filter(|it| it.is_dir()).map(|it| disk::read_whole_folder(&it).unwrap());
    let mut tried = 0;
    for files in games.chain([sampler()]) {
        for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with(".toml")) {
            let text = std::str::from_utf8(bytes).unwrap();
            assert!(is_valid(text, &schema), "{path}:\n{text}");
            tried += 1;
        }
    }
    assert!(tried > 30, "{tried}");
}

#[test]
fn the_schema_and_the_compiler_agree_on_each_kind_of_mistake() {
    let schema = keys::schema();
    let head = "format = 2\nname = 'test'\nplay = 's'\nstages.s.steps = []\nbullets.b = {}\n";
    // What is right, a part of that, and what makes it wrong in that part's place.
    let cases = [
        ("actors.a.health = 3", "health", "helth"),
        ("actors.a.health = 3", "3", "0"),
        ("actors.a.health = 3", "3", "2.5"),
        ("actors.a.friendly = true", "true", "1"),
        ("actors.a.facing = 'west'", "west", "left"),
        ("actors.a.box = [4, 5]", "5", "5, 6"),
        ("actors.a.motion = { type = 'fly', speed = 1 }", "speed", "turn"),
        ("actors.a.motion = { type = 'seek', speed = 1, within = 9 }", "seek", "fly"),
        ("motions.m = { type = 'hold', fall = 1 }", "type = 'hold',", ""),
        ("motions.m.sequence = { type = 'hold' }", "sequence", "type = 'hold'\nmotions.m.sequence"),
        ("guns.g = { form = 'fan', bullet = 'b', gap = 5 }", "fan", "ring"),
        ("guns.g = { form = 'fan', bullet = 'b' }", ", bullet = 'b'", ""),
        ("ship = { handling = 'direct', speed = [1, 2] }", "direct", "walk"),
        ("ship.weapon = 'none'", "none", "laser"),
        (
            "scripts.a.steps = ['c', { wait = 1 }]\nscripts.c.steps = []",
            "wait = 1",
            "wait = 1, win = true",
        ),
        ("scripts.a.steps = { repeat = 2, steps = [] }", ", steps = []", ""),
        ("scripts.a.steps = { banner = 'Hi', subtitle = 'there' }", "banner", "say"),
        ("scripts.a.steps = { spawn = 'a', guns = [], x = 0.5 }\nactors.a = {}", "0.5", "320"),
        ("scripts.a.steps = { choose = [[{ wait = 1 }], { wait = 2 }] }", "wait = 1", "wiat = 1"),
        ("variables.v = { of = 'actor' }\nactors.a.steps.add.self.v = 1", "v = 1", "v = [1]"),
        ("scripts = {}", "scripts", "looks"),
    ];
    for (right, part, slip) in cases {
        for (rules, is_right) in [(right.into(), true), (right.replace(part, slip), false)] {
            let text = format!("{head}{rules}");
            let compiles = Pack::compile(files(&[("pack.toml", &text)])).is_ok();
            assert_eq!((is_valid(&text, &schema), compiles), (is_right, is_right), "{rules}");
        }
    }
    let others =
        ["name = 'x'", "looks.a.scale = 'big'", "effects.e.volume = 1", "themes.t.tempo = 90"];
    others.into_iter().for_each(|text| assert!(!is_valid(text, &schema), "{text}"));
}
