//! Recordings as clips. Each is decoded a block at a time, so that it is held only once.

use super::clip::{Clip, Frame, Music, RATE, clamp_or_zero};
use super::resampler::Resampler;
use anyhow::Result;
use wingmate_content::sound::Recording;

pub fn once(recording: &Recording) -> Clip {
    or_silence(try_once(recording))
}

pub fn looped(recording: &Recording, volume: f32) -> Music {
    or_silence(try_looped(recording, volume))
}

fn try_once(recording: &Recording) -> Result<Clip> {
    let (mut resampler, mut clip, mut length) =
        (Resampler::from_rate(recording.rate)?, Clip::new(), 0);
    recording.decode(|block| {
        length += block.len();
        resampler.push(block.iter().map(clamped), |ready| clip.extend(ready))
    })?;
    resampler.finish(|ready| clip.extend(ready))?;
    clip.truncate(scaled(length, recording.rate));
    Ok(clip)
}

/// The resampler is shown what lies across the join, or it would leave a click there.
fn try_looped(recording: &Recording, volume: f32) -> Result<Music> {
    let Recording { rate, ref repeated, .. } = *recording;
    let (mut resampler, mut music) = (Resampler::from_rate(rate)?, Music::default());
    music.clip.reserve_exact(scaled(repeated.end, rate) + RATE as usize);
    let mut keep = |ready: &[Frame]| music.append(ready, volume);
    let (margin, mut after_join, mut end) = (rate as usize / 25, Clip::new(), 0);
    recording.decode(|block| {
        let block = &block[..block.len().min(repeated.end - end)];
        let in_loop = block.iter().skip(repeated.start.saturating_sub(end));
        after_join.extend(in_loop.take(margin - after_join.len()).map(clamped));
        end += block.len();
        resampler.push(block.iter().map(clamped), &mut keep)
    })?;
    resampler.push(after_join.into_iter().cycle().take(margin), &mut keep)?;
    resampler.finish(keep)?;

    let start = if repeated.start < end { repeated.start } else { 0 };
    let [start, end, margin] =
        [start, end, margin].map(|it| scaled(it, rate).min(music.clip.len()));
    if start == 0 {
        // Its beginning was made as if it followed silence.
        let second_time = end..music.clip.len().min(end + margin / 2);
        music.clip.copy_within(second_time, 0);
    }
    music.clip.truncate(end);
    Ok(Music { loop_start: start, ..music })
}

/// Loading doesn't decode a file, and damage in one must not stop the other sounds.
fn or_silence<T: Default>(result: Result<T>) -> T {
    result
        .inspect_err(|error| tracing::warn!("a recording can't be played: {error}"))
        .unwrap_or_default()
}

fn clamped(&[left, right]: &Frame) -> Frame {
    [clamp_or_zero(left, -1.0, 1.0), clamp_or_zero(right, -1.0, 1.0)]
}

/// So many frames at `rate`, counted at the mixer's.
fn scaled(count: usize, rate: u32) -> usize {
    (count as u64 * u64::from(RATE) / u64::from(rate)) as usize
}
