//! Renders a score as one loop. What rings on past the end is added to the start, so the join
//! is like any other moment.

use super::clip::{self, Clip, Frame, SILENCE};
use super::synth;
use wingmate_content::sound::{Part, Score};

/// Every score is brought to this loudness, which leaves room for effects above it.
const LOUDNESS: f32 = 0.085;
const HIGHEST_PEAK: f32 = 0.6;
/// Each echo's gains. They alternate sides.
const ECHOES: [Frame; 4] = [[1.0, 0.3], [0.15, 0.5], [0.25, 0.08], [0.04, 0.12]];

pub fn render(score: &Score) -> Clip {
    let mut mix = vec![SILENCE; frame_of(score, score.steps).max(1)];
    let mut echoing = mix.clone();
    for part in &score.parts {
        play(score, part, &mut mix, &mut echoing);
    }
    for (count, gains) in (1..).zip(ECHOES) {
        add_around(&mut mix, frame_of(score, count * score.echo_steps), &echoing, gains);
    }
    let peak = clip::peak(&mix);
    if peak > f32::EPSILON {
        let gain = (LOUDNESS / clip::loudness(&mix)).min(HIGHEST_PEAK / peak);
        clip::amplify(&mut mix, gain);
    }
    mix
}

/// Music repeats itself, so each distinct note is synthesised only once.
fn play(score: &Score, Part { instrument, notes }: &Part, mix: &mut Clip, echoing: &mut Clip) {
    let mut notes = notes.clone();
    notes.sort_by_key(|note| (note.key, note.steps));
    for alike in notes.chunk_by(|a, b| (a.key, a.steps) == (b.key, b.steps)) {
        let (key, held) = (alike[0].key, alike[0].steps as f32 * score.step_seconds);
        let mut tone = Clip::new();
        for (seed, layer) in (0..).zip(&instrument.layers) {
            synth::add_tone(&mut tone, layer, key, held, seed);
        }
        for note in alike {
            let (start, gain) = (frame_of(score, note.start), instrument.volume * note.strength);
            add_around(mix, start, &tone, [gain; 2]);
            if instrument.echo > 0.0 {
                add_around(echoing, start, &tone, [gain * instrument.echo; 2]);
            }
        }
    }
}

fn frame_of(score: &Score, step: u32) -> usize {
    clip::frames_in(step as f32 * score.step_seconds)
}

fn add_around(ring: &mut [Frame], start: usize, sound: &[Frame], gains: Frame) {
    let (mut at, mut rest) = (start % ring.len(), sound);
    while !rest.is_empty() {
        let (now, later) = rest.split_at(rest.len().min(ring.len() - at));
        for (to, &frame) in ring[at..].iter_mut().zip(now) {
            clip::add(to, frame, gains);
        }
        (at, rest) = (0, later);
    }
}
