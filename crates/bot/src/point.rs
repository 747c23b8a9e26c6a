//! Float vectors. The bot uses only operations that IEEE 754 fixes, so it too repeats exactly.

use std::ops::{Add, Mul, Sub};
use wingmate_sim::math::{Fx, Shape, Vec2};

/// In the bot's own pixels, of which every field has about 640 by 480, so one set of margins
/// suits any game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The nearest point that is at least `inset` inside a field of `size`.
    pub fn kept_in(self, size: Point, inset: f32) -> Point {
        Point { x: self.x.min(size.x - inset).max(inset), y: self.y.min(size.y - inset).max(inset) }
    }

    /// Only its direction is kept exactly.
    pub fn to_vector(self) -> Vec2 {
        Vec2::new(Fx((self.x * 4096.0) as i32), Fx((self.y * 4096.0) as i32))
    }
}

/// Turns a game's lengths into the bot's.
#[derive(Clone, Copy)]
pub struct Scale(f32);

impl Scale {
    pub fn of_field(size: Vec2) -> Scale {
        Scale((640.0 * 480.0 / (size.x.to_f32() * size.y.to_f32())).sqrt())
    }

    pub fn length(self, length: Fx) -> f32 {
        length.to_f32() * self.0
    }

    pub fn point(self, vector: Vec2) -> Point {
        Point { x: self.length(vector.x), y: self.length(vector.y) }
    }

    /// Of the circle round it.
    pub fn radius(self, shape: Shape) -> f32 {
        self.point(shape.half).length() + self.length(shape.radius)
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
