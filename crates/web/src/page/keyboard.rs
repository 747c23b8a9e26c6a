//! Keys, by their place on the keyboard.

use super::{EventSender, listen, window};
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use web_sys::{Event, KeyboardEvent};
use wingmate_view::input::{InputEvent, Key, KeyPress, Mode};

/// The codes of UI Events whose names here differ by more than a prefix.
#[rustfmt::skip]
const RENAMED: [(&str, Key); 27] = [
    ("Enter", Key::Return), ("Equal", Key::Equals), ("BracketLeft", Key::LeftBracket),
    ("BracketRight", Key::RightBracket), ("Quote", Key::Apostrophe), ("Backquote", Key::Grave),
    ("ShiftLeft", Key::LShift), ("ShiftRight", Key::RShift), ("ControlLeft", Key::LCtrl),
    ("ControlRight", Key::RCtrl), ("AltLeft", Key::LAlt), ("AltRight", Key::RAlt),
    ("MetaLeft", Key::LGui), ("MetaRight", Key::RGui), ("ContextMenu", Key::Application),
    ("NumLock", Key::NumLockClear), ("NumpadAdd", Key::KpPlus), ("NumpadSubtract", Key::KpMinus),
    ("NumpadDecimal", Key::KpPeriod), ("NumpadEqual", Key::KpEquals),
    ("IntlBackslash", Key::NonUsBackslash), ("IntlRo", Key::International1),
    ("KanaMode", Key::International2), ("IntlYen", Key::International3),
    ("Convert", Key::International4), ("NonConvert", Key::International5), ("NumpadEnter", Key::KpEnter),
];
const PREFIXES: [(&str, &str); 5] =
    [("Key", ""), ("Digit", "Num"), ("Numpad", "Kp"), ("Arrow", ""), ("", "")];

fn key_of(event: &KeyboardEvent) -> Option<Key> {
    // A phone's keyboard gives its Enter no place.
    let code = Some(event.code()).filter(|code| !code.is_empty()).unwrap_or_else(|| event.key());
    let renamed = RENAMED.iter().find(|(known, _)| *known == code).map(|&(_, key)| key);
    let by_prefix = |(theirs, ours): &(&str, &str)| {
        Key::named(&format!("{ours}{}", code.strip_prefix(theirs)?))
    };
    renamed.or_else(|| PREFIXES.iter().find_map(by_prefix))
}

pub fn listen_to_keys(sender: &EventSender, mode: &Rc<Cell<Mode>>) {
    let (down, up, mode) = (sender.clone(), sender.clone(), mode.clone());
    let is_control_firing = Rc::new(Cell::new(false));
    let (on_down, on_up) = (is_control_firing.clone(), is_control_firing.clone());
    let mut layout = HashMap::new();
    listen(&window(), "keydown", move |event: KeyboardEvent| {
        on_down.set(event.ctrl_key() && mode.get() == Mode::Flying && event.code() != "KeyR");
        let Some(key) = key_of(&event).filter(|&key| is_for_the_game(&event, key, mode.get()))
        else {
            return;
        };
        event.prevent_default();
        let letter = event.key().parse::<char>().ok().filter(|letter| !letter.is_whitespace());
        // Few browsers tell the layout, so it is learnt from the keys that are used.
        if let Some(printed) = letter
            .filter(|_| !event.shift_key() && !event.alt_key() && !key.name().starts_with("Kp"))
            && layout.insert(key, printed.to_uppercase().to_string()).is_none()
        {
            down.input(InputEvent::KeyboardLayout(layout.clone()));
        }
        let (has_alt, is_repeat) = (event.alt_key(), event.repeat());
        down.input(InputEvent::KeyDown(KeyPress { has_alt, is_repeat, ..key.into() }));
    });
    listen(&window(), "keyup", move |event: KeyboardEvent| {
        on_up.set(on_up.get() && event.ctrl_key());
        key_of(&event).into_iter().for_each(|key| up.input(InputEvent::KeyUp(key)));
    });
    // Ctrl fires and W flies up, and together they close the tab. A page can only have that confirmed.
    listen(&window(), "beforeunload", move |event: Event| {
        if is_control_firing.get() {
            event.prevent_default();
        }
    });
}

/// The rest are the browser's shortcuts, which include paste, or the text box's.
fn is_for_the_game(event: &KeyboardEvent, key: Key, mode: Mode) -> bool {
    let is_control = matches!(key, Key::LCtrl | Key::RCtrl);
    match mode {
        _ if event.meta_key() || key == Key::F5 || (event.ctrl_key() && key == Key::R) => false,
        Mode::Flying => true,
        Mode::Typing => {
            !event.is_composing() && matches!(key, Key::Return | Key::KpEnter | Key::Escape)
        }
        Mode::Menu => (is_control || !event.ctrl_key()) && key != Key::Tab,
        Mode::Binding => true,
    }
}
