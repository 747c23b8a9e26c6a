//! A pad that exists only inside SDL, which sends the same events for it as for a real one.
//! It needs SDL 2.24 or later.

use sdl2::JoystickSubsystem;
use sdl2::controller::{Axis, Button};
use sdl2::sys;
use std::ffi::{CStr, c_int, c_void};
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

const AXES: u16 = 6;
const BUTTONS: u16 = 15;

/// SDL belongs to one thread at a time: hold this from before starting it until it has stopped.
/// It will open no real window, and ignore the pads that are really plugged in.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static SDL: Mutex<()> = Mutex::new(());
    let turn = SDL.lock().unwrap_or_else(PoisonError::into_inner);
    for (name, value) in [
        ("SDL_VIDEODRIVER", "dummy"),
        ("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000"),
        ("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"),
    ] {
        sdl2::hint::set_with_priority(name, value, &sdl2::hint::Hint::Override);
    }
    turn
}

/// Dropping it unplugs it.
pub struct VirtualPad {
    joystick: *mut sys::SDL_Joystick,
    /// Boxed, since SDL keeps its address.
    motor: Box<AtomicU16>,
    system: JoystickSubsystem,
}

unsafe extern "C" fn rumble(motor: *mut c_void, low: u16, _high: u16) -> c_int {
    // SAFETY: this is the pad's `motor`, which is freed only after the pad is detached.
    unsafe { &*motor.cast::<AtomicU16>() }.store(low, Ordering::Relaxed);
    0
}

impl VirtualPad {
    /// Pads of one `model` have the same GUID, as real ones do.
    pub fn plug_in(system: &JoystickSubsystem, model: &CStr) -> VirtualPad {
        let motor = Box::new(AtomicU16::new(0));
        let description = sys::SDL_VirtualJoystickDesc {
            version: sys::SDL_VIRTUAL_JOYSTICK_DESC_VERSION as u16,
            type_: sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER as u16,
            naxes: AXES,
            nbuttons: BUTTONS,
            name: model.as_ptr(),
            userdata: std::ptr::from_ref(&*motor).cast_mut().cast(),
            Rumble: Some(rumble),
            // SAFETY: SDL asks for every unused field to be zero, which is valid for them all.
            ..unsafe { std::mem::zeroed() }
        };
        // SAFETY: `system` shows that joysticks are initialised, and SDL copies the description.
        let joystick =
            unsafe { sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtualEx(&description)) };
        assert!(!joystick.is_null(), "{}", sdl2::get_error());
        let pad = VirtualPad { joystick, motor, system: system.clone() };
        pad.tilt(Axis::TriggerLeft, -1.0);
        pad.tilt(Axis::TriggerRight, -1.0);
        pad
    }

    /// From -1 to 1. A trigger rests at -1.
    pub fn tilt(&self, axis: Axis, share: f32) {
        let value = (share * 32768.0) as i16;
        // SAFETY: the joystick is open until `drop`.
        let code = unsafe { sys::SDL_JoystickSetVirtualAxis(self.joystick, axis as c_int, value) };
        assert_eq!(code, 0, "{}", sdl2::get_error());
    }

    pub fn set(&self, button: Button, is_held: bool) {
        // SAFETY: the joystick is open until `drop`.
        let code = unsafe {
            sys::SDL_JoystickSetVirtualButton(self.joystick, button as c_int, is_held.into())
        };
        assert_eq!(code, 0, "{}", sdl2::get_error());
    }

    /// How hard its heavier motor is running.
    pub fn rumble(&self) -> u16 {
        self.motor.load(Ordering::Relaxed)
    }
}

impl Drop for VirtualPad {
    fn drop(&mut self) {
        let count = self.system.num_joysticks().unwrap_or(0) as c_int;
        // SAFETY: the joystick is open, and is not used again.
        unsafe {
            // Indices shift as pads come and go; an instance doesn't.
            let instance = sys::SDL_JoystickInstanceID(self.joystick);
            let index = (0..count).find(|&at| sys::SDL_JoystickGetDeviceInstanceID(at) == instance);
            sys::SDL_JoystickClose(self.joystick);
            sys::SDL_JoystickDetachVirtual(index.unwrap_or(-1));
        }
    }
}
