//! What screens ask to hear, kept until the shell takes it.

use super::{ClipRequest, Playback};
use std::sync::Arc;
use wingmate_content::sound::Sounds;

/// It starts with the built-in effects.
#[derive(Default)]
pub struct Speaker {
    request: ClipRequest,
    is_request_taken: bool,
    playback: Playback,
}

impl Speaker {
    /// It does nothing for the same sounds, so it can be called on each frame.
    pub fn load(&mut self, sounds: &Arc<Sounds>) {
        if !Arc::ptr_eq(sounds, &self.request.sounds) {
            (self.request.sounds, self.is_request_taken) = (sounds.clone(), false);
        }
    }

    /// `pan` runs from -1, the left, to 1. A cue that has no effect is silent.
    pub fn play(&mut self, cue: &str, pan: f32) {
        // The mixer wouldn't start it twice at once, and this bounds the list.
        if self.playback.cues.iter().all(|(waiting, _)| waiting != cue) {
            self.playback.cues.push((cue.into(), pan));
        }
    }

    /// Cross-fades to a theme, or to silence for `None` or a name that the pack lacks.
    pub fn set_theme(&mut self, name: Option<&str>) {
        if self.request.theme.as_deref() != name {
            (self.request.theme, self.is_request_taken) = (name.map(String::from), false);
        }
    }

    /// The music falls silent and keeps its place. Effects still play, for the sake of menus.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.playback.is_paused = is_paused;
    }

    /// Each is a gain from 0 to 1, and starts at 1.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        (self.playback.effects_volume, self.playback.music_volume) = (effects, music);
    }

    /// For a [`ClipRenderer`](super::ClipRenderer), if the sounds or the theme have changed.
    pub fn take_clip_request(&mut self) -> Option<ClipRequest> {
        (!std::mem::replace(&mut self.is_request_taken, true)).then(|| self.request.clone())
    }

    /// For the [`Mixer`](super::Mixer), on each frame.
    pub fn take_playback(&mut self) -> Playback {
        Playback { cues: std::mem::take(&mut self.playback.cues), ..self.playback }
    }
}
