//! The broad phase: finds the actors near a place without looking at them all.
//!
//! Callers take the oldest or the nearest of what it finds, so its layout never affects play.

use super::bounds::Bounds;
use crate::math::{Axis, Fx, Shape, Vec2};
use crate::rules::{ActorKind, Field, Rules};
use crate::world::Actor;
use alloc::vec::Vec;
use arrayvec::ArrayVec;

/// Up to this many are quicker to look through than to sort.
const FEW: usize = 20;

/// An actor, as it was when the grid was filled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub index: usize,
    pub position: Vec2,
    pub shape: Shape,
}

#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// Those that every search looks at: all of a few, or any that are larger than a cell.
    outside_cells: Vec<Entry>,
    /// The others, cell by cell, and where each cell's begin.
    sorted: Vec<Entry>,
    starts: Vec<u32>,
    unsorted: Vec<Entry>,
    corner: Vec2,
    cells: [usize; 2],
    /// A cell's side is 2 to this power, in 16.16.
    cell_bits: u32,
    /// A box round all their extents.
    bounds: Bounds,
    /// The furthest that any of `sorted` reaches.
    reach: Fx,
}

impl Grid {
    #[inline(never)]
    pub fn fill(&mut self, actors: &[Actor], rules: &Rules, wanted: impl Fn(&ActorKind) -> bool) {
        self.sorted.clear();
        self.outside_cells.clear();
        self.outside_cells.extend(actors.iter().enumerate().filter_map(|(index, actor)| {
            let kind = &rules.actors[actor.kind];
            let entry = Entry { index, position: actor.position, shape: kind.shape };
            (wanted(kind) && !actor.is_gone()).then_some(entry)
        }));
        let each = self
            .outside_cells
            .iter()
            .map(|entry| Bounds::around(entry.position, entry.shape.extent()));
        self.bounds = each.reduce(Bounds::joined).unwrap_or_default();
        if self.outside_cells.len() > FEW {
            self.choose_cells();
            self.sort();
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
        for entry in &self.unsorted {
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
        for entry in &self.outside_cells {
            visit(entry);
        }
        if !self.sorted.is_empty() {
            self.near_in_cells(at, reach, field, visit);
        }
    }

    #[inline(never)]
    fn near_in_cells(&self, at: Vec2, reach: Fx, field: &Field, mut visit: impl FnMut(&Entry)) {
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
                let entries = starts[stretch.start] as usize..starts[stretch.end] as usize;
                for entry in &self.sorted[entries] {
                    visit(entry);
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
        !self.sorted.is_empty() || self.outside_cells.iter().any(is_near)
    }

    /// The indexes of the oldest few that overlap `shape` at `at`, and that `counts`, in order.
    #[inline]
    pub fn oldest_meeting<const MOST: usize>(
        &self,
        shape: Shape,
        at: Vec2,
        field: &Field,
        counts: impl Fn(usize) -> bool,
    ) -> ArrayVec<usize, MOST> {
        let mut oldest = ArrayVec::new();
        self.near(
            at,
            shape.reach(),
            field,
            #[inline(always)]
            |entry| {
                if entry.shape.meets(shape, field.offset(at, entry.position))
                    && let Err(place) = oldest.binary_search(&entry.index)
                    && place < MOST
                    && counts(entry.index)
                {
                    oldest.truncate(MOST - 1);
                    oldest.insert(place, entry.index);
                }
            },
        );
        oldest
    }
}
