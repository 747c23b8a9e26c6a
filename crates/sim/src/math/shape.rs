//! Hit shapes.

use super::{Fx, Vec2};

/// A box with round corners, which a circle, a box and a point all are. It never turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// Half the box's width and height.
    pub half: Vec2,
    pub radius: Fx,
}

impl Shape {
    pub fn circle(radius: Fx) -> Shape {
        Shape { half: Vec2::ZERO, radius }
    }

    pub fn boxed(size: Vec2) -> Shape {
        Shape { half: size * Fx::HALF, radius: Fx::ZERO }
    }

    pub fn grown(self, by: Fx) -> Shape {
        Shape { radius: self.radius + by, ..self }
    }

    /// How far it reaches from its centre along each axis.
    pub fn extent(self) -> Vec2 {
        self.half + Vec2::both(self.radius)
    }

    /// The larger side of its extent.
    pub fn reach(self) -> Fx {
        self.half.x.max(self.half.y) + self.radius
    }

    /// Whether it overlaps `other`, whose centre is `offset` away. Touching is not enough.
    #[inline]
    pub fn meets(self, other: Shape, offset: Vec2) -> bool {
        self.is_near(other, offset) && {
            let gap = offset.abs() - self.half - other.half;
            (gap.x < Fx::ZERO && gap.y < Fx::ZERO)
                || gap.max(Vec2::ZERO).length_squared() < (self.radius + other.radius).squared()
        }
    }

    /// Whether their extents overlap. It rules out most pairs with one comparison an axis.
    #[inline]
    fn is_near(self, other: Shape, offset: Vec2) -> bool {
        let reach = self.extent() + other.extent();
        let is_within = |offset: Fx, reach: Fx| {
            (offset + reach).0.cast_unsigned() < (reach + reach).0.cast_unsigned()
        };
        is_within(offset.x, reach.x) & is_within(offset.y, reach.y)
    }
}
