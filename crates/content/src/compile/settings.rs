//! What only `pack.toml` says: the game's name, its arena, its difficulties and its caps.

use super::Compiler;
use super::numbers::Draft;
use super::vocabulary::Context;
use crate::format::{self, MANIFEST};
use crate::reader::{Fields, Value};
use wingmate_sim::rules::{Arena, ArenaKind, Defeat, Limits, Numbers};

/// Of a pack's name.
pub const MAX_NAME_BYTES: usize = 40;
const TABLES: [&str; 7] = ["arena", "ship", "defeat", "difficulty", "limits", "patterns", "panel"];

/// The manifest's tables, which are read once every name is known.
pub struct Settings<'a>([Value<'a>; TABLES.len()]);

impl<'a> Compiler<'a> {
    pub(super) fn read_manifest(&mut self, file: &Fields<'a>) -> Settings<'a> {
        format::read(file.get("format"));
        self.rules.name = read_name(file.get("name")).unwrap_or_default();
        self.rules.title = file.get("title").text().unwrap_or(&self.rules.name).into();
        let may_have_modes = self.reading.format > 1;
        self.stage_order =
            Some(if may_have_modes { file.get("play") } else { file.require("play") });
        self.rules.pickups_always_react = self.reading.format > 1;
        Settings(TABLES.map(|key| file.get(key)))
    }

    pub(super) fn define_settings(
        &mut self,
        Settings([arena, ship, defeat, difficulty, limits, patterns, panel]): Settings<'a>,
    ) {
        self.within(Context { lacks_actor: true, ..Context::default() }, |it| {
            it.rules.arena = arena.fields_or_none(|table| it.read_arena(table, None));
            it.rules.arenas.add(it.rules.arena.clone());
            it.define_ships(ship);
            it.rules.defeat = defeat.fields_or_none(|table| it.read_defeat(table));
        });
        difficulty.fields_or_none(|table| self.read_scaling(table));
        self.rules.limits = limits.fields_or_none(|table| self.read_limits(table));
        let fixed_rand = patterns.fields(|table| self.fixed(table.get("rand")));
        self.rules.patterns.fixed_rand = fixed_rand.flatten().map(Numbers::real);
        self.define_panel(panel);
    }

    /// Whatever the table leaves out is as in `base`.
    pub(super) fn read_arena(&mut self, table: &Fields<'a>, base: Option<Arena>) -> Arena {
        use ArenaKind::{Maps, Scrolling, Walled, Wrapping};
        table.set_inherits(base.is_some());
        let base = base.unwrap_or_default();
        let terrain = table.get("terrain");
        let part = Arena {
            kind: table
                .get("type")
                .chosen(&[Scrolling, Wrapping, Walled, Maps])
                .unwrap_or(base.kind),
            size: self.fixed(table.get("size")).map_or(base.size, Numbers::pair),
            margin: self.fixed(table.get("margin")).map_or(base.margin, Numbers::fx),
            terrain: if terrain.given().is_some() { self.find_map(terrain) } else { base.terrain },
            ..base
        };
        if terrain.given().is_some() && matches!(part.kind, Maps | Wrapping) {
            terrain.complain(
                "only an arena that scrolls or is walled can have terrain",
                "write `type = \"scrolling\"`",
            );
        }
        let terrain = part.terrain.filter(|_| matches!(part.kind, Scrolling | Walled));
        let mut arena = Draft { formulas: part.formulas.clone(), part: Arena { terrain, ..part } };
        self.set(&mut arena, table.get("scroll"), |it, n| it.scroll = n.fx());
        self.set(&mut arena, table.get("heading"), |it, n| it.heading = n.angle());
        self.skips_unknown_classes |= table.get("skip_unknown_classes").flag().unwrap_or(false);
        Arena { formulas: arena.formulas, ..arena.part }
    }

    fn read_defeat(&mut self, table: &Fields<'a>) -> Defeat {
        let mut defeat = Draft::new(Defeat {
            linger: self.fixed(table.get("linger")).map_or(0, Numbers::ticks),
            restart: self.fixed(table.get("restart")).map(Numbers::ticks),
            respawn: self.fixed(table.get("respawn")).map_or(0, Numbers::ticks),
            resets_score: table.get("resets_score").flag().unwrap_or_default(),
            ..Defeat::default()
        });
        self.set(&mut defeat, table.get("lives"), |it, n| it.lives = n.count());
        match table.get("continues") {
            continues if continues.is_word("unlimited") => defeat.part.continues = u32::MAX,
            continues => self.set(&mut defeat, continues, |it, n| it.continues = n.count()),
        }
        let may_continue =
            defeat.part.continues > 0 || defeat.formulas.iter().any(|it| it.key == "continues");
        let script = may_continue.then(|| self.compile_continue_prompt(table.origin));
        Defeat { script, formulas: defeat.formulas, ..defeat.part }
    }

    fn read_scaling(&mut self, table: &Fields<'a>) {
        for (place, key) in ["easy", "normal", "hard"].into_iter().enumerate() {
            let read = table
                .get(key)
                .fields(|table| ["rank", "health"].map(|key| self.fixed(table.get(key))));
            let ([rank, health], level) =
                (read.unwrap_or_default(), &mut self.rules.scaling.levels[place]);
            (level.rank, level.health) =
                (rank.map_or(level.rank, Numbers::real), health.map_or(level.health, Numbers::fx));
        }
        self.rules.scaling.health_per_player =
            self.fixed(table.get("health_per_player")).map(Numbers::fx).unwrap_or_default();
    }

    fn read_limits(&mut self, table: &Fields<'a>) -> Limits {
        let mut limit = |key| self.fixed(table.get(key)).map_or(1, Numbers::count);
        Limits {
            bullets: limit("bullets"),
            scripted_bullets: limit("scripted_bullets"),
            actors: limit("actors"),
            shots: limit("shots"),
            guns: limit("guns"),
            scripts: limit("scripts"),
            script_steps: limit("script_steps"),
            pattern_steps: limit("pattern_steps"),
            lasers: limit("lasers"),
            searches: limit("searches"),
        }
    }
}

/// For any other file than the manifest.
pub fn refuse_settings(file: &Fields<'_>) {
    let is_setting = |entry: &Value| {
        ["play"].iter().chain(&TABLES).any(|key| key.eq_ignore_ascii_case(entry.key))
    };
    for entry in file.origin.entries().into_iter().filter(is_setting) {
        entry.complain(
            format!("`{}` belongs in {MANIFEST}", entry.key.to_lowercase()),
            "move it there",
        );
        file.excuse_the_rest();
    }
}

/// The name becomes part of file names, so it must not lead out of a folder.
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
