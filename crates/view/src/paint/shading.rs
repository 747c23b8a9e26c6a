//! Shows where any number of things are, for the cost of filling the window once.

use super::{Area, Colour, Painter};
use glam::{Vec2, uvec2};

/// Along the window's longer side.
const MAX_CELLS: f32 = 256.0;
const SHADE: Colour = Colour::rgba([255, 90, 90, 150]);

impl Painter {
    /// Tints each cell of a grid that any of `areas` touches. No budget stops it.
    #[cold]
    pub fn shade(&mut self, areas: &mut dyn Iterator<Item = Area>) {
        let side = (self.size.max_element() / MAX_CELLS).ceil().max(1.0);
        let grid = (self.size / side).as_uvec2() + 2;
        let index = |x: u32, y: u32| (y * grid.x + x) as usize;
        // Only corners are marked, so a large area costs no more than a small one. The sum of the
        // marks above a cell and to its left is the number of areas that touch it.
        let mut marks = vec![0_i32; grid.element_product() as usize];
        for area in areas.filter_map(|area| self.seen(area)) {
            let low = (area.corner / side).as_uvec2().min(grid - 2);
            let high = ((area.at(1.0, 1.0) / side).as_uvec2() + 1).min(grid - 1);
            marks[index(low.x, low.y)] += 1;
            marks[index(high.x, low.y)] -= 1;
            marks[index(low.x, high.y)] -= 1;
            marks[index(high.x, high.y)] += 1;
        }
        let mut columns = vec![0; grid.x as usize];
        for y in 0..grid.y {
            let (mut count, mut start) = (0, None);
            for (x, column) in (0..).zip(&mut columns) {
                *column += marks[index(x, y)];
                count += *column;
                if count > 0 {
                    start = start.or(Some(x));
                } else if let Some(start) = start.take() {
                    let corner = uvec2(start, y).as_vec2() * side;
                    let size = Vec2::new((x - start) as f32, 1.0) * side;
                    self.fill_directly(Area { corner, size }, SHADE);
                }
            }
        }
    }
}
