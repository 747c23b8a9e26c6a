//! Thumbs that fly a ship: a stick wherever the first one lands, and round buttons for the other.

use crate::input::event::{Touch, TouchPhase};
use crate::input::stick::Quantiser;
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use wingmate_sim::math::Angle;
use wingmate_sim::rules::Handling;
use wingmate_sim::{Buttons, Controls, Player, Rules, Stick};

/// In points, as are the rest. A short throw, so that turning about takes little time.
pub const STICK_RADIUS: f32 = 40.0;
const DEAD_ZONE: f32 = 0.15;
/// A thumb that is not being watched lands a little off.
const REACH: f32 = 16.0;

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

#[derive(Default)]
pub struct FlightControls {
    /// Empty for someone who has no ship.
    pub buttons: Vec<RoundButton>,
    /// In points, as it was last drawn.
    pub window: Vec2,
    pub stick: Option<TouchStick>,
    /// By finger.
    held: BTreeMap<i32, Buttons>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: Buttons,
    quantiser: Quantiser,
    /// For a ship that turns and thrusts: where it faces, and how far it turns in a tick.
    steering: Option<[Angle; 2]>,
}

impl FlightControls {
    /// Only the buttons that do something under these rules.
    pub fn fit(&mut self, rules: Option<&Rules>) {
        self.buttons.clear();
        let Some(ship) = rules.map(|rules| &rules.ship) else { return };
        let button = |label, presses, x: f32, y: f32, radius| RoundButton {
            label,
            presses,
            offset: vec2(x, y),
            radius,
        };
        let fire = if matches!(ship.handling, Handling::Walk { .. }) { "ACT" } else { "FIRE" };
        self.buttons.push(button(fire, Buttons::FIRE, -60.0, -66.0, 42.0));
        let focus = button("FOCUS", Buttons::FOCUS | Buttons::FIRE, -144.0, -50.0, 32.0);
        self.buttons.extend(ship.handling.can_focus().then_some(focus));
        self.buttons.extend(
            ship.bomb.is_some().then(|| button("BOMB", Buttons::BOMB, -118.0, -132.0, 28.0)),
        );
    }

    /// Call it before taking each tick's controls.
    pub fn follow(&mut self, ship: Option<&Player>, rules: &Rules) {
        self.steering = match (ship, rules.ship.handling) {
            (Some(ship), Handling::Thrust { turn, .. }) => Some([ship.stance.facing, turn]),
            _ => None,
        };
    }

    fn button_at(&self, at: Vec2) -> Option<Buttons> {
        let gap = |button: &RoundButton| at.distance(self.window + button.offset) - button.radius;
        let nearest = self.buttons.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.filter(|button| gap(button) < REACH).map(|button| button.presses)
    }

    pub fn take(&mut self, Touch { finger, phase, at }: Touch) {
        let (button, has_stick) = (self.button_at(at), self.stick.is_some());
        match (phase, self.stick.as_mut().filter(|stick| stick.finger == finger)) {
            (TouchPhase::Down, _) if button.is_none() && !has_stick => {
                self.stick = Some(TouchStick { finger, centre: at, thumb: at });
            }
            (TouchPhase::Down, _) => {
                // A second thumb anywhere fires, so either hand can steer.
                let presses = button.unwrap_or(Buttons::FIRE);
                self.tapped = self.tapped | presses;
                self.held.insert(finger, presses);
            }
            (TouchPhase::Moved, Some(stick)) => {
                stick.thumb = at;
                stick.centre = at - (at - stick.centre).clamp_length_max(STICK_RADIUS);
            }
            // A thumb slides between fire and focus, but never onto a bomb.
            (TouchPhase::Moved, None) => {
                let next = button.filter(|&it| it != Buttons::BOMB);
                self.held.entry(finger).and_modify(|held| *held = next.unwrap_or(*held));
            }
            (_, Some(_)) => self.stick = None,
            (_, None) => _ = self.held.remove(&finger),
        }
    }

    pub fn is_held(&self, button: &RoundButton) -> bool {
        self.held.values().any(|&presses| presses == button.presses)
    }

    pub fn let_go(&mut self) {
        (self.stick, self.held, self.tapped) = Default::default();
    }

    /// For one tick.
    pub fn take_controls(&mut self) -> Controls {
        let tilt =
            self.stick.as_ref().map_or(Vec2::ZERO, |it| (it.thumb - it.centre) / STICK_RADIUS);
        let buttons =
            self.held.values().fold(std::mem::take(&mut self.tapped), |all, &one| all | one);
        let stick = match self.steering {
            Some([facing, turn]) => steer_toward(tilt, facing, turn),
            None => self.quantiser.follow(tilt, DEAD_ZONE),
        };
        Controls { stick, buttons }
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
