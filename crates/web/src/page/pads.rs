//! Pads. A browser has no events for them, so each update compares them with the last.

use super::{EventSender, window};
use js_sys::Reflect;
use std::collections::BTreeMap;
use wasm_bindgen::JsCast;
use web_sys::{
    Gamepad, GamepadButton, GamepadEffectParameters, GamepadHapticActuator, GamepadHapticEffectType,
};
use wingmate_view::input::{Axis, Button, InputEvent, PadId, Rumble};

/// By their numbers in the Gamepad API's standard mapping, in which the triggers are buttons.
#[rustfmt::skip]
const BUTTONS: [(u32, Button); 15] = [
    (0, Button::A), (1, Button::B), (2, Button::X), (3, Button::Y), (4, Button::LeftShoulder),
    (5, Button::RightShoulder), (8, Button::Back), (9, Button::Start), (10, Button::LeftStick),
    (11, Button::RightStick), (12, Button::DPadUp), (13, Button::DPadDown), (14, Button::DPadLeft),
    (15, Button::DPadRight), (16, Button::Guide),
];
const AXES: [Axis; 6] =
    [Axis::LeftX, Axis::LeftY, Axis::RightX, Axis::RightY, Axis::TriggerLeft, Axis::TriggerRight];
const FIRST_TRIGGER: u32 = 6;

#[derive(Default)]
struct PadState {
    buttons: [bool; BUTTONS.len()],
    axes: [f32; AXES.len()],
}

impl PadState {
    fn of(pad: &Gamepad) -> PadState {
        let (buttons, sticks) = (pad.buttons(), pad.axes());
        let button = |number| {
            Some(buttons.get(number))
                .filter(|it| it.is_object())
                .map(GamepadButton::unchecked_from_js)
        };
        let axis = |index: u32| match index.checked_sub(4) {
            Some(trigger) => button(FIRST_TRIGGER + trigger).map(|it| it.value()),
            None => sticks.get(index).as_f64(),
        };
        PadState {
            buttons: BUTTONS.map(|(number, _)| button(number).is_some_and(|it| it.pressed())),
            axes: std::array::from_fn(|index| axis(index as u32).unwrap_or(0.0) as f32),
        }
    }
}

/// None if the browser withholds them, as from a page without HTTPS.
fn connected() -> Vec<Gamepad> {
    let pads = window().navigator().get_gamepads().map(|pads| pads.to_vec()).unwrap_or_default();
    pads.into_iter().filter(|pad| pad.is_object()).map(Gamepad::unchecked_from_js).collect()
}

/// By index.
#[derive(Default)]
pub struct Pads(BTreeMap<u32, PadState>);

impl Pads {
    pub fn poll(&mut self, sender: &EventSender) {
        let mut before = std::mem::take(&mut self.0);
        for pad in connected() {
            let (id, now) = (PadId(pad.index()), PadState::of(&pad));
            let was = before.remove(&id.0).unwrap_or_else(|| {
                // Chromium follows the name with the maker's numbers, in brackets.
                let name = pad.id().split(" (").next().unwrap_or_default().into();
                // With its index, so that two of a kind keep their players through a reload.
                let model = format!("{} {}", pad.id(), id.0);
                sender.input(InputEvent::PadConnected { id, model, name });
                PadState::default()
            });
            for (index, (_, button)) in BUTTONS.into_iter().enumerate() {
                match (was.buttons[index], now.buttons[index]) {
                    (false, true) => sender.input(InputEvent::PadDown(id, button)),
                    (true, false) => sender.input(InputEvent::PadUp(id, button)),
                    _ => {}
                }
            }
            for index in (0..AXES.len()).filter(|&index| was.axes[index] != now.axes[index]) {
                sender.input(InputEvent::PadAxis(id, AXES[index], now.axes[index]));
            }
            self.0.insert(id.0, now);
        }
        before.into_keys().for_each(|gone| sender.input(InputEvent::PadDisconnected(PadId(gone))));
    }
}

pub fn rumble(Rumble { pad, strength, millis }: Rumble) {
    let pad = connected().into_iter().find(|it| it.index() == pad.0);
    let motors = pad.and_then(|pad| Reflect::get(&pad, &"vibrationActuator".into()).ok());
    let Some(motors) = motors.filter(|it| it.is_object()) else { return };
    let effect = GamepadEffectParameters::new();
    effect.set_duration(millis);
    effect.set_strong_magnitude(strength.into());
    effect.set_weak_magnitude(strength.into());
    let motors: GamepadHapticActuator = motors.unchecked_into();
    let _ = motors.play_effect_with_params(GamepadHapticEffectType::DualRumble, &effect);
}
