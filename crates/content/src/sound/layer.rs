//! One synthesised voice. Effects and instruments are stacks of them.

use super::notation::Key;
use crate::reader::{Fields, Value};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use wingmate_sim::{Period, TICKS_PER_SECOND};

const MAX_LAYERS: usize = 8;
const MAX_SWEEP_POINTS: usize = 8;
const MAX_TIME_SECONDS: f32 = 10.0;
const HERTZ: RangeInclusive<i64> = 10..=20_000;
const WAVES: [(&str, Wave); 5] = [
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("square", Wave::Square),
    ("saw", Wave::Saw),
    ("noise", Wave::Noise),
];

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
    let layers = table.require("layers").items_up_to(MAX_LAYERS).into_iter();
    layers.filter_map(|layer| layer.fields(|table| extend(read(table), table))).collect()
}

fn read(table: &Fields) -> Layer {
    let resonance = amount(table.get("resonance"), 0..=10).unwrap_or(0.7).max(0.5);
    let cutoffs = [
        (Pass::Low, table.get("lowpass")),
        (Pass::High, table.get("highpass")),
        (Pass::Band, table.get("bandpass")),
    ];
    let filter = |(pass, value)| Some(Filter { pass, cutoff: read_sweep(value)?, resonance });
    Layer {
        wave: table.require("wave").choice(&WAVES).unwrap_or(Wave::Sine),
        duty: amount(table.get("duty"), 0..=1).unwrap_or(0.5),
        pitch: read_sweep(table.get("pitch")),
        transpose: amount(table.get("transpose"), -48..=48).unwrap_or(0.0),
        slide: seconds(table.get("slide")),
        vibrato: table.get("vibrato").fields(|table| read_modulation(table.require("rate"), table)),
        fm: table.get("fm").fields(|table| read_modulation(table.require("ratio"), table)),
        filters: cutoffs.into_iter().filter_map(filter).collect(),
        envelope: Envelope {
            attack: seconds(table.get("attack")).unwrap_or(0.002),
            decay: seconds(table.get("decay")).unwrap_or(0.2),
            sustain: amount(table.get("sustain"), 0..=1).unwrap_or(0.0),
            release: seconds(table.get("release")).unwrap_or(0.05),
        },
        delay: seconds(table.get("delay")).unwrap_or(0.0),
        volume: read_volume(table),
        pan: amount(table.get("pan"), -1..=1).unwrap_or(0.0),
    }
}

fn read_modulation(rate: Value, table: &Fields) -> Modulation {
    Modulation {
        rate: amount(rate, 0..=100).unwrap_or(0.0),
        depth: amount(table.require("depth"), 0..=24).unwrap_or(0.0),
    }
}

fn read_sweep(value: Value) -> Option<Sweep> {
    let hertz = |point: Value| match point.is_text() {
        true => Key::parse(point.text()?)
            .map_or_else(|flaw| point.problem(flaw.cause, flaw.mend), |key| Some(key.hertz())),
        false => amount(point, HERTZ),
    };
    let points: Vec<f32> =
        value.items_up_to(MAX_SWEEP_POINTS).into_iter().filter_map(hertz).collect();
    (!points.is_empty()).then_some(Sweep(points))
}

pub(super) fn read_volume(table: &Fields) -> f32 {
    amount(table.get("volume"), 0..=2).unwrap_or(1.0)
}

pub(super) fn amount(value: Value, range: RangeInclusive<i64>) -> Option<f32> {
    value.real(range).map(|number| number.to_num())
}

pub(super) fn seconds(value: Value) -> Option<f32> {
    let seconds = value.period(0)?.0 as f32 / (Period::TICK.0 as f32 * TICKS_PER_SECOND as f32);
    if seconds > MAX_TIME_SECONDS {
        let mend = format!("keep to {MAX_TIME_SECONDS} s");
        return value.problem(format!("`{}` is {seconds} s", value.key), mend);
    }
    Some(seconds)
}
