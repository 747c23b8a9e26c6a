//! Tile maps, as far as play needs them: what is solid, and what stands where.

use super::{ActorKindId, Condition, Id, Label, Text};
use crate::math::{Axis, Fx, Vec2};
use alloc::string::String;
use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub struct Map {
    /// Its file in the pack. The simulation only passes this on, as it does the title.
    pub path: String,
    pub title: String,
    pub music: Option<Id<Text>>,
    /// Columns and rows.
    pub cells: [i32; 2],
    /// More than zero each way.
    pub tile: Vec2,
    /// Row by row.
    pub solid: Vec<bool>,
    pub placements: Vec<Placement>,
    /// Where each named object stands, in the order of the labels.
    pub markers: Vec<(Id<Label>, Vec2)>,
}

/// An actor that is there whenever the party enters and the condition holds.
#[derive(Clone, Debug)]
pub struct Placement {
    pub kind: ActorKindId,
    pub position: Vec2,
    pub condition: Condition,
}

impl Map {
    pub fn size(&self) -> Vec2 {
        self.tile.scaled(Vec2::whole(self.cells[0], self.cells[1]))
    }

    /// All that is off the map is solid.
    pub fn is_solid(&self, [column, row]: [i32; 2]) -> bool {
        let is_on_map = (0..self.cells[0]).contains(&column) && (0..self.cells[1]).contains(&row);
        !is_on_map || self.solid[(row * self.cells[0] + column) as usize]
    }

    pub fn cell_at(&self, at: Vec2) -> [i32; 2] {
        Axis::BOTH.map(|axis| self.cell(axis, at[axis]))
    }

    pub fn marker(&self, label: Id<Label>) -> Option<Vec2> {
        let index = self.markers.binary_search_by_key(&label.0, |(label, _)| label.0);
        index.ok().map(|index| self.markers[index].1)
    }

    /// How much of `distance` a box can move along `axis` before it meets a solid cell. Every
    /// cell on the way is looked at, so no speed takes it through a wall.
    pub fn sweep(&self, at: Vec2, extent: Vec2, axis: Axis, distance: Fx) -> Fx {
        let (low, high, across) = (at - extent, at + extent.max(Vec2::both(Fx(1))), axis.other());
        let lanes = self.cell(across, low[across])..=self.cell(across, high[across] - Fx(1));
        let is_blocked = |&line: &i32| {
            let cell = |lane| if axis == Axis::X { [line, lane] } else { [lane, line] };
            lanes.clone().any(|lane| self.is_solid(cell(lane)))
        };
        let edge = |line: i32| Fx(line.wrapping_mul(self.tile[axis].0));
        if distance > Fx::ZERO {
            let front = high[axis] - Fx(1);
            let mut lines = self.cell(axis, front) + 1..=self.cell(axis, front + distance);
            lines.find(is_blocked).map_or(distance, |line| edge(line) - high[axis])
        } else {
            let lines = self.cell(axis, low[axis] + distance)..self.cell(axis, low[axis]);
            lines.rev().find(is_blocked).map_or(distance, |line| edge(line + 1) - low[axis])
        }
    }

    fn cell(&self, axis: Axis, length: Fx) -> i32 {
        length.0.div_euclid(self.tile[axis].0)
    }
}
