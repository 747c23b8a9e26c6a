//! Keeps walkers out of walls and out of one another.

use super::Grid;
use crate::math::{Axis, Fx, Vec2};
use crate::rules::{Field, Rules};
use crate::world::{Player, Walls, World};

/// These bound the cells that one move looks at. Walls see no more of a larger body than this.
const MAX_STRIDE: Fx = Fx::whole(64);
const MAX_EXTENT: Fx = Fx::whole(64);

/// What is in the way of one mover.
pub struct Obstacles<'a> {
    pub field: Field,
    pub walls: Option<Walls<'a>>,
    /// Solid actors where they stood before any moved, so that the order of moves doesn't matter.
    pub actors: Option<&'a Grid>,
    /// They count where enemies see them.
    pub ships: &'a [Player],
    pub rules: &'a Rules,
}

/// Fills `grid` with the solid actors; `None` if the game has no such kind.
#[inline]
pub fn fill_grid<'g>(
    world: &World,
    rules: &Rules,
    movers: usize,
    grid: &'g mut Grid,
) -> Option<&'g Grid> {
    rules.parts_in_use.solid_to_actors.then(|| {
        grid.fill(world, rules, movers, |kind| kind.body.solid_to_actors);
        &*grid
    })
}

impl Obstacles<'_> {
    /// Where a body ends up. Each axis is taken by itself, so it slides along what stops it.
    #[inline]
    pub fn slide(&self, at: Vec2, extent: Vec2, step: Vec2) -> Vec2 {
        if self.walls.is_none() && self.actors.is_none() {
            return at + step;
        }
        self.slide_by_axis(at, extent, step)
    }

    #[inline(never)]
    fn slide_by_axis(&self, mut at: Vec2, extent: Vec2, step: Vec2) -> Vec2 {
        for axis in Axis::BOTH {
            at[axis] = at[axis] + self.sweep(at, extent, axis, step.capped(MAX_STRIDE)[axis]);
        }
        at
    }

    /// How much of `distance` is free.
    pub fn sweep(&self, at: Vec2, extent: Vec2, axis: Axis, mut distance: Fx) -> Fx {
        if distance == Fx::ZERO {
            return distance;
        }
        if let Some(Walls { map, origin }) = self.walls {
            distance = map.sweep(at + origin, extent.capped(MAX_EXTENT), axis, distance);
        }
        let Some(actors) = self.actors else { return distance };
        let reach = extent.x.max(extent.y) + distance.abs();
        // Only what lies ahead blocks, so the mover itself doesn't, and overlapping bodies can part.
        let mut stop_short_of = |other: Vec2, other_extent: Vec2| {
            let offset = self.field.offset(at, other);
            let gap = offset.abs() - extent - other_extent;
            let is_ahead = offset[axis].0.signum() == distance.0.signum();
            let is_beside = gap[axis] < gap[axis.other()];
            if is_ahead && gap[axis.other()] < Fx::ZERO && !is_beside {
                let free = gap[axis].max(Fx::ZERO);
                distance = distance.min(free).max(-free);
            }
        };
        actors.near(at, reach, &self.field, |entry| {
            stop_short_of(entry.position, entry.shape.extent())
        });
        let ships =
            self.ships.iter().filter_map(|player| Some((player.seen?, player.ship(self.rules))));
        ships.for_each(|(at, ship)| stop_short_of(at, ship.core.extent()));
        distance
    }
}
