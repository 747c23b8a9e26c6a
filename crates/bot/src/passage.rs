//! Looks ahead for a way through terrain.

use std::collections::BinaryHeap;
use wingmate_sim::math::{Axis, Fx, Vec2};
use wingmate_sim::rules::{Id, Ship, Stage};
use wingmate_sim::{Rules, Walls, World};

/// It samples the terrain at this many points along the field's longer side.
const POINTS_A_FIELD: u32 = 80;
/// How many fields ahead it looks, and the share of one after which it looks again.
const FIELDS_AHEAD: i32 = 2;
const SHARE_BETWEEN_LOOKS: u32 = 4;
/// The lead that it gives to a place from which there is no way on.
const NO_WAY: f32 = 600.0;

/// For each point of the terrain ahead, its *lead*: how many ticks before the field's edge comes
/// to it a ship must leave, to get through. That is 0 in the open, and much in a dead end.
#[derive(Default)]
pub struct Passage {
    /// The stage, the field's corner on the terrain, and its step, when these were worked out.
    made_for: Option<(Id<Stage>, Vec2, Vec2)>,
    corner: Vec2,
    spacing: Fx,
    points: [usize; 2],
    /// Row by row; `None` in a wall.
    leads: Vec<Option<f32>>,
}

impl Passage {
    /// `None` unless terrain is going by.
    pub fn ahead_of(
        &mut self,
        ship: &Ship,
        speed: Fx,
        world: &World,
        rules: &Rules,
    ) -> Option<&Passage> {
        let (terrain, step) = (world.terrain(rules)?, Vec2::ZERO - world.drift(rules));
        let size = world.arena(rules).size;
        let is_fresh = |(stage, origin, old): (_, Vec2, Vec2)| {
            stage == world.stage
                && origin
                    .is_within(size.x.min(size.y).fraction(1, SHARE_BETWEEN_LOOKS), terrain.origin)
                && (terrain.origin - origin).dot(step.at_most(Fx::ONE)) >= Fx::ZERO
                && old.is_within(old.length() * Fx::HALF, step)
        };
        if step != Vec2::ZERO && !self.made_for.is_some_and(is_fresh) {
            self.made_for = Some((world.stage, terrain.origin, step));
            self.survey(ship, speed, size, terrain, step);
        }
        (step != Vec2::ZERO).then_some(self)
    }

    fn survey(&mut self, ship: &Ship, speed: Fx, size: Vec2, terrain: Walls, step: Vec2) {
        let signs = Vec2::whole(step.x.0.signum(), step.y.0.signum());
        let furthest = terrain.origin + size.scaled(signs) * Fx::whole(FIELDS_AHEAD);
        let last = furthest.min(terrain.map.size() - size).max(Vec2::ZERO);
        let inset = Vec2::both(ship.half_size);
        self.spacing = size.x.max(size.y).fraction(1, POINTS_A_FIELD).max(Fx::HALF);
        self.corner = terrain.origin.min(last) + inset;
        let span = terrain.origin.max(last) + size - inset - self.corner;
        let most = (FIELDS_AHEAD + 2) * POINTS_A_FIELD as i32;
        self.points =
            Axis::BOTH.map(|axis| (span[axis].0 / self.spacing.0).clamp(0, most) as usize + 1);
        let ([columns, rows], corner, spacing) = (self.points, self.corner, self.spacing);
        let place = |index: usize| {
            corner + Vec2::whole((index % columns) as i32, (index / columns) as i32) * spacing
        };
        // Ticks until the field leaves a place behind.
        let left_at = |at: Vec2| {
            let by_axis =
                Axis::BOTH.into_iter().filter(|&axis| step[axis] != Fx::ZERO).map(|axis| {
                    let edge = if step[axis] > Fx::ZERO { Fx::ZERO } else { size[axis] };
                    (at[axis] - terrain.origin[axis] - edge).to_f32() / step[axis].to_f32()
                });
            by_axis.fold(f32::INFINITY, f32::min)
        };

        let extent = ship.core.extent().max(Vec2::both(spacing * Fx::HALF));
        let walls = Walls { origin: Vec2::ZERO, ..terrain };
        let is_open = |index| !walls.hold(place(index), extent);
        self.leads.clear();
        self.leads.extend((0..columns * rows).map(|index| is_open(index).then_some(NO_WAY)));
        // It works back from the last field that it looks at, latest first, in sixteenths of a tick.
        let mut queue = BinaryHeap::new();
        for (index, lead) in self.leads.iter_mut().enumerate() {
            let at = place(index) - last - inset;
            if lead.is_some() && at.max(Vec2::ZERO).min(size - inset - inset) == at {
                *lead = Some(0.0);
                queue.push(((16.0 * left_at(place(index))) as i64, index));
            }
        }
        // It counts on half of its speed, to leave some for dodging.
        let speed = (speed.to_f32() / 2.0).max(0.01);
        while let Some((_, index)) = queue.pop() {
            let (column, row) = (index % columns, index / columns);
            let deadline = left_at(place(index)) - self.leads[index].unwrap_or(NO_WAY);
            let sources = [
                (column > 0).then(|| (index - 1, step.x)),
                (column + 1 < columns).then(|| (index + 1, -step.x)),
                (row > 0).then(|| (index - columns, step.y)),
                (row + 1 < rows).then(|| (index + columns, -step.y)),
            ];
            for (source, help) in sources.into_iter().flatten() {
                let ticks = spacing.to_f32() / (speed + help.to_f32().max(0.0));
                let limit = left_at(place(source));
                let lead = (limit - (deadline - ticks)).max(0.0);
                if self.leads[source].is_some_and(|known| lead < known - 0.125) {
                    self.leads[source] = Some(lead);
                    queue.push(((16.0 * (limit - lead)) as i64, source));
                }
            }
        }
    }

    /// Between those of the open points round a place on the terrain.
    pub fn lead_at(&self, at: Vec2) -> f32 {
        let [(column, across), (row, down)] = [0, 1].map(|index| {
            let axis = Axis::BOTH[index];
            let points = (at[axis] - self.corner[axis]).to_f32() / self.spacing.to_f32();
            let points = points.clamp(0.0, (self.points[index] - 1) as f32);
            (points as usize, points.fract())
        });
        let (mut sum, mut weights) = (0.0, 0.0);
        for (right, below) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let share = |far: usize, share: f32| 0.001 + if far == 1 { share } else { 1.0 - share };
            let index = (row + below).min(self.points[1] - 1) * self.points[0]
                + (column + right).min(self.points[0] - 1);
            if let Some(lead) = self.leads[index] {
                let weight = share(right, across) * share(below, down);
                (sum, weights) = (sum + lead * weight, weights + weight);
            }
        }
        if weights > 0.0 { sum / weights } else { NO_WAY }
    }
}
