//! Adds up whatever is playing, and never clips. It has no device or clock: time passes as it
//! is asked for frames.

use super::clip::{self, Clip, Frame, Music, RATE, SILENCE, clamp_or_zero};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

pub const CEILING: f32 = 0.9;
const MAX_VOICES: usize = 24;
const MAX_VOICES_A_CUE: usize = 4;
/// Whatever a pack says, a cue doesn't start twice in one buffer.
const SHORTEST_GAP: f32 = 0.01;
/// Themes fading out at once.
const MAX_OLD_THEMES: usize = 3;
/// A sound that is wholly on one side is unpleasant in headphones.
const WIDEST_PAN: f32 = 0.7;
/// Seconds that a gain takes between silence and full.
const THEME_FADE_OUT: f32 = 1.0;
const CROSS_FADE_IN: f32 = 0.5;
const QUICK_FADE: f32 = 0.02;
const PAUSE_FADE: f32 = 0.15;
const LIMITER_RECOVERY: f32 = 0.8;

/// By name, in lower case.
pub type Cues = HashMap<String, Cue>;

#[derive(Serialize, Deserialize)]
pub struct Cue {
    clip: Arc<Clip>,
    gap: u64,
    vary: f32,
    /// The first frame at which it may start again.
    ready_at: u64,
}

impl Cue {
    pub fn new(clip: Clip, gap_seconds: f32, vary: f32) -> Cue {
        let gap = clip::frames_in(gap_seconds.max(SHORTEST_GAP)) as u64;
        Cue { clip: Arc::new(clip), gap, vary, ready_at: 0 }
    }
}

pub enum Clips {
    Effects(Cues),
    /// `None` is silence.
    Theme(Option<Music>),
}

/// What one frame asks of the mixer.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    /// To start now, each with its pan.
    pub cues: Vec<(String, f32)>,
    pub is_paused: bool,
    pub effects_volume: f32,
    pub music_volume: f32,
}

impl Default for Playback {
    fn default() -> Playback {
        Playback { cues: Vec::new(), is_paused: false, effects_volume: 1.0, music_volume: 1.0 }
    }
}

pub struct Mixer {
    cues: Cues,
    /// The oldest first, as are the themes.
    voices: Vec<Voice>,
    themes: Vec<Loop>,
    effects_volume: Fader,
    music_volume: Fader,
    unpaused: Fader,
    limiter: Fader,
    frames_mixed: u64,
    random: fastrand::Rng,
}

impl Default for Mixer {
    fn default() -> Mixer {
        Mixer {
            cues: Cues::new(),
            voices: Vec::new(),
            themes: Vec::new(),
            effects_volume: Fader::new(1.0, 1.0, PAUSE_FADE),
            music_volume: Fader::new(1.0, 1.0, PAUSE_FADE),
            unpaused: Fader::new(1.0, 1.0, PAUSE_FADE),
            limiter: Fader::new(1.0, 1.0, LIMITER_RECOVERY),
            frames_mixed: 0,
            random: fastrand::Rng::with_seed(0),
        }
    }
}

impl Mixer {
    pub fn load(&mut self, clips: Clips) {
        match clips {
            Clips::Effects(cues) => self.set_cues(cues),
            Clips::Theme(music) => self.set_theme(music),
        }
    }

    pub fn apply(&mut self, playback: &Playback) {
        self.set_paused(playback.is_paused);
        self.set_volumes(playback.effects_volume, playback.music_volume);
        playback.cues.iter().for_each(|(name, pan)| self.play(name, *pan));
    }

    pub(super) fn set_cues(&mut self, cues: Cues) {
        self.cues = cues;
    }

    pub(super) fn play(&mut self, name: &str, pan: f32) {
        let Some(cue) = self.cues.get_mut(&name.to_lowercase()) else { return };
        if self.frames_mixed < cue.ready_at {
            return;
        }
        cue.ready_at = self.frames_mixed + cue.gap;
        let semitones = cue.vary * (2.0 * self.random.f32() - 1.0);
        let voice = Voice {
            clip: cue.clip.clone(),
            position: 0.0,
            speed: f64::from(semitones / 12.0).exp2(),
            gains: clip::balance(WIDEST_PAN * clamp_or_zero(pan, -1.0, 1.0), 1.0),
            fader: Fader::new(1.0, 1.0, QUICK_FADE),
        };
        self.make_room_for(&voice.clip);
        // Voices that are fading out cost time too.
        if self.voices.len() < 2 * MAX_VOICES {
            self.voices.push(voice);
        }
    }

    /// Gives up the voice that is nearest its end, so that a long, rare sound outlasts shots.
    fn make_room_for(&mut self, clip: &Arc<Clip>) {
        let is_live = |voice: &Voice| voice.fader.target > 0.0;
        let is_twin = |voice: &Voice| Arc::ptr_eq(&voice.clip, clip);
        let live = self.voices.iter().filter(|voice| is_live(voice));
        let has_many_twins =
            live.clone().filter(|voice| is_twin(voice)).count() >= MAX_VOICES_A_CUE;
        if has_many_twins || live.count() >= MAX_VOICES {
            let may_go = |voice: &&mut Voice| is_live(voice) && (!has_many_twins || is_twin(voice));
            let choices = self.voices.iter_mut().filter(may_go);
            if let Some(voice) = choices.min_by_key(|voice| voice.frames_left()) {
                voice.fader.target = 0.0;
            }
        }
    }

    pub(super) fn set_theme(&mut self, music: Option<Music>) {
        if self.themes.len() > MAX_OLD_THEMES {
            self.themes.remove(0);
        }
        for theme in &mut self.themes {
            theme.fader = Fader::new(theme.fader.gain, 0.0, THEME_FADE_OUT);
        }
        // Out of silence, a theme's first beat is heard in full.
        let fade_in = if self.themes.is_empty() { QUICK_FADE } else { CROSS_FADE_IN };
        if let Some(music) = music.filter(|it| it.loop_start < it.clip.len()) {
            self.themes.push(Loop { music, position: 0, fader: Fader::new(0.0, 1.0, fade_in) });
        }
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        self.unpaused.target = if is_paused { 0.0 } else { 1.0 };
    }

    pub(super) fn set_volumes(&mut self, effects: f32, music: f32) {
        self.effects_volume.target = clamp_or_zero(effects, 0.0, 1.0);
        self.music_volume.target = clamp_or_zero(music, 0.0, 1.0);
    }

    pub fn fill(&mut self, output: &mut [Frame]) {
        for frame in output.iter_mut() {
            *frame = SILENCE;
            let volume = self.effects_volume.next();
            self.voices.iter_mut().for_each(|voice| voice.add_to(frame, volume));
            let (unpaused, volume) = (self.unpaused.next(), self.music_volume.next());
            for theme in &mut self.themes {
                theme.add_to(frame, unpaused * volume, unpaused > 0.0);
            }
            self.limit(frame);
        }
        self.voices.retain(|voice| voice.frames_left() > 0 && !voice.fader.has_faded());
        self.themes.retain(|theme| !theme.fader.has_faded());
        self.frames_mixed += output.len() as u64;
    }

    /// Turns down at once and recovers slowly, so that waves keep their shape.
    fn limit(&mut self, frame: &mut Frame) {
        let peak = frame[0].abs().max(frame[1].abs());
        if peak * self.limiter.next() > CEILING {
            self.limiter.gain = CEILING / peak;
        }
        *frame = frame.map(|sample| sample * self.limiter.gain);
    }
}

/// A gain that glides to its target, since a jump would click.
struct Fader {
    gain: f32,
    target: f32,
    step: f32,
}

impl Fader {
    fn new(gain: f32, target: f32, seconds: f32) -> Fader {
        Fader { gain, target, step: 1.0 / (seconds * RATE as f32) }
    }

    fn next(&mut self) -> f32 {
        self.gain = self.target.clamp(self.gain - self.step, self.gain + self.step);
        self.gain
    }

    fn has_faded(&self) -> bool {
        self.gain == 0.0 && self.target == 0.0
    }
}

struct Voice {
    clip: Arc<Clip>,
    /// In frames, which a voice that is off pitch falls between.
    position: f64,
    speed: f64,
    gains: Frame,
    fader: Fader,
}

impl Voice {
    fn frames_left(&self) -> usize {
        self.clip.len().saturating_sub(self.position as usize)
    }

    fn add_to(&mut self, output: &mut Frame, volume: f32) {
        let index = self.position as usize;
        let (between, gain) = ((self.position - index as f64) as f32, volume * self.fader.next());
        for (index, share) in [(index, 1.0 - between), (index + 1, between)] {
            if let Some(&frame) = self.clip.get(index) {
                clip::add(output, frame, self.gains.map(|side| side * gain * share));
            }
        }
        self.position += self.speed;
    }
}

struct Loop {
    /// Its loop is never empty.
    music: Music,
    position: usize,
    fader: Fader,
}

impl Loop {
    fn add_to(&mut self, output: &mut Frame, volume: f32, moves_on: bool) {
        clip::add(output, self.music.frame(self.position), [volume * self.fader.next(); 2]);
        self.position += usize::from(moves_on);
        if self.position == self.music.clip.len() {
            self.position = self.music.loop_start;
        }
    }
}
