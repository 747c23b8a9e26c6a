//! What a player plays with.

use super::bindings::Scheme;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Device {
    #[default]
    Keyboard,
    SecondKeyboard,
    /// Its place among the pads, which it keeps through being unplugged.
    Pad(usize),
}

impl Device {
    pub fn scheme(self) -> Scheme {
        match self {
            Device::Keyboard => Scheme::Keyboard,
            Device::SecondKeyboard => Scheme::SecondKeyboard,
            Device::Pad(_) => Scheme::Pad,
        }
    }
}

/// Who has which device, for a shell that keeps that through a reload.
#[derive(Default, Serialize, Deserialize)]
pub struct Seating {
    pub(super) guests: Vec<Device>,
    /// By place.
    pub(super) pad_models: Vec<String>,
}
