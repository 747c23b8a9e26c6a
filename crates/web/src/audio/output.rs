//! Queues mixed sound on Web Audio's clock, each piece straight after the last.

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextOptions, AudioContextState};
use wingmate_view::sound::{Mixer, RATE};

/// In frames. Sound is mixed this far ahead: further after each gap, and slowly less again.
const LEAST_LEAD: u64 = RATE as u64 / 20;
const MOST_LEAD: u64 = RATE as u64 / 4;
const SMALLEST_PIECE: u64 = 256;

pub struct Output {
    context: AudioContext,
    /// In frames of the context's clock.
    queued_until: u64,
    lead: u64,
}

impl Output {
    pub fn open() -> Option<Output> {
        let options = AudioContextOptions::new();
        options.set_sample_rate(RATE as f32);
        let context = AudioContext::new_with_context_options(&options).ok()?;
        Some(Output { context, queued_until: 0, lead: LEAST_LEAD })
    }

    pub fn is_playing(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }

    /// A call or a locked phone suspends it.
    pub fn resume(&self) {
        if !self.is_playing() {
            let _ = self.context.resume();
        }
    }

    pub fn top_up(&mut self, mixer: &mut Mixer) {
        let now = (self.context.current_time() * f64::from(RATE)) as u64;
        if self.queued_until < now {
            self.queued_until = now + SMALLEST_PIECE;
            self.lead = (self.lead * 5 / 4).min(MOST_LEAD);
        }
        let count = (now + self.lead).saturating_sub(self.queued_until);
        if count >= SMALLEST_PIECE && self.queue(mixer, count as usize).is_ok() {
            self.queued_until += count;
            self.lead = (self.lead - count / 200).max(LEAST_LEAD);
        }
    }

    fn queue(&self, mixer: &mut Mixer, count: usize) -> Result<(), JsValue> {
        let mut frames = vec![[0.0; 2]; count];
        mixer.fill(&mut frames);
        let buffer = self.context.create_buffer(2, count as u32, RATE as f32)?;
        for side in 0..2 {
            let samples: Vec<f32> = frames.iter().map(|frame| frame[side]).collect();
            buffer.copy_to_channel(&samples, side as i32)?;
        }
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(self.queued_until as f64 / f64::from(RATE))
    }
}
