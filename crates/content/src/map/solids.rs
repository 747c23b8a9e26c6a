//! Which of a map's cells are solid.

use super::Place;
use super::budget::{Budget, Cost};
use super::objects::{Placement, Point, each};
use crate::problem::Problem;

pub struct Solids {
    /// Row by row.
    pub cells: Vec<bool>,
    size: [i64; 2],
    tile: Point,
}

impl Solids {
    pub fn none(size: [u32; 2], tile_size: [u32; 2]) -> Solids {
        let cells = vec![false; size[0] as usize * size[1] as usize];
        Solids { cells, size: size.map(i64::from), tile: tile_size.map(f64::from) }
    }

    /// The whole cells by which a layer with this offset is moved, to the nearest.
    pub fn cells_in(&self, offset: Point) -> [i64; 2] {
        each(|axis| (offset[axis] / self.tile[axis] - 0.5).ceil() as i64)
    }

    /// A cell outside the map is passed over.
    pub fn fill(&mut self, [column, row]: [i64; 2]) {
        if (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row) {
            self.cells[(row * self.size[0] + column) as usize] = true;
        }
    }

    /// Fills the cells whose centres an object covers. It counts as at least a cell wide and
    /// high, or a thin wall could slip between the centres.
    pub fn cover(
        &mut self,
        object: &Placement,
        offset: Point,
        place: Place,
        budget: &mut Budget,
    ) -> Result<(), Problem> {
        let (centre, size) = object.bounds();
        let [columns, rows] = each(|axis| {
            let middle = (centre[axis] + offset[axis]) / self.tile[axis];
            let reach = (size[axis] / self.tile[axis]).max(1.0) / 2.0;
            let cell = |edge: f64| ((edge + 0.5).floor() as i64).clamp(0, self.size[axis]);
            cell(middle - reach)..cell(middle + reach)
        });
        let count = (columns.end - columns.start) * (rows.end - rows.start);
        budget.spend(Cost::Cells, count.unsigned_abs(), place)?;
        let is_upright = object.quarter_turns().is_some();
        // A slanted wall needs the thickness of a cell's diagonal to leave no gap at corners.
        let least = 1.5 * self.tile[0].max(self.tile[1]);
        for cell in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let centre = each(|axis| (cell[axis] as f64 + 0.5) * self.tile[axis] - offset[axis]);
            if is_upright || object.holds(centre, least) {
                self.fill(cell);
            }
        }
        Ok(())
    }
}
