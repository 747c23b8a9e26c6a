//! Which of a map's cells are solid, and where there is ground to stand on.

use super::Place;
use super::budget::{Budget, Cost};
use super::model::TileRef;
use super::objects::{Placement, Point, each};
use super::outlines::{Outline, clamped};
use crate::problem::Problem;

pub struct Solids {
    /// Row by row.
    pub cells: Vec<bool>,
    /// In the same order: whether anything lies there.
    painted: Vec<bool>,
    size: [i64; 2],
    tile: Point,
}

impl Solids {
    pub fn none(size: [u32; 2], tile_size: [u32; 2]) -> Solids {
        let cells = vec![false; size[0] as usize * size[1] as usize];
        Solids {
            painted: cells.clone(),
            cells,
            size: size.map(i64::from),
            tile: tile_size.map(f64::from),
        }
    }

    /// The whole cells by which a layer with this offset is moved, to the nearest.
    pub fn cells_in(&self, offset: Point) -> [i64; 2] {
        each(|axis| (offset[axis] / self.tile[axis] - 0.5).ceil() as i64)
    }

    /// Notes that something lies in a cell. One that is outside the map is passed over.
    pub fn paint(&mut self, cell: [i64; 2], is_solid: bool) {
        if let Some(index) = self.index(cell) {
            self.painted[index] = true;
            self.cells[index] |= is_solid;
        }
    }

    /// The cell nearest the middle that isn't solid. One that holds a tile is better than any
    /// that is blank, since a map is often far larger than what is drawn on it.
    pub fn open_ground(&self) -> [i32; 2] {
        let [columns, rows] = self.size.map(|side| side as i32);
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        let cells = places.zip(self.cells.iter().zip(&self.painted));
        let open = cells.filter(|(_, (is_solid, _))| !**is_solid);
        let best = open.min_by_key(|&([column, row], (_, is_painted))| {
            (!is_painted, (column - columns / 2).abs() + (row - rows / 2).abs())
        });
        best.map(|(place, _)| place).unwrap_or_default()
    }

    fn index(&self, [column, row]: [i64; 2]) -> Option<usize> {
        let is_inside = (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row);
        is_inside.then(|| (row * self.size[0] + column) as usize)
    }

    /// Makes a cell solid with nothing lying there.
    pub fn block(&mut self, cell: [i64; 2]) {
        self.index(cell).into_iter().for_each(|index| self.cells[index] = true);
    }

    pub fn fill(
        &mut self,
        outline: Outline,
        offset: Point,
        place: Place,
        budget: &mut Budget,
    ) -> Result<(), Problem> {
        let outline =
            outline.moved(|corner| each(|axis| (corner[axis] + offset[axis]) / self.tile[axis]));
        let cells = outline.cells(&self.size.map(|side| 0..side), place, budget)?;
        cells.into_iter().for_each(|cell| self.block(cell));
        Ok(())
    }

    /// The cells that a tile's collision shapes cover, from the one that holds it.
    pub fn under(
        &self,
        tile: &TileRef,
        place: Place,
        budget: &mut Budget,
    ) -> Result<Vec<[i64; 2]>, Problem> {
        let [width, height] = tile.declared_size().map(f64::from);
        let own = if tile.flip.diagonal { [height, width] } else { [width, height] };
        let size = if tile.tileset.fills_cell { self.tile } else { own };
        // It stands on its cell's bottom left corner.
        let corner =
            each(|axis| [0.0, self.tile[1] - size[1]][axis] + f64::from(tile.tileset.offset[axis]));
        let mut cells = Vec::new();
        for outline in Outline::of_tile(tile) {
            let outline = outline.moved(|share| {
                each(|axis| (corner[axis] + share[axis] * size[axis]) / self.tile[axis])
            });
            cells.extend(outline.cells(&self.size.map(|side| -side..side), place, budget)?);
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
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
            clamped(middle - reach, middle + reach, &(0..self.size[axis]))
        });
        let count = (columns.end - columns.start) * (rows.end - rows.start);
        budget.spend(Cost::Cells, count.unsigned_abs(), place)?;
        let is_upright = object.quarter_turns().is_some();
        // A slanted wall needs the thickness of a cell's diagonal to leave no gap at corners.
        let least = 1.5 * self.tile[0].max(self.tile[1]);
        for cell in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let centre = each(|axis| (cell[axis] as f64 + 0.5) * self.tile[axis] - offset[axis]);
            if is_upright || object.holds(centre, least) {
                self.paint(cell, true);
            }
        }
        Ok(())
    }
}
