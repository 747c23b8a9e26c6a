//! `[effects.NAME]`: the sound of one cue.

use super::layer::{self, Layer, Wave, read_volume, seconds};
use super::notation::{NoteBudget, Track};
use super::recording::{self, Recording, Recordings};
use super::{Note, Sweep};
use crate::reader::{Fields, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) const MAX_SECONDS: f32 = 10.0;
/// The lengths of all of an effect's tones, added up.
const MAX_SYNTHESIS_SECONDS: f32 = 20.0;
const MAX_NOTES: usize = 64;
/// Of a recording that has no definition.
const PLAIN_GAP: f32 = 0.04;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effect {
    pub source: EffectSource,
    pub volume: f32,
    /// Seconds before it can start again.
    pub gap: f32,
    /// Each playing is off pitch by up to so many semitones, so that repeats don't wear.
    pub vary: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum EffectSource {
    Recording(Arc<Recording>),
    /// Each layer, and the seconds that it is held for.
    Tones(Vec<(Layer, f32)>),
}

impl Effect {
    pub(super) fn recording(&self) -> Option<&Arc<Recording>> {
        if let EffectSource::Recording(recording) = &self.source { Some(recording) } else { None }
    }

    pub(super) fn plain(recording: Arc<Recording>) -> Effect {
        Effect {
            source: EffectSource::Recording(recording),
            volume: 1.0,
            gap: PLAIN_GAP,
            vary: 0.0,
        }
    }

    pub fn seconds(&self) -> f32 {
        match &self.source {
            EffectSource::Recording(recording) => recording.seconds(),
            EffectSource::Tones(tones) => tones
                .iter()
                .map(|(layer, held)| layer.delay + layer.envelope.seconds(*held))
                .fold(0.0, f32::max),
        }
    }
}

pub(super) fn read(definition: Value, recordings: &Recordings) -> Option<Effect> {
    let effect = definition.fields(|table| {
        let volume = read_volume(table);
        let gap = seconds(table.get("gap")).unwrap_or_default();
        let vary = table.get("vary").float().unwrap_or_default();
        let source = match table.get("file").given() {
            Some(file) => EffectSource::Recording(recording::named(file, recordings)?),
            None => EffectSource::Tones(read_tones(table)?),
        };
        Some(Effect { source, volume, gap, vary })
    })??;
    if effect.seconds() > MAX_SECONDS {
        let cause = format!("`{}` lasts {:.1} s", definition.key, effect.seconds());
        return definition.problem(cause, format!("keep an effect to {MAX_SECONDS} s"));
    }
    Some(effect)
}

fn read_tones(table: &Fields) -> Option<Vec<(Layer, f32)>> {
    let tones = layer::read_stack(table, spell_out).concat();
    let work: f32 = tones.iter().map(|(layer, held)| layer.envelope.seconds(*held)).sum();
    if work > MAX_SYNTHESIS_SECONDS {
        let cause = format!("the layers of `{}` add up to {work:.0} s", table.origin.key);
        return table.origin.problem(cause, format!("keep to {MAX_SYNTHESIS_SECONDS} s"));
    }
    Some(tones)
}

/// A layer with `notes` sounds once for each of them.
fn spell_out(layer: Layer, table: &Fields) -> Vec<(Layer, f32)> {
    let step = seconds(table.get("length")).unwrap_or_default();
    let Some(notes) = table.get("notes").given() else {
        if layer.pitch.is_none() && layer.wave != Wave::Noise {
            table.origin.complain("this layer has no pitch", "add `pitch = 440`, or `notes`");
        }
        return vec![(layer, step)];
    };
    let track = Track::read(notes, None, &mut NoteBudget::new(MAX_NOTES)).unwrap_or_default();
    let tone = |note: &Note| {
        let tone = Layer {
            pitch: layer.pitch.clone().or_else(|| Some(Sweep(vec![note.key.hertz()]))),
            delay: layer.delay + note.start as f32 * step,
            volume: layer.volume * note.strength,
            ..layer.clone()
        };
        (tone, note.steps as f32 * step)
    };
    track.notes.iter().map(tone).collect()
}
