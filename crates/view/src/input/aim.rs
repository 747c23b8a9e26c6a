//! From a stick, a thumb or the mouse to the simulation's 128 aims.

use crate::paint::{Area, Colour, Painter};
use glam::Vec2;
use std::f32::consts::TAU;
use wingmate_sim::Stick;
use wingmate_sim::math::Angle;

const STEP: f32 = TAU / Stick::AIMS as f32;
/// A stick aims from this far past its dead zone, until it is back inside that.
const ENGAGING_TILT: f32 = 0.1;
/// How far a hand that means to hold still may move: as a share of a stick's travel, and in points.
const STICK_TREMBLE: f32 = 0.04;
const MOUSE_TREMBLE: f32 = 2.5;
/// In points. A nudge of the desk doesn't hand the aim to the mouse.
const MOUSE_WAKES_AFTER: f32 = 6.0;

/// Each change of aim costs bytes on the wire and a rollback for teammates, so a tremble makes none.
#[derive(Default)]
pub struct SteadyAim(Option<u8>);

impl SteadyAim {
    /// `tilt` has x to the right and y down, and `dead_zone` is a share of a full tilt.
    pub fn follow_stick(&mut self, tilt: Vec2, dead_zone: f32) -> Option<Angle> {
        let least = if self.0.is_some() { dead_zone } else { dead_zone + ENGAGING_TILT };
        if tilt.length() > least.max(STICK_TREMBLE) {
            self.follow(tilt, STICK_TREMBLE)
        } else {
            self.0 = None;
            None
        }
    }

    /// `tremble` is in the units of `way`, so it is a wider angle for a shorter one.
    fn follow(&mut self, way: Vec2, tremble: f32) -> Option<Angle> {
        let is_off = |held: u8| {
            let held = Vec2::from_angle(f32::from(held) * STEP).rotate(Vec2::NEG_Y);
            held.angle_to(way).abs() > STEP / 2.0 + tremble / way.length()
        };
        if way.length() > tremble && self.0.is_none_or(is_off) {
            let steps = way.x.atan2(-way.y).rem_euclid(TAU) / STEP;
            self.0 = Some(steps.round() as u8 % Stick::AIMS);
        }
        self.0.map(|steps| Angle::of_turn(steps.into(), Stick::AIMS.into()))
    }
}

/// The mouse aims once it has moved in flight, and until something else does.
#[derive(Default)]
pub struct MouseAim {
    /// In the window's points, as is the next.
    at: Vec2,
    /// Where it was left. `None` until it is first heard of.
    rested_at: Option<Vec2>,
    pub is_in_use: bool,
    aim: SteadyAim,
}

impl MouseAim {
    pub fn move_to(&mut self, at: Vec2, is_flying: bool) {
        self.at = at;
        let rested_at = *self.rested_at.insert(self.rested_at.filter(|_| is_flying).unwrap_or(at));
        self.is_in_use |= at.distance(rested_at) > MOUSE_WAKES_AFTER;
    }

    pub fn click_at(&mut self, at: Vec2, is_flying: bool) {
        self.move_to(at, is_flying);
        self.is_in_use |= is_flying;
    }

    pub fn give_way(&mut self) {
        self.rested_at = self.rested_at.map(|_| self.at);
        (self.is_in_use, self.aim) = Default::default();
    }

    /// From a ship that is at this point of the window.
    pub fn aim_from(&mut self, ship: Vec2) -> Option<Angle> {
        self.is_in_use.then(|| self.aim.follow(self.at - ship, MOUSE_TREMBLE))?
    }

    /// The platform hides its own pointer in flight.
    pub fn draw_crosshair(&self, painter: &mut Painter) {
        let scale = painter.points_per_pixel().x.recip();
        for (colour, rim) in [(Colour::BLACK.faded(0.7), 2.0), (Colour::WHITE, 0.0)] {
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let size = way.abs() * 6.0 + 2.0 + rim;
                painter.fill(Area::around((self.at + way * 8.0) * scale, size * scale), colour);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn way(steps: f32, length: f32) -> Vec2 {
        Vec2::from_angle(steps * STEP).rotate(Vec2::NEG_Y) * length
    }

    fn mouse_at(at: Vec2) -> MouseAim {
        let mut mouse = MouseAim::default();
        mouse.click_at(at, true);
        mouse
    }

    #[test]
    fn the_mouse_reaches_every_aim() {
        let mut mouse = mouse_at(Vec2::ZERO);
        for steps in 0..Stick::AIMS {
            mouse.move_to(way(steps.into(), 200.0), true);
            assert_eq!(mouse.aim_from(Vec2::ZERO), Some(Angle(u32::from(steps) << 25)));
        }
    }

    #[test]
    fn a_hand_that_trembles_on_any_border_changes_nothing() {
        for (steps, length) in [(127.5, 1.0), (32.5, 0.6), (70.5, 0.31)] {
            let (mut stick, mut mouse) = (SteadyAim::default(), mouse_at(Vec2::ZERO));
            let mut aims = |shake: Vec2| {
                mouse.move_to(way(steps, 150.0 * length) + 2.0 * shake, true);
                let tilt = way(steps, length) + 0.03 * shake;
                [stick.follow_stick(tilt, 0.2).unwrap(), mouse.aim_from(Vec2::ZERO).unwrap()]
            };
            let first = aims(Vec2::ZERO);
            for shake in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
                assert_eq!(aims(shake), first);
            }
        }
    }
}
