//! Turns descriptions of sounds into clips. That takes a while, so a shell does it off the frame.

use super::clip::{self, Clip, Music, SILENCE};
use super::mixer::{Clips, Cue, Cues};
use super::{decode, music, synth};
use std::sync::Arc;
use wingmate_content::sound::{Effect, EffectSource, Key, Sounds, Theme, ThemeSource};

/// All that the mixer should have. A newer request makes an older one needless.
#[derive(Clone, Default)]
pub struct ClipRequest {
    pub sounds: Arc<Sounds>,
    pub theme: Option<String>,
}

/// It remembers what one mixer has been given.
#[derive(Default)]
pub struct ClipRenderer {
    loaded: Option<Arc<Sounds>>,
    playing: Option<Theme>,
}

impl ClipRenderer {
    /// Renders whatever the mixer lacks. The effects are delivered without waiting for the theme.
    pub fn render(&mut self, request: ClipRequest, mut deliver: impl FnMut(Clips)) {
        let ClipRequest { sounds, theme } = request;
        if !self.loaded.as_ref().is_some_and(|loaded| Arc::ptr_eq(loaded, &sounds)) {
            deliver(Clips::Effects(render_cues(&sounds)));
        }
        // Compared by content, so that reloading a pack restarts its music only if that changed.
        let theme = theme.and_then(|name| sounds.theme(&name));
        if theme != self.playing.as_ref() {
            deliver(Clips::Theme(theme.map(render_theme)));
            self.playing = theme.cloned();
        }
        self.loaded = Some(sounds);
    }
}

pub fn render_cues(sounds: &Sounds) -> Cues {
    let cue = |effect: &Effect| Cue::new(render_effect(effect), effect.gap, effect.vary);
    sounds.effects().map(|(name, effect)| (name.into(), cue(effect))).collect()
}

pub fn render_effect(effect: &Effect) -> Clip {
    let mut clip = match &effect.source {
        EffectSource::Recording(recording) => decode::once(recording),
        EffectSource::Tones(tones) => {
            let mut clip = vec![SILENCE; clip::frames_in(effect.seconds())];
            for (seed, (layer, held)) in (0..).zip(tones) {
                synth::add_tone(&mut clip, layer, Key::MIDDLE_C, *held, seed);
            }
            clip
        }
    };
    clip::amplify(&mut clip, effect.volume);
    clip
}

pub fn render_theme(theme: &Theme) -> Music {
    match &theme.source {
        ThemeSource::Recording(recording) => decode::looped(recording, theme.volume),
        ThemeSource::Score(score) => Music::of(&music::render(score), theme.volume),
    }
}
