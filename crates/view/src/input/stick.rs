//! From an analog stick to the simulation's 32 directions and 3 strengths.

use glam::Vec2;
use std::f32::consts::TAU;
use wingmate_sim::Stick;

/// Few sticks reach their rim all the way round.
const FULL_TILT: f32 = 0.95;
/// How far past the end of a step the stick must go to leave it, in steps. Each change costs
/// bytes on the wire and a rollback for teammates, so a trembling thumb must make none.
const HYSTERESIS: f32 = 0.25;

#[derive(Default)]
pub struct Quantiser {
    direction: u8,
    strength: u8,
}

impl Quantiser {
    /// `tilt` has x to the right and y down, and `dead_zone` is a share of a full tilt.
    pub fn follow(&mut self, tilt: Vec2, dead_zone: f32) -> Stick {
        let travel = (tilt.length() - dead_zone) / (FULL_TILT - dead_zone);
        let strength = travel.min(1.0) * f32::from(Stick::FULL);
        let directions = f32::from(Stick::DIRECTIONS);
        let direction = (tilt.x.atan2(-tilt.y) / TAU * directions).rem_euclid(directions);

        let turn = (direction - f32::from(self.direction)).abs();
        if self.strength == 0 || turn.min(directions - turn) > 0.5 + HYSTERESIS {
            self.direction = direction.round() as u8 % Stick::DIRECTIONS;
        }
        // Strength n covers n - 1 to n. Inside the dead zone a ship always stops.
        let held = f32::from(self.strength);
        if strength <= 0.0 || strength > held + HYSTERESIS || strength < held - 1.0 - HYSTERESIS {
            self.strength = strength.ceil() as u8;
        }
        Stick::new(self.direction, self.strength)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tilt(direction: f32, length: f32) -> Vec2 {
        Vec2::from_angle(direction / 32.0 * TAU).rotate(Vec2::NEG_Y) * length
    }

    #[test]
    fn a_stick_reaches_32_directions_at_3_strengths() {
        let mut quantiser = Quantiser::default();
        for (length, strength) in [(0.35, 1), (0.6, 2), (1.0, 3)] {
            for direction in 0..32 {
                let stick = quantiser.follow(tilt(direction.into(), length), 0.2);
                assert_eq!(stick, Stick::new(direction, strength));
            }
        }
    }

    #[test]
    fn a_thumb_that_trembles_on_any_border_changes_nothing() {
        for (direction, length) in [(31.5, 1.0), (8.5, 0.7), (0.0, 0.45), (16.0, 0.2)] {
            let mut quantiser = Quantiser::default();
            let first = quantiser.follow(tilt(direction - 0.1, length - 0.02), 0.2);
            for sign in [1.0, -1.0, 1.0] {
                let shaken = tilt(direction + 0.1 * sign, length + 0.02 * sign);
                assert_eq!(quantiser.follow(shaken, 0.2), first);
            }
        }
    }
}
