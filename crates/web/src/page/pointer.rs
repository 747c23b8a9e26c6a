//! The mouse, and fingers. The canvas fills the window, so the window's places are its own.

use super::{EventSender, listen, window};
use glam::{Vec2, vec2};
use web_sys::{Event, EventTarget, HtmlCanvasElement, MouseEvent, PointerEvent, WheelEvent};
use wingmate_view::input::{InputEvent, MouseButton, Touch, TouchPhase};

/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PIXELS: f64 = 50.0;

fn place_of(event: &MouseEvent) -> Vec2 {
    vec2(event.client_x() as f32, event.client_y() as f32)
}

/// In the order of UI Events' numbers.
fn button_of(event: &MouseEvent) -> Option<MouseButton> {
    MouseButton::ALL.get(usize::try_from(event.button()).ok()?).copied()
}

pub fn listen_to_pointers(canvas: &HtmlCanvasElement, sender: &EventSender) {
    let on_mouse = |target: &EventTarget, name, event: fn(&MouseEvent) -> Option<InputEvent>| {
        let sender = sender.clone();
        listen(target, name, move |it: MouseEvent| {
            event(&it).into_iter().for_each(|it| sender.input(it))
        });
    };
    on_mouse(&window(), "mousemove", |it| Some(InputEvent::MouseMoved(place_of(it))));
    on_mouse(canvas, "mousedown", |it| {
        it.prevent_default(); // Or the text box would lose the focus.
        let _ = window().focus();
        Some(InputEvent::MouseDown(button_of(it)?, place_of(it)))
    });
    on_mouse(&window(), "mouseup", |it| Some(InputEvent::MouseUp(button_of(it)?)));

    for (name, phase) in [
        ("pointerdown", TouchPhase::Down),
        ("pointermove", TouchPhase::Moved),
        ("pointerup", TouchPhase::Up),
        ("pointercancel", TouchPhase::Cancelled),
    ] {
        let sender = sender.clone();
        listen(canvas, name, move |event: PointerEvent| {
            if event.pointer_type() != "mouse" {
                event.prevent_default(); // Or a pen would be a mouse as well.
                sender.input(InputEvent::Touch(Touch {
                    finger: event.pointer_id(),
                    phase,
                    at: place_of(&event),
                }));
            }
        });
    }
    // A touch is otherwise followed by a click, and a held one by a menu or a magnifier.
    for name in ["touchstart", "touchend", "contextmenu"] {
        listen(canvas, name, |event: Event| {
            if event.cancelable() {
                event.prevent_default();
            }
        });
    }

    let (sender, mut scrolled) = (sender.clone(), 0.0);
    listen(canvas, "wheel", move |event: WheelEvent| {
        let is_in_pixels = event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL;
        scrolled -=
            (event.delta_y() / if is_in_pixels { NOTCH_PIXELS } else { 1.0 }).clamp(-1.0, 1.0);
        sender.input(InputEvent::Wheel(scrolled as i32));
        scrolled = scrolled.fract();
    });
}
