//! Plays what a [`Speaker`] asks for. A worker renders whole clips, and each update mixes a little
//! ahead of the device.

mod output;
mod worker;

use output::Output;
use web_sys::Worker;
use wingmate_view::sound::{Mixer, Speaker};
use worker::WorkerHandle;

pub struct Audio {
    mixer: Mixer,
    worker: WorkerHandle,
    /// A browser allows none until the player has pressed something.
    output: Option<Output>,
}

impl Audio {
    pub fn open(worker: Worker) -> Audio {
        Audio { mixer: Mixer::default(), worker: WorkerHandle::new(worker), output: None }
    }

    /// Call it on each press.
    pub fn resume(&mut self) {
        self.output = self.output.take().or_else(Output::open);
        self.output.iter().for_each(Output::resume);
    }

    pub fn play(&mut self, speaker: &mut Speaker) {
        let mut playback = speaker.take_playback();
        let Some(output) = &mut self.output else { return };
        if let Some(request) = speaker.take_clip_request() {
            self.worker.request(request);
        }
        self.worker.received().for_each(|clips| self.mixer.load(clips));
        if !output.is_playing() {
            playback.cues.clear(); // Or they would all sound when it started.
        }
        self.mixer.apply(&playback);
        output.top_up(&mut self.mixer);
    }
}
