//! Float vectors. The bot uses only operations that IEEE 754 fixes, so it too repeats exactly.

use std::ops::{Add, Mul, Sub};
use wingmate_sim::math::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The nearest point that is at least `inset` inside a field of `size`.
    pub fn kept_in(self, size: Point, inset: f32) -> Point {
        Point { x: self.x.min(size.x - inset).max(inset), y: self.y.min(size.y - inset).max(inset) }
    }
}

impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Point {
        Point { x: vector.x.to_f32(), y: vector.y.to_f32() }
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32> for Point {
    type Output = Point;
    fn mul(self, factor: f32) -> Point {
        Point { x: self.x * factor, y: self.y * factor }
    }
}
