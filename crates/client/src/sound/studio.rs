//! The thread that turns descriptions into clips and hands them to the mixer.

use super::clip::{self, Clip, SILENCE};
use super::mixer::{Cue, Cues, SharedMixer};
use super::{decode, music, synth};
use std::sync::{Arc, mpsc};
use wingmate_content::sound::{Effect, EffectSource, Key, Sounds, Theme, ThemeSource};

/// What the frame loop wants to hear.
#[derive(Clone, Default)]
pub struct Programme {
    pub sounds: Arc<Sounds>,
    pub theme: Option<String>,
}

/// Its thread ends when it is dropped.
pub struct Studio(mpsc::Sender<Programme>);

impl Studio {
    pub fn start(mixer: SharedMixer) -> std::io::Result<Studio> {
        let (sender, requests) = mpsc::channel();
        std::thread::Builder::new().name("sound".into()).spawn(move || serve(&requests, &mixer))?;
        Ok(Studio(sender))
    }

    pub fn request(&self, programme: Programme) {
        // If the thread has gone, the game goes on with the sounds that it has.
        self.0.send(programme).ok();
    }
}

fn serve(requests: &mpsc::Receiver<Programme>, mixer: &SharedMixer) {
    let mut stock = Stock::default();
    while let Ok(oldest) = requests.recv() {
        stock.supply(requests.try_iter().last().unwrap_or(oldest), mixer);
    }
}

/// What a mixer has been given so far.
#[derive(Default)]
pub struct Stock {
    loaded: Option<Arc<Sounds>>,
    playing: Option<Theme>,
}

impl Stock {
    /// Renders whatever the mixer lacks, which takes a while.
    pub fn supply(&mut self, Programme { sounds, theme }: Programme, mixer: &SharedMixer) {
        if !self.loaded.as_ref().is_some_and(|loaded| Arc::ptr_eq(loaded, &sounds)) {
            let cues = render_cues(&sounds);
            mixer.lock().set_cues(cues);
        }
        // Compared by content, so that reloading a pack restarts its music only if that changed.
        let theme = theme.and_then(|name| sounds.theme(&name));
        if theme != self.playing.as_ref() {
            let clip = theme.map(render_theme);
            mixer.lock().set_theme(clip);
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

pub fn render_theme(theme: &Theme) -> Clip {
    let mut clip = match &theme.source {
        ThemeSource::Recording(recording) => decode::looped(recording),
        ThemeSource::Score(score) => music::render(score),
    };
    clip::amplify(&mut clip, theme.volume);
    clip
}
