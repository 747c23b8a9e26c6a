//! What only `pack.toml` says: the game's name, its arena, its difficulties and its caps.

use super::Compiler;
use crate::format::{self, MANIFEST};
use crate::reader::{Fields, Value};
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{Arena, ArenaKind, Defeat, Limits, Scaling};

const MAX_NAME_BYTES: usize = 40;

impl<'a> Compiler<'a> {
    pub(super) fn read_manifest(&mut self, file: &Fields<'a>) {
        format::read(file.require("format"));
        self.rules.name = read_name(file.require("name")).unwrap_or_default();
        self.rules.title = file.get("title").text().unwrap_or(&self.rules.name).into();
        self.stage_order = Some(file.require("play"));
        file.get("arena").fields(|arena| {
            read_arena(arena, &mut self.rules.arena);
            self.skips_unknown_classes = arena.get("skip_unknown_classes").flag().unwrap_or(false);
        });
        self.rules.ship = self.read_ship(file.get("ship"));
        self.rules.defeat = file.get("defeat").fields(read_defeat).unwrap_or_default();
        file.get("difficulty").fields(|levels| read_scaling(levels, &mut self.rules.scaling));
        file.get("limits").fields(|limits| read_limits(limits, &mut self.rules.limits));
        let fixed_rand = file.get("patterns").fields(|patterns| patterns.get("rand").real(0..=1));
        self.rules.patterns.fixed_rand = fixed_rand.flatten();
    }
}

/// For any other file than the manifest.
pub fn refuse_settings(file: &Fields) {
    let settings = ["play", "arena", "ship", "defeat", "difficulty", "limits"];
    while let Some(key) = file.unasked_among(&settings) {
        file.get(key).complain(format!("`{key}` belongs in {MANIFEST}"), "move it there");
    }
}

/// The name becomes part of file names, so it is held to what is safe in one.
fn read_name(value: Value) -> Option<String> {
    let name = value.text()?.to_lowercase();
    let is_safe = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    if name.starts_with(char::is_alphanumeric)
        && name.len() <= MAX_NAME_BYTES
        && name.chars().all(is_safe)
    {
        return Some(name);
    }
    let mend =
        format!("use up to {MAX_NAME_BYTES} letters, digits, `-` and `_`; `title` can be anything");
    value.problem(format!("`{name}` can't be a pack's name"), mend)
}

fn read_defeat(table: &Fields) -> Defeat {
    Defeat {
        linger: table.get("linger").ticks(0).unwrap_or(0),
        restart: table.get("restart").ticks(TICKS_PER_SECOND.into()),
    }
}

fn read_arena(table: &Fields, arena: &mut Arena) {
    let kinds = [
        ("scrolling", ArenaKind::Scrolling),
        ("wrapping", ArenaKind::Wrapping),
        ("walled", ArenaKind::Walled),
        ("maps", ArenaKind::Maps),
    ];
    arena.kind = table.get("type").choice(&kinds).unwrap_or_default();
    arena.size = table.get("size").pair(|side| side.number(32..=4096)).unwrap_or(arena.size);
    arena.scroll = table.get("scroll").speed().unwrap_or(Fx::ZERO);
    arena.margin = table.get("margin").number(0..=1024).unwrap_or(arena.margin);
}

fn read_scaling(table: &Fields, scaling: &mut Scaling) {
    let levels = [table.get("easy"), table.get("normal"), table.get("hard")];
    for (value, level) in levels.into_iter().zip(&mut scaling.levels) {
        value.fields(|table| {
            level.rank = table.get("rank").real(0..=1).unwrap_or(level.rank);
            level.health = table.get("health").number(0..=100).unwrap_or(level.health);
        });
    }
    let per_player = table.get("health_per_player").number(0..=10);
    scaling.health_per_player = per_player.unwrap_or(scaling.health_per_player);
}

fn read_limits(table: &Fields, limits: &mut Limits) {
    for (value, limit, most) in [
        (table.get("bullets"), &mut limits.bullets, 2_000_000),
        (table.get("scripted_bullets"), &mut limits.scripted_bullets, 50_000),
        (table.get("actors"), &mut limits.actors, 4_000),
        (table.get("shots"), &mut limits.shots, 4_000),
        (table.get("guns"), &mut limits.guns, 4_000),
        (table.get("scripts"), &mut limits.scripts, 4_000),
        (table.get("script_steps"), &mut limits.script_steps, 20_000),
        (table.get("pattern_steps"), &mut limits.pattern_steps, 2_000_000),
    ] {
        *limit = value.count(1..=most).unwrap_or(*limit);
    }
}
