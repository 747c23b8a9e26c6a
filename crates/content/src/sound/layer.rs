//! One synthesised voice. Effects and instruments are stacks of them.

use super::notation::Key;
use crate::reader::{Fields, Value};
use serde::{Deserialize, Serialize};
use wingmate_sim::{Period, TICKS_PER_SECOND};

const WAVES: [Wave; 5] = [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw, Wave::Noise];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}

/// Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub wave: Wave,
    /// The part of a square wave's cycle that is high.
    pub duty: f32,
    /// Without one, it follows the note that is played.
    pub pitch: Option<Sweep>,
    /// Semitones.
    pub transpose: f32,
    /// How long the pitch and the filters take over their sweeps, if not the whole sound.
    pub slide: Option<f32>,
    /// So many times a second, by so many semitones.
    pub vibrato: Option<Modulation>,
    /// At a multiple of the pitch, by so many radians at the envelope's peak.
    pub fm: Option<Modulation>,
    pub filters: Vec<Filter>,
    pub envelope: Envelope,
    pub delay: f32,
    pub volume: f32,
    /// From -1, the left, to 1.
    pub pan: f32,
}

/// Frequencies in hertz, at least one, passed through at even times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep(pub Vec<f32>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modulation {
    pub rate: f32,
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pass {
    Low,
    High,
    Band,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub pass: Pass,
    pub cutoff: Sweep,
    pub resonance: f32,
}

/// Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    pub attack: f32,
    pub decay: f32,
    /// The level that the decay ends at. At zero, the sound ends there too.
    pub sustain: f32,
    pub release: f32,
}

impl Envelope {
    /// How long a note sounds if it is `held` for so many seconds.
    pub fn seconds(&self, held: f32) -> f32 {
        if self.sustain > 0.0 { held + self.release } else { self.attack + self.decay }
    }
}

/// Reads the `layers` of `table`. `extend` reads the keys that only one kind of owner has.
pub(super) fn read_stack<T>(table: &Fields, extend: impl Fn(Layer, &Fields) -> T) -> Vec<T> {
    let layers = table.get("layers").list().into_iter();
    layers.filter_map(|layer| layer.fields(|table| extend(read(table), table))).collect()
}

fn read(table: &Fields) -> Layer {
    let resonance = table.get("resonance").float().unwrap_or_default().max(0.5);
    let cutoffs = [
        (Pass::Low, table.get("lowpass")),
        (Pass::High, table.get("highpass")),
        (Pass::Band, table.get("bandpass")),
    ];
    let filter = |(pass, value)| Some(Filter { pass, cutoff: read_sweep(value)?, resonance });
    Layer {
        wave: table.get("wave").chosen(&WAVES).unwrap_or(Wave::Sine),
        duty: table.get("duty").float().unwrap_or_default(),
        pitch: read_sweep(table.get("pitch")),
        transpose: table.get("transpose").float().unwrap_or_default(),
        slide: seconds(table.get("slide")),
        vibrato: table.get("vibrato").fields(|table| read_modulation(table.get("rate"), table)),
        fm: table.get("fm").fields(|table| read_modulation(table.get("ratio"), table)),
        filters: cutoffs.into_iter().filter_map(filter).collect(),
        envelope: Envelope {
            attack: seconds(table.get("attack")).unwrap_or_default(),
            decay: seconds(table.get("decay")).unwrap_or_default(),
            sustain: table.get("sustain").float().unwrap_or_default(),
            release: seconds(table.get("release")).unwrap_or_default(),
        },
        delay: seconds(table.get("delay")).unwrap_or_default(),
        volume: read_volume(table),
        pan: table.get("pan").float().unwrap_or_default(),
    }
}

fn read_modulation(rate: Value, table: &Fields) -> Modulation {
    Modulation {
        rate: rate.float().unwrap_or_default(),
        depth: table.get("depth").float().unwrap_or_default(),
    }
}

fn read_sweep(value: Value) -> Option<Sweep> {
    let hertz = |point: Value| match point.is_text() {
        true => Key::parse(point.text()?)
            .map_or_else(|flaw| point.problem(flaw.cause, flaw.mend), |key| Some(key.hertz())),
        false => point.float(),
    };
    let points: Vec<f32> = value.list().into_iter().filter_map(hertz).collect();
    (!points.is_empty()).then_some(Sweep(points))
}

pub(super) fn read_volume(table: &Fields) -> f32 {
    table.get("volume").float().unwrap_or_default()
}

pub(super) fn seconds(value: Value) -> Option<f32> {
    Some(value.numbers()?.period().0 as f32 / (Period::TICK.0 as f32 * TICKS_PER_SECOND as f32))
}
