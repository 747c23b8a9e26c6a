//! Everything that a press can mean, and what it is bound to at first.

use super::keys::{Axis, Button as B, Key as K, MouseButton};
use super::source::Source::{self, Button, Key, Mouse, Tilt};
use serde::{Deserialize, Serialize};
use wingmate_protocol::Signal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Fire,
    Focus,
    Bomb,
    AimUp,
    AimDown,
    AimLeft,
    AimRight,
    SignalHelp,
    SignalHere,
    SignalThanks,
    Pause,
    Chat,
    Mute,
    Overlay,
    FullScreen,
    Screenshot,
    Quit,
    Copy,
    Step,
    StepBack,
    Less,
    More,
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
    Restart,
    NewSeed,
    // The rest can't be rebound, so that no choice of keys locks anyone out of the menus.
    #[serde(skip)]
    Confirm,
    #[serde(skip)]
    Back,
    #[serde(skip)]
    Erase,
    #[serde(skip)]
    Paste,
    #[serde(skip)]
    LostFocus,
    #[serde(skip)]
    GainedFocus,
    #[serde(skip)]
    LostPad,
    #[serde(skip)]
    CloseWindow,
}

/// Where a command is heeded. A ship's and a tool's may share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Ship,
    Anywhere,
    /// Of the theatre, the preview or the lobby.
    Tool,
}

impl Scope {
    pub fn overlaps(self, other: Scope) -> bool {
        self == other || self == Scope::Anywhere || other == Scope::Anywhere
    }
}

/// A command that can be rebound.
pub struct Bindable {
    pub command: Command,
    pub title: &'static str,
    pub scope: Scope,
    pub keyboard: &'static [Source],
    pub second_keyboard: &'static [Source],
    pub pad: &'static [Source],
}

const fn ship(
    command: Command,
    title: &'static str,
    [keyboard, second_keyboard, pad]: [&'static [Source]; 3],
) -> Bindable {
    Bindable { command, title, scope: Scope::Ship, keyboard, second_keyboard, pad }
}

const fn anywhere(
    command: Command,
    title: &'static str,
    keyboard: &'static [Source],
    pad: &'static [Source],
) -> Bindable {
    Bindable { command, title, scope: Scope::Anywhere, keyboard, second_keyboard: &[], pad }
}

const fn tool(
    command: Command,
    title: &'static str,
    keyboard: &'static [Source],
    pad: &'static [Source],
) -> Bindable {
    Bindable { scope: Scope::Tool, ..anywhere(command, title, keyboard, pad) }
}

#[rustfmt::skip]
pub const BINDABLE: &[Bindable] = &[
    ship(Command::Up, "Up", [&[Key(K::Up), Key(K::W)], &[Key(K::Up)], &[Tilt(Axis::LeftY, false), Button(B::DPadUp)]]),
    ship(Command::Down, "Down", [&[Key(K::Down), Key(K::S)], &[Key(K::Down)], &[Tilt(Axis::LeftY, true), Button(B::DPadDown)]]),
    ship(Command::Left, "Left", [&[Key(K::Left), Key(K::A)], &[Key(K::Left)], &[Tilt(Axis::LeftX, false), Button(B::DPadLeft)]]),
    ship(Command::Right, "Right", [&[Key(K::Right), Key(K::D)], &[Key(K::Right)], &[Tilt(Axis::LeftX, true), Button(B::DPadRight)]]),
    ship(Command::Fire, "Fire", [
        &[Key(K::Space), Key(K::Z), Key(K::LCtrl), Mouse(MouseButton::Left)],
        &[Key(K::Slash), Key(K::RCtrl)],
        &[Button(B::A), Tilt(Axis::TriggerRight, true)],
    ]),
    ship(Command::Focus, "Focus", [&[Key(K::LShift), Key(K::RShift)], &[Key(K::RShift)], &[Button(B::X), Tilt(Axis::TriggerLeft, true)]]),
    ship(Command::Bomb, "Bomb", [&[Key(K::X), Mouse(MouseButton::Right)], &[Key(K::Period)], &[Button(B::B)]]),
    ship(Command::AimUp, "Aim up", [&[Key(K::I)], &[Key(K::Kp8)], &[Tilt(Axis::RightY, false)]]),
    ship(Command::AimDown, "Aim down", [&[Key(K::K)], &[Key(K::Kp5)], &[Tilt(Axis::RightY, true)]]),
    ship(Command::AimLeft, "Aim left", [&[Key(K::J)], &[Key(K::Kp4)], &[Tilt(Axis::RightX, false)]]),
    ship(Command::AimRight, "Aim right", [&[Key(K::L)], &[Key(K::Kp6)], &[Tilt(Axis::RightX, true)]]),
    ship(Command::SignalHelp, "Signal: help", [&[Key(K::Num1)], &[Key(K::Num8)], &[Button(B::LeftShoulder)]]),
    ship(Command::SignalHere, "Signal: here", [&[Key(K::Num2)], &[Key(K::Num9)], &[Button(B::RightShoulder)]]),
    ship(Command::SignalThanks, "Signal: thanks", [&[Key(K::Num3)], &[Key(K::Num0)], &[Button(B::RightStick)]]),
    anywhere(Command::Pause, "Pause", &[Key(K::P), Mouse(MouseButton::Middle)], &[Button(B::Start)]),
    anywhere(Command::Chat, "Chat", &[Key(K::T)], &[Button(B::Y)]),
    anywhere(Command::Mute, "Mute", &[Key(K::M)], &[]),
    anywhere(Command::Overlay, "Figures and scripts", &[Key(K::F3)], &[]),
    anywhere(Command::FullScreen, "Full screen", &[Key(K::F11)], &[]),
    anywhere(Command::Screenshot, "Screenshot", &[Key(K::F12)], &[]),
    tool(Command::Quit, "Leave", &[Key(K::Q)], &[]),
    tool(Command::Copy, "Copy the invite", &[Key(K::C)], &[]),
    tool(Command::Step, "One tick on", &[Key(K::Period)], &[]),
    tool(Command::StepBack, "One tick back", &[Key(K::Comma)], &[]),
    tool(Command::Less, "Slower, or lower rank", &[Key(K::LeftBracket)], &[Button(B::LeftShoulder)]),
    tool(Command::More, "Faster, or higher rank", &[Key(K::RightBracket)], &[Button(B::RightShoulder)]),
    tool(Command::First, "To the start", &[Key(K::Home)], &[]),
    tool(Command::Last, "To the end", &[Key(K::End)], &[]),
    tool(Command::PageUp, "Previous mark", &[Key(K::PageUp)], &[Tilt(Axis::TriggerLeft, true)]),
    tool(Command::PageDown, "Next mark", &[Key(K::PageDown)], &[Tilt(Axis::TriggerRight, true)]),
    tool(Command::HitShapes, "Show hit shapes", &[Key(K::H)], &[]),
    tool(Command::Inputs, "Show inputs", &[Key(K::K)], &[]),
    tool(Command::MarkStart, "Start of an export", &[Key(K::I)], &[]),
    tool(Command::MarkEnd, "End of an export", &[Key(K::O)], &[]),
    tool(Command::Export, "Export", &[Key(K::E)], &[]),
    tool(Command::TakeOver, "Take over", &[Key(K::G)], &[]),
    tool(Command::Restart, "Restart a preview", &[Key(K::R)], &[]),
    tool(Command::NewSeed, "Next seed", &[Key(K::N)], &[]),
];

/// What works in menus whatever has been rebound. The first of each device names it in hints.
pub const FIXED: [(Source, Command); 20] = [
    (Key(K::Return), Command::Confirm),
    (Key(K::KpEnter), Command::Confirm),
    (Key(K::Escape), Command::Back),
    (Key(K::Backspace), Command::Erase),
    (Key(K::Up), Command::Up),
    (Key(K::Down), Command::Down),
    (Key(K::Left), Command::Left),
    (Key(K::Right), Command::Right),
    (Mouse(MouseButton::Right), Command::Back),
    (Button(B::A), Command::Confirm),
    (Button(B::B), Command::Back),
    (Button(B::Back), Command::Back),
    (Button(B::DPadUp), Command::Up),
    (Button(B::DPadDown), Command::Down),
    (Button(B::DPadLeft), Command::Left),
    (Button(B::DPadRight), Command::Right),
    (Tilt(Axis::LeftY, false), Command::Up),
    (Tilt(Axis::LeftY, true), Command::Down),
    (Tilt(Axis::LeftX, false), Command::Left),
    (Tilt(Axis::LeftX, true), Command::Right),
];

/// Each with its command, and the word that teammates see.
pub const SIGNALS: [(Command, Signal, &str); 3] = [
    (Command::SignalHelp, Signal::Help, "Help!"),
    (Command::SignalHere, Signal::Here, "Here!"),
    (Command::SignalThanks, Signal::Thanks, "Thanks!"),
];

impl Command {
    pub fn signal(self) -> Option<Signal> {
        SIGNALS.iter().find(|it| it.0 == self).map(|it| it.1)
    }

    pub fn is_direction(self) -> bool {
        matches!(self, Command::Up | Command::Down | Command::Left | Command::Right)
    }

    pub(super) fn is_aim(self) -> bool {
        matches!(self, Command::AimUp | Command::AimDown | Command::AimLeft | Command::AimRight)
    }

    /// Whether holding it gives it again and again.
    pub(super) fn repeats(self) -> bool {
        self.is_direction()
            || matches!(
                self,
                Command::Step | Command::StepBack | Command::Less | Command::More | Command::Erase
            )
    }
}
