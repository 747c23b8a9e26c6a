//! Tiled maps as places to play. An object's properties are the keys of an actor, so each map's
//! objects are written out as TOML, on the lines that they have in the map, and read like any rules.

use super::Compiler;
use crate::files::PackFiles;
use crate::map::{self, MapObject, Properties, TileMap};
use crate::problem::{Report, Source, likeness};
use crate::reader::{Fields, Value};
use std::fmt::Write;
use wingmate_sim::math::{Fx, Shape, Vec2};
use wingmate_sim::printable;
use wingmate_sim::rules::{ArenaKind, Command, Id, Map, Placement};

/// Where the party appears when no marker is named. A map that has none gets one near its middle.
const START: &str = "start";
/// Smaller tiles would make a walker's every step slow to check.
const MIN_TILE_SIDE: u32 = 4;
/// Properties that an author may expect to work on a plain rectangle.
const ACTORS_ALONE: [&str; 7] =
    ["text", "to", "switch", "opens", "when_used", "when_touched", "when_killed"];

/// Each map, and its objects as TOML.
pub fn read_all(files: &PackFiles, report: &Report) -> Vec<(TileMap, Source)> {
    let read = |path: &str| {
        let map = map::read(files, path, report)?;
        let text = transcript(&map);
        Some((map, Source { path: path.into(), text }))
    };
    files.rules_ending(".tmx").filter_map(|(path, _)| read(path)).collect()
}

fn transcript(map: &TileMap) -> String {
    let wanted = map.properties.iter().filter(|(key, _)| map::OF_THE_MAP.contains(&key.as_str()));
    let (mut text, mut line) = (format!("map = {{ {}objects = [", pairs(wanted)), 1);
    for object in &map.objects {
        text.extend((line..object.line).map(|_| '\n'));
        line = line.max(object.line);
        let mut keys = Properties::new();
        if !object.class.is_empty() {
            keys.clone_from(&object.properties);
            keys.retain(|key, _| !map::FLAGS.contains(&key.as_str()));
            keys.insert("class".into(), object.class.clone().into());
        }
        keys.extend(
            (!object.name.trim().is_empty()).then(|| ("name".into(), object.name.clone().into())),
        );
        let _ = write!(text, "{{ {} }},", pairs(keys.iter()).trim_end_matches(", "));
    }
    text + "] }"
}

/// All on one line: text of several lines becomes a list of them.
fn pairs<'p>(properties: impl Iterator<Item = (&'p String, &'p toml::Value)>) -> String {
    let pair = |(key, value): (&String, &toml::Value)| {
        let value = match value.as_str().filter(|text| text.contains('\n')) {
            Some(text) => toml::Value::from(text.lines().collect::<Vec<_>>()),
            None => value.clone(),
        };
        format!("{} = {value}, ", toml::Value::from(printable(key)))
    };
    properties.map(pair).collect()
}

/// What scripts call a map: the name of its file, with no folder and no ending.
pub fn name_of(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

impl<'a> Compiler<'a> {
    pub(super) fn define_map(&mut self, tiles: &TileMap, root: Value<'a>) {
        let (name, [width, height]) = (name_of(root.path()), tiles.tile_size);
        if width.min(height) < MIN_TILE_SIDE && self.rules.arena.kind == ArenaKind::Maps {
            root.complain(
                format!("the map's tiles are {width} by {height} pixels"),
                format!("make them at least {MIN_TILE_SIDE} each way"),
            );
        }
        if let Some(other) = self.map_called(name) {
            root.complain(
                format!("{} is also called `{name}`", self.rules.maps[other].path),
                "rename one",
            );
        }
        tiles.warnings.iter().for_each(|warning| self.warnings.add(warning));
        let mut map = Map {
            path: root.path().into(),
            title: name.into(),
            music: None,
            cells: [tiles.columns, tiles.rows].map(u32::cast_signed),
            tile: Vec2::whole(width.max(1).cast_signed(), height.max(1).cast_signed()),
            solid: tiles.solid.clone(),
            placements: Vec::new(),
            markers: Vec::new(),
        };
        root.fields_or_none(|file| file.get("map")).fields(|table| {
            map.title = table.get("title").text().unwrap_or(name).into();
            map.music = self.theme(table.get("music"));
            for (value, object) in table.get("objects").items().into_iter().zip(&tiles.objects) {
                value.called("object").fields(|table| self.read_object(table, object, &mut map));
            }
        });
        let [column, row] = tiles.open_ground;
        let ground = map.tile.scaled(Vec2::whole(column, row)) + map.tile * Fx::HALF;
        map.markers.push((self.labels.write(START, root), ground));
        // The sort is stable, so of two with one name the first in the file is kept.
        map.markers.sort_by_key(|(label, _)| label.0);
        map.markers.dedup_by_key(|(label, _)| label.0);
        self.rules.maps.add(map);
    }

    fn read_object(&mut self, table: &Fields<'a>, object: &MapObject, map: &mut Map) {
        let class = table.get("class");
        let is_start = object.name.trim().eq_ignore_ascii_case(START);
        let is_actor = self.actors.id_of(object.class.trim()).is_some();
        if is_start && map.is_solid(map.cell_at(object.centre)) {
            let cause = format!("`{START}` is in a solid cell, or off the map");
            self.warn(table.origin, cause, "move it onto open ground");
        }
        if self.skips_unknown_classes && !is_actor {
            map.markers.extend(is_start.then(|| (self.labels.write(START, class), object.centre)));
            return table.excuse_the_rest();
        }
        if !is_actor && class.is_word(START) {
            let mend = format!("clear its Class, and set its Name to `{START}`");
            table.excuse_the_rest();
            return class.complain(format!("`{START}` is a marker's name, not a class"), mend);
        }
        if object.class.is_empty()
            && let Some(key) = ACTORS_ALONE.iter().find(|&&key| object.properties.contains_key(key))
        {
            let cause = format!("`{key}` does nothing on an object that has no class");
            self.warn(table.origin, cause, "set its Class to the name of an actor");
        }
        map.markers.extend(
            table.get("name").text().map(|name| (self.labels.write(name, class), object.centre)),
        );
        let Some(named) = self.actors.find(class) else { return table.excuse_the_rest() };
        let cell = map.cell_at(object.centre);
        if (0..2).any(|axis| !(0..=map.cells[axis]).contains(&cell[axis])) {
            self.warn(table.origin, "this actor is off the map", "move it onto the map");
        }
        let mut base = self.rules.actors[named].clone();
        if base.look.is_none() && object.size != Vec2::ZERO {
            base.shape = Shape::boxed(object.size);
        }
        let mut kind = self.vary_actor(table, base);
        kind.memory = (kind.once || kind.opens.is_some()).then(|| self.flags.private());
        map.placements.push(Placement {
            kind: if kind == self.rules.actors[named] {
                named
            } else {
                self.rules.actors.add(kind)
            },
            position: object.centre,
            condition: self.guard(table).unwrap_or_default(),
        });
    }

    fn map_called(&self, name: &str) -> Option<Id<Map>> {
        let name = name.trim().to_lowercase();
        self.rules
            .maps
            .iter()
            .find(|(_, map)| name_of(&map.path).to_lowercase() == name)
            .map(|(id, _)| id)
    }

    /// `MAP:MARKER`, `MAP`, or a `MARKER` of whichever map the party is on.
    pub(super) fn read_journey(&mut self, value: Value<'a>) -> Option<Command> {
        let text = value.text()?;
        if self.rules.arena.kind != ArenaKind::Maps {
            return value.problem(
                format!("`{}` needs an arena of maps", value.key),
                "set `type = \"maps\"` in [arena]",
            );
        }
        let (name, marker) = match text.split_once(':') {
            Some(parts) => parts,
            None if self.map_called(text).is_some() => (text, START),
            None => {
                let maps = self.rules.maps.iter().map(|(_, map)| name_of(&map.path));
                let like = maps.filter_map(|map| likeness(name_of(text), map)).min();
                let label = self.labels.read_or_else(text, value, like.map(|(_, map)| map));
                return Some(Command::GoTo(None, label));
            }
        };
        let Some(id) = self.map_called(name) else {
            let known = self.rules.maps.iter().map(|(_, map)| name_of(&map.path));
            let mend = value.report.suggest(name, known, &format!("save a map as maps/{name}.tmx"));
            return value.problem(format!("there is no map called `{name}`"), mend);
        };
        self.depend(value, self.files.get(&self.rules.maps[id].path)?.0);
        let (label, map) = (self.labels.id_of(marker), &self.rules.maps[id]);
        label
            .filter(|&label| map.marker(label).is_some())
            .map(|label| Command::GoTo(Some(id), label))
            .or_else(|| {
                let known = map.markers.iter().map(|&(label, _)| self.labels.name(label));
                let mend =
                    value.report.suggest(marker, known, "add an object with that name to the map");
                value.problem(format!("{} has no object called `{marker}`", map.path), mend)
            })
    }
}
