//! Shapes as lists of corners, and the cells that those cover.
//!
//! This decides play, so it keeps to the arithmetic that `objects` does.

use super::Place;
use super::budget::{Budget, Cost};
use super::layout::Flip;
use super::model::{Object, Shape, TileRef};
use super::objects::{Placement, Point, each, unit_vector};
use crate::problem::Problem;
use std::ops::Range;
use wingmate_sim::math::Real;

const CORNERS_A_CIRCLE: u32 = 64;

pub struct Outline {
    corners: Vec<Point>,
    is_closed: bool,
}

impl Outline {
    /// In its layer. A point and a text have none.
    pub fn of(object: &Object) -> Option<Outline> {
        let size @ [width, height] = object.box_size().map(f64::from);
        let corners = match &object.shape {
            Some(Shape::Point | Shape::Text) => return None,
            Some(Shape::Polygon(points) | Shape::Polyline(points)) => {
                points.iter().map(|it| it.map(f64::from)).collect()
            }
            Some(Shape::Ellipse) => rounded(size, size.map(|side| side / 2.0)),
            Some(Shape::Capsule) => rounded(size, [width.min(height) / 2.0; 2]),
            None => vec![[0.0, 0.0], [width, 0.0], size, [0.0, height]],
        };
        let (placement, is_closed) =
            (Placement::of(object), !matches!(object.shape, Some(Shape::Polyline(_))));
        Some(Outline { corners, is_closed }.moved(|corner| placement.in_layer(corner)))
    }

    /// A tile's collision shapes as it is flipped, in shares of its size from its top left corner.
    pub fn of_tile(tile: &TileRef) -> impl Iterator<Item = Outline> {
        let shapes = tile.tile().into_iter().flat_map(|tile| tile.collision.iter().flatten());
        let (size, Flip { diagonal, horizontal, vertical }) = (tile.declared_size(), tile.flip);
        shapes.filter_map(Outline::of).map(move |outline| {
            outline.moved(|corner| {
                let [x, y] = each(|axis| corner[axis] / f64::from(size[axis].max(1)));
                let [x, y] = if diagonal { [y, x] } else { [x, y] };
                [if horizontal { 1.0 - x } else { x }, if vertical { 1.0 - y } else { y }]
            })
        })
    }

    pub fn moved(mut self, to: impl Fn(Point) -> Point) -> Outline {
        self.corners.iter_mut().for_each(|corner| *corner = to(*corner));
        self
    }

    /// The cells `within` these columns and rows whose centres it covers, if its corners are in
    /// cells. It counts as at least a cell thick, along each row and down each column.
    pub fn cells(
        &self,
        within: &[Range<i64>; 2],
        place: Place,
        budget: &mut Budget,
    ) -> Result<Vec<[i64; 2]>, Problem> {
        budget.spend(Cost::Cells, 4 * self.corners.len() as u64, place)?;
        let (mut cells, mut is_crossed) = (Vec::new(), false);
        for [along, across] in [[0, 1], [1, 0]] {
            let mut crossings = Vec::new();
            let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
            for (from, to) in edges.take(self.corners.len() - usize::from(!self.is_closed)) {
                let [low, high] = [from[across].min(to[across]), from[across].max(to[across])];
                is_crossed |= cell_after(low) < cell_after(high);
                let lines = clamped(low, high, &within[across]);
                budget.spend(Cost::Cells, 4 * (lines.end - lines.start).unsigned_abs(), place)?;
                crossings.extend(lines.map(|line| {
                    let share = (line as f64 + 0.5 - from[across]) / (to[across] - from[across]);
                    (line, from[along] + share * (to[along] - from[along]))
                }));
            }
            crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            for pair in crossings.chunks(1 + usize::from(self.is_closed)) {
                let ((line, low), (_, high)) = (pair[0], pair[pair.len() - 1]);
                let (middle, reach) = ((low + high) / 2.0, (high - low).max(1.0) / 2.0);
                let span = clamped(middle - reach, middle + reach, &within[along]);
                budget.spend(Cost::Cells, (span.end - span.start).unsigned_abs(), place)?;
                cells.extend(span.map(|step| if along == 0 { [step, line] } else { [line, step] }));
            }
        }
        if !is_crossed {
            let middle = |axis: usize| {
                self.corners.iter().map(|it| it[axis]).sum::<f64>() / self.corners.len() as f64
            };
            cells.push(each(|axis| middle(axis).floor() as i64));
        }
        Ok(cells)
    }
}

/// The first whose centre is past `edge`.
fn cell_after(edge: f64) -> i64 {
    (edge + 0.5).floor() as i64
}

/// Those whose centres lie from `low` to `high`.
pub fn clamped(low: f64, high: f64, within: &Range<i64>) -> Range<i64> {
    let cell = |edge| cell_after(edge).clamp(within.start, within.end);
    cell(low)..cell(high)
}

/// A box of this size whose corners are quarters of an ellipse with these radii.
fn rounded(size: Point, radii: Point) -> Vec<Point> {
    let corner = |step: u32| {
        let degrees = Real::from_num((f64::from(step) + 0.5) * 360.0 / f64::from(CORNERS_A_CIRCLE));
        let toward = unit_vector(degrees);
        each(|axis| {
            let centre = if toward[axis] > 0.0 { size[axis] - radii[axis] } else { radii[axis] };
            centre + toward[axis] * radii[axis]
        })
    };
    (0..CORNERS_A_CIRCLE).map(corner).collect()
}
