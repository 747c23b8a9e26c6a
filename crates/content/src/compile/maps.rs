//! Tiled maps as places to play. An object's properties are the keys of an actor, and are read like
//! any rules.

use super::Compiler;
use crate::files::PackFiles;
use crate::keys::{self, Kind};
use crate::map::{self, MapObject, TileMap, name_of};
use crate::problem::{Report, likeness};
use crate::reader::{Fields, NOT_UTF8, Value};
use wingmate_sim::math::{Fx, Shape, Vec2};
use wingmate_sim::printable;
use wingmate_sim::rules::{ArenaKind, Command, Id, Map, Placement};

static MAP: Kind = Kind::Table(&keys::MAP);
static OBJECT: Kind = Kind::Table(&keys::OBJECT);
/// Where the party appears when no marker is named. A map that has none gets one near its middle.
const START: &str = "start";
/// Smaller tiles would make a walker's every step slow to check.
const MIN_TILE_SIDE: u32 = 4;
/// Properties that an author may expect to work on a plain rectangle.
const ACTORS_ALONE: [&str; 7] =
    ["text", "to", "switch", "opens", "when_used", "when_touched", "when_killed"];

/// A map, with the tables of keys that it and each of its objects stand for.
pub struct MapKeys<'a> {
    pub path: &'a str,
    tiles: &'a TileMap,
    own: toml::Value,
    objects: Vec<toml::Value>,
}

/// `None` if any map can't be read. One whose text is garbled is reported and left out.
pub fn read_all<'a>(files: &'a PackFiles, report: &Report) -> Option<Vec<MapKeys<'a>>> {
    let (mut maps, mut has_all) = (Vec::new(), true);
    for path in map::all_in(files) {
        let Some(tiles) = map::read(files, path, report) else {
            has_all = false;
            continue;
        };
        let own =
            tiles.properties.iter().filter(|(key, _)| map::OF_THE_MAP.contains(&key.as_str()));
        let own = table_of(own.map(|(key, value)| (key.as_str(), value.clone())));
        let objects: Vec<_> = tiles.objects.iter().map(keys_of).collect();
        let lines = objects.iter().zip(tiles.objects.iter().map(|object| object.line));
        let garbled = [(&own, 1)].into_iter().chain(lines).find(|(keys, _)| is_garbled(keys));
        match garbled.map(|(_, line)| line) {
            Some(line) => report.on_line(path, line, NOT_UTF8.0, NOT_UTF8.1),
            None => maps.push(MapKeys { path, tiles, own, objects }),
        }
    }
    has_all.then_some(maps)
}

/// Without a class it is no actor, and has at most a name.
fn keys_of(object: &MapObject) -> toml::Value {
    let has_class = !object.class.is_empty();
    let properties = object.properties.iter().map(|(key, value)| (key.as_str(), value));
    let properties = properties.filter(|(key, _)| has_class && !map::FLAGS.contains(key));
    let class = has_class.then(|| ("class", object.class.as_str().into()));
    let name = (!object.name.trim().is_empty()).then(|| ("name", object.name.as_str().into()));
    table_of(properties.map(|(key, value)| (key, value.clone())).chain(class).chain(name))
}

/// Text of several lines becomes a list of them.
fn table_of<'k>(entries: impl Iterator<Item = (&'k str, toml::Value)>) -> toml::Value {
    let entries = entries.map(|(key, value)| match value.as_str() {
        Some(text) if text.contains('\n') => (printable(key), Vec::from_iter(text.lines()).into()),
        _ => (printable(key), value),
    });
    toml::Value::Table(entries.collect())
}

fn is_garbled(value: &toml::Value) -> bool {
    let is_bad = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
    match value {
        toml::Value::String(text) => is_bad(text),
        toml::Value::Array(items) => items.iter().any(is_garbled),
        toml::Value::Table(table) => table.iter().any(|(key, it)| is_bad(key) || is_garbled(it)),
        _ => false,
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn define_map(&mut self, keys: &'a MapKeys, report: &'a Report) {
        let (tiles, root) = (
            keys.tiles,
            Value::converted(&keys.own, keys.path, 1, report).declared_as(&MAP, self.reading),
        );
        let (name, [width, height]) = (name_of(root.path()), tiles.tile_size);
        if width.min(height) < MIN_TILE_SIDE
            && self.has_arena(|it| it.kind == ArenaKind::Maps || it.terrain.is_some())
        {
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
        root.called("map").fields(|table| {
            map.title = table.get("title").text().unwrap_or(name).into();
            map.music = self.theme(table.get("music"));
        });
        for (value, object) in keys.objects.iter().zip(&tiles.objects) {
            let value = Value::converted(value, keys.path, object.line, report)
                .declared_as(&OBJECT, self.reading);
            value.called("object").fields(|table| self.read_object(table, object, &mut map));
        }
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
        // A warning fails the check of a pack of format 1, which has always allowed one cell more.
        let slack = i32::from(self.reading.format == 1);
        if (0..2).any(|axis| !(0..map.cells[axis] + slack).contains(&cell[axis])) {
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

    /// It needs only the maps' paths, so it can come before they are defined.
    pub(super) fn find_map(&mut self, value: Value<'a>) -> Option<Id<Map>> {
        let name = value.text()?;
        let Some(place) = self
            .map_paths
            .iter()
            .position(|path| name_of(path).to_lowercase() == name.to_lowercase())
        else {
            return self.no_map(value, name);
        };
        self.depend(value, self.map_paths[place]);
        Some(Id::new(place as u32))
    }

    fn no_map<T>(&self, place: Value<'a>, name: &str) -> Option<T> {
        let known = self.map_paths.iter().map(|path| name_of(path));
        let mend = place.report.suggest(name, known, &format!("save a map as maps/{name}.tmx"));
        place.problem(format!("there is no map called `{name}`"), mend)
    }

    /// `MAP:MARKER`, `MAP`, or a `MARKER` of whichever map the party is on.
    pub(super) fn read_journey(&mut self, value: Value<'a>) -> Option<Command> {
        let text = value.text()?;
        if !self.has_arena(|arena| arena.kind == ArenaKind::Maps) {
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
            return self.no_map(value, name);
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
