//! Turns a pack's rule files into [`Rules`].

mod actors;
mod bosses;
mod bullets;
mod calls;
mod conditions;
mod constants;
mod dependencies;
mod directions;
mod flights;
mod gun_forms;
mod guns;
mod maps;
mod media;
mod mentions;
mod motions;
mod names;
mod numbers;
mod panel;
mod places;
mod powers;
mod scripts;
mod settings;
mod shapes;
mod ship;
mod spawns;
mod stages;
mod steps;
mod strays;
mod talk;
mod templates;
mod variables;
mod vocabulary;
mod weapons;

pub use settings::MAX_NAME_BYTES;
pub use vocabulary::built_in_names;

use crate::art::Art;
use crate::files::PackFiles;
use crate::format::MANIFEST;
use crate::keys::{self, Kind};
use crate::problem::{Problems, Report, Source};
use crate::reader::{Document, Reading, Value};
use crate::sound::Sounds;
use dependencies::Dependencies;
use mentions::Mentions;
use names::Names;
use settings::Settings;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, VecDeque};
use vocabulary::Context;
use wingmate_sim::rules::{
    ActorKind, Arena, BulletKind, Command, Expr, Flag, GameMode, Gun, Id, Label, LookId, Origin,
    PartsInUse, Path, Phase, Power, Rules, ShipChoice, Stage, Table, Variable,
};

/// Bytes of pattern text in a pack, with each gun's file and each use of a reference counted.
const PATTERN_BUDGET: usize = 16 << 20;

static MANIFEST_KEYS: Kind = Kind::Table(&keys::MANIFEST);
static FILE_KEYS: Kind = Kind::Table(&keys::FILE);

/// What looks and sounds are checked against, where they are at hand.
type Media<'a> = (&'a Art, &'a Sounds);

/// Compiles the rules alone, as a replay needs them.
pub fn compile_rules(files: &PackFiles) -> Result<Rules, Problems> {
    files.refuse_newer()?;
    let report = Report::default();
    let (rules, _) = compile(files, None, &report, &Report::default());
    report.finish().map(|()| rules)
}

/// Gives the rules, and the paths of the TOML files, patterns and maps that a run can come to.
/// The rules are only fit to play if `report` stays empty. The format must not be newer.
pub(crate) fn compile(
    files: &PackFiles,
    media: Option<Media>,
    report: &Report,
    warnings: &Report,
) -> (Rules, BTreeSet<String>) {
    let toml_files = files.rules_ending(".toml");
    let sources: Vec<Source> =
        toml_files.map(|(path, bytes)| Source::decode(path, bytes)).collect();
    let parsed: Vec<_> = sources.iter().map(|source| Document::parse(source, report)).collect();
    if files.get(MANIFEST).is_none() {
        let mend = "a pack is a folder with a pack.toml; `wingmate-pack new` makes one";
        report.on_line(MANIFEST, 1, "this file is missing", mend);
        return Default::default();
    }
    // Whatever a broken file defines would be reported as missing everywhere else.
    let Some(documents) = parsed.into_iter().collect::<Option<Vec<Document>>>() else {
        return Default::default();
    };
    let is_empty_manifest = |root: &Value| is_manifest(root) && root.entries().is_empty();
    if let Some(root) = documents.iter().map(|it| it.root(report)).find(is_empty_manifest) {
        let mend = "give it a `format`, a `name` and stages to `play`; \
                    `wingmate-pack new DIR --blank` writes one to start from";
        root.complain("this file is empty", mend);
        return Default::default();
    }
    let reading = Reading { format: files.format(), has_newer_keys: false.into() };
    let documents = strays::without_strays(documents, reading.format, report, warnings);

    let Some(maps) = maps::read_all(files, report) else { return Default::default() };

    let mut compiler = Compiler::new(files, media, &reading, warnings);
    compiler.map_paths = maps.iter().map(|map| map.path).collect();
    let Some(settings) =
        compiler.read_files(documents.iter().map(|document| document.root(report)))
    else {
        return Default::default();
    };
    compiler.number_names();
    compiler.define_constants();
    compiler.number_ships_and_modes();
    compiler.define_named_formulas();
    compiler.define_variables();
    compiler.define_settings(settings);
    compiler.define_arenas();
    compiler.define_powers();
    compiler.define_bullets();
    compiler.define_motions();
    compiler.define_guns();
    compiler.define_actors();
    maps.iter().for_each(|map| compiler.define_map(map, report));
    compiler.define_scripts();
    let sources = compiler.take_dependencies().reachable();
    (compiler.finish(), sources)
}

fn is_manifest(root: &Value) -> bool {
    root.path().eq_ignore_ascii_case(MANIFEST)
}

struct Compiler<'a> {
    files: &'a PackFiles,
    media: Option<Media<'a>>,
    warnings: &'a Report,
    reading: &'a Reading,
    rules: Rules,
    /// Of the formulas that are being read.
    context: Context,
    bullets: Names<'a, BulletKind>,
    motions: Names<'a, Path>,
    guns: Names<'a, Gun>,
    actors: Names<'a, ActorKind>,
    scripts: Names<'a, Command>,
    stages: Names<'a, Stage>,
    ships: Names<'a, ShipChoice>,
    modes: Names<'a, GameMode>,
    variables: Names<'a, Variable>,
    /// With the named formulas.
    constants: Names<'a, Expr>,
    constant_values: Table<Expr>,
    /// As they are listed to players.
    listed_ships: Vec<Value<'a>>,
    listed_modes: Vec<Value<'a>>,
    /// `[ship]` has a look, which so is that of any ship that names none.
    ships_share_a_look: bool,
    /// In order, and in lower case.
    actor_names: Vec<String>,
    map_paths: Vec<&'a str>,
    /// Of the stages that have their own.
    arenas_of: HashMap<&'a str, Id<Arena>>,
    /// Of each named script, by its place.
    params_of: HashMap<u32, calls::Params>,
    powers: Names<'a, Power>,
    flags: Mentions<'a, Flag>,
    labels: Mentions<'a, Label>,
    stage_order: Option<Value<'a>>,
    /// A map's objects whose class is no actor are left alone, instead of being slips.
    skips_unknown_classes: bool,
    look_ids: HashMap<String, LookId>,
    /// Scripts that have been referred to and are still to be compiled.
    queued: VecDeque<scripts::Queued<'a>>,
    /// The value behind each command.
    origins: Vec<Value<'a>>,
    /// The phases of each boss, by the place of its script.
    phases_of: HashMap<u32, Vec<Id<Phase>>>,
    pattern_budget: usize,
    /// Those that `Names` and `Mentions` don't know of.
    dependencies: Dependencies<'a>,
}

impl<'a> Compiler<'a> {
    fn new(
        files: &'a PackFiles,
        media: Option<Media<'a>>,
        reading: &'a Reading,
        warnings: &'a Report,
    ) -> Compiler<'a> {
        Compiler {
            files,
            media,
            warnings,
            reading,
            rules: Rules::default(),
            context: Context::default(),
            ships: Names::new("ship", "ships"),
            modes: Names::new("mode", "modes"),
            variables: Names::new("variable", "variables"),
            constants: Names::new("constant", "constants"),
            constant_values: Table::default(),
            listed_ships: Vec::new(),
            listed_modes: Vec::new(),
            ships_share_a_look: false,
            actor_names: Vec::new(),
            map_paths: Vec::new(),
            arenas_of: HashMap::new(),
            params_of: HashMap::new(),
            bullets: Names::new("bullet", "bullets"),
            motions: Names::new("motion", "motions"),
            guns: Names::new("gun", "guns"),
            actors: Names::new("actor", "actors"),
            scripts: Names::new("script", "scripts"),
            stages: Names::new("stage", "stages"),
            powers: Names::new("power", "powers"),
            flags: Mentions::default(),
            labels: Mentions::default(),
            stage_order: None,
            skips_unknown_classes: false,
            look_ids: HashMap::new(),
            queued: VecDeque::new(),
            origins: Vec::new(),
            phases_of: HashMap::new(),
            pattern_budget: PATTERN_BUDGET,
            dependencies: Dependencies::default(),
        }
    }

    /// Reads the manifest, and notes every named thing.
    fn read_files(&mut self, roots: impl Iterator<Item = Value<'a>>) -> Option<Settings<'a>> {
        let (manifest, others): (Vec<_>, Vec<_>) = roots.partition(is_manifest);
        let mut settings = None;
        for root in manifest.into_iter().chain(others) {
            let keys = if is_manifest(&root) { &MANIFEST_KEYS } else { &FILE_KEYS };
            root.declared_as(keys, self.reading).fields(|file| {
                if is_manifest(&root) {
                    self.dependencies.roots.push(root.path());
                    settings = Some(self.read_manifest(file));
                } else {
                    settings::refuse_settings(file);
                }
                media::refuse_media_tables(file);
                self.bullets.declare(file.get("bullets"));
                self.motions.declare(file.get("motions"));
                self.guns.declare(file.get("guns"));
                self.actors.declare(file.get("actors"));
                self.scripts.declare(file.get("scripts"));
                self.stages.declare(file.get("stages"));
                self.powers.declare(file.get("powers"));
                self.ships.declare(file.get("ships"));
                self.modes.declare(file.get("modes"));
                self.variables.declare(file.get("variables"));
                self.constants.declare(file.get("constants"));
                self.constants.declare(file.get("formulas"));
            });
        }
        self.actor_names = self.actors.names().map(String::from).collect();
        settings
    }

    fn warn(&self, place: Value<'a>, cause: impl AsRef<str>, mend: impl AsRef<str>) {
        place.reporting_to(self.warnings).complain(cause, mend);
    }

    /// Notes that `place` names what the file at `path` holds.
    fn depend(&mut self, place: Value<'a>, path: &'a str) {
        self.dependencies.references.insert((place.path(), path));
    }

    fn take_dependencies(&mut self) -> Dependencies<'a> {
        let mut all = std::mem::take(&mut self.dependencies);
        let offered =
            [self.stages.definitions(), self.ships.definitions(), self.modes.definitions()];
        all.roots.extend(offered.into_iter().flatten().map(Value::path));
        let by_name = [
            &self.bullets.references,
            &self.motions.references,
            &self.guns.references,
            &self.actors.references,
            &self.scripts.references,
            &self.powers.references,
            &self.variables.references,
            &self.constants.references,
        ];
        all.references.extend(by_name.into_iter().flat_map(RefCell::take));
        all.shared_names = self.flags.take_files().chain(self.labels.take_files()).collect();
        all
    }

    fn note_origins(&mut self) {
        let (mut files, mut line_ends) = (HashMap::new(), HashMap::new());
        for origin in &self.origins {
            let file = *files
                .entry(origin.path())
                .or_insert_with(|| self.rules.files.add(origin.path().into()));
            self.rules.origins.push(Origin { file, line: origin.line(&mut line_ends) as u32 });
        }
    }

    fn finish(mut self) -> Rules {
        self.mark_lasers();
        self.note_origins();
        let names = &mut self.rules.names;
        (names.powers, names.guns, names.motions) =
            (self.powers.by_id(), self.guns.by_id(), self.motions.by_id());
        self.rules.has_extras = self.reading.has_newer_keys.get();
        let (cause, remedy) = match self.reading.format {
            1 => ("nothing sets the flag", "set it somewhere, or define a power of that name"),
            _ => ("no variable, and no flag that is set, is called", "define it under [variables]"),
        };
        for name in self.flags.finish(cause, remedy) {
            self.rules.flags.add(Flag(name));
        }
        for name in self
            .labels
            .finish("no actor or marker is called", "give a spawn or a map's object that name")
        {
            self.rules.labels.add(Label(name));
        }
        self.rules.parts_in_use = PartsInUse::of(self.rules.actors.as_slice());
        self.rules
    }
}
