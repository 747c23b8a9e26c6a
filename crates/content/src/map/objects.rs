//! Where Tiled shows an object.
//!
//! This decides play, so it keeps to float arithmetic that IEEE 754 fixes to the bit, and takes
//! its sines from the simulation's table.

use super::model::{Object, TileRef};
use wingmate_sim::math::{Angle, Fx, Real};

pub type Point = [f64; 2];

/// An object's place in its layer.
pub struct Placement {
    origin: Point,
    /// Where its top points; 1 long.
    pub up: Point,
    /// The box that Tiled has for it, from `origin` and before it is turned.
    middle: Point,
    pub size: Point,
    /// The same for what is seen, which a tile's offset and flip can move.
    seen: Seen,
}

enum Seen {
    Box { middle: Point, size: Point },
    Points(Vec<Point>),
}

impl Placement {
    pub fn of(object: &Object) -> Placement {
        let size = object.box_size().map(f64::from);
        let half = size.map(|side| side / 2.0);
        let (middle, size, seen) = match (&object.tile, object.points()) {
            (Some(tile), _) => tile_box(tile, size),
            (None, Some(points)) => {
                (half, size, Seen::Points(points.iter().map(|it| it.map(f64::from)).collect()))
            }
            (None, None) => (half, size, Seen::Box { middle: half, size }),
        };
        let up = unit_vector(Real::from_num(object.rotation.unwrap_or(0.0) % 360.0));
        Placement { origin: object.position.map(f64::from), up, middle, size, seen }
    }

    /// `None` if it is slanted.
    pub fn quarter_turns(&self) -> Option<u8> {
        let ups = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
        (0..).zip(ups).find(|&(_, up)| up == self.up).map(|(turns, _)| turns)
    }

    /// The centre of the box that Tiled has for it.
    pub fn centre(&self) -> Point {
        self.in_layer(self.middle)
    }

    /// The centre and size of the upright box around what is seen.
    pub fn bounds(&self) -> (Point, Point) {
        let points = match &self.seen {
            Seen::Points(points) => points,
            Seen::Box { middle, size } => {
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                &corners.map(|corner| each(|axis| middle[axis] + corner[axis] * size[axis]))[..]
            }
        };
        let along = |axis: usize| points.iter().map(move |&point| self.in_layer(point)[axis]);
        let low = each(|axis| along(axis).reduce(f64::min).unwrap_or(self.origin[axis]));
        let high = each(|axis| along(axis).reduce(f64::max).unwrap_or(self.origin[axis]));
        (each(|axis| (low[axis] + high[axis]) / 2.0), each(|axis| high[axis] - low[axis]))
    }

    /// Whether `point` is in its box, once that is made at least `least` wide and high.
    pub fn holds(&self, point: Point, least: f64) -> bool {
        let Seen::Box { middle, size } = self.seen else { return false };
        let ([x, y], [sine, up_y]) = (each(|axis| point[axis] - self.origin[axis]), self.up);
        let unturned = [y * sine - x * up_y, -x * sine - y * up_y];
        (0..2)
            .all(|axis| 2.0 * (unturned[axis] - middle[axis]).abs() <= size[axis].abs().max(least))
    }

    /// Where a place in what is seen of a tile lies, given in shares of its size.
    pub fn within_tile(&self, share: Point) -> Point {
        let Seen::Box { middle, size } = self.seen else { return self.origin };
        self.in_layer(each(|axis| middle[axis] + (share[axis] - 0.5) * size[axis]))
    }

    pub fn in_layer(&self, [x, y]: Point) -> Point {
        let (sine, cosine) = (self.up[0], -self.up[1]);
        [self.origin[0] + (x * cosine - y * sine), self.origin[1] + (x * sine + y * cosine)]
    }
}

fn tile_box(tile: &TileRef, written: Point) -> (Point, Point, Seen) {
    let tileset = &tile.tileset;
    let natural = tile.declared_size().map(|side| f64::from(side.max(1)));
    let size = each(|axis| if written[axis] == 0.0 { natural[axis] } else { written[axis] });
    let middle = each(|axis| (0.5 - tileset.anchor[axis]) * size[axis]);

    let mut scale = each(|axis| size[axis] / natural[axis]);
    if tileset.keeps_shape {
        scale = [scale[0].min(scale[1]); 2];
    }
    let offset = tileset.offset.map(f64::from);
    // Flipped diagonally, it keeps its bottom left corner.
    let (shift, [across, down]) =
        if tile.flip.diagonal { ((size[1] - size[0]) / 2.0, [1, 0]) } else { (0.0, [0, 1]) };
    let seen = Seen::Box {
        middle: each(|axis| middle[axis] + offset[axis] * scale[axis] + shift),
        size: [size[across], size[down]],
    };
    (middle, size, seen)
}

/// Clockwise from up.
pub fn unit_vector(degrees: Real) -> Point {
    let toward = Angle::from_degrees(degrees).vector(Fx(1 << 30));
    [toward.x, toward.y].map(|part| f64::from(part.0) / f64::from(1 << 30))
}

pub fn each<T>(along: impl Fn(usize) -> T) -> [T; 2] {
    [along(0), along(1)]
}
