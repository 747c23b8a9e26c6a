//! Effects and music. Screens talk to a [`Speaker`]. A shell takes what they asked for, has a
//! [`ClipRenderer`] render whole clips ahead of time, and has a [`Mixer`] fill its device's buffers.

mod clip;
mod clip_renderer;
mod decode;
mod mixer;
mod music;
mod resampler;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

pub use clip::{Frame, Music, RATE};
pub use clip_renderer::{ClipRenderer, ClipRequest};
pub use mixer::{Clips, Mixer, Playback};
pub use speaker::Speaker;
