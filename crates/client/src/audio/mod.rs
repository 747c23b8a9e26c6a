//! Plays what a [`Speaker`] asks for. One thread renders whole clips ahead of time, and SDL's audio
//! thread only mixes them.

mod device;
mod worker;

use device::Device;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wingmate_view::sound::{Mixer, Speaker};
use worker::Worker;

/// The default is silent.
#[derive(Default)]
pub struct Audio {
    mixer: SharedMixer,
    /// With nothing to play on, nothing is rendered.
    output: Option<(Device, Worker)>,
}

impl Audio {
    /// With no audio device it is silent, and says so.
    pub fn open(sdl: &sdl2::Sdl) -> Audio {
        let mixer = SharedMixer::default();
        let output = Device::open(sdl, mixer.clone())
            .and_then(|device| Ok((device, Worker::start(mixer.clone())?)))
            .inspect_err(|error| tracing::warn!("playing without sound: {error}"))
            .ok();
        Audio { mixer, output }
    }

    /// Call it on each frame. It also reopens a lost device.
    pub fn play(&mut self, speaker: &mut Speaker) {
        let mut playback = speaker.take_playback();
        let Some((device, worker)) = &mut self.output else { return };
        if let Some(request) = speaker.take_clip_request() {
            worker.request(request);
        }
        device.reopen_if_lost();
        if !device.is_playing() {
            playback.cues.clear(); // Or they would all sound when it came back.
        }
        self.mixer.lock().apply(&playback);
    }
}

#[derive(Clone, Default)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    /// Nothing slow may be done while it is held, or the device runs dry.
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
