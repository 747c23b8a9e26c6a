//! The keyboard and the mouse. Keys are bound by position, and labelled by the player's layout.

use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse::MouseButton;
use std::collections::HashSet;
use wingmate_sim::{Buttons, Controls, Stick};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Key(Scancode),
    Mouse(MouseButton),
}

use Source::{Key, Mouse};

const LEFT: &[Source] = &[Key(Scancode::Left), Key(Scancode::A)];
const RIGHT: &[Source] = &[Key(Scancode::Right), Key(Scancode::D)];
const UP: &[Source] = &[Key(Scancode::Up), Key(Scancode::W)];
const DOWN: &[Source] = &[Key(Scancode::Down), Key(Scancode::S)];
const FIRE: &[Source] =
    &[Key(Scancode::Space), Key(Scancode::LCtrl), Key(Scancode::Z), Mouse(MouseButton::Left)];
const FOCUS: &[Source] = &[Key(Scancode::LShift), Key(Scancode::RShift)];
const BOMB: &[Source] = &[Key(BOMB_KEY), Mouse(MouseButton::Right)];
pub const BOMB_KEY: Scancode = Scancode::X;

/// A press that means something to a screen, not to a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Confirm,
    Back,
    Pause,
    Quit,
    Up,
    Down,
    Left,
    Right,
    Step,
    Restart,
    NewSeed,
    Less,
    More,
    Copy,
    Mute,
    StepBack,
    First,
    Last,
    PageUp,
    PageDown,
    HitShapes,
    Inputs,
    MarkStart,
    MarkEnd,
    Export,
    TakeOver,
    Overlay,
    LostFocus,
    GainedFocus,
}

const COMMANDS: [(Scancode, Command); 32] = [
    (Scancode::Return, Command::Confirm),
    (Scancode::KpEnter, Command::Confirm),
    (Scancode::Escape, Command::Back),
    (Scancode::P, Command::Pause),
    (Scancode::Q, Command::Quit),
    (Scancode::Up, Command::Up),
    (Scancode::W, Command::Up),
    (Scancode::Down, Command::Down),
    (Scancode::S, Command::Down),
    (Scancode::Left, Command::Left),
    (Scancode::A, Command::Left),
    (Scancode::Right, Command::Right),
    (Scancode::D, Command::Right),
    (Scancode::Period, Command::Step),
    (Scancode::R, Command::Restart),
    (Scancode::N, Command::NewSeed),
    (Scancode::LeftBracket, Command::Less),
    (Scancode::RightBracket, Command::More),
    (Scancode::C, Command::Copy),
    (Scancode::M, Command::Mute),
    (Scancode::Comma, Command::StepBack),
    (Scancode::Home, Command::First),
    (Scancode::End, Command::Last),
    (Scancode::PageUp, Command::PageUp),
    (Scancode::PageDown, Command::PageDown),
    (Scancode::H, Command::HitShapes),
    (Scancode::K, Command::Inputs),
    (Scancode::I, Command::MarkStart),
    (Scancode::O, Command::MarkEnd),
    (Scancode::E, Command::Export),
    (Scancode::G, Command::TakeOver),
    (Scancode::F3, Command::Overlay),
];

impl Command {
    pub fn label(self) -> String {
        match self {
            Command::Confirm => "Enter".into(),
            Command::Back => "Esc".into(),
            _ => COMMANDS
                .iter()
                .find(|(_, command)| *command == self)
                .map_or(String::new(), |&(key, _)| label(key)),
        }
    }
}

/// What is printed on the key in this position.
pub fn label(key: Scancode) -> String {
    Keycode::from_scancode(key).map_or(key.name().into(), Keycode::name)
}

#[derive(Default)]
pub struct Keys {
    held: HashSet<Source>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: HashSet<Source>,
}

impl Keys {
    pub fn take_event(&mut self, event: &Event) -> Option<Command> {
        match *event {
            Event::KeyDown { scancode: Some(key), repeat, .. } => {
                self.press(Key(key));
                let command = COMMANDS.iter().find(|(bound, _)| *bound == key)?.1;
                return (!repeat
                    || matches!(
                        command,
                        Command::Step | Command::StepBack | Command::Less | Command::More
                    ))
                .then_some(command);
            }
            Event::KeyUp { scancode: Some(key), .. } => drop(self.held.remove(&Key(key))),
            Event::MouseButtonDown { mouse_btn, .. } => self.press(Mouse(mouse_btn)),
            Event::MouseButtonUp { mouse_btn, .. } => drop(self.held.remove(&Mouse(mouse_btn))),
            _ => {}
        }
        None
    }

    fn press(&mut self, source: Source) {
        self.held.insert(source);
        self.tapped.insert(source);
    }

    /// For when no ticks are being played, so that a tap in a menu doesn't drop a bomb later.
    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    /// The controls for one tick.
    pub fn take_controls(&mut self) -> Controls {
        let is_down = |sources: &[Source]| {
            sources.iter().any(|s| self.held.contains(s) || self.tapped.contains(s))
        };
        let axis = |less, more| i32::from(is_down(more)) - i32::from(is_down(less));
        let controls = Controls {
            stick: Stick::toward(axis(LEFT, RIGHT), axis(UP, DOWN)),
            buttons: Buttons::FIRE.when(is_down(FIRE))
                | Buttons::FOCUS.when(is_down(FOCUS))
                | Buttons::BOMB.when(is_down(BOMB)),
        };
        self.forget_taps();
        controls
    }
}
