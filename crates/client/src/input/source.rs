//! Something that can be pressed. Keys are known by position, and labelled by the player's layout.

use sdl2::controller::{Axis, Button};
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse::MouseButton;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Source {
    Key(Scancode),
    Mouse(MouseButton),
    Button(Button),
    /// Half of an axis: true is right, down, or a trigger's pull.
    Tilt(Axis, bool),
}

const MOUSE_BUTTONS: [MouseButton; 5] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right, MouseButton::X1, MouseButton::X2];

fn all_keys() -> impl Iterator<Item = Scancode> {
    (0..Scancode::Num as i32).filter_map(Scancode::from_i32)
}

/// As it is stored. SDL's own names for keys won't do: they differ by platform and version, and
/// change when the window opens, as `Left Alt` does to `Left Option` on a Mac.
impl From<Source> for String {
    fn from(source: Source) -> String {
        match source {
            Source::Key(key) => format!("{key:?}"),
            Source::Mouse(button) => format!("Mouse {button:?}"),
            Source::Button(button) => format!("Pad {}", button.string()),
            Source::Tilt(axis, is_positive) => {
                format!("Pad {}{}", axis.string(), if is_positive { '+' } else { '-' })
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
                Some(Source::Tilt(Axis::from_string(part.strip_suffix(sign)?)?, is_positive))
            };
            tilt('+', true).or(tilt('-', false)).or(Button::from_string(part).map(Source::Button))
        } else {
            let mut known = all_keys().map(Source::Key).chain(MOUSE_BUTTONS.map(Source::Mouse));
            known.find(|&source| String::from(source).eq_ignore_ascii_case(&name))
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

fn key_label(key: Scancode) -> String {
    let label = match key {
        Scancode::Up => "↑",
        Scancode::Down => "↓",
        Scancode::Left => "←",
        Scancode::Right => "→",
        Scancode::Return => "Enter",
        Scancode::Escape => "Esc",
        Scancode::LShift => "Shift",
        Scancode::LCtrl => "Ctrl",
        _ => {
            let printed = Keycode::from_scancode(key).map(Keycode::name);
            return printed.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("{key:?}"));
        }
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
        for source in all_keys().map(Source::Key).chain(MOUSE_BUTTONS.map(Source::Mouse)).chain(pad)
        {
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
