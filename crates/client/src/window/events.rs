//! Turns SDL's events, such as a key press, into the view's [`InputEvent`]s.

use super::Pads;
use glam::ivec2;
use sdl2::EventPump;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::sys::SDL_EventType;
use wingmate_view::input::{Axis, Button, InputEvent, Key, KeyPress, MouseButton, PadId};

pub enum ShellEvent {
    Input(InputEvent),
    /// A signal, or the desktop's session ending. Nobody is there to answer a question.
    Quit,
    TexturesLost,
    Dropped(String),
}

pub struct Events {
    pump: EventPump,
    pub pads: Option<Pads>,
    is_layout_known: bool,
    /// SDL follows the close button's event with the one that a signal sends.
    is_next_quit_a_close: bool,
    composition: String,
}

impl Events {
    pub fn new(pump: EventPump, pads: Option<Pads>) -> Events {
        Events {
            pump,
            pads,
            is_layout_known: false,
            is_next_quit_a_close: false,
            composition: String::new(),
        }
    }

    pub fn poll(&mut self) -> Option<ShellEvent> {
        loop {
            if !std::mem::replace(&mut self.is_layout_known, true) {
                return Some(ShellEvent::Input(keyboard_layout()));
            }
            match self.pump.poll_event()? {
                Event::Quit { .. } if std::mem::take(&mut self.is_next_quit_a_close) => {}
                Event::Quit { .. } => return Some(ShellEvent::Quit),
                Event::RenderDeviceReset { .. } => return Some(ShellEvent::TexturesLost),
                Event::DropFile { filename, .. } => return Some(ShellEvent::Dropped(filename)),
                Event::Unknown { type_, .. }
                    if type_ == SDL_EventType::SDL_KEYMAPCHANGED as u32 =>
                {
                    self.is_layout_known = false;
                }
                event => {
                    if let Some(input) = self.translate(event) {
                        return Some(ShellEvent::Input(input));
                    }
                }
            }
        }
    }

    fn translate(&mut self, event: Event) -> Option<InputEvent> {
        Some(match event {
            Event::KeyDown { scancode, keycode, keymod, repeat, .. } => {
                InputEvent::KeyDown(KeyPress {
                    key: key(scancode?)?,
                    letter: keycode
                        .and_then(|it| char::from_u32(it.into_i32() as u32))
                        .filter(char::is_ascii),
                    has_control: keymod
                        .intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD),
                    has_alt: keymod.intersects(Mod::LALTMOD | Mod::RALTMOD),
                    is_repeat: repeat,
                })
            }
            Event::KeyUp { scancode, .. } => InputEvent::KeyUp(key(scancode?)?),
            Event::TextInput { text, .. } => InputEvent::Text(text),
            Event::TextEditing { text, start, length, .. } => {
                compose(&mut self.composition, &text, start, length);
                InputEvent::Composing(self.composition.clone())
            }
            Event::ClipboardUpdate { .. } => InputEvent::ClipboardChanged,

            Event::MouseMotion { x, y, .. } => InputEvent::MouseMoved(ivec2(x, y).as_vec2()),
            Event::MouseButtonDown { mouse_btn, x, y, .. } => {
                InputEvent::MouseDown(mouse_button(mouse_btn)?, ivec2(x, y).as_vec2())
            }
            Event::MouseButtonUp { mouse_btn, .. } => InputEvent::MouseUp(mouse_button(mouse_btn)?),
            Event::MouseWheel { y, .. } => InputEvent::Wheel(y),

            Event::ControllerDeviceAdded { which, .. } => self.pads.as_mut()?.plug_in(which)?,
            Event::ControllerDeviceRemoved { which, .. } => {
                self.pads.as_mut()?.unplug(PadId(which))?
            }
            Event::ControllerButtonDown { which, button, .. } => {
                InputEvent::PadDown(PadId(which), Button::named(&button.string())?)
            }
            Event::ControllerButtonUp { which, button, .. } => {
                InputEvent::PadUp(PadId(which), Button::named(&button.string())?)
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                let share = f32::from(value) / f32::from(i16::MAX);
                InputEvent::PadAxis(PadId(which), Axis::named(&axis.string())?, share)
            }

            Event::Window { win_event: WindowEvent::FocusLost, .. } => InputEvent::FocusLost,
            Event::Window { win_event: WindowEvent::FocusGained, .. } => InputEvent::FocusGained,
            Event::Window { win_event: WindowEvent::Close, .. } => {
                self.is_next_quit_a_close = true;
                InputEvent::CloseAsked
            }
            _ => return None,
        })
    }
}

/// An event holds 31 bytes, so SDL sends a longer composition in pieces, each with its place and
/// length in characters. For a whole one, those two are the cursor and the selection.
fn compose(whole: &mut String, piece: &str, start: i32, length: i32) {
    let count = |text: &str| text.chars().count() as i32;
    if (start, length) != (count(whole), count(piece)) || piece.is_empty() {
        whole.clear();
    }
    whole.push_str(piece);
}

/// By the name of the crate's variant. SDL's own names differ by platform and by version.
fn key(scancode: Scancode) -> Option<Key> {
    Key::named(&format!("{scancode:?}"))
}

/// Buttons past the fifth can't be told apart, so they can't be bound.
fn mouse_button(button: sdl2::mouse::MouseButton) -> Option<MouseButton> {
    MouseButton::named(&format!("{button:?}"))
}

fn scancodes() -> impl Iterator<Item = Scancode> {
    (0..Scancode::Num as i32).filter_map(Scancode::from_i32)
}

fn keyboard_layout() -> InputEvent {
    let printed = scancodes().filter_map(|it| Some((key(it)?, Keycode::from_scancode(it)?.name())));
    InputEvent::KeyboardLayout(printed.filter(|(_, name)| !name.is_empty()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_composition_is_kept_whole_and_the_next_takes_its_place() {
        let mut whole = String::new();
        let mut after = |piece: &str, start, length| {
            compose(&mut whole, piece, start, length);
            whole.clone()
        };
        after("きょうはいいてんきで", 0, 10);
        assert_eq!(after("すね", 10, 2), "きょうはいいてんきですね");
        assert_eq!([after("き", 0, 1), after("きょ", 1, 0), after("", 2, 0)], ["き", "きょ", ""]);
    }

    #[test]
    fn each_of_sdls_keys_and_buttons_is_one_of_the_views_but_for_unknown_mouse_buttons() {
        assert_eq!(scancodes().map(key).collect::<Option<Vec<_>>>().unwrap(), Key::ALL);
        for button in Button::ALL {
            assert_eq!(
                sdl2::controller::Button::from_string(button.name()).unwrap().string(),
                button.name()
            );
        }
        for axis in Axis::ALL {
            assert_eq!(
                sdl2::controller::Axis::from_string(axis.name()).unwrap().string(),
                axis.name()
            );
        }
        let buttons = (1..=6).map(sdl2::mouse::MouseButton::from_ll).filter_map(mouse_button);
        assert_eq!(buttons.collect::<Vec<_>>(), MouseButton::ALL);
    }
}
