//! Turns a pack's rule files into [`Rules`].

mod actors;
mod gun_forms;
mod guns;
mod motions;
mod names;
mod scripts;
mod settings;
mod ship;
mod stages;
mod steps;

pub use stages::find_start;

use crate::art::Art;
use crate::files::PackFiles;
use crate::problem::{Problem, Problems, Report, Source};
use crate::reader::{Document, Value};
use names::Names;
use std::collections::{HashMap, VecDeque};
use wingmate_sim::rules::{ActorKind, BulletKind, Command, Gun, Id, Look, LookId, Path, Rules};

/// The newest pack format. A pack names its own, which fixes its defaults and caps.
pub const PACK_FORMAT: u32 = 1;
pub(crate) const MANIFEST: &str = "pack.toml";
/// Bytes of pattern text in a pack, with each gun's file and each use of a reference counted.
const PATTERN_BUDGET: usize = 16 << 20;

/// Compiles the rules alone, as a replay needs them.
pub fn compile_rules(files: &PackFiles) -> Result<Rules, Problems> {
    let report = Report::default();
    let (rules, _) = compile(files, None, &report);
    report.finish().map(|()| rules)
}

/// The rules are only fit to play if `report` stays empty. Also returns the looks `art` lacks.
pub(crate) fn compile(
    files: &PackFiles,
    art: Option<&Art>,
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

    let missing_looks = Report::default();
    let mut compiler = Compiler::new(files, art, &missing_looks);
    if compiler.read_files(documents.iter().map(|document| document.root(report))) {
        compiler.define_bullets();
        compiler.define_motions();
        compiler.define_guns();
        compiler.define_actors();
        compiler.define_scripts();
    }
    let rules = compiler.rules;
    (rules, missing_looks.finish().err().map_or(Vec::new(), |problems| problems.0))
}

struct Compiler<'a> {
    files: &'a PackFiles,
    art: Option<&'a Art>,
    missing_looks: &'a Report,
    rules: Rules,
    bullets: Names<'a, BulletKind>,
    motions: Names<'a, Path>,
    guns: Names<'a, Gun>,
    actors: Names<'a, ActorKind>,
    scripts: Names<'a, Command>,
    stages: Names<'a, Command>,
    stage_order: Option<Value<'a>>,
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
    fn new(files: &'a PackFiles, art: Option<&'a Art>, missing_looks: &'a Report) -> Compiler<'a> {
        Compiler {
            files,
            art,
            missing_looks,
            rules: Rules::default(),
            bullets: Names::new("bullet", "bullets"),
            motions: Names::new("motion", "motions"),
            guns: Names::new("gun", "guns"),
            actors: Names::new("actor", "actors"),
            scripts: Names::new("script", "scripts"),
            stages: Names::new("stage", "stages"),
            stage_order: None,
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
                true
            });
            read == Some(true)
        })
    }

    /// The look that `value` names, or with none given, the one called `otherwise`.
    fn look(&mut self, value: Value<'a>, otherwise: &str) -> LookId {
        let name = value.text().unwrap_or(otherwise).to_lowercase();
        if let Some(art) = self.art.filter(|art| value.is_text() && art.look(&name).is_none()) {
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
