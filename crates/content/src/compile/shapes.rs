//! Hit shapes.

use crate::reader::Fields;
use wingmate_sim::math::Shape;

/// A table's `radius` or `box`, which reaches at most `most` from its centre.
pub fn read_shape(table: &Fields, most: i64) -> Option<Shape> {
    let circle = table.get("radius").number(0..=most).map(Shape::circle);
    let boxed = table.get("box").pair(|side| side.number(0..=2 * most)).map(Shape::boxed);
    if circle.and(boxed).is_some() {
        table
            .get("box")
            .complain("a hit shape can't be both a circle and a box", "remove `radius` or `box`");
    }
    circle.or(boxed)
}
