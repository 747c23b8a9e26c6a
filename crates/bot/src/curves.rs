//! Tells how bullets are turning and speeding up, by comparing them with the tick before.

use crate::batches::Hazard;
use crate::point::Point;
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::{Bullet, Tick};

const SLOT_BITS: u32 = 12;
/// A larger change in one tick is a single jump, or another bullet altogether.
const MOST_RADIANS: f32 = 0.09;
const MOST_GAIN: f32 = 0.4;
/// Bullets seldom go on speeding up for longer than this.
const GAINING_TICKS: f32 = 24.0;

/// A tick's change of velocity.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Curve {
    /// Clockwise.
    radians: f32,
    gain: f32,
}

/// Bullets have no names, so one is known by where it was. These are hash tables of positions and
/// velocities, for even ticks and for odd. A clash only hides a curve for a tick.
#[derive(Default)]
pub struct Curves([Vec<(Vec2, Vec2)>; 2]);

impl Curves {
    /// `velocity` is the bullet's, in the bot's pixels.
    pub fn of(&mut self, bullet: Bullet, velocity: Point, now: Tick) -> Curve {
        let slot = |at: Vec2| {
            let mixed = (at.x.0 ^ at.y.0.rotate_left(15)).cast_unsigned().wrapping_mul(0x9E37_79B9);
            (mixed >> (32 - SLOT_BITS)) as usize
        };
        if self.0[0].is_empty() {
            self.0.fill(vec![(Vec2::both(Fx(i32::MIN)), Vec2::ZERO); 1 << SLOT_BITS]);
        }
        let (table, was_at) = (now.0 as usize % 2, bullet.position - bullet.velocity);
        self.0[table][slot(bullet.position)] = (bullet.position, bullet.velocity);
        let (at, before) = self.0[1 - table][slot(was_at)];
        if at != was_at || before == bullet.velocity {
            return Curve::default();
        }
        let [before, after] =
            [before, bullet.velocity].map(|it| Point { x: it.x.to_f32(), y: it.y.to_f32() });
        let radians = after.unit().dot(before.unit().turned_right());
        let gain = (1.0 - before.length() / after.length().max(1e-3)) * velocity.length();
        let is_steady = radians.abs() < MOST_RADIANS && gain.abs() < MOST_GAIN;
        if is_steady { Curve { radians, gain } } else { Curve::default() }
    }
}

impl Curve {
    /// From a hazard that is right up to tick `begin`, one that is right from then until `end`.
    /// `middle` is half way through the stretch before.
    pub fn bend(self, hazard: Hazard, middle: f32, begin: f32, end: f32) -> Hazard {
        if self == Curve::default() {
            return hazard;
        }
        let (until, way) = ((begin + end) / 2.0, hazard.velocity.unit());
        let gained = self.gain * (until.min(GAINING_TICKS) - middle.min(GAINING_TICKS));
        let speed = (hazard.velocity.length() + gained).max(0.0);
        let velocity =
            (way + way.turned_right() * (self.radians * (until - middle))).unit() * speed;
        Hazard { offset: hazard.offset + (hazard.velocity - velocity) * begin, velocity, ..hazard }
    }
}
