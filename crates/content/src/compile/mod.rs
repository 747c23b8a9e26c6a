//! Turns a pack's rule files into [`Rules`].

mod actors;
mod conditions;
mod directions;
mod gun_forms;
mod guns;
mod maps;
mod mentions;
mod motions;
mod names;
mod places;
mod powers;
mod scripts;
mod settings;
mod shapes;
mod ship;
mod stages;
mod steps;

pub(crate) use maps::name_of as map_name;
pub use stages::find_start;

use crate::art::Art;
use crate::files::PackFiles;
use crate::problem::{Problem, Problems, Report, Source};
use crate::reader::{Document, Value};
use crate::sound::Sounds;
use mentions::Mentions;
use names::Names;
use std::collections::{HashMap, VecDeque};
use wingmate_sim::rules::{
    ActorKind, BulletKind, Command, Flag, Gun, Id, Label, Look, LookId, PartsInUse, Path, Power,
    Rules, Text,
};

/// The newest pack format. A pack names its own, which fixes its defaults and caps.
pub const PACK_FORMAT: u32 = 1;
pub(crate) const MANIFEST: &str = "pack.toml";
/// Bytes of pattern text in a pack, with each gun's file and each use of a reference counted.
const PATTERN_BUDGET: usize = 16 << 20;

/// What looks and sounds are checked against, where they are at hand.
type Media<'a> = (&'a Art, &'a Sounds);

/// Compiles the rules alone, as a replay needs them.
pub fn compile_rules(files: &PackFiles) -> Result<Rules, Problems> {
    let report = Report::default();
    let (rules, _) = compile(files, None, &report);
    report.finish().map(|()| rules)
}

/// The rules are only fit to play if `report` stays empty. Also returns what `media` lack.
pub(crate) fn compile(
    files: &PackFiles,
    media: Option<Media>,
    report: &Report,
) -> (Rules, Vec<Problem>) {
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

    let maps = maps::read_all(files, report);
    let objects: Vec<_> = maps.iter().map(|(_, source)| Document::parse(source, report)).collect();
    if maps.len() < files.rules_ending(".tmx").count() {
        return Default::default();
    }

    let missing_looks = Report::default();
    let mut compiler = Compiler::new(files, media, &missing_looks);
    if compiler.read_files(documents.iter().map(|document| document.root(report))) {
        compiler.define_powers();
        compiler.define_bullets();
        compiler.define_motions();
        compiler.define_guns();
        compiler.define_actors();
        for ((map, _), objects) in maps.iter().zip(&objects) {
            objects.iter().for_each(|objects| compiler.define_map(map, objects.root(report)));
        }
        compiler.define_scripts();
    }
    let rules = compiler.finish();
    (rules, missing_looks.finish().err().map_or(Vec::new(), |problems| problems.0))
}

struct Compiler<'a> {
    files: &'a PackFiles,
    media: Option<Media<'a>>,
    missing_looks: &'a Report,
    rules: Rules,
    bullets: Names<'a, BulletKind>,
    motions: Names<'a, Path>,
    guns: Names<'a, Gun>,
    actors: Names<'a, ActorKind>,
    scripts: Names<'a, Command>,
    stages: Names<'a, Command>,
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
    phases_of: HashMap<u32, Vec<Id<wingmate_sim::rules::Phase>>>,
    pattern_budget: usize,
}

impl<'a> Compiler<'a> {
    fn new(
        files: &'a PackFiles,
        media: Option<Media<'a>>,
        missing_looks: &'a Report,
    ) -> Compiler<'a> {
        Compiler {
            files,
            media,
            missing_looks,
            rules: Rules::default(),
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
        }
    }

    /// Reads the manifest, and notes every named thing. False if the format is not ours to read.
    fn read_files(&mut self, roots: impl Iterator<Item = Value<'a>>) -> bool {
        let (manifest, others): (Vec<_>, Vec<_>) =
            roots.partition(|root| root.path().eq_ignore_ascii_case(MANIFEST));
        manifest.into_iter().chain(others).all(|root| {
            let read = root.fields(|file| {
                if root.path().eq_ignore_ascii_case(MANIFEST) && !self.read_manifest(file) {
                    file.excuse_the_rest();
                    return false;
                }
                self.bullets.declare(file.get("bullets"));
                self.motions.declare(file.get("motions"));
                self.guns.declare(file.get("guns"));
                self.actors.declare(file.get("actors"));
                self.scripts.declare(file.get("scripts"));
                self.stages.declare(file.get("stages"));
                self.powers.declare(file.get("powers"));
                true
            });
            read == Some(true)
        })
    }

    fn finish(mut self) -> Rules {
        for name in self
            .flags
            .finish("nothing sets the flag", "set it somewhere, or define a power of that name")
        {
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

    /// The name of a sound effect, or of a theme.
    fn sound(&mut self, value: Value<'a>, is_theme: bool) -> Option<Id<Text>> {
        let name = value.text()?.to_lowercase();
        if let Some((_, sounds)) = self.media {
            let (kind, known): (_, Vec<_>) = if is_theme {
                ("theme", sounds.theme_names().collect())
            } else {
                ("sound", sounds.effect_names().collect())
            };
            if !known.contains(&name.as_str()) {
                let mend = self.missing_looks.suggest(&name, known, "add it to sound/sounds.toml");
                value
                    .reporting_to(self.missing_looks)
                    .complain(format!("there is no {kind} called `{name}`"), mend);
            }
        }
        Some(self.rules.texts.add(name))
    }

    fn look_or_none(&mut self, value: Value<'a>) -> Option<LookId> {
        (!value.is_word("none")).then(|| self.look(value, ""))
    }

    /// The look that `value` names, or with none given, the one called `otherwise`.
    fn look(&mut self, value: Value<'a>, otherwise: &str) -> LookId {
        let name = value.text().unwrap_or(otherwise).to_lowercase();
        if let Some((art, _)) =
            self.media.filter(|(art, _)| value.is_text() && !art.has_look(&name))
        {
            let mend =
                self.missing_looks.suggest(&name, art.names(), &format!("draw art/{name}.svg"));
            let cause = format!("there is no picture for the look `{name}`");
            value.reporting_to(self.missing_looks).complain(cause, mend);
        }
        *self
            .look_ids
            .entry(name)
            .or_insert_with_key(|name| self.rules.looks.add(Look(name.clone())))
    }
}
