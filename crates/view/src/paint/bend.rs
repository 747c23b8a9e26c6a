//! Rings that bend a picture, as a shock wave bends the air.

use super::{Area, Colour, Mesh, Painter, Target, Vertex};
use glam::{Vec2, uvec2};

/// About so many cells lie along a picture's longer side.
const CELLS: f32 = 56.0;
/// Of `x * (1 - x²)²`, which is how a ring's push varies across it.
const PEAK: f32 = 0.286;

/// In the picture's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Ripple {
    pub centre: Vec2,
    pub radius: f32,
    /// How far it reaches to each side of its `radius`.
    pub width: f32,
    /// The furthest that it moves anything.
    pub push: f32,
}

impl Ripple {
    fn push_at(&self, at: Vec2) -> Vec2 {
        let (way, distance) = (at - self.centre).normalize_and_length();
        let across = (distance - self.radius) / self.width;
        if across.abs() < 1.0 {
            way * self.push * across * (1.0 - across * across).powi(2) / PEAK
        } else {
            Vec2::ZERO
        }
    }
}

impl Painter {
    /// `picture` at its own size, from `corner`. Only the cells that are bent are triangles.
    pub fn draw_bent(&mut self, picture: Target, corner: Vec2, ripples: &[Ripple]) {
        let size = picture.size().as_vec2();
        self.draw_target(picture, Area { corner, size }, Colour::WHITE);
        if ripples.is_empty() {
            return;
        }
        let cells = (size / size.max_element() * CELLS).as_uvec2().max(uvec2(1, 1));
        let (mut mesh, mut is_bent) = (Mesh::default(), Vec::new());
        mesh.add_grid(cells, |share| {
            let at = (share * size).round();
            let push: Vec2 = ripples.iter().map(|ripple| ripple.push_at(at)).sum();
            is_bent.push(push != Vec2::ZERO);
            Vertex { position: corner + at, uv: (at - push) / size, colour: Colour::WHITE }
        });
        let triangles = mesh.indices.as_chunks::<3>().0.iter();
        let bent = triangles.filter(|it| it.iter().any(|&index| is_bent[index as usize]));
        mesh.indices = bent.flatten().copied().collect();
        self.draw_mesh(&mesh, picture.into());
    }
}
