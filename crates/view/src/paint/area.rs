//! Rectangles, in pixels.

use glam::{Vec2, vec2};

pub fn point(vector: wingmate_sim::math::Vec2) -> Vec2 {
    vec2(vector.x.to_f32(), vector.y.to_f32())
}

/// Whether `f32` still places it to a pixel.
pub fn is_near(point: Vec2) -> bool {
    point.abs().cmplt(Vec2::splat(4_000_000.0)).all()
}

/// A rectangle of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn around(centre: Vec2, size: Vec2) -> Area {
        Area { corner: centre - size / 2.0, size }
    }

    pub fn bounding(points: impl IntoIterator<Item = Vec2>) -> Area {
        let widen = |(low, high): (Vec2, Vec2), at| (low.min(at), high.max(at));
        let (low, high) = points.into_iter().fold((Vec2::MAX, Vec2::MIN), widen);
        Area { corner: low, size: high - low }
    }

    pub fn holds(&self, at: Vec2) -> bool {
        at.cmpge(self.corner).all() && at.cmplt(self.corner + self.size).all()
    }

    /// So much larger on each side.
    pub fn grown(&self, by: f32) -> Area {
        Area { corner: self.corner - by, size: self.size + 2.0 * by }
    }

    /// The point at these shares of its width and height.
    pub fn at(&self, across: f32, down: f32) -> Vec2 {
        self.corner + self.size * vec2(across, down)
    }

    /// The part of it that is in `other`, which may be only an edge.
    #[inline]
    pub fn within(&self, other: Area) -> Option<Area> {
        let low = self.corner.max(other.corner);
        let high = (self.corner + self.size).min(other.corner + other.size);
        (self.corner.is_finite() && low.cmple(high).all())
            .then_some(Area { corner: low, size: high - low })
    }
}
