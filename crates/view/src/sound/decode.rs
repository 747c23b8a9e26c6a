//! WAV and Ogg Vorbis recordings, brought to the mixer's rate.

use super::clip::{Clip, Frame, RATE, clamp_or_zero};
use anyhow::{Result, anyhow};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};
use symphonia::default::codecs::VorbisDecoder;
use wingmate_content::sound::{Encoding, Recording, Vorbis};

const SINC_TAPS: usize = 64;
const RESAMPLER_CHUNK_FRAMES: usize = 1024;

pub fn once(recording: &Recording) -> Clip {
    or_silence(|| resample(decode(recording)?, recording.rate))
}

/// The resampler is shown what lies across the join, or it would leave a click there.
pub fn looped(recording: &Recording) -> Clip {
    or_silence(|| {
        let frames = decode(recording)?;
        // A twenty-fifth of a second is a whole number of frames at every usual rate.
        let margin = frames.len().min(recording.rate as usize / 25);
        let padded = [&frames[frames.len() - margin..], &frames, &frames[..margin]].concat();
        let scaled =
            |count: usize| (count as u64 * u64::from(RATE) / u64::from(recording.rate)) as usize;
        let (start, length) = (scaled(margin), scaled(frames.len()));
        drop(frames);
        Ok(resample(padded, recording.rate)?.into_iter().skip(start).take(length).collect())
    })
}

/// Loading checks only a file's headers. Damage further in must not stop the other sounds, even
/// if it makes a decoder panic.
fn or_silence(render: impl FnOnce() -> Result<Clip> + std::panic::UnwindSafe) -> Clip {
    let result = std::panic::catch_unwind(render).unwrap_or_else(|_| Err(anyhow!("it is damaged")));
    result
        .inspect_err(|error| tracing::warn!("a recording can't be played: {error}"))
        .unwrap_or_default()
}

fn decode(recording: &Recording) -> Result<Clip> {
    let count = recording.frames * recording.channels;
    let samples = match &recording.encoding {
        Encoding::Wav(bytes) => decode_wav(bytes)?,
        Encoding::Vorbis(vorbis) => decode_vorbis(vorbis, count)?,
    };
    let both_sides = |frame: &[f32]| {
        [frame[0], frame[frame.len() - 1]].map(|sample| clamp_or_zero(sample, -1.0, 1.0))
    };
    Ok(samples.chunks_exact(recording.channels).take(recording.frames).map(both_sides).collect())
}

fn decode_wav(bytes: &[u8]) -> hound::Result<Vec<f32>> {
    let reader = hound::WavReader::new(bytes)?;
    let full_scale = (f32::from(reader.spec().bits_per_sample) - 1.0).exp2();
    match reader.spec().sample_format {
        hound::SampleFormat::Float => reader.into_samples().collect(),
        hound::SampleFormat::Int => {
            reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    }
}

/// Stops once it has `count` samples, however many more the file holds.
fn decode_vorbis(vorbis: &Vorbis, count: usize) -> Result<Vec<f32>> {
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(CODEC_ID_VORBIS).with_extra_data(vorbis.headers.clone().into());
    let mut decoder = VorbisDecoder::try_new(&parameters, &AudioDecoderOptions::default())?;
    let (mut samples, mut block) = (Vec::new(), Vec::<f32>::new());
    for data in vorbis.audio_packets() {
        let packet = Packet::new(0, Timestamp::ZERO, Duration::ZERO, data);
        decoder.decode(&packet)?.copy_to_vec_interleaved(&mut block);
        samples.extend_from_slice(&block);
        if samples.len() >= count {
            break;
        }
    }
    Ok(samples)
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
