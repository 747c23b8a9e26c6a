//! Float vectors. The bot uses only operations that IEEE 754 fixes, so it too repeats exactly.

use std::ops::{Add, Mul, Sub};
use wingmate_sim::math::{Angle, Fx, Shape, Vec2};

/// In the bot's own pixels, of which every field has about 640 by 480, so one set of margins
/// suits any game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    /// One long.
    pub fn toward(heading: Angle) -> Point {
        let vector = heading.vector(Fx::ONE);
        Point { x: vector.x.to_f32(), y: vector.y.to_f32() }
    }

    /// Where a ship is at some tick if it flies straight from the origin to each place in turn,
    /// reaches each at its tick, and then stays.
    pub fn on_course(course: &[(Point, f32)], when: f32) -> Point {
        let (mut from, mut begin) = (Point::default(), 0.0);
        for &(to, end) in course {
            if when < end {
                return from + (to - from) * ((when - begin) / (end - begin));
            }
            (from, begin) = (to, end);
        }
        from
    }

    /// One long. What has no direction points down.
    pub fn unit(self) -> Point {
        let length = self.length();
        if length > 1e-4 { self * (1.0 / length) } else { Point { x: 0.0, y: 1.0 } }
    }

    pub fn turned_right(self) -> Point {
        Point { x: -self.y, y: self.x }
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The multiple of `other` that comes nearest to this; 0 if `other` has no length.
    #[inline]
    pub fn projection_on(self, other: Point) -> f32 {
        self.dot(other) / (other.dot(other) + 1e-6)
    }

    /// The nearest point that is at least `inset` inside a field of `size`.
    pub fn kept_in(self, size: Point, inset: f32) -> Point {
        let kept = |length, side| at_least(at_most(length, side - inset), inset);
        Point { x: kept(self.x, size.x), y: kept(self.y, size.y) }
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

    /// For a length in 16.16, as a float.
    pub fn of_bits(self) -> f32 {
        self.0 / 65536.0
    }

    pub fn length(self, length: Fx) -> f32 {
        length.0 as f32 * self.of_bits()
    }

    pub fn point(self, vector: Vec2) -> Point {
        Point { x: self.length(vector.x), y: self.length(vector.y) }
    }

    /// Back into the game's lengths, as is the next.
    pub fn fx(self, length: f32) -> Fx {
        Fx(((length / self.0).clamp(-8000.0, 8000.0) * 65536.0) as i32)
    }

    pub fn vector(self, point: Point) -> Vec2 {
        Vec2::new(self.fx(point.x), self.fx(point.y))
    }

    /// Of the circle round it.
    pub fn radius(self, shape: Shape) -> f32 {
        let corner = if shape.half == Vec2::ZERO { 0.0 } else { self.point(shape.half).length() };
        corner + self.length(shape.radius)
    }
}

/// The field, turned so that a ship faces up in it.
#[derive(Clone, Copy)]
pub struct Frame {
    right: Point,
    /// Where the field's own corner comes to be.
    origin: Point,
    /// Of the box round the turned field.
    pub size: Point,
}

impl Frame {
    pub fn facing(facing: Angle, field: Point) -> Frame {
        let right = Point::toward(facing).turned_right();
        let frame = Frame { right, origin: Point::default(), size: field };
        let (a, b) = (frame.way(Point { y: 0.0, ..field }), frame.way(Point { x: 0.0, ..field }));
        let origin = Point { x: -a.x.min(0.0) - b.x.min(0.0), y: -a.y.min(0.0) - b.y.min(0.0) };
        Frame { right, origin, size: Point { x: a.x.abs() + b.x.abs(), y: a.y.abs() + b.y.abs() } }
    }

    pub fn way(self, way: Point) -> Point {
        Point { x: way.dot(self.right), y: way.dot(self.right.turned_right()) }
    }

    pub fn place(self, place: Point) -> Point {
        self.way(place) + self.origin
    }

    /// The reverse of `place`.
    pub fn in_field(self, place: Point) -> Point {
        let way = place - self.origin;
        self.right * way.x + self.right.turned_right() * way.y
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

// Unlike `f32::max` and `min`, these need no care for NaN, and so are one instruction each.
pub fn at_least(value: f32, floor: f32) -> f32 {
    if value > floor { value } else { floor }
}

pub fn at_most(value: f32, ceiling: f32) -> f32 {
    if value < ceiling { value } else { ceiling }
}
