//! `[instruments.NAME]` and `[themes.NAME]`: patterns, laid out in their order as one loop.

use super::layer::{self, Layer, read_volume};
use super::notation::{Key, Note, NoteBudget, Track};
use super::recording::{self, Recording, Recordings};
use super::{definitions, find};
use crate::reader::{Fields, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_SECONDS: f32 = 180.0;
/// The lengths of every layer of every note of a theme, added up.
const MAX_SYNTHESIS_SECONDS: f32 = 3000.0;
/// In all of a pack's themes, counted both as written and as played.
const MAX_NOTES: usize = 200_000;
const MAX_TRACKS_A_SECTION: usize = 32;
const MAX_PARTS: usize = 24;
const MAX_TRANSPOSITION: i32 = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    pub source: ThemeSource,
    pub volume: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ThemeSource {
    Recording(Arc<Recording>),
    Score(Score),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub step_seconds: f32,
    /// At least one.
    pub steps: u32,
    /// Steps from a note to its echo.
    pub echo_steps: u32,
    pub parts: Vec<Part>,
}

/// All that one instrument plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub instrument: Arc<Instrument>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instrument {
    pub layers: Vec<Layer>,
    pub volume: f32,
    /// How loud the first echo is.
    pub echo: f32,
}

impl Theme {
    pub(super) fn recording(&self) -> Option<&Arc<Recording>> {
        if let ThemeSource::Recording(recording) = &self.source { Some(recording) } else { None }
    }

    pub(super) fn plain(recording: Arc<Recording>) -> Theme {
        Theme { source: ThemeSource::Recording(recording), volume: 1.0 }
    }
}

impl Score {
    pub fn seconds(&self) -> f32 {
        self.steps as f32 * self.step_seconds
    }

    fn synthesis_seconds(&self) -> f32 {
        let of_note = |part: &Part, note: &Note| -> f32 {
            let held = note.steps as f32 * self.step_seconds;
            part.instrument
                .layers
                .iter()
                .map(|layer| layer.delay + layer.envelope.seconds(held))
                .sum()
        };
        let of_part = |part: &Part| part.notes.iter().map(|note| of_note(part, note)).sum::<f32>();
        self.parts.iter().map(of_part).sum()
    }
}

/// Tracks, by the names of their instruments. One that has a mistake is left out.
type Pattern = Vec<(String, Track)>;
/// Notes, by the names of their instruments.
type Arrangement = BTreeMap<String, Vec<Note>>;

pub(super) struct ThemeReader<'a> {
    instruments: BTreeMap<String, Arc<Instrument>>,
    recordings: &'a Recordings,
    budget: NoteBudget,
}

impl<'a> ThemeReader<'a> {
    pub fn new(instruments: Value, recordings: &'a Recordings) -> ThemeReader<'a> {
        let read = |table: &Fields| Instrument {
            layers: layer::read_stack(table, |layer, _| layer),
            volume: read_volume(table),
            echo: table.get("echo").float().unwrap_or_default(),
        };
        let instruments = definitions(instruments)
            .into_iter()
            .map(|(name, value)| (name, Arc::new(value.fields(read).unwrap_or_default())))
            .collect();
        ThemeReader { instruments, recordings, budget: NoteBudget::new(MAX_NOTES) }
    }

    pub fn read(&mut self, definition: Value) -> Option<Theme> {
        definition.fields(|table| {
            let volume = read_volume(table);
            let source = match table.get("file").given() {
                Some(file) => ThemeSource::Recording(recording::named(file, self.recordings)?),
                None => ThemeSource::Score(within_limits(self.read_score(table), definition)?),
            };
            Some(Theme { source, volume })
        })?
    }

    fn read_score(&mut self, table: &Fields) -> Score {
        let tempo = table.get("tempo").float().unwrap_or(120.0);
        let beat = table.get("beat").whole().unwrap_or(1);
        let bar = table.get("bar").whole().unwrap_or(4 * beat);
        let echo_steps = table.get("echo_steps").whole().unwrap_or(1);
        let patterns: BTreeMap<String, Pattern> = definitions(table.get("patterns"))
            .into_iter()
            .map(|(name, pattern)| (name, self.read_pattern(pattern, bar)))
            .collect();

        let (order, mut arrangement, mut steps) = (table.get("order"), Arrangement::new(), 0);
        if order.is_list() && order.items().is_empty() {
            order.complain("`order` is empty", "name a pattern in it");
        }
        for section in order.list() {
            steps += self.arrange(section, &patterns, steps, &mut arrangement).unwrap_or(0);
        }
        let part = |(name, notes)| Part { instrument: self.instruments[&name].clone(), notes };
        Score {
            step_seconds: 60.0 / (tempo * beat as f32),
            steps: steps.max(1),
            echo_steps,
            parts: arrangement.into_iter().map(part).collect(),
        }
    }

    fn read_pattern(&mut self, pattern: Value, bar: u32) -> Pattern {
        if pattern.entries().is_empty() {
            pattern.complain(format!("`{}` has no tracks", pattern.key), "add one, or remove it");
        }
        let track = |(name, lines): (String, Value)| {
            find(&self.instruments, "instrument", &name, lines)?;
            Some((name, Track::read(lines, Some(bar), &mut self.budget)?))
        };
        definitions(pattern).into_iter().filter_map(track).collect()
    }

    /// Lays out one entry of `order` from the step `start`, and returns its length.
    fn arrange(
        &mut self,
        section: Value,
        patterns: &BTreeMap<String, Pattern>,
        start: u32,
        arrangement: &mut Arrangement,
    ) -> Option<u32> {
        let (tracks, shift) = read_section(section, patterns)?;
        let steps = tracks.iter().map(|(_, track)| track.steps).max()?;
        for (instrument, track) in tracks {
            if !steps.is_multiple_of(track.steps) {
                return section.problem(
                    format!("`{instrument}` has {} steps, in a section of {steps}", track.steps),
                    "make each track's length divide the longest",
                );
            }
            let times = steps / track.steps;
            if let Err(flaw) = self.budget.spend(track.notes.len() * times as usize) {
                return section.problem(flaw.cause, flaw.mend);
            }
            let played = track.notes.iter().flat_map(|&note| {
                (0..times).map(move |time| Note {
                    start: start + time * track.steps + note.start,
                    key: Key(note.key.0 + shift),
                    ..note
                })
            });
            arrangement.entry(instrument.clone()).or_default().extend(played);
        }
        Some(steps)
    }
}

/// The tracks of the patterns that `section` names, and the semitones that it moves them by.
fn read_section<'p>(
    section: Value,
    patterns: &'p BTreeMap<String, Pattern>,
) -> Option<(Vec<&'p (String, Track)>, i32)> {
    let (mut tracks, mut shift, mut names_a_pattern) = (Vec::new(), 0, false);
    for word in section.text()?.split_whitespace() {
        if word.starts_with(['+', '-']) {
            let allowed = -MAX_TRANSPOSITION..=MAX_TRANSPOSITION;
            shift = word.parse().ok().filter(|shift| allowed.contains(shift)).or_else(|| {
                let mend = format!("write -{MAX_TRANSPOSITION} to +{MAX_TRANSPOSITION} semitones");
                section.problem(format!("`{word}` is not a transposition"), mend)
            })?;
        } else {
            tracks.extend(find(patterns, "pattern", word, section)?);
            names_a_pattern = true;
        }
    }
    if !names_a_pattern {
        section.problem("this section names no pattern", "name one, or remove the section")
    } else if tracks.len() > MAX_TRACKS_A_SECTION {
        let cause = format!("this section has {} tracks", tracks.len());
        section.problem(cause, format!("keep to {MAX_TRACKS_A_SECTION}"))
    } else {
        Some((tracks, shift))
    }
}

fn within_limits(score: Score, place: Value) -> Option<Score> {
    let name = place.key;
    if score.seconds() > MAX_SECONDS {
        let cause = format!("`{name}` lasts {:.0} s", score.seconds());
        place.problem(cause, format!("keep a theme to {MAX_SECONDS} s"))
    } else if score.parts.len() > MAX_PARTS {
        let cause = format!("`{name}` has {} instruments", score.parts.len());
        place.problem(cause, format!("keep to {MAX_PARTS}"))
    } else if score.synthesis_seconds() > MAX_SYNTHESIS_SECONDS {
        let cause = format!("`{name}` would take too long to synthesise");
        place.problem(cause, "use fewer or shorter notes, or fewer layers")
    } else {
        Some(score)
    }
}
