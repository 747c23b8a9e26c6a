//! The keyboard, the mouse, pads and fingers: commands for screens, and controls for each player's ship.

mod aim;
mod bindings;
mod command;
mod device;
mod event;
mod flown_ship;
mod flying;
mod keys;
mod labels;
mod offer_picker;
mod pads;
mod pointer;
mod ship_controls;
mod source;
mod stick;
#[cfg(test)]
mod tests;
mod touch;

pub use bindings::{Bindings, Scheme};
pub use command::{Bindable, Command, SIGNALS};
pub use device::{Device, Seating};
pub use event::{InputEvent, KeyPress, PadId, Rumble, Touch, TouchPhase};
pub use flown_ship::FlownShip;
pub use keys::{Axis, Button, Key, MouseButton};
pub use labels::labelled_for;
pub use offer_picker::{OfferPicker, OfferPlace};
pub use pointer::{Pointer, Targets};
pub use source::Source;
pub use touch::{TouchScreen, clear_of_buttons, room_beside_thumbs};

use aim::MouseAim;
use command::{FIXED, Scope};
use labels::Labels;
use pads::Pads;
use ship_controls::HeldButtons;
use std::collections::BTreeMap;
use touch::Gesture;
use wingmate_protocol::Time;
use wingmate_sim::MAX_SEATS;

/// An axis counts as a button from the first of these tilts, until it is back under the second.
const PRESSING_TILT: f32 = 0.55;
const RELEASING_TILT: f32 = 0.35;
const FIRST_REPEAT: Time = Time::millis(400);
const NEXT_REPEAT: Time = Time::millis(90);

/// What the screen that is showing wants presses for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Menu,
    Flying,
    Typing,
    /// Only Esc means anything, since the next press is about to be given a meaning.
    Binding,
}

/// A pad's held direction. Keyboards repeat by themselves.
struct Repeat {
    device: Device,
    source: Source,
    command: Command,
    due: Time,
}

#[derive(Default)]
pub struct Input {
    /// The device of each player after the first, who has all the others.
    pub guests: Vec<Device>,
    pub pads: Pads,
    pub touch: TouchScreen,
    pub offer_picker: OfferPicker,
    /// The platform can edit text for us.
    pub has_text_boxes: bool,
    /// These four tell what has happened since the last update.
    pub pressed: Option<(Device, Source)>,
    pub typed: String,
    pub edited: Option<String>,
    pub news: Option<String>,
    /// What an input method has not yet committed.
    pub composing: String,
    /// In this update, the window has come back to the front or the clipboard has changed.
    pub may_have_new_clipboard: bool,
    last_press: Option<(Device, Source)>,
    /// Since the last update.
    pub has_tapped: bool,
    /// Where the first player's hands are.
    pub first_players_device: Device,
    held: BTreeMap<Device, HeldButtons>,
    /// By player.
    ships: [FlownShip; MAX_SEATS],
    mouse: MouseAim,
    repeat: Option<Repeat>,
    mode: Mode,
    now: Time,
    bindings: Bindings,
    dead_zone: f32,
    can_rumble: bool,
    rumbles: Vec<Rumble>,
}

impl Input {
    /// `dead_zone` is a share of a stick's travel.
    pub fn configure(&mut self, bindings: &Bindings, dead_zone: f32, can_rumble: bool) {
        self.bindings.clone_from(bindings);
        (self.dead_zone, self.can_rumble) = (dead_zone, can_rumble);
        self.update_labels();
    }

    pub fn seating(&self) -> Seating {
        Seating { guests: self.guests.clone(), pad_models: self.pads.models() }
    }

    pub fn restore_seating(&mut self, seating: Seating) {
        (self.guests, self.pads) = (seating.guests, Pads::awaiting(seating.pad_models));
    }

    fn update_labels(&self) {
        let is_flying = self.mode == Mode::Flying;
        // With several in flight, hints that followed every press would flicker.
        let device = if is_flying { self.first_players_device } else { self.last_device() };
        Labels {
            bindings: self.bindings.clone(),
            in_hand: if device.scheme() == Scheme::Pad { Scheme::Pad } else { Scheme::Keyboard },
            players: [self.first_players_device]
                .iter()
                .chain(&self.guests)
                .map(|it| it.scheme())
                .collect(),
            is_flying,
            player: None,
        }
        .make_current();
    }

    /// Call it before each update's events. Returns a held command that is due again.
    pub fn begin(&mut self, now: Time, mode: Mode) -> Option<Command> {
        if std::mem::replace(&mut self.mode, mode) != mode {
            self.held.values_mut().for_each(HeldButtons::forget_taps);
            (self.repeat, self.composing, self.ships) = Default::default();
            self.touch.let_go();
            self.update_labels();
        }
        // A screen may have seated a guest, or let one go.
        if self.pressed.is_some() {
            self.update_labels();
        }
        (self.now, self.pressed, self.news, self.edited) = (now, None, None, None);
        (self.has_tapped, self.may_have_new_clipboard) = (false, false);
        self.typed.clear();
        let repeat = self.repeat.as_mut().filter(|repeat| now >= repeat.due)?;
        repeat.due = now + NEXT_REPEAT;
        self.held.get(&repeat.device)?.holds(repeat.source).then_some(repeat.command)
    }

    pub fn take_event(&mut self, event: InputEvent) -> Option<Command> {
        self.may_have_new_clipboard |=
            matches!(event, InputEvent::FocusGained | InputEvent::ClipboardChanged);
        let pad = |id| self.pads.place_of(id).map(Device::Pad);
        match event {
            InputEvent::KeyDown(press) => return self.press_key(&press),
            InputEvent::KeyUp(key) => self.release_key(Source::Key(key)),
            InputEvent::KeyboardLayout(printed) => source::set_layout(printed),
            InputEvent::Text(text) => {
                self.typed.push_str(&text);
                self.composing.clear();
            }
            InputEvent::Composing(text) => self.composing = text,
            InputEvent::Edited(text) => self.edited = Some(text),
            InputEvent::Touch(touch) => return self.take_touch(touch),
            InputEvent::MouseDown(button, at) => {
                self.mouse.click_at(at, self.mode == Mode::Flying);
                let source = Source::Mouse(button);
                // At a prompt, a click chooses what it is on, and not what the cursor is at.
                if button != MouseButton::Left || !self.can_point_at_offers() {
                    return self.press(self.keyboard_of(source), source);
                }
            }
            InputEvent::MouseUp(button) => self.release_key(Source::Mouse(button)),
            InputEvent::MouseMoved(at) => self.mouse.move_to(at, self.mode == Mode::Flying),
            InputEvent::Wheel(_) | InputEvent::ClipboardChanged => {}
            InputEvent::PadDown(id, button) => return self.press(pad(id)?, Source::Button(button)),
            InputEvent::PadUp(id, button) => self.held_on(pad(id)?).release(Source::Button(button)),
            InputEvent::PadAxis(id, axis, value) => return self.tilt(pad(id)?, axis, value),
            InputEvent::PadConnected { id, model, name } => {
                let is_awaited = |place| self.guests.contains(&Device::Pad(place));
                let device = Device::Pad(self.pads.plug_in(id, &model, &name, is_awaited)?);
                self.news = Some(format!("{} is connected", self.name_of(device)));
            }
            InputEvent::PadDisconnected(id) => return self.unplug(id),
            InputEvent::FocusLost => {
                self.held.clear();
                self.touch.let_go();
                return Some(Command::LostFocus);
            }
            InputEvent::FocusGained => return Some(Command::GainedFocus),
            InputEvent::CloseAsked => return Some(Command::CloseWindow),
        }
        None
    }

    fn take_touch(&mut self, touch: Touch) -> Option<Command> {
        let command = self.touch.take(touch, self.mode == Mode::Flying);
        self.has_tapped = command.is_some() || self.touch.gesture.is_some_and(Gesture::is_press);
        self.last_press = None;
        self.mouse.give_way();
        command
    }

    fn press_key(&mut self, press: &KeyPress) -> Option<Command> {
        let source = Source::Key(press.key);
        let keyboard = self.keyboard_of(source);
        if press.is_repeat {
            return self.meaning(keyboard, source).filter(|command| command.repeats());
        }
        self.shortcut(press).or_else(|| self.press(keyboard, source))
    }

    fn unplug(&mut self, id: PadId) -> Option<Command> {
        let device = Device::Pad(self.pads.unplug(id)?);
        self.held.remove(&device);
        self.news = Some(format!("{} is disconnected", self.name_of(device)));
        let was_in_use = self.guests.contains(&device) || self.first_players_device == device;
        was_in_use.then_some(Command::LostPad)
    }

    /// The platform's own key pairs, which go by what is printed and not by position.
    fn shortcut(
        &self,
        &KeyPress { key, letter, has_control, has_alt, .. }: &KeyPress,
    ) -> Option<Command> {
        let is_v = letter.map_or(key == Key::V, |letter| letter.eq_ignore_ascii_case(&'v'));
        match self.mode {
            // Windows reports AltGr as Ctrl and Alt together.
            Mode::Menu | Mode::Typing if is_v && has_control && !has_alt => Some(Command::Paste),
            _ if key == Key::Return && has_alt => Some(Command::FullScreen),
            _ => None,
        }
    }

    /// A key that both players' schemes have is the second player's only while there is one.
    fn keyboard_of(&self, source: Source) -> Device {
        let is_in = |scheme| {
            self.bindings.meanings(scheme, source).any(|meaning| meaning.scope != Scope::Tool)
        };
        let is_shared = self.guests.contains(&Device::SecondKeyboard);
        if is_in(Scheme::SecondKeyboard) && (is_shared || !is_in(Scheme::Keyboard)) {
            Device::SecondKeyboard
        } else {
            Device::Keyboard
        }
    }

    fn held_on(&mut self, device: Device) -> &mut HeldButtons {
        self.held.entry(device).or_default()
    }

    fn release_key(&mut self, source: Source) {
        self.held_on(Device::Keyboard).release(source);
        self.held_on(Device::SecondKeyboard).release(source);
    }

    fn tilt(&mut self, device: Device, axis: Axis, value: f32) -> Option<Command> {
        let (source, held) = (Source::Tilt(axis, value > 0.0), self.held_on(device));
        held.tilt(axis, value);
        held.release(Source::Tilt(axis, value <= 0.0));
        if value.abs() < RELEASING_TILT {
            held.release(source);
        }
        let is_new = value.abs() > PRESSING_TILT && !held.holds(source);
        is_new.then(|| self.press(device, source))?
    }

    fn press(&mut self, device: Device, source: Source) -> Option<Command> {
        let (command, mode) = (self.meaning(device, source), self.mode);
        let held = self.held_on(device);
        held.hold(source);
        if mode == Mode::Flying {
            held.tap(source);
        } else if command.is_some() {
            held.spend(source);
        }
        (self.pressed, self.last_press) = (Some((device, source)), Some((device, source)));
        if self.player_of(device) == Some(0) {
            self.first_players_device = device;
            // A phone's own keyboard sends Enter too.
            self.touch.is_in_use &= mode == Mode::Typing;
        }
        self.update_labels();
        let repeated =
            command.filter(|command| command.repeats() && device.scheme() == Scheme::Pad);
        self.repeat = repeated.map(|command| Repeat {
            device,
            source,
            command,
            due: self.now + FIRST_REPEAT,
        });
        command
    }

    fn meaning(&self, device: Device, source: Source) -> Option<Command> {
        let scheme = Scheme::of(source);
        let fixed = FIXED.iter().find(|(known, _)| *known == source).map(|&(_, command)| command);
        let bound = |wanted: fn(&Bindable) -> bool| {
            Some(self.bindings.meanings(scheme, source).find(|each| wanted(each))?.command)
        };
        let signal = || {
            let mut meanings = self.bindings.meanings(device.scheme(), source);
            meanings.find_map(|it| it.command.signal().and(Some(it.command)))
        };
        match (self.mode, source) {
            (Mode::Binding, Source::Key(Key::Escape)) => Some(Command::Back),
            (Mode::Binding, _) => None,
            (Mode::Typing, Source::Key(_)) if !self.composing.is_empty() => None,
            (Mode::Typing, Source::Key(key)) => {
                let types_nothing = (Key::F1..=Key::F12).contains(&key);
                fixed.or(bound(|each| each.scope == Scope::Anywhere).filter(|_| types_nothing))
            }
            (Mode::Menu | Mode::Typing, _) => fixed
                .or(bound(|each| each.command.is_direction() || each.scope != Scope::Ship))
                .or_else(signal),
            (Mode::Flying, _) => {
                let mut meanings = self.bindings.meanings(device.scheme(), source);
                let flies = self.ship_of(device).is_some_and(|ship| {
                    meanings
                        .any(|it| it.scope == Scope::Ship && (ship.aims || !it.command.is_aim()))
                });
                bound(|each| each.scope != Scope::Ship).or(fixed).filter(|_| !flies).or_else(signal)
            }
        }
    }

    /// Counting from 0. A second keyboard that hasn't joined is nobody's.
    pub fn player_of(&self, device: Device) -> Option<usize> {
        let guest = self.guests.iter().position(|&guest| guest == device);
        guest.map(|index| index + 1).or((device != Device::SecondKeyboard).then_some(0))
    }

    /// Who has given this update's command. A finger is the first player's.
    pub fn presser(&self) -> Option<usize> {
        self.pressed.map_or(Some(0), |(device, _)| self.player_of(device))
    }

    /// `strength` is from 0 to 1.
    pub fn rumble(&mut self, player: usize, strength: f32, millis: u32) {
        let device = match player.checked_sub(1) {
            Some(guest) => self.guests.get(guest).copied(),
            None => Some(self.first_players_device).filter(|d| self.player_of(*d) == Some(0)),
        };
        if let Some(Device::Pad(place)) = device.filter(|_| self.can_rumble) {
            self.rumbles.extend(self.pads.id_at(place).map(|pad| Rumble { pad, strength, millis }));
        }
    }

    /// What the platform is to do to the pads.
    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        std::mem::take(&mut self.rumbles)
    }

    pub fn last_device(&self) -> Device {
        self.last_press.map_or(Device::Keyboard, |(device, _)| device)
    }

    /// False after a click, or a press on a pad.
    pub fn is_at_the_keys(&self) -> bool {
        self.last_press.is_none_or(|(_, source)| matches!(source, Source::Key(_)))
    }

    /// Whether the player has done something that a screen should see before what follows it.
    pub fn has_acted(&self) -> bool {
        let has_written = !self.typed.is_empty() || self.edited.is_some();
        self.pressed.is_some() || self.has_tapped || self.news.is_some() || has_written
    }

    pub fn name_of(&self, device: Device) -> String {
        match device {
            Device::Keyboard if self.touch.is_in_use => "Touch screen".into(),
            Device::Keyboard => "Keyboard".into(),
            Device::SecondKeyboard => "Keyboard, second player".into(),
            Device::Pad(place) => format!("Pad {} ({})", place + 1, self.pads.name(place)),
        }
    }
}
