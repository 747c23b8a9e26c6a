//! The broad phase: finds the actors near a place without looking at them all.
//!
//! Callers take the oldest or the nearest of what it finds, so its layout never affects play.

mod lanes;

use super::bounds::Bounds;
use crate::bullets::VectorWidth;
use crate::math::{Axis, Fx, Shape, Vec2};
use crate::rules::{ActorKind, Field, Rules};
use crate::world::World;
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use lanes::Lanes;

/// Up to this many are quickest to look through one by one.
const FEW: usize = 8;
/// Sorting into cells pays only with more actors, more searches and more cells than this.
const MANY: usize = 128;
/// With more than this in a row of cells, it is worth leaving each cell early.
const CROWD: usize = 20;

/// An actor, as it was when the grid was filled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub index: usize,
    pub position: Vec2,
    pub shape: Shape,
}

#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// Those that every search looks at: all, or if there are cells, any that are larger than one.
    outside_cells: Vec<Entry>,
    /// The same, if they are more than a few.
    lanes: Lanes,
    /// The others, cell by cell and oldest first in each, and where each cell's begin.
    sorted: Vec<Entry>,
    starts: Vec<u32>,
    unsorted: Vec<Entry>,
    corner: Vec2,
    cells: [usize; 2],
    /// A cell's side is 2 to this power, in 16.16.
    cell_bits: u32,
    /// A box round all their extents, except on a torus.
    bounds: Bounds,
    /// The furthest that any of `sorted` reaches.
    reach: Fx,
}

impl Grid {
    #[inline]
    pub fn use_width(&mut self, width: VectorWidth) {
        self.lanes.width = width;
    }

    /// It is laid out for about so many `searches`.
    #[inline(never)]
    pub fn fill(
        &mut self,
        world: &World,
        rules: &Rules,
        searches: usize,
        wanted: impl Fn(&ActorKind) -> bool,
    ) {
        self.outside_cells.clear();
        self.outside_cells.extend(world.actors.iter().enumerate().filter_map(|(index, actor)| {
            let kind = &rules.actors[actor.kind];
            let entry = Entry { index, position: actor.position, shape: kind.shape };
            (wanted(kind) && !actor.is_gone()).then_some(entry)
        }));
        self.lay_out(&world.field(rules), searches);
    }

    #[inline(always)]
    fn lay_out(&mut self, field: &Field, searches: usize) {
        self.sorted.clear();
        if !field.wraps {
            let each = self
                .outside_cells
                .iter()
                .map(|entry| Bounds::around(entry.position, entry.shape.extent()));
            self.bounds = each.reduce(Bounds::joined).unwrap_or_default();
        }
        if self.outside_cells.len().min(searches) > MANY {
            self.choose_cells();
            if self.cells[0] * self.cells[1] > MANY {
                self.sort();
            }
        }
        if self.outside_cells.len() > FEW {
            self.lanes.fill(&self.outside_cells, field);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.outside_cells.is_empty() && self.sorted.is_empty()
    }

    /// Cells that are about the size of an actor, unless that would leave most of them empty.
    fn choose_cells(&mut self) {
        let (mut low, mut high, mut reaches) =
            (self.outside_cells[0].position, self.outside_cells[0].position, 0);
        for entry in &self.outside_cells {
            (low, high) = (low.min(entry.position), high.max(entry.position));
            reaches += u64::from(entry.shape.reach().0.unsigned_abs());
        }
        let count = self.outside_cells.len() as u64;
        let along = |bits: u32| {
            Axis::BOTH.map(|axis| (u64::from(high[axis].0.abs_diff(low[axis].0)) >> bits) + 1)
        };
        self.cell_bits = (reaches / count).max(1 << 16).ilog2() + 2;
        while along(self.cell_bits).iter().product::<u64>() > 4 * count {
            self.cell_bits += 1;
        }
        (self.corner, self.cells) = (low, along(self.cell_bits).map(|cells| cells as usize));
    }

    /// A counting sort.
    fn sort(&mut self) {
        let fits = |entry: &mut Entry| i64::from(entry.shape.reach().0) <= 1 << self.cell_bits;
        self.unsorted.clear();
        self.unsorted.extend(self.outside_cells.extract_if(.., fits));
        self.starts.clear();
        self.starts.resize(self.cells[0] * self.cells[1] + 1, 0);
        self.reach = Fx::ZERO;
        for entry in &self.unsorted {
            let cell = self.cell_of(entry.position);
            self.starts[cell] += 1;
            self.reach = self.reach.max(entry.shape.reach());
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.sorted.resize(self.unsorted.len(), Entry::default());
        for entry in self.unsorted.iter().rev() {
            let cell = self.cell_of(entry.position);
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell] as usize] = *entry;
        }
    }

    fn line_of(&self, axis: Axis, length: i64) -> usize {
        let line = (length - i64::from(self.corner[axis].0)).max(0) >> self.cell_bits;
        (line as usize).min(self.cells[axis as usize] - 1)
    }

    fn cell_of(&self, at: Vec2) -> usize {
        self.line_of(Axis::Y, at.y.0.into()) * self.cells[0] + self.line_of(Axis::X, at.x.0.into())
    }

    /// Visits all whose extent comes within `reach` of `at` on both axes, and some others.
    #[inline(always)]
    pub fn near(&self, at: Vec2, reach: Fx, field: &Field, mut visit: impl FnMut(&Entry)) {
        self.search(
            at,
            reach,
            field,
            #[inline(always)]
            |entry| {
                visit(entry);
                true
            },
        );
    }

    /// The same, but `visit` may say that it wants none younger, and then most of those are left out.
    #[inline(always)]
    fn search(&self, at: Vec2, reach: Fx, field: &Field, mut visit: impl FnMut(&Entry) -> bool) {
        if self.outside_cells.len() > FEW {
            self.lanes.search(&self.outside_cells, at, reach, &mut visit);
        } else {
            for entry in &self.outside_cells {
                visit(entry);
            }
        }
        if !self.sorted.is_empty() {
            self.search_cells(at, reach, field, visit);
        }
    }

    #[inline(never)]
    fn search_cells(
        &self,
        at: Vec2,
        reach: Fx,
        field: &Field,
        mut visit: impl FnMut(&Entry) -> bool,
    ) {
        let reach = i64::from(reach.0) + i64::from(self.reach.0);
        // On a torus, a stretch that crosses the seam goes on from the other side.
        let [columns, rows] = Axis::BOTH.map(|axis| {
            let (middle, side) = (i64::from(at[axis].0), i64::from(field.size[axis].0));
            let lines = |middle: i64| {
                self.line_of(axis, middle - reach)..self.line_of(axis, middle + reach) + 1
            };
            match (field.wraps && middle < reach, field.wraps && middle + reach > side) {
                (false, false) => [lines(middle), 0..0],
                (true, false) => [lines(middle), lines(middle + side)],
                (false, true) => [lines(middle), lines(middle - side)],
                (true, true) => [0..self.cells[axis as usize], 0..0],
            }
        });
        for row in rows.into_iter().flatten() {
            let starts = &self.starts[row * self.cells[0]..];
            for stretch in &columns {
                let entries = |from: usize, to: usize| {
                    &self.sorted[starts[from] as usize..starts[to] as usize]
                };
                let all = entries(stretch.start, stretch.end);
                if all.len() <= CROWD {
                    all.iter().for_each(|entry| _ = visit(entry));
                } else {
                    for cell in stretch.clone() {
                        entries(cell, cell + 1).iter().all(&mut visit);
                    }
                }
            }
        }
    }

    /// Such a shape overlaps nothing unless its centre is in here.
    #[inline(always)]
    pub fn bounds_for(&self, shape: Shape, field: &Field) -> Bounds {
        self.bounds.grown(shape.extent()).on(field)
    }

    /// False if nothing can overlap `shape` at `at`. It is much quicker than a search.
    #[inline(always)]
    pub fn may_meet(&self, shape: Shape, at: Vec2, field: &Field) -> bool {
        let is_near = |entry: &Entry| {
            field.may_reach(at, entry.position, entry.shape.extent() + shape.extent())
        };
        !self.sorted.is_empty()
            || self.outside_cells.len() > FEW
            || self.outside_cells.iter().any(is_near)
    }

    /// The oldest few indexes below `limit`, in order, of those that overlap `shape` at `at` and that `counts`.
    #[inline]
    pub fn oldest_meeting<const MOST: usize>(
        &self,
        shape: Shape,
        at: Vec2,
        field: &Field,
        mut limit: usize,
        counts: impl Fn(usize) -> bool,
    ) -> ArrayVec<usize, MOST> {
        let mut oldest = ArrayVec::new();
        self.search(
            at,
            shape.reach(),
            field,
            #[inline(always)]
            |entry| {
                let is_old_enough = entry.index < limit;
                if is_old_enough
                    && entry.shape.meets(shape, field.offset(at, entry.position))
                    && let Err(place) = oldest.binary_search(&entry.index)
                    && counts(entry.index)
                {
                    oldest.truncate(MOST - 1);
                    oldest.insert(place, entry.index);
                    limit = oldest.get(MOST - 1).copied().unwrap_or(limit);
                }
                is_old_enough
            },
        );
        oldest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    /// Every layout: one by one, in lanes, in cells, and in cells of which a few are crowded.
    #[test]
    fn a_search_finds_the_same_oldest_as_looking_at_every_actor() {
        let (mut random, mut found, mut layouts) = (Random::seeded(1), 0, [0; 3]);
        for round in 0..400 {
            let size = Vec2::whole(32 + random.below(4000) as i32, 32 + random.below(4000) as i32);
            let field = Field { corner: Vec2::ZERO, size, wraps: round % 2 == 0 };
            let (count, most_radius) = (1 << random.below(10), Fx::whole(1 << random.below(9)));
            let place = |random: &mut Random| {
                let spread = if random.below(4) < round % 4 { Vec2::whole(30, 30) } else { size };
                Vec2::new(random.between(Fx::ZERO, spread.x), random.between(Fx::ZERO, spread.y))
            };
            let shape = |random: &mut Random| Shape {
                half: Vec2::new(random.between(Fx::ZERO, most_radius), Fx::ZERO),
                radius: random.between(Fx::ZERO, most_radius),
            };
            let entries = Vec::from_iter((0..count).map(|index| Entry {
                index,
                position: place(&mut random),
                shape: shape(&mut random),
            }));
            for width in VectorWidth::available() {
                let mut grid = Grid { outside_cells: entries.clone(), ..Grid::default() };
                grid.use_width(width);
                grid.lay_out(&field, count);
                layouts[usize::from(count > FEW) + usize::from(!grid.sorted.is_empty())] += 1;
                for _ in 0..8 {
                    let (at, own, limit) =
                        (place(&mut random), shape(&mut random), random.below(600) as usize);
                    let meets = |it: &&Entry| it.shape.meets(own, field.offset(at, it.position));
                    let all = entries.iter().take(limit).filter(meets).map(|it| it.index);
                    let oldest =
                        grid.oldest_meeting::<3>(own, at, &field, limit, |index| index % 3 > 0);
                    assert!(
                        all.filter(|index| index % 3 > 0).take(3).eq(oldest.clone()),
                        "round {round}"
                    );
                    found += oldest.len();
                }
            }
        }
        assert!(found > 1000 && layouts.iter().all(|&rounds| rounds > 20), "{found} {layouts:?}");
    }
}
