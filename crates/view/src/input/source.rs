//! Something that can be pressed. Keys are known by position, and labelled by the player's layout.

use super::keys::{Axis, Button, Key, MouseButton};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Source {
    Key(Key),
    Mouse(MouseButton),
    Button(Button),
    /// Half of an axis: true is right, down, or a trigger's pull.
    Tilt(Axis, bool),
}

/// As it is stored.
impl From<Source> for String {
    fn from(source: Source) -> String {
        match source {
            Source::Key(key) => key.name().into(),
            Source::Mouse(button) => format!("Mouse {}", button.name()),
            Source::Button(button) => format!("Pad {}", button.name()),
            Source::Tilt(axis, is_positive) => {
                format!("Pad {}{}", axis.name(), if is_positive { '+' } else { '-' })
            }
        }
    }
}

impl TryFrom<String> for Source {
    type Error = String;

    fn try_from(written: String) -> Result<Source, String> {
        let name = written.trim().to_lowercase();
        let found = if let Some(part) = name.strip_prefix("pad ") {
            let tilt = |sign, is_positive| {
                Some(Source::Tilt(Axis::named(part.strip_suffix(sign)?)?, is_positive))
            };
            tilt('+', true).or(tilt('-', false)).or(Button::named(part).map(Source::Button))
        } else if let Some(button) = name.strip_prefix("mouse ") {
            MouseButton::named(button).map(Source::Mouse)
        } else {
            Key::named(&name).map(Source::Key)
        };
        found.ok_or_else(|| format!("no key or button is called {written:?}"))
    }
}

impl Source {
    /// What is printed on it.
    pub fn label(self) -> String {
        match self {
            Source::Key(key) => key_label(key),
            Source::Mouse(MouseButton::Left) => "Click".into(),
            Source::Mouse(MouseButton::Right) => "Right click".into(),
            Source::Mouse(MouseButton::Middle) => "Middle click".into(),
            Source::Mouse(_) => self.into(),
            Source::Button(button) => button_label(button),
            Source::Tilt(axis, is_positive) => {
                let (stick, arrows) = match axis {
                    Axis::LeftX => ("Stick", ['←', '→']),
                    Axis::LeftY => ("Stick", ['↑', '↓']),
                    Axis::RightX => ("R stick", ['←', '→']),
                    Axis::RightY => ("R stick", ['↑', '↓']),
                    Axis::TriggerLeft => return "LT".into(),
                    Axis::TriggerRight => return "RT".into(),
                };
                format!("{stick} {}", arrows[usize::from(is_positive)])
            }
        }
    }
}

thread_local! {
    /// What is printed on each key.
    static LAYOUT: RefCell<HashMap<Key, String>> = RefCell::default();
}

pub fn set_layout(printed: HashMap<Key, String>) {
    LAYOUT.set(printed);
}

fn printed_on(key: Key) -> Option<String> {
    LAYOUT.with_borrow(|layout| layout.get(&key).cloned())
}

fn key_label(key: Key) -> String {
    let label = match key {
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Left => "←",
        Key::Right => "→",
        Key::Return => "Enter",
        Key::Escape => "Esc",
        Key::LShift => "Shift",
        Key::LCtrl => "Ctrl",
        _ => return printed_on(key).unwrap_or_else(|| key.name().into()),
    };
    label.into()
}

fn button_label(button: Button) -> String {
    let label = match button {
        Button::Back => "Select",
        Button::LeftShoulder => "LB",
        Button::RightShoulder => "RB",
        Button::LeftStick => "L3",
        Button::RightStick => "R3",
        Button::DPadUp => "↑",
        Button::DPadDown => "↓",
        Button::DPadLeft => "←",
        Button::DPadRight => "→",
        _ => return format!("{button:?}"),
    };
    label.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_and_button_is_read_back_from_its_name_in_any_letter_case() {
        let pad = [Source::Button(Button::DPadUp), Source::Tilt(Axis::RightY, false)];
        let keys = Key::ALL.iter().copied().map(Source::Key);
        for source in keys.chain(MouseButton::ALL.iter().copied().map(Source::Mouse)).chain(pad) {
            assert_eq!(String::from(source).to_uppercase().try_into(), Ok(source));
        }
    }

    #[test]
    fn a_name_that_is_no_key_is_an_error() {
        for name in ["", "Call", "Num", "Mouse Unknown", "Pad ", "Pad leftx", "Pad a+", "a\0"] {
            assert!(Source::try_from(name.to_owned()).is_err(), "{name:?}");
        }
    }
}
