//! A sound file, which is measured when its pack is read and decoded when it is wanted.

use super::stream::Stream;
use super::{find, loop_points, wav};
use crate::files::{RECORDING_ENDINGS, without_ending};
use crate::problem::Flaw;
use crate::reader::Value;
use crate::unless_it_panics;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

const RATES: RangeInclusive<u32> = 8000..=192_000;
const MAX_SECONDS: u64 = 900;
/// As many as that lasts at 48 kHz. It bounds the time that decoding takes.
const MAX_FRAMES: u64 = MAX_SECONDS * 48_000;

/// By name. A file that was refused is `None`, so that naming it is not a second problem.
pub(super) type Recordings = BTreeMap<String, Option<Arc<Recording>>>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    #[serde(with = "serde_bytes")]
    file: Vec<u8>,
    /// Frames a second.
    pub rate: u32,
    /// It decodes to no more.
    frames: usize,
    /// The frames that a theme repeats. There is at least one.
    pub repeated: Range<usize>,
}

impl Recording {
    pub fn seconds(&self) -> f32 {
        self.frames as f32 / self.rate as f32
    }

    pub(super) fn read(file: &[u8]) -> Result<Recording, Flaw> {
        unless_it_panics(|| Recording::measure(file))
            .unwrap_or_else(|| Err(unreadable("it is damaged")))
    }

    fn measure(original: &[u8]) -> Result<Recording, Flaw> {
        let bare = wav::bare(original);
        let file = bare.as_deref().unwrap_or(original);
        let mut stream = Stream::open(file).map_err(unreadable)?;
        let Stream { channels, rate, .. } = stream;
        if !(1..=2).contains(&channels) {
            return Err(Flaw::new(
                format!("it has {channels} channels"),
                "export it as mono or stereo",
            ));
        } else if !RATES.contains(&rate) {
            let mend = format!("use a rate from {} to {} Hz", RATES.start(), RATES.end());
            return Err(Flaw::new(format!("its sample rate is {rate} Hz"), mend));
        }
        stream.decoder().map_err(unreadable)?;
        // What is trimmed away still has to be decoded.
        let most = MAX_FRAMES.min(MAX_SECONDS * u64::from(rate));
        let (mut frames, mut decoded) = (0, 0_u64);
        while let Some(packet) = stream.next_packet().map_err(unreadable)? {
            decoded = decoded.saturating_add(packet.block_dur().get().max(1));
            if decoded > most {
                let cause = format!("it lasts over {} s", most / u64::from(rate));
                return Err(Flaw::new(cause, format!("keep to {MAX_SECONDS} s at up to 48 kHz")));
            }
            frames += packet.dur.get();
        }
        if frames == 0 {
            return Err(Flaw::new("it holds no sound", "export it again, or remove it"));
        }
        let marked =
            wav::first_loop(original).or_else(|| loop_points::in_tags(&stream.tags(), rate));
        let marked = marked.map(|it| it.start..it.end.min(frames)).filter(|it| !it.is_empty());
        let Range { start, end } = marked.unwrap_or(0..frames);
        Ok(Recording {
            file: file.into(),
            rate,
            frames: frames as usize,
            repeated: start as usize..end as usize,
        })
    }

    /// Gives `take` each block of left and right in turn. Packets that are damaged are left out, and
    /// it returns how many those were.
    pub fn decode(&self, mut take: impl FnMut(&[[f32; 2]]) -> Result<()>) -> Result<usize> {
        let decode = || {
            let mut stream = Stream::open(&self.file)?;
            let mut decoder = stream.decoder()?;
            let (mut left, mut samples, mut frames) = (self.frames, Vec::<f32>::new(), Vec::new());
            let mut damaged = 0;
            while left > 0
                && let Some(packet) = stream.next_packet()?
            {
                let Ok(sound) = decoder.decode(&packet) else {
                    damaged += 1;
                    continue;
                };
                sound.copy_to_vec_interleaved(&mut samples);
                let each = samples.chunks_exact(sound.num_planes()).take(left);
                frames.clear();
                frames.extend(each.map(|frame| [frame[0], frame[frame.len() - 1]]));
                left -= frames.len();
                take(&frames)?;
            }
            Ok(damaged)
        };
        unless_it_panics(decode).context("it is damaged")?
    }
}

fn unreadable(reason: impl std::fmt::Display) -> Flaw {
    Flaw::new(
        format!("this can't be read as sound: {reason}"),
        "export it again as Ogg Vorbis, MP3, FLAC or WAV",
    )
}

/// The recording that `file` names, with or without its ending.
pub(super) fn named(file: Value, recordings: &Recordings) -> Option<Arc<Recording>> {
    let name = file.text()?.to_lowercase();
    let name = if recordings.contains_key(&name) {
        &name
    } else {
        without_ending(&name, &RECORDING_ENDINGS)
    };
    find(recordings, "recording", name, file)?.clone()
}
