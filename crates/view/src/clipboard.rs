//! A paste that is on its way. Presses wait for it, so that the Enter after it finds its text.

use crate::platform::{Pending, Platform};

#[derive(Default)]
pub struct Clipboard {
    asked: Option<Pending<String>>,
    /// During the update in which it arrives, until a screen takes it.
    pub pasted: Option<String>,
}

impl Clipboard {
    pub fn paste(&mut self, platform: &Platform) {
        self.asked = Some(platform.paste());
    }

    pub fn is_waiting(&self) -> bool {
        self.asked.is_some()
    }

    pub fn begin_update(&mut self) {
        self.pasted = self.asked.as_ref().and_then(Pending::take);
        self.asked.take_if(|_| self.pasted.is_some());
    }
}
