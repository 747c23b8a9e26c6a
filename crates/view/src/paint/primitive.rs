//! The shapes that SDL draws far faster than it draws their triangles.

use super::mesh::quad;
use super::{Area, Colour, DrawList, Mesh, Rect, Texture};
use glam::Vec2;
use std::ops::Range;

const WHOLE: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];

pub enum Primitive {
    Fill(Area, Colour),
    /// One pixel wide, from the pixel that holds one end to the pixel that holds the other.
    Line([Vec2; 2], Colour),
    /// Upright, and stretched to fit.
    Copy {
        texture: Texture,
        from: Rect,
        to: Rect,
        tint: Colour,
    },
    /// All of a texture at its own size, at each of these of the list's `corners`.
    Copies {
        texture: Texture,
        corners: Range<u32>,
    },
}

impl Primitive {
    /// Adds the same picture to `mesh`, and gives the texture to draw that with.
    pub fn to_triangles(&self, list: &DrawList, mesh: &mut Mesh) -> Option<Texture> {
        match *self {
            Primitive::Fill(area, colour) => {
                mesh.add_rectangle(area, WHOLE, colour);
                None
            }
            Primitive::Line(ends, colour) => {
                mesh.add_quad(quad(line_corners(ends), WHOLE, colour));
                None
            }
            Primitive::Copy { texture, from, to, tint } => {
                let (from, size) = (Area::from(from), texture.size().as_vec2());
                mesh.add_rectangle(to.into(), [from.corner / size, from.at(1.0, 1.0) / size], tint);
                Some(texture)
            }
            Primitive::Copies { texture, ref corners } => {
                for &corner in &list.corners[corners.start as usize..corners.end as usize] {
                    let to = Rect { corner, size: texture.size().into() };
                    mesh.add_rectangle(to.into(), WHOLE, Colour::WHITE);
                }
                Some(texture)
            }
        }
    }
}

/// It covers one pixel for each step along its longer axis.
fn line_corners(ends: [Vec2; 2]) -> [Vec2; 4] {
    let [from, to] = ends.map(|end| end.floor() + 0.5);
    let span = (to - from).abs();
    let step = if from == to { Vec2::X } else { (to - from) / span.max_element() };
    let side = if span.x >= span.y { Vec2::Y } else { Vec2::X } / 2.0;
    // Where it passes just between two pixels, SDL takes the one that is nearer its end.
    let lean = side * (to - from).signum() / 64.0;
    let (from, to) = (from - step / 2.0 + lean, to + step / 2.0 + lean);
    [from - side, to - side, to + side, from + side]
}
