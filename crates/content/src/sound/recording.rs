//! WAV and Ogg files, measured without decoding them.

use super::{Flaw, Vorbis, find};
use crate::reader::Value;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

const RATES: RangeInclusive<u32> = 8000..=96_000;
const MAX_SECONDS: u64 = 300;

/// By name. A file that was refused is `None`, so that naming it is not a second problem.
pub(super) type Recordings = BTreeMap<String, Option<Arc<Recording>>>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Encoding {
    Wav(#[serde(with = "serde_bytes")] Vec<u8>),
    Vorbis(Vorbis),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub encoding: Encoding,
    /// One or two.
    pub channels: usize,
    /// Frames a second.
    pub rate: u32,
    /// What the file claims. A decoder must stop here, whatever more there is.
    pub frames: usize,
}

impl Recording {
    pub fn seconds(&self) -> f32 {
        self.frames as f32 / self.rate as f32
    }

    pub(super) fn from_wav(bytes: &[u8]) -> Result<Recording, Flaw> {
        let invalid = |reason: &str| {
            let mend = "export it again as 16-bit PCM WAV";
            Flaw::new(format!("this is not a valid WAV file: {reason}"), mend)
        };
        let mut reader = hound::WavReader::new(bytes).map_err(|e| invalid(&e.to_string()))?;
        let (spec, frames, samples) = (reader.spec(), reader.duration(), reader.len());
        // Only reading a sample shows whether its format is one that can be decoded.
        let first_error = match spec.sample_format {
            hound::SampleFormat::Int => reader.samples::<i32>().next().and_then(Result::err),
            hound::SampleFormat::Float => reader.samples::<f32>().next().and_then(Result::err),
        };
        if let Some(error) = first_error {
            return Err(invalid(&error.to_string()));
        }
        if u64::from(samples) * u64::from(spec.bits_per_sample / 8) > bytes.len() as u64 {
            return Err(invalid("it is cut short"));
        }
        let encoding = Encoding::Wav(bytes.into());
        Recording::new(encoding, spec.channels.into(), spec.sample_rate, frames.into())
    }

    pub(super) fn from_ogg(bytes: &[u8]) -> Result<Recording, Flaw> {
        let (vorbis, format) = Vorbis::inspect(bytes).map_err(|reason| {
            let mend = "export it again as Ogg Vorbis";
            Flaw::new(format!("this is not a valid Ogg Vorbis file: {reason}"), mend)
        })?;
        Recording::new(Encoding::Vorbis(vorbis), format.channels, format.rate, format.frames)
    }

    fn new(encoding: Encoding, channels: usize, rate: u32, frames: u64) -> Result<Recording, Flaw> {
        if !(1..=2).contains(&channels) {
            Err(Flaw::new(format!("it has {channels} channels"), "export it as mono or stereo"))
        } else if !RATES.contains(&rate) {
            let mend = format!("use a rate from {} to {} Hz", RATES.start(), RATES.end());
            Err(Flaw::new(format!("its sample rate is {rate} Hz"), mend))
        } else if frames == 0 {
            Err(Flaw::new("it holds no sound", "export it again, or remove it"))
        } else if frames > MAX_SECONDS * u64::from(rate) {
            let cause = format!("it lasts {} s", frames.div_ceil(rate.into()));
            Err(Flaw::new(cause, format!("keep to {MAX_SECONDS} s")))
        } else {
            Ok(Recording { encoding, channels, rate, frames: frames as usize })
        }
    }
}

/// The recording that `file` names, with or without its ending.
pub(super) fn named(file: Value, recordings: &Recordings) -> Option<Arc<Recording>> {
    let name = file.text()?.to_lowercase();
    let name = name.trim_end_matches(".wav").trim_end_matches(".ogg");
    find(recordings, "recording", name, file)?.clone()
}
