//! What a screen is handed on each update.

use crate::clipboard::Clipboard;
use crate::demo::Demo;
use crate::input::{Command, Input, Pointer};
use crate::platform::Platform;
use crate::settings::Settings;
use crate::sound::Speaker;
use crate::ui::Toasts;
use std::cell::RefCell;
use wingmate_protocol::Time;
use wingmate_sim::Tick;

/// What holds for as long as the program runs.
pub struct Context {
    pub platform: Platform,
    pub last_tick: Option<Tick>,
    /// Only the last frame is wanted, so whatever can run faster than real time should.
    pub skips_to_last_tick: bool,
    /// False with no display, where nobody could read a message or press a key.
    pub is_seen: bool,
    /// A page can't host, export or quit. It has text boxes of its own, and may be on a phone.
    pub is_in_browser: bool,
    seeds: RefCell<fastrand::Rng>,
}

impl Context {
    /// `seed` decides those of the runs that are given none.
    pub fn new(platform: Platform, seed: u64) -> Context {
        let seeds = RefCell::new(fastrand::Rng::with_seed(seed));
        Context {
            platform,
            last_tick: None,
            skips_to_last_tick: false,
            is_seen: true,
            is_in_browser: false,
            seeds,
        }
    }

    /// Of 32 bits, which every reader of JSON keeps exactly.
    pub fn new_seed(&self) -> u64 {
        self.seeds.borrow_mut().u32(..).into()
    }
}

pub struct Frame<'a> {
    pub now: Time,
    /// Since the last frame, leaving out long stalls.
    pub elapsed: Time,
    pub keys: &'a mut Input,
    pub speaker: &'a mut Speaker,
    pub commands: &'a [Command],
    pub pointer: Pointer,
    pub context: &'a Context,
    /// A change takes effect, and is saved, after the update.
    pub settings: &'a mut Settings,
    pub toasts: &'a mut Toasts,
    pub clipboard: &'a mut Clipboard,
    pub demo: &'a mut Demo,
}
