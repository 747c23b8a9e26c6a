//! What a platform reports of a player's hands, and of the window.

use super::keys::{Axis, Button, Key, MouseButton};
use glam::Vec2;
use std::collections::HashMap;

/// The platform's own number for a pad, for as long as that stays plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PadId(pub u32);

/// Places are in the window's points, which on a dense display are not its pixels.
#[derive(Clone, Debug)]
pub enum InputEvent {
    KeyDown(KeyPress),
    KeyUp(Key),
    /// What is printed on each key. Without it, keys are labelled as on a US keyboard.
    KeyboardLayout(HashMap<Key, String>),
    Text(String),
    /// What an input method has not yet committed.
    Composing(String),
    /// All that the platform's [text box](crate::paint::TextBox) now holds.
    Edited(String),
    Touch(Touch),
    MouseMoved(Vec2),
    MouseDown(MouseButton, Vec2),
    MouseUp(MouseButton),
    /// Notches away from the player.
    Wheel(i32),
    /// Pads of one `model` share it.
    PadConnected {
        id: PadId,
        model: String,
        name: String,
    },
    PadDisconnected(PadId),
    PadDown(PadId, Button),
    PadUp(PadId, Button),
    /// From -1 to 1: right, down, or a trigger's pull.
    PadAxis(PadId, Axis, f32),
    FocusLost,
    FocusGained,
    ClipboardChanged,
    /// The window's close button.
    CloseAsked,
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The platform's own number, for as long as it is down.
    pub finger: i32,
    pub phase: TouchPhase,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    Down,
    Moved,
    Up,
    /// The system has taken the finger for a gesture of its own.
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct KeyPress {
    pub key: Key,
    /// What is printed on it, if that is in ASCII.
    pub letter: Option<char>,
    /// Or a Mac's Command.
    pub has_control: bool,
    pub has_alt: bool,
    pub is_repeat: bool,
}

impl From<Key> for KeyPress {
    fn from(key: Key) -> KeyPress {
        KeyPress { key, letter: None, has_control: false, has_alt: false, is_repeat: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    pub pad: PadId,
    /// From 0 to 1.
    pub strength: f32,
    pub millis: u32,
}
