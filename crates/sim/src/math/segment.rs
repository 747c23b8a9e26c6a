//! Straight lines between two points, for lasers and beams.

use super::{Fx, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

fn wide(vector: Vec2) -> [i128; 2] {
    [vector.x.0.into(), vector.y.0.into()]
}

impl Segment {
    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        let ([x, y], [dx, dy]) = (wide(point - self.from), wide(self.to - self.from));
        let whole = (dx * dx + dy * dy).max(1);
        let along = (x * dx + y * dy).clamp(0, whole);
        self.from + Vec2::new(Fx((dx * along / whole) as i32), Fx((dy * along / whole) as i32))
    }

    /// Whether it comes within `radius` of `shape` at `at`. Touching is not enough.
    #[inline]
    pub fn meets(self, radius: Fx, shape: Shape, at: Vec2) -> bool {
        let shape = shape.grown(radius);
        let (from, to, extent) = (self.from - at, self.to - at, shape.extent());
        let (low, high) = (from.min(to), from.max(to));
        low.x < extent.x
            && low.y < extent.y
            && high.x > -extent.x
            && high.y > -extent.y
            && Segment { from, to }.meets_at_origin(shape)
    }

    #[inline(never)]
    fn meets_at_origin(self, shape: Shape) -> bool {
        let is_near = |point: Vec2| self.nearest_to(point).is_within(shape.radius, point);
        if shape.half == Vec2::ZERO {
            return is_near(Vec2::ZERO);
        }
        let (half, other) = (shape.half, shape.half.mirrored_if(true));
        let corners = [half, other, Vec2::ZERO - half, Vec2::ZERO - other];
        self.crosses_box(half)
            || [self.from, self.to].into_iter().any(|end| shape.meets(Shape::default(), end))
            || corners.into_iter().any(is_near)
    }

    /// No axis parts them: neither of the box's, nor the one across the line.
    fn crosses_box(self, half: Vec2) -> bool {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        let ([x, y], [dx, dy]) = (wide(self.from), wide(self.to - self.from));
        let [across, down] = wide(half);
        low.x < half.x
            && low.y < half.y
            && high.x > -half.x
            && high.y > -half.y
            && (x * dy - y * dx).abs() < dx.abs() * down + dy.abs() * across
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn it_meets_a_shape_just_where_a_row_of_circles_would() {
        let (mut random, mut met) = (Random::seeded(2), 0);
        for _ in 0..3000 {
            let mut length = |most| random.between(Fx::ZERO, Fx::whole(most));
            let [from, to, at] = [(); 3].map(|()| Vec2::new(length(120), length(120)));
            let half =
                if length(2) < Fx::ONE { Vec2::ZERO } else { Vec2::new(length(20), length(20)) };
            let (shape, radius) = (Shape { half, radius: length(10) }, Fx::ONE + length(8));
            let circles_meet = |radius| {
                (0..=400).any(|step| {
                    let centre = from + (to - from) * Fx::ONE.fraction(step, 400);
                    shape.meets(Shape::circle(radius), centre - at)
                })
            };
            let meets = Segment { from, to }.meets(radius, shape, at);
            let slack = Fx::HALF * Fx::HALF;
            assert!(meets <= circles_meet(radius + slack) && meets >= circles_meet(radius - slack));
            met += u32::from(meets);
        }
        assert!((500..2500).contains(&met), "{met}");
    }
}
