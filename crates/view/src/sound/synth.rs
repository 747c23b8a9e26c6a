//! Plays one layer: an oscillator, through its filters, under its envelope.

use super::clip::{self, Clip, RATE, SILENCE};
use biquad::{Biquad, Coefficients, DirectForm1, Type};
use std::f32::consts::TAU;
use wingmate_content::sound::{Envelope, Filter, Key, Layer, Pass, Sweep, Wave};

/// Pitch and filters move once in so many frames, which is too often to hear as steps.
const CONTROL_FRAMES: usize = 32;
const FRAME_SECONDS: f32 = 1.0 / RATE as f32;
/// In cycles a frame; a little under the highest that can be sampled.
const HIGHEST_FREQUENCY: f32 = 0.45;
/// No sound starts or stops faster than this, since that would click.
const SHORTEST_RAMP: f32 = 0.001;

/// Adds `layer`, playing `key` for `held` seconds, to `clip`, which grows to fit.
pub fn add_tone(clip: &mut Clip, layer: &Layer, key: Key, held: f32, seed: u64) {
    let seconds = layer.envelope.seconds(held);
    let start = clip::frames_in(layer.delay);
    let end = start + clip::frames_in(seconds);
    clip.resize(clip.len().max(end), SILENCE);

    let gains = clip::balance(layer.pan, layer.volume);
    let mut oscillator = Oscillator::new(layer, seed);
    let mut filters: Vec<Option<DirectForm1<f32>>> = vec![None; layer.filters.len()];
    for (index, block) in clip[start..end].chunks_mut(CONTROL_FRAMES).enumerate() {
        let block_time = (index * CONTROL_FRAMES) as f32 * FRAME_SECONDS;
        let progress = block_time / layer.slide.unwrap_or(seconds).max(SHORTEST_RAMP);
        let step = (pitch(layer, key, block_time, progress) * FRAME_SECONDS).min(HIGHEST_FREQUENCY);
        for (state, filter) in filters.iter_mut().zip(&layer.filters) {
            if let Some(tuning) = tune(filter, progress) {
                state.get_or_insert(DirectForm1::new(tuning)).update_coefficients(tuning);
            }
        }
        for (offset, frame) in block.iter_mut().enumerate() {
            let time = block_time + offset as f32 * FRAME_SECONDS;
            let ramp = (time.min(seconds - time) / SHORTEST_RAMP).clamp(0.0, 1.0);
            let level = level(&layer.envelope, time, held) * ramp;
            let raw = oscillator.next(step, level);
            let sample = filters.iter_mut().flatten().fold(raw, |sample, state| state.run(sample));
            // A resonant filter that is swept hard can ring far above its input.
            clip::add(frame, [clip::clamp_or_zero(sample, -4.0, 4.0) * level; 2], gains);
        }
    }
}

fn pitch(layer: &Layer, key: Key, time: f32, progress: f32) -> f32 {
    let base = layer.pitch.as_ref().map_or_else(|| key.hertz(), |sweep| along(sweep, progress));
    let vibrato = layer.vibrato.map_or(0.0, |it| it.depth * (TAU * it.rate * time).sin());
    base * ((layer.transpose + vibrato) / 12.0).exp2()
}

/// Moves by equal ratios, which the ear hears as an even slide.
fn along(Sweep(points): &Sweep, progress: f32) -> f32 {
    let place = progress.min(1.0) * (points.len() - 1) as f32;
    let (from, to) = (points[place as usize], points[place.ceil() as usize]);
    from * (to / from).powf(place.fract())
}

fn tune(filter: &Filter, progress: f32) -> Option<Coefficients<f32>> {
    let cutoff = (along(&filter.cutoff, progress) * FRAME_SECONDS).min(HIGHEST_FREQUENCY);
    let kind = match filter.pass {
        Pass::Low => Type::LowPass,
        Pass::High => Type::HighPass,
        Pass::Band => Type::BandPass,
    };
    Coefficients::from_normalized_params(kind, 2.0 * cutoff, filter.resonance).ok()
}

fn level(envelope: &Envelope, time: f32, held: f32) -> f32 {
    // A cube falls like a struck thing, and unlike an exponential it reaches zero.
    let fall = |time: f32, length: f32| (1.0 - time / length.max(SHORTEST_RAMP)).max(0.0).powi(3);
    let while_held = |time: f32| match time - envelope.attack {
        ..0.0 => time / envelope.attack,
        decayed => envelope.sustain + (1.0 - envelope.sustain) * fall(decayed, envelope.decay),
    };
    if envelope.sustain > 0.0 && time > held {
        while_held(held) * fall(time - held, envelope.release)
    } else {
        while_held(time)
    }
}

struct Oscillator<'a> {
    layer: &'a Layer,
    /// In cycles, as is the modulator's.
    phase: f32,
    modulator_phase: f32,
    noise: fastrand::Rng,
}

impl<'a> Oscillator<'a> {
    fn new(layer: &'a Layer, seed: u64) -> Oscillator<'a> {
        Oscillator {
            layer,
            phase: 0.0,
            modulator_phase: 0.0,
            noise: fastrand::Rng::with_seed(seed),
        }
    }

    /// Modulation follows the envelope's `level`, so that a bell mellows as it dies.
    fn next(&mut self, step: f32, level: f32) -> f32 {
        let mut phase = self.phase;
        self.phase = wrap(phase + step);
        if let Some(fm) = self.layer.fm {
            phase = wrap(phase + fm.depth / TAU * level * (TAU * self.modulator_phase).sin());
            self.modulator_phase = wrap(self.modulator_phase + step * fm.rate);
        }
        match self.layer.wave {
            Wave::Sine => (TAU * phase).sin(),
            Wave::Triangle => 1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs(),
            Wave::Saw => saw(phase, step),
            // The difference of two saws has no offset, whatever its duty.
            Wave::Square => saw(wrap(phase - self.layer.duty), step) - saw(phase, step),
            Wave::Noise => 2.0 * self.noise.f32() - 1.0,
        }
    }
}

fn wrap(phase: f32) -> f32 {
    phase - phase.floor()
}

/// Its jump is rounded off over a frame each way (PolyBLEP), or high notes would alias.
fn saw(phase: f32, step: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + nearness(phase) - nearness(1.0 - phase)
}
