//! Thumbs that fly a ship: a stick wherever the first one lands, and for the other round buttons,
//! and a stick of its own if the ship aims.

use crate::input::FlownShip;
use crate::input::aim::SteadyAim;
use crate::input::event::{Touch, TouchPhase};
use crate::input::stick::Quantiser;
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use wingmate_sim::math::Angle;
use wingmate_sim::rules::Handling;
use wingmate_sim::{Buttons, Controls, Stick};

/// In points, as are the rest. A short throw, so that turning about takes little time.
pub const STICK_RADIUS: f32 = 40.0;
const DEAD_ZONE: f32 = 0.15;
/// A thumb that is not being watched lands a little off.
const REACH: f32 = 16.0;
/// No button reaches further than this from the right edge of a window on its side.
pub const BUTTONS_WIDTH: f32 = 176.0;

#[derive(Clone, Copy, PartialEq)]
pub struct RoundButton {
    pub label: &'static str,
    /// Focus fires too, since one thumb can't hold both.
    pub presses: Buttons,
    /// From the window's bottom right.
    pub offset: Vec2,
    pub radius: f32,
}

pub struct TouchStick {
    finger: i32,
    /// It is dragged along behind a thumb that goes past the rim.
    pub centre: Vec2,
    pub thumb: Vec2,
}

impl TouchStick {
    fn at(finger: i32, at: Vec2) -> Option<TouchStick> {
        Some(TouchStick { finger, centre: at, thumb: at })
    }

    fn move_to(&mut self, at: Vec2) {
        (self.thumb, self.centre) = (at, at - (at - self.centre).clamp_length_max(STICK_RADIUS));
    }

    fn tilt(stick: &Option<TouchStick>) -> Vec2 {
        stick.as_ref().map_or(Vec2::ZERO, |it| (it.thumb - it.centre) / STICK_RADIUS)
    }
}

#[derive(Default)]
pub struct FlightControls {
    /// False for someone who only watches.
    pub has_ship: bool,
    pub buttons: Vec<RoundButton>,
    /// In points, as it was last drawn.
    pub window: Vec2,
    pub stick: Option<TouchStick>,
    /// The right half of the window is a second stick, in place of the fire button.
    pub offers_aim: bool,
    pub aim_stick: Option<TouchStick>,
    /// By finger.
    held: BTreeMap<i32, Buttons>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: Buttons,
    quantiser: Quantiser,
    aim: SteadyAim,
}

impl FlightControls {
    /// Only the buttons that do something for this ship.
    pub fn fit(&mut self, ship: Option<FlownShip>) {
        self.buttons.clear();
        self.has_ship = ship.is_some();
        self.offers_aim = ship.is_some_and(|ship| ship.aims && !ship.is_prompted);
        let Some(ship) = ship else { return };
        let button = |label, presses, x: f32, y: f32, radius| RoundButton {
            label,
            presses,
            offset: vec2(x, y),
            radius,
        };
        let fire = if matches!(ship.handling, Handling::Walk { .. }) { "ACT" } else { "FIRE" };
        let fire = button(fire, Buttons::FIRE, -60.0, -66.0, 42.0);
        // A stick takes more room than that button, and above it an upright phone has the field.
        let [focus, bomb] = match (ship.aims, self.window.y > self.window.x) {
            (true, true) => [[-160.0, -36.0], [-136.0, -138.0]],
            (true, false) => [[-52.0, -176.0], [-126.0, -172.0]],
            (false, _) => [[-144.0, -50.0], [-118.0, -132.0]],
        };
        let focus = button("FOCUS", Buttons::FOCUS | Buttons::FIRE, focus[0], focus[1], 32.0);
        let bomb = button("BOMB", Buttons::BOMB, bomb[0], bomb[1], 28.0);
        self.buttons.extend((!self.offers_aim).then_some(fire));
        self.buttons.extend(ship.handling.can_focus().then_some(focus));
        self.buttons.extend(ship.has_bomb.then_some(bomb));
    }

    fn button_at(&self, at: Vec2) -> Option<Buttons> {
        let gap = |button: &RoundButton| at.distance(self.window + button.offset) - button.radius;
        let nearest = self.buttons.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.filter(|button| gap(button) < REACH).map(|button| button.presses)
    }

    pub fn take(&mut self, Touch { finger, phase, at }: Touch) {
        let (button, has_stick) = (self.button_at(at), self.stick.is_some());
        let would_aim = self.offers_aim && (has_stick || at.x > self.window.x / 2.0);
        let own_stick = [&mut self.stick, &mut self.aim_stick]
            .into_iter()
            .find(|stick| stick.as_ref().is_some_and(|it| it.finger == finger));
        match (phase, own_stick) {
            (TouchPhase::Down, _) if button.is_none() && would_aim => {
                self.aim_stick = TouchStick::at(finger, at);
                self.tapped = self.tapped | Buttons::FIRE;
            }
            (TouchPhase::Down, _) if button.is_none() && !has_stick => {
                self.stick = TouchStick::at(finger, at);
            }
            (TouchPhase::Down, _) => {
                // A second thumb anywhere fires, so either hand can steer.
                let presses = button.unwrap_or(Buttons::FIRE);
                self.tapped = self.tapped | presses;
                self.held.insert(finger, presses);
            }
            (TouchPhase::Moved, Some(stick)) => stick.iter_mut().for_each(|it| it.move_to(at)),
            // A thumb slides between fire and focus, but never onto a bomb.
            (TouchPhase::Moved, None) => {
                let next = button.filter(|&it| it != Buttons::BOMB);
                self.held.entry(finger).and_modify(|held| *held = next.unwrap_or(*held));
            }
            (_, Some(stick)) => *stick = None,
            (_, None) => _ = self.held.remove(&finger),
        }
    }

    pub fn is_held(&self, button: &RoundButton) -> bool {
        self.held.values().any(|&presses| presses == button.presses)
    }

    pub fn let_go(&mut self) {
        (self.stick, self.aim_stick, self.held, self.tapped) = Default::default();
    }

    /// For one tick.
    pub fn take_controls(&mut self, ship: &FlownShip) -> Controls {
        let tilt = TouchStick::tilt(&self.stick);
        let buttons =
            self.held.values().fold(std::mem::take(&mut self.tapped), |all, &one| all | one);
        let stick = match ship.handling {
            Handling::Thrust { turn, .. } => steer_toward(tilt, ship.facing, turn),
            _ => self.quantiser.follow(tilt, DEAD_ZONE),
        };
        let aim = self.aim.follow_stick(TouchStick::tilt(&self.aim_stick), DEAD_ZONE);
        // A thumb that rests on the second stick fires straight on, even if the ship no longer aims.
        let fire = Buttons::FIRE.when(self.aim_stick.is_some() && !ship.is_prompted);
        Controls { stick: stick.aiming(aim), buttons: buttons | fire }
    }
}

/// A thumb can't feel where straight up is. So it points: the ship turns that way, and thrusts once the
/// thumb is at the rim and the ship is nearly round.
fn steer_toward(tilt: Vec2, facing: Angle, turn: Angle) -> Stick {
    if tilt.length() < 2.0 * DEAD_ZONE {
        return Stick::CENTRED;
    }
    let radians = |angle: Angle| angle.0 as f32 / u32::MAX as f32 * TAU;
    let error = Vec2::from_angle(radians(facing)).rotate(Vec2::NEG_Y).angle_to(tilt);
    let way = if error.abs() > radians(turn) { error.signum() as i32 } else { 0 };
    Stick::toward(way, -i32::from(tilt.length() > 0.9 && error.abs() < TAU / 8.0))
}
