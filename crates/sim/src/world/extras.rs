//! The state of the parts that came with pack format 2. A game that uses none of them has none.

use super::{Backdrops, Checkpoints, Choice, Laser, TrackedShot, Variables};
use crate::math::{Angle, Fx, Vec2};
use crate::rules::{Arena, Id, Map, Rules};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extras {
    pub variables: Variables,
    pub course: Course,
    /// Oldest first, as are the next two.
    pub lasers: Vec<Laser>,
    pub shots: Vec<TrackedShot>,
    pub choices: Vec<Choice>,
    pub checkpoints: Checkpoints,
    pub backdrops: Backdrops,
}

clone_in_place!(Extras { variables, course, lasers, shots, choices, checkpoints, backdrops });

/// The field's flight through the arena of the stage under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    pub arena: Id<Arena>,
    /// In this tick: how far it flies, and how that moves the world across the screen.
    pub scroll: Fx,
    pub drift: Vec2,
    pub heading: Angle,
    /// Where the field's corner is on the terrain. With none, this wraps round.
    pub corner: Vec2,
    /// Pixels until the terrain ends.
    pub distance_left: Fx,
    /// The terrain's actors that were in sight at the start have been placed.
    pub(crate) has_begun: bool,
}

/// A map's solid cells, and where the origin of actors' positions is among them.
#[derive(Clone, Copy)]
pub struct Walls<'r> {
    pub map: &'r Map,
    pub origin: Vec2,
}

impl Course {
    /// Over terrain, it begins at the end that it flies away from, or else in the middle.
    pub(crate) fn at_start_of(id: Id<Arena>, rules: &Rules) -> Course {
        let mut course = Course { arena: id, ..Course::default() };
        let Some(arena) = rules.arenas.get(id) else { return course };
        course.heading = arena.heading;
        if let Some(terrain) = arena.terrain {
            let (spare, way) =
                (rules.maps[terrain].size() - arena.size, arena.heading.vector(Fx::ONE));
            let share = |way: Fx| Fx::HALF - Fx::HALF * Fx::whole(way.0.signum());
            course.corner = spare.scaled(Vec2::new(share(way.x), share(way.y)));
            course.distance_left = spare.max(Vec2::ZERO).length();
        }
        course
    }
}

impl Walls<'_> {
    /// Whether any corner of a box is in a solid cell, or its middle.
    pub fn hold(&self, at: Vec2, extent: Vec2) -> bool {
        let (low, high) = (at - extent, at + (extent - Vec2::both(Fx(1))).max(Vec2::ZERO));
        let points = [at, low, high, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)];
        points.into_iter().any(|point| self.map.is_solid(self.map.cell_at(point + self.origin)))
    }
}

impl Extras {
    /// Covers every id that is used as an index, and every list's length.
    pub(super) fn is_valid(&self, rules: &Rules) -> bool {
        let limits = &rules.limits;
        rules.arenas.has(self.course.arena)
            && self.backdrops.is_valid(rules)
            && self.variables.is_valid(rules)
            && self.lasers.len() <= limits.lasers as usize
            && self.lasers.iter().all(|laser| laser.is_valid(rules))
            && self.shots.len() <= limits.shots as usize
            && self.shots.iter().all(|tracked| rules.weapons.has(tracked.shot.weapon))
            && self.choices.iter().all(|choice| choice.is_valid(rules))
    }
}
