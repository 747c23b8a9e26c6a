//! Effects and music. The frame loop talks to a [`Speaker`]; one thread renders whole clips ahead
//! of time, and SDL's audio thread only mixes them.

mod clip;
mod decode;
mod device;
mod mixer;
mod music;
mod studio;
mod synth;
#[cfg(test)]
mod tests;

pub use clip::RATE;

use device::Device;
use mixer::SharedMixer;
use std::sync::Arc;
use studio::{Programme, Stock, Studio};
use wingmate_content::sound::Sounds;

pub struct Speaker {
    mixer: SharedMixer,
    programme: Programme,
    /// With nothing to play on, nothing is rendered.
    output: Option<(Device, Studio)>,
    /// Takes the place of the output, for a recording, which can wait for clips to be rendered.
    recording: Option<Stock>,
}

impl Speaker {
    /// Starts with the built-in effects. With no audio device it is silent, and says so.
    pub fn open(sdl: &sdl2::Sdl) -> Speaker {
        let mixer = SharedMixer::default();
        let output = Device::open(sdl, mixer.clone())
            .and_then(|device| Ok((device, Studio::start(mixer.clone())?)))
            .inspect_err(|error| tracing::warn!("playing without sound: {error}"))
            .ok();
        let mut speaker = Speaker { mixer, output, ..Speaker::silent() };
        speaker.send_programme();
        speaker
    }

    pub fn silent() -> Speaker {
        Speaker {
            mixer: SharedMixer::default(),
            programme: Programme::default(),
            output: None,
            recording: None,
        }
    }

    /// It has no device: its time passes only in `record`.
    pub fn for_recording() -> Speaker {
        Speaker { recording: Some(Stock::default()), ..Speaker::silent() }
    }

    /// Mixes the next `frames`, of which there are [`RATE`] to a second.
    pub fn record(&mut self, frames: &mut [clip::Frame]) {
        self.mixer.lock().fill(frames);
    }

    /// Call it each frame: it does nothing for the same sounds, and it reopens a lost device.
    pub fn load(&mut self, sounds: &Arc<Sounds>) {
        if let Some((device, _)) = &mut self.output {
            device.reopen_if_lost();
        }
        if !Arc::ptr_eq(sounds, &self.programme.sounds) {
            self.programme.sounds = sounds.clone();
            self.send_programme();
        }
    }

    /// `pan` runs from -1, the left, to 1. A cue that has no effect is silent.
    pub fn play(&mut self, cue: &str, pan: f32) {
        let is_playing = self.output.as_ref().is_some_and(|(device, _)| device.is_playing());
        if is_playing || self.recording.is_some() {
            self.mixer.lock().play(cue, pan);
        }
    }

    /// Cross-fades to a theme, or to silence for `None` or a name that the pack lacks.
    pub fn set_theme(&mut self, name: Option<&str>) {
        if self.programme.theme.as_deref() != name {
            self.programme.theme = name.map(String::from);
            self.send_programme();
        }
    }

    /// The music falls silent and keeps its place. Effects still play, for the sake of menus.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.mixer.lock().set_paused(is_paused);
    }

    /// Each is a gain from 0 to 1, and starts at 1.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        self.mixer.lock().set_volumes(effects, music);
    }

    fn send_programme(&mut self) {
        if let Some((_, studio)) = &self.output {
            studio.request(self.programme.clone());
        } else if let Some(stock) = &mut self.recording {
            stock.supply(self.programme.clone(), &self.mixer);
        }
    }
}
