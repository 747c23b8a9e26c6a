//! Hit shapes.

use super::Compiler;
use crate::reader::Fields;
use wingmate_sim::math::Shape;

impl<'a> Compiler<'a> {
    /// A table's `radius` or `box`.
    pub(super) fn shape(&mut self, table: &Fields<'a>) -> Option<Shape> {
        let (radius, sides) = (table.get("radius"), table.get("box"));
        let circle = self.fixed(radius).map(|it| Shape::circle(it.fx()));
        let boxed = self.fixed(sides).map(|it| Shape::boxed(it.pair()));
        if radius.given().and(sides.given()).is_some() && circle.and(boxed).is_some() {
            sides.complain(
                "a hit shape can't be both a circle and a box",
                "remove `radius` or `box`",
            );
        }
        boxed.or(circle)
    }
}
