//! Lasers in the air.

use super::ActorId;
use super::patterns::thread::{Body, Thread};
use crate::hit::HazardId;
use crate::math::{Angle, Fx, Real, Segment, Shape, Vec2};
use crate::rules::{BulletKindId, MAX_LASER_POINTS, Rules};
use crate::time::Tick;
use alloc::boxed::Box;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Laser {
    pub kind: BulletKindId,
    /// Where a straight one begins, or a curved one's head is.
    pub position: Vec2,
    /// The last tick's move.
    pub velocity: Vec2,
    /// Where it points, and where it did a tick ago.
    pub direction: Angle,
    pub last_direction: Angle,
    pub radius: Fx,
    pub born: Tick,
    /// It hurts from the first of these on. At the second a straight one ends, or a head stops.
    pub lit: Tick,
    pub until: Tick,
    pub form: LaserForm,
    pub(crate) damage: u32,
    pub(crate) turn: Real,
    pub(crate) id: HazardId,
    pub(crate) body: Body,
    pub(crate) thread: Option<Box<Thread>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LaserForm {
    /// It stays at `offset` from the actor that fired it, and ends with that actor.
    Straight { length: Fx, offset: Vec2, owner: Option<ActorId> },
    /// Where its head has been, newest last, and how many such points it has at full length.
    Curved { trail: Vec<Vec2>, points: u32 },
}

impl Laser {
    /// From its muzzle outward, or from its tail to its head.
    pub fn points(&self) -> impl Iterator<Item = Vec2> + Clone {
        let (trail, tip) = match &self.form {
            LaserForm::Straight { length, .. } => {
                (&[][..], Some(self.position + self.direction.vector(*length)))
            }
            LaserForm::Curved { trail, .. } => (&trail[..], None),
        };
        trail.iter().copied().chain([self.position]).chain(tip)
    }

    /// With `radius`, these are its hit shape.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        self.points().zip(self.points().skip(1)).map(|(from, to)| Segment { from, to })
    }

    pub fn is_lit(&self, now: Tick) -> bool {
        self.lit <= now
    }

    /// How far it turns by itself in each tick once it is lit.
    pub fn turn(&self) -> Angle {
        Angle::from_degrees(self.turn)
    }

    pub fn hazard_id(&self) -> HazardId {
        self.id
    }

    /// Whether it lies on `shape` at `at`, or has swept across it in the last tick.
    pub fn meets(&self, shape: Shape, at: Vec2) -> bool {
        let meets = |from, to| Segment { from, to }.meets(self.radius, shape, at);
        match &self.form {
            LaserForm::Straight { length, .. } => {
                meets(self.position, self.position + self.direction.vector(*length))
                    || self.has_swept(*length, at)
            }
            LaserForm::Curved { trail, .. } => {
                trail.windows(2).any(|ends| meets(ends[0], ends[1]))
                    || trail.last().is_some_and(|&last| meets(last, self.position))
            }
        }
    }

    fn has_swept(&self, length: Fx, at: Vec2) -> bool {
        let swept = (self.direction + -self.last_direction).0.cast_signed();
        swept != 0 && at.is_within(length, self.position) && {
            let bearing = (Angle::of(at - self.position) + -self.last_direction).0.cast_signed();
            (swept.min(0)..=swept.max(0)).contains(&bearing)
        }
    }

    pub(super) fn is_valid(&self, rules: &Rules) -> bool {
        let most = match &self.form {
            LaserForm::Straight { .. } => 0,
            LaserForm::Curved { trail, points } => trail.len().max(*points as usize),
        };
        rules.bullets.has(self.kind) && most <= MAX_LASER_POINTS
    }
}
