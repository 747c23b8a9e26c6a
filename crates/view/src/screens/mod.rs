//! What the window can be showing.

mod choosing;
mod couch;
mod high_scores;
mod join;
mod leaderboards;
mod notice;
mod options;
mod picker;
mod play;
mod player_key;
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
pub use stack::{Stack, StackChange};
pub use theatre::{Replays, Watch};
pub use title::Title;

use crate::demo::Backdrop;
use crate::frame::Frame;
use crate::input::{Command, FlownShip, Mode};
use crate::online::Report;
use crate::paint::{Area, Painter};
use crate::platform::Pending;
use crate::tick_timer::TickTimer;
use anyhow::Result;
use couch::Couch;
use high_scores::HighScores;
use leaderboards::Leaderboards;
use options::Options;
use picker::Picker;
use player_key::PlayerKey;
use rebind::Rebind;
use wingmate_sim::rules::Handling;

pub enum Next {
    Stay,
    /// This screen waits beneath the new one.
    Open(Box<dyn Screen>),
    /// This screen closes, and the new one takes its place.
    Replace(Box<dyn Screen>),
    Close,
    /// Every screen closes.
    Quit,
    /// This screen stands still, and that is called on each update until it says what comes next.
    Wait(Waiting),
}

pub type Waiting = Box<dyn FnMut(&mut Frame) -> Option<Next>>;

impl Next {
    fn open(screen: impl Screen + 'static) -> Next {
        Next::Open(Box::new(screen))
    }

    /// What comes next, once the platform has answered.
    fn after<T: 'static>(
        answer: Pending<T>,
        then: impl FnOnce(T, &mut Frame) -> Next + 'static,
    ) -> Next {
        let mut then = Some(then);
        Next::Wait(Box::new(move |frame| {
            answer.take().and_then(|it| Some(then.take()?(it, frame)))
        }))
    }

    fn open_or_explain(screen: Result<impl Screen + 'static>, heading: &'static str) -> Next {
        screen.map_or_else(|error| Next::open(Notice::new(heading, &error)), Next::open)
    }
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

    /// Where toasts go, as of the last `draw`, if the top of the window has something to be read.
    fn toast_area(&self) -> Option<Area> {
        None
    }

    /// The window's close button has been pressed. A screen that says no must ask the player.
    fn may_close(&mut self) -> bool {
        true
    }

    fn report(&self) -> Option<Report> {
        None
    }

    /// Called on the screen that is showing when the program ends.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

fn hint(command: Command, action: &'static str) -> (String, &'static str) {
    (command.label(), action)
}

/// The keys that do something for this ship.
fn flying_hints(ship: FlownShip) -> Vec<(String, &'static str)> {
    use Command::{Down, Fire, Left, Right, Up};
    let keys: &[(&[Command], &str)] = match ship.handling {
        Handling::Direct { .. } => &[(&[Left, Up, Down, Right], "move"), (&[Fire], "fire")],
        Handling::Walk { .. } => &[(&[Left, Up, Down, Right], "walk"), (&[Fire], "talk or attack")],
        Handling::Slide { .. } => &[(&[Left, Right], "slide"), (&[Fire], "fire")],
        Handling::Thrust { .. } => {
            &[(&[Left, Right], "turn"), (&[Up], "thrust"), (&[Fire], "fire")]
        }
    };
    let mut hints: Vec<_> =
        keys.iter().map(|&(keys, does)| (Command::labels(keys), does)).collect();
    hints.extend(ship.aims.then(|| (Command::aim_label(), "aim")));
    hints.extend(ship.handling.can_focus().then(|| hint(Command::Focus, "focus")));
    hints.extend(ship.has_bomb.then(|| hint(Command::Bomb, "bomb")));
    hints
}
