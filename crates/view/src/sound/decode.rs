//! Recordings, brought to the mixer's rate.

use super::clip::{Clip, Frame, Music, RATE, SILENCE, clamp_or_zero};
use anyhow::Result;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};
use wingmate_content::sound::Recording;

const SINC_TAPS: usize = 64;
const RESAMPLER_CHUNK_FRAMES: usize = 1024;

pub fn once(recording: &Recording) -> Clip {
    or_silence(decode(recording).and_then(|frames| resample(frames, recording.rate)))
}

pub fn looped(recording: &Recording) -> Music {
    or_silence(decode(recording).and_then(|frames| resample_loop(frames, recording)))
}

/// The resampler is shown what lies across the join, or it would leave a click there.
fn resample_loop(mut frames: Clip, Recording { rate, repeated, .. }: &Recording) -> Result<Music> {
    frames.truncate(repeated.end);
    let (start, end) =
        (if repeated.start < frames.len() { repeated.start } else { 0 }, frames.len());
    // A twenty-fifth of a second is a whole number of frames at every usual rate.
    let margin = (end - start).min(*rate as usize / 25);
    let before = if start == 0 { frames[end - margin..].to_vec() } else { vec![SILENCE; margin] };
    frames.reserve_exact(2 * margin);
    frames.extend_from_within(start..start + margin);
    frames.splice(..0, before);
    let scaled = |count: usize| (count as u64 * u64::from(RATE) / u64::from(*rate)) as usize;
    let mut clip = resample(frames, *rate)?;
    clip.drain(..scaled(margin).min(clip.len()));
    clip.truncate(scaled(end));
    Ok(Music { clip, loop_start: scaled(start) })
}

/// Loading doesn't decode a file, and damage in one must not stop the other sounds.
fn or_silence<T: Default>(result: Result<T>) -> T {
    result
        .inspect_err(|error| tracing::warn!("a recording can't be played: {error}"))
        .unwrap_or_default()
}

fn decode(recording: &Recording) -> Result<Clip> {
    let mut frames = recording.decode()?;
    frames.as_flattened_mut().iter_mut().for_each(|it| *it = clamp_or_zero(*it, -1.0, 1.0));
    Ok(frames)
}

fn resample(frames: Vec<Frame>, rate: u32) -> Result<Clip> {
    if rate == RATE {
        return Ok(frames);
    }
    let ratio = f64::from(RATE) / f64::from(rate);
    let sinc = SincInterpolationParameters::new(SINC_TAPS, WindowFunction::BlackmanHarris2);
    let mut resampler =
        Async::<f32>::new_sinc(ratio, 1.0, &sinc, RESAMPLER_CHUNK_FRAMES, 2, FixedAsync::Input)?;
    let input = InterleavedSlice::new(frames.as_flattened(), 2, frames.len())?;
    Ok(resampler.process_all(&input, frames.len(), None)?.take_data().as_chunks().0.to_vec())
}
