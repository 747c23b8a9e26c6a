//! Sound that is ready to mix.

/// Frames a second. SDL converts to whatever the device wants.
pub const RATE: u32 = 44_100;

/// Left and right.
pub type Frame = [f32; 2];
pub type Clip = Vec<Frame>;

/// What 1 is packed as. That leaves room for a theme at its highest volume.
const PACKED_ONE: f32 = 16_384.0;

/// It plays to its end, and then again and again from `loop_start`.
#[derive(Default)]
pub struct Music {
    /// Packed, since ten minutes of [`Frame`]s are 212 MB.
    pub clip: Vec<[i16; 2]>,
    pub loop_start: usize,
}

impl Music {
    pub(super) fn append(&mut self, frames: &[Frame], gain: f32) {
        let pack = |sample: f32| (sample * gain * PACKED_ONE + 0.5_f32.copysign(sample)) as i16;
        self.clip.extend(frames.iter().map(|&[left, right]| [pack(left), pack(right)]));
    }

    pub(super) fn of(frames: &[Frame], gain: f32) -> Music {
        let mut music = Music::default();
        music.append(frames, gain);
        music
    }

    pub(super) fn frame(&self, index: usize) -> Frame {
        self.clip[index].map(|sample| f32::from(sample) / PACKED_ONE)
    }
}

pub const SILENCE: Frame = [0.0; 2];

pub fn frames_in(seconds: f32) -> usize {
    (f64::from(seconds) * f64::from(RATE)).round() as usize
}

/// Each side's gain. The middle leaves both whole, so that a stereo sound stays as it is.
pub fn balance(pan: f32, gain: f32) -> Frame {
    [gain * (1.0 - pan).min(1.0), gain * (1.0 + pan).min(1.0)]
}

pub fn add(to: &mut Frame, frame: Frame, gains: Frame) {
    to[0] += frame[0] * gains[0];
    to[1] += frame[1] * gains[1];
}

pub fn amplify(clip: &mut [Frame], gain: f32) {
    clip.as_flattened_mut().iter_mut().for_each(|sample| *sample *= gain);
}

pub fn peak(clip: &[Frame]) -> f32 {
    clip.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The root of the mean square.
pub fn loudness(clip: &[Frame]) -> f32 {
    let energy: f64 = clip.as_flattened().iter().map(|&sample| f64::from(sample).powi(2)).sum();
    (energy / (2 * clip.len().max(1)) as f64).sqrt() as f32
}

/// Holds a number from outside within bounds; one that is not a number becomes zero.
pub fn clamp_or_zero(number: f32, low: f32, high: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(low, high) }
}
