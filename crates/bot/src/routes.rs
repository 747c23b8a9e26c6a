//! Finds the way over a map's cells.

use crate::point::Point;
use crate::{SeatView, targets};
use wingmate_sim::Actor;
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::rules::Map;

/// It searches a square of this many cells each way round the walker, however large the map is.
const SIDE: i32 = 160;
const STEPS: [Cell; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

pub type Cell = [i32; 2];

/// Any other mark is the steps that it took to get there.
const UNSEEN: u16 = u16::MAX;
const BLOCKED: u16 = u16::MAX - 1;

#[derive(Default)]
pub struct Routes {
    low: Cell,
    cells: Cell,
    /// Row by row, within a border of blocked cells.
    marks: Vec<u16>,
    queue: Vec<u32>,
}

pub fn centre_of(map: &Map, [column, row]: Cell) -> Vec2 {
    map.tile.scaled(Vec2::whole(column, row)) + map.tile * Fx::HALF
}

/// The cells that a box overlaps.
pub fn cells_under(map: &Map, at: Vec2, extent: Vec2) -> impl Iterator<Item = Cell> + use<> {
    let (low, high) =
        (map.cell_at(at - extent), map.cell_at(at + (extent - Vec2::both(Fx(1))).max(Vec2::ZERO)));
    (low[1]..=high[1]).flat_map(move |row| (low[0]..=high[0]).map(move |column| [column, row]))
}

/// Once terrain has stopped, nothing brings a target out from behind it. This is the way to go round.
pub fn round_terrain(view: SeatView, target: Option<&Actor>) -> Option<Point> {
    let terrain = view.world.terrain(view.rules).filter(|_| view.passage.is_none())?;
    let target = target.filter(|target| !targets::is_in_the_clear(view, target.position))?;
    let (map, mut routes) = (terrain.map, Routes::default());
    let cell_of = |at: Vec2| map.cell_at(at + terrain.origin);
    // A line of cells just outside the field keeps the search within it.
    let (low, high) = (cell_of(Vec2::both(-Fx::ONE)), cell_of(view.world.arena(view.rules).size));
    let sides = (low[1]..=high[1]).flat_map(|row| [[low[0], row], [high[0], row]]);
    let ends = (low[0]..=high[0]).flat_map(|column| [[column, low[1]], [column, high[1]]]);
    routes.flood_fill(map, cell_of(view.player.position), sides.chain(ends));
    let (_, goal) = routes.nearest([cell_of(target.position)].into_iter())?;
    let way = routes.way_to(goal);
    let places = way.iter().rev().take(8).map(|&cell| centre_of(map, cell) - terrain.origin);
    let next = places.take_while(|&at| targets::is_in_the_clear(view, at)).last()?;
    Some(view.way_to(next).unit() * 60.0)
}

impl Routes {
    /// Measures the way from `start` to everywhere that neither a wall nor `blocked` cuts off.
    pub fn flood_fill(&mut self, map: &Map, start: Cell, blocked: impl Iterator<Item = Cell>) {
        self.cells = map.cells.map(|cells| cells.min(SIDE));
        self.low = [0, 1]
            .map(|axis| (start[axis] - SIDE / 2).clamp(0, map.cells[axis] - self.cells[axis]));
        let [columns, rows] = self.cells.map(|cells| cells as usize);
        let width = columns + 2;
        self.marks.clear();
        self.marks.resize(width * (rows + 2), BLOCKED);
        let solid = map.solid.chunks(map.cells[0] as usize).skip(self.low[1] as usize).take(rows);
        for (marks, solid) in self.marks.chunks_mut(width).skip(1).zip(solid) {
            for (mark, &is_solid) in
                marks[1..=columns].iter_mut().zip(&solid[self.low[0] as usize..])
            {
                *mark = if is_solid { BLOCKED } else { UNSEEN };
            }
        }
        for cell in blocked {
            self.index(cell).into_iter().for_each(|index| self.marks[index] = BLOCKED);
        }
        self.queue.clear();
        // A walker who is just off the map still has ways from the cells beside them.
        for (cell, steps) in [(start, 0)].into_iter().chain(neighbours(start).map(|it| (it, 1))) {
            if let Some(index) = self.index(cell)
                && (steps == 0 || self.marks[index] == UNSEEN)
            {
                self.marks[index] = steps;
                self.queue.push(index as u32);
            }
        }
        let mut done = 0;
        while let Some(index) = self.queue.get(done).map(|&index| index as usize) {
            let steps = self.marks[index] + 1;
            for next in [index - width, index + 1, index + width, index - 1] {
                if self.marks[next] == UNSEEN {
                    self.marks[next] = steps;
                    self.queue.push(next as u32);
                }
            }
            done += 1;
        }
    }

    /// The nearest of `cells` or of those beside them that can be reached, and how far it is.
    pub fn nearest(&self, cells: impl Iterator<Item = Cell>) -> Option<(u16, Cell)> {
        let around = cells.flat_map(|cell| neighbours(cell).chain([cell]));
        around.filter_map(|cell| Some((self.steps_to(cell)?, cell))).min()
    }

    /// The cells from the start to `goal`, in reverse, leaving out the start.
    pub fn way_to(&self, goal: Cell) -> Vec<Cell> {
        // Of equal ways it takes the one nearest the straight line, and so walks diagonals.
        let back = |&cell: &Cell| {
            let steps = self.steps_to(cell)?.checked_sub(1).filter(|&steps| steps > 0)?;
            let earlier = neighbours(cell).filter(|&other| self.steps_to(other) == Some(steps));
            earlier.min_by_key(|other| (other[0] - goal[0]).pow(2) + (other[1] - goal[1]).pow(2))
        };
        std::iter::successors(Some(goal).filter(|&goal| self.steps_to(goal) > Some(0)), back)
            .collect()
    }

    pub fn steps_to(&self, cell: Cell) -> Option<u16> {
        Some(self.marks[self.index(cell)?]).filter(|&mark| mark < BLOCKED)
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| cell[axis] - self.low[axis]);
        ((0..self.cells[0]).contains(&column) && (0..self.cells[1]).contains(&row))
            .then_some(((row + 1) * (self.cells[0] + 2) + column + 1) as usize)
    }
}

fn neighbours([column, row]: Cell) -> impl Iterator<Item = Cell> {
    STEPS.into_iter().map(move |[across, down]| [column + across, row + down])
}
