//! The SDL audio device, which may be unplugged at any time.

use super::SharedMixer;
use anyhow::{Error, Result};
use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use std::time::{Duration, Instant};
use wingmate_view::sound::RATE;

/// About 12 ms.
const BUFFER_FRAMES: u16 = 512;
/// Opening a device can hold up a frame, so it isn't tried often.
const RETRY_AFTER: Duration = Duration::from_secs(3);

impl AudioCallback for SharedMixer {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.lock().fill(samples.as_chunks_mut().0);
    }
}

pub struct Device {
    audio: AudioSubsystem,
    mixer: SharedMixer,
    playback: Option<AudioDevice<SharedMixer>>,
    last_try: Instant,
}

impl Device {
    pub fn open(sdl: &sdl2::Sdl, mixer: SharedMixer) -> Result<Device> {
        let audio = sdl.audio().map_err(Error::msg)?;
        let playback = Some(start_playback(&audio, &mixer)?);
        Ok(Device { audio, mixer, playback, last_try: Instant::now() })
    }

    pub fn is_playing(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.status() == AudioStatus::Playing)
    }

    pub fn reopen_if_lost(&mut self) {
        if self.is_playing() || self.last_try.elapsed() < RETRY_AFTER {
            return;
        }
        if self.playback.take().is_some() {
            tracing::warn!("the audio device is gone; playing without sound until there is one");
        }
        self.playback = start_playback(&self.audio, &self.mixer).ok();
        self.last_try = Instant::now();
    }
}

fn start_playback(audio: &AudioSubsystem, mixer: &SharedMixer) -> Result<AudioDevice<SharedMixer>> {
    let format = AudioSpecDesired {
        freq: Some(RATE.cast_signed()),
        channels: Some(2),
        samples: Some(BUFFER_FRAMES),
    };
    let playback = audio.open_playback(None, &format, |_| mixer.clone()).map_err(Error::msg)?;
    playback.resume();
    Ok(playback)
}
