//! What the window can be showing.

mod play;
mod play_cards;
mod preview;
mod scoring;
mod solo;
mod take_over;
mod theatre;
mod title;

pub use play::Play;
pub use preview::Preview;
pub use theatre::{Replays, Watch};
pub use title::Title;

use crate::app::Frame;
use crate::input::{self, Command};
use crate::paint::Painter;
use anyhow::Result;
use wingmate_protocol::Time;
use wingmate_sim::Rules;
use wingmate_sim::rules::Handling;

pub enum Next {
    Stay,
    /// This screen waits beneath the new one.
    Open(Box<dyn Screen>),
    Close,
}

pub trait Screen {
    fn update(&mut self, frame: &mut Frame) -> Result<Next>;

    fn draw(&mut self, painter: &mut Painter);

    /// Called on the screen that is showing when the program ends.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Turns frames into ticks, for screens that step a world themselves.
#[derive(Default)]
struct Metronome {
    /// The part of a tick that has passed since the last one.
    share: f32,
}

impl Metronome {
    fn ticks_in(&mut self, elapsed: Time, speed: f32) -> u32 {
        let total = self.share + elapsed.as_ticks() as f32 * speed;
        self.share = total.fract();
        total as u32
    }
}

fn hint(command: Command, action: &'static str) -> (String, &'static str) {
    (command.label(), action)
}

/// The keys that do something in this game.
fn flying_hints(rules: &Rules) -> Vec<(String, &'static str)> {
    let keys: &[(&str, &str)] = match rules.ship.handling {
        Handling::Direct { .. } => &[("← ↑ ↓ →", "move"), ("Space", "fire")],
        Handling::Walk { .. } => &[("← ↑ ↓ →", "walk"), ("Space", "talk or attack")],
        Handling::Slide { .. } => &[("← →", "slide"), ("Space", "fire")],
        Handling::Thrust { .. } => &[("← →", "turn"), ("↑", "thrust"), ("Space", "fire")],
    };
    let mut hints: Vec<_> = keys.iter().map(|&(key, action)| (key.into(), action)).collect();
    hints.extend(rules.ship.handling.can_focus().then(|| ("Shift".into(), "focus")));
    hints.extend(rules.ship.bomb.is_some().then(|| (input::label(input::BOMB_KEY), "bomb")));
    hints
}
