//! A pack's effects and themes, checked and described. Making them heard is the client's job.
//!
//! `docs/authors/sound.md` is the reference for the format.

mod effect;
mod layer;
mod loop_points;
mod notation;
mod recording;
mod stream;
#[cfg(test)]
mod tests;
mod theme;
mod vorbis;
mod wav;

pub use effect::{Effect, EffectSource};
pub use layer::{Envelope, Filter, Layer, Modulation, Pass, Sweep, Wave};
pub use notation::{Key, Note};
pub use recording::Recording;
pub use theme::{Instrument, Part, Score, Theme, ThemeSource};

use crate::files::{PackFiles, RECORDING_ENDINGS, SOUND_FOLDER};
use crate::keys::{self, Kind};
use crate::media_files::{self, MediaFile};
use crate::problem::{Flaw, Problem, Problems, Report, Source};
use crate::reader::{Document, Value};
use recording::Recordings;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, LazyLock};
use wingmate_sim::Rules;

/// The theme that plays unless a script or a map asks for another.
pub const USUAL_THEME: &str = "theme";
/// It takes the usual theme's place while there is a boss.
pub const BOSS_THEME: &str = "boss";

pub(crate) const SOUNDS_FILE: &str = "sound/sounds.toml";
const MAX_SOUNDS_FILE_BYTES: usize = 256 << 10;
const MAX_RECORDINGS: usize = 512;
const MAX_DEFINITIONS: usize = 128;
/// All of a pack's effects are held in memory at once.
const MAX_SECONDS_OF_EFFECTS: f32 = 600.0;

static KEYS: Kind = Kind::Table(&keys::SOUNDS_FILE);

static BUILT_IN: LazyLock<Sounds> = LazyLock::new(|| {
    let (effects, themes, named_recordings, paths) = Default::default();
    let mut sounds = Sounds { effects, themes, named_recordings, paths };
    let (text, report) = (include_bytes!("built_in.toml"), Report::default());
    sounds.add_definitions("built_in.toml", text, &Recordings::new(), &report);
    debug_assert_eq!(report.finish(), Ok(()));
    sounds
});

/// By name, in lower case. Letter case doesn't matter in looking one up. It is serialised only to be
/// rendered on a browser's worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sounds {
    effects: BTreeMap<String, Effect>,
    themes: BTreeMap<String, Theme>,
    /// Those that `sounds.toml` names, and so can't be read without.
    #[serde(skip)]
    named_recordings: Vec<Arc<Recording>>,
    /// Each recording, with its path.
    #[serde(skip)]
    paths: Vec<(Arc<Recording>, String)>,
}

impl Default for Sounds {
    /// The built-in effects, and no themes.
    fn default() -> Sounds {
        BUILT_IN.clone()
    }
}

impl Sounds {
    /// Reads only the `sound/` folder.
    pub fn compile(files: &PackFiles) -> Result<Sounds, Problems> {
        let report = Report::default();
        let sounds = Sounds::read(files, &report, &Report::default());
        report.finish().map(|()| sounds)
    }

    pub fn effects(&self) -> impl Iterator<Item = (&str, &Effect)> {
        self.effects.iter().map(|(name, effect)| (name.as_str(), effect))
    }

    pub fn theme(&self, name: &str) -> Option<&Theme> {
        self.themes.get(&name.to_lowercase())
    }

    pub fn has_effect(&self, name: &str) -> bool {
        self.effects.contains_key(&name.to_lowercase())
    }

    pub fn has_theme(&self, name: &str) -> bool {
        self.theme(name).is_some()
    }

    pub(crate) fn effect_names(&self) -> impl Iterator<Item = &str> {
        self.effects.keys().map(String::as_str)
    }

    pub fn theme_names(&self) -> impl Iterator<Item = &str> {
        self.themes.keys().map(String::as_str)
    }

    /// The paths of all that a game of these rules can play, and of all that `sounds.toml` names.
    pub(crate) fn files_used<'a>(&'a self, rules: &Rules) -> impl Iterator<Item = &'a str> {
        let scripted = || rules.texts.as_slice().iter().map(String::as_str);
        let effects = BUILT_IN.effect_names().chain(scripted());
        let themes = [USUAL_THEME, BOSS_THEME].into_iter().chain(scripted());
        let used: HashSet<*const Recording> = (self.named_recordings.iter())
            .chain(effects.filter_map(|name| self.effects.get(name)?.recording()))
            .chain(themes.filter_map(|name| self.themes.get(name)?.recording()))
            .map(Arc::as_ptr)
            .collect();
        let paths = self.paths.iter().filter(move |(it, _)| used.contains(&Arc::as_ptr(it)));
        paths.map(|(_, path)| path.as_str()).chain([SOUNDS_FILE])
    }

    /// Decodes the recordings that a game uses, for an author, and warns of those that fail.
    pub fn try_decoding(&self, rules: &Rules) -> Vec<Problem> {
        let (used, warnings) = (self.files_used(rules).collect::<HashSet<_>>(), Report::default());
        for (recording, path) in self.paths.iter().filter(|(_, path)| used.contains(path.as_str()))
        {
            let cause = match recording.decode(|_| Ok(())) {
                Ok(0) => continue,
                Ok(lost) => format!("{lost} of its packets can't be decoded, and are left out"),
                Err(error) => format!("this can't be decoded, so it is silent: {error}"),
            };
            warnings.on_line(path, 1, cause, "export it again");
        }
        warnings.into_warnings()
    }

    /// Recordings take the place of built-in effects, and definitions take the place of both.
    pub(crate) fn read(files: &PackFiles, report: &Report, warnings: &Report) -> Sounds {
        let mut sounds = Sounds::default();
        let recordings = read_recordings(files, &mut sounds.paths, report, warnings);
        for (name, recording) in &recordings {
            let Some(recording) = recording else { continue };
            sounds.themes.insert(name.clone(), Theme::plain(recording.clone()));
            if recording.seconds() <= effect::MAX_SECONDS {
                sounds.effects.insert(name.clone(), Effect::plain(recording.clone()));
            }
        }
        if let Some((path, bytes)) = files.get(SOUNDS_FILE) {
            sounds.add_definitions(path, bytes, &recordings, report);
        }
        let seconds: f32 = sounds.effects.values().map(Effect::seconds).sum();
        if seconds > MAX_SECONDS_OF_EFFECTS {
            let cause = format!("the effects last {seconds:.0} s in all");
            report.on_line(SOUND_FOLDER, 1, cause, format!("keep to {MAX_SECONDS_OF_EFFECTS} s"));
        }
        sounds
    }

    fn add_definitions(
        &mut self,
        path: &str,
        bytes: &[u8],
        recordings: &Recordings,
        report: &Report,
    ) {
        if bytes.len() > MAX_SOUNDS_FILE_BYTES {
            let cause = format!("the file is over {} KiB", MAX_SOUNDS_FILE_BYTES >> 10);
            return report.on_line(path, 1, cause, "use fewer or shorter themes");
        }
        let source = Source::decode(path, bytes);
        let Some(document) = Document::parse(&source, report) else { return };
        document.root(report).media_fields(&KEYS, |file| {
            for (name, definition) in definitions(file.get("effects")) {
                let Some(effect) = effect::read(definition, recordings) else { continue };
                self.named_recordings.extend(effect.recording().cloned());
                self.effects.insert(name, effect);
            }
            let mut reader = theme::ThemeReader::new(file.get("instruments"), recordings);
            for (name, definition) in definitions(file.get("themes")) {
                let Some(theme) = reader.read(definition) else { continue };
                self.named_recordings.extend(theme.recording().cloned());
                self.themes.insert(name, theme);
            }
        });
    }
}

fn read_recordings(
    files: &PackFiles,
    paths: &mut Vec<(Arc<Recording>, String)>,
    report: &Report,
    warnings: &Report,
) -> Recordings {
    media_files::refuse_rules(files, SOUND_FOLDER, SOUNDS_FILE, |_| false, report);
    let mut recordings = Recordings::new();
    for file in media_files::list(files, SOUND_FOLDER, &RECORDING_ENDINGS, "recordings", report) {
        let MediaFile { name, path, bytes, is_of_a_first_kind } = file;
        let report = if is_of_a_first_kind { report } else { warnings };
        let recording = if recordings.len() < MAX_RECORDINGS {
            Recording::read(bytes)
        } else {
            Err(Flaw::new("there are too many recordings", format!("keep to {MAX_RECORDINGS}")))
        };
        let recording = recording.map_err(|flaw| report.on_line(path, 1, flaw.cause, flaw.mend));
        let recording = recording.ok().map(Arc::new);
        paths.extend(recording.clone().map(|recording| (recording, path.into())));
        recordings.insert(name, recording);
    }
    recordings
}

/// A table's entries, by their names in lower case.
fn definitions(table: Value<'_>) -> BTreeMap<String, Value<'_>> {
    let mut named = BTreeMap::new();
    for entry in table.entries() {
        if named.len() == MAX_DEFINITIONS {
            let cause = format!("`{}` has too many entries", table.key);
            entry.complain(cause, format!("keep to {MAX_DEFINITIONS}"));
            break;
        } else if entry.name().and_then(|name| named.insert(name, entry)).is_some() {
            entry.complain(format!("`{}` is given twice", entry.key), "keep one of them");
        }
    }
    named
}

/// What `name` stands for among the `known` things of a `kind`.
fn find<'k, T>(
    known: &'k BTreeMap<String, T>,
    kind: &str,
    name: &str,
    place: Value,
) -> Option<&'k T> {
    known.get(&name.to_lowercase()).or_else(|| {
        let add = format!("add that {kind}");
        let mend = place.report.suggest(name, known.keys().map(String::as_str), &add);
        place.problem(format!("there is no {kind} called `{name}`"), mend)
    })
}
