//! What the window can be showing.

mod couch;
mod high_scores;
mod join;
mod notice;
mod options;
mod picker;
mod play;
mod practice;
mod preview;
mod rebind;
mod stack;
mod theatre;
mod title;

pub use join::Join;
pub use notice::Notice;
pub use play::{Pilots, Play};
pub use preview::Preview;
pub use stack::{Stack, Turn};
pub use theatre::{Replays, Watch};
pub use title::Title;

use crate::app::Frame;
use crate::input::{Command, Mode};
use crate::paint::Painter;
use anyhow::Result;
use couch::Couch;
use high_scores::HighScores;
use options::Options;
use picker::Picker;
use rebind::Rebind;
use wingmate_protocol::Time;
use wingmate_sim::Rules;
use wingmate_sim::rules::Handling;

pub enum Next {
    Stay,
    /// This screen waits beneath the new one.
    Open(Box<dyn Screen>),
    /// This screen closes, and the new one takes its place.
    Replace(Box<dyn Screen>),
    Close,
}

impl Next {
    fn open(screen: impl Screen + 'static) -> Next {
        Next::Open(Box::new(screen))
    }

    fn open_or_explain(screen: Result<impl Screen + 'static>, heading: &'static str) -> Next {
        screen.map_or_else(|error| Next::open(Notice::new(heading, &error)), Next::open)
    }
}

/// What is drawn behind a screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    Own,
    /// A game played by bots.
    Demo,
    /// The same, as a picture in this place of `Layout::for_menus`.
    DemoWithin([f32; 4]),
}

pub trait Screen {
    fn update(&mut self, frame: &mut Frame) -> Result<Next>;

    fn draw(&mut self, painter: &mut Painter);

    /// For the window's title bar, where screen readers find it too.
    fn title(&self) -> String {
        String::new()
    }

    fn mode(&self) -> Mode {
        Mode::Menu
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Own
    }

    /// Called on the screen that is showing when the program ends.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Turns frames into ticks, for screens that step a world themselves.
#[derive(Default)]
pub struct Metronome {
    /// The part of a tick that has passed since the last one.
    pub share: f32,
}

impl Metronome {
    pub fn ticks_in(&mut self, elapsed: Time, speed: f32) -> u32 {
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
    use Command::{Down, Fire, Left, Right, Up};
    let keys: &[(&[Command], &str)] = match rules.ship.handling {
        Handling::Direct { .. } => &[(&[Left, Up, Down, Right], "move"), (&[Fire], "fire")],
        Handling::Walk { .. } => &[(&[Left, Up, Down, Right], "walk"), (&[Fire], "talk or attack")],
        Handling::Slide { .. } => &[(&[Left, Right], "slide"), (&[Fire], "fire")],
        Handling::Thrust { .. } => {
            &[(&[Left, Right], "turn"), (&[Up], "thrust"), (&[Fire], "fire")]
        }
    };
    let mut hints: Vec<_> =
        keys.iter().map(|&(keys, does)| (Command::labels(keys), does)).collect();
    hints.extend(rules.ship.handling.can_focus().then(|| hint(Command::Focus, "focus")));
    hints.extend(rules.ship.bomb.is_some().then(|| hint(Command::Bomb, "bomb")));
    hints
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_ticks_on_a_display_of_any_rate() {
        for rate in [30.0, 50.0, 59.94, 60.0, 144.0, 240.0_f64] {
            let at = |frame: u32| Time((f64::from(frame) * 1e6 / rate).min(60e6) as i64);
            let mut metronome = Metronome::default();
            let frames = (0..(60.0 * rate).ceil() as u32).map(|frame| at(frame + 1) - at(frame));
            let ticks: u32 = frames.map(|elapsed| metronome.ticks_in(elapsed, 1.0)).sum();
            let shown = ticks as f32 + metronome.share;
            assert!((shown - 3600.0).abs() < 0.01, "{shown} ticks at {rate} Hz");
        }
    }
}
