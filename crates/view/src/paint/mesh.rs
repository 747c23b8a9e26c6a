//! Textured, vertex-coloured triangles.

use super::{Area, Colour};
use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: Vec2,
    /// Shares of the texture's width and height, from its top left.
    pub uv: Vec2,
    /// Multiplies the texture's.
    pub colour: Colour,
}

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, wound either way.
    pub indices: Vec<u32>,
}

const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// `corners` go round from the one that shows the texture at `low`.
#[inline]
pub(super) fn quad([a, b, c, d]: [Vec2; 4], [low, high]: [Vec2; 2], colour: Colour) -> [Vertex; 4] {
    [
        Vertex { position: a, uv: low, colour },
        Vertex { position: b, uv: vec2(high.x, low.y), colour },
        Vertex { position: c, uv: high, colour },
        Vertex { position: d, uv: vec2(low.x, high.y), colour },
    ]
}

impl Mesh {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    pub fn add_quad(&mut self, vertices: [Vertex; 4]) {
        self.add_quad_from(0, vertices);
    }

    /// Its indices count from the vertex at `base`.
    #[inline]
    pub(super) fn add_quad_from(&mut self, base: u32, vertices: [Vertex; 4]) {
        let first = self.vertices.len() as u32 - base;
        self.indices.extend_from_slice(&QUAD_INDICES.map(|corner| first + corner));
        self.vertices.extend_from_slice(&vertices);
    }

    /// Shows the texture between two corners, `uv`.
    pub fn add_rectangle(&mut self, area: Area, uv: [Vec2; 2], colour: Colour) {
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| area.at(x, y));
        self.add_quad(quad(corners, uv, colour));
    }
}
