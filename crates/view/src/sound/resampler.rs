//! Brings sound to the mixer's rate, a block at a time.

use super::clip::{Clip, Frame, RATE, SILENCE};
use anyhow::Result;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Async, FixedAsync, Resampler as _, SincInterpolationParameters, SincInterpolationType,
    WindowFunction,
};

const SINC_TAPS: usize = 64;
const CHUNK_FRAMES: usize = 1024;
/// An unusual rate gets the nearest of this many.
const MOST_PHASES: u32 = 2048;

pub struct Resampler {
    /// `None` for sound that is at the mixer's rate.
    filter: Option<Async<f32>>,
    waiting: Clip,
    /// Frames of the filter's own delay that are yet to be dropped.
    delay: usize,
}

impl Resampler {
    pub fn from_rate(rate: u32) -> Result<Resampler> {
        // With a filter for each place at which a new frame can fall, none has to be interpolated.
        let phases = (1..MOST_PHASES).find(|count| (count * rate).is_multiple_of(RATE));
        let sinc = SincInterpolationParameters::new(SINC_TAPS, WindowFunction::BlackmanHarris2)
            .oversampling_factor(phases.unwrap_or(MOST_PHASES) as usize)
            .interpolation(SincInterpolationType::Nearest);
        let ratio = f64::from(RATE) / f64::from(rate);
        let new_filter = || Async::new_sinc(ratio, 1.0, &sinc, CHUNK_FRAMES, 2, FixedAsync::Input);
        let filter = (rate != RATE).then(new_filter).transpose()?;
        let delay = filter.as_ref().map_or(0, |it| it.output_delay());
        Ok(Resampler { filter, waiting: Clip::new(), delay })
    }

    /// Gives `take` as much as is ready.
    pub fn push(
        &mut self,
        frames: impl Iterator<Item = Frame>,
        mut take: impl FnMut(&[Frame]),
    ) -> Result<()> {
        self.waiting.extend(frames);
        let Some(filter) = &mut self.filter else {
            take(&self.waiting);
            self.waiting.clear();
            return Ok(());
        };
        let (chunks, rest) = self.waiting.as_chunks::<CHUNK_FRAMES>();
        for chunk in chunks {
            let input = InterleavedSlice::new(chunk.as_flattened(), 2, CHUNK_FRAMES)?;
            let output = filter.process(&input, None)?.take_data();
            let (early, ready) = output.as_chunks().0.split_at(self.delay.min(output.len() / 2));
            self.delay -= early.len();
            take(ready);
        }
        self.waiting.drain(..self.waiting.len() - rest.len());
        Ok(())
    }

    /// Gives `take` the rest, and some silence after it.
    pub fn finish(mut self, take: impl FnMut(&[Frame])) -> Result<()> {
        self.push(std::iter::repeat_n(SILENCE, 2 * CHUNK_FRAMES), take)
    }
}
