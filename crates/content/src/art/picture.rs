//! One picture of a pack, of any kind.

use super::{Collage, Raster, Work};

#[derive(Debug)]
pub enum Picture {
    Svg {
        text: String,
        /// What [`Drawing::resolve`] takes, which is within bounds.
        resolving: Work,
    },
    Raster(Raster),
    Collage(Collage),
    /// An SVG that would take too long to resolve. Its size may be unknown, so it is 1 by 1.
    TooCostly,
}

#[derive(Debug)]
pub struct Image {
    pub path: String,
    pub picture: Picture,
    /// In the field's pixels.
    pub size: [u32; 2],
    /// The paths of the other files that it is made from.
    pub(super) linked: Vec<String>,
}
