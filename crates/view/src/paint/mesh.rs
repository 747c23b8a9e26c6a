//! Textured, vertex-coloured triangles.

use super::{Area, Colour};
use glam::{UVec2, Vec2, uvec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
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
    #[inline(always)]
    pub(super) fn add_quad_from(&mut self, base: u32, vertices: [Vertex; 4]) {
        let first = self.vertices.len() as u32 - base;
        self.join([first, first + 1, first + 2, first + 3]);
        self.vertices.extend(vertices);
    }

    /// With no texture, and a colour at each corner.
    pub fn add_shaded_quad(&mut self, corners: [(Vec2, Colour); 4]) {
        self.add_quad(corners.map(|(position, colour)| Vertex {
            position,
            uv: Vec2::ZERO,
            colour,
        }));
    }

    /// Joins each pair of vertices, one on each side of the strip, to the next.
    pub fn add_strip(&mut self, pairs: impl IntoIterator<Item = [Vertex; 2]>) {
        let first = self.vertices.len();
        self.vertices.extend(pairs.into_iter().flatten());
        self.join_rows(first, 2);
    }

    /// Of so many `cells` across and down. `vertex` is given each corner's place, as shares of the
    /// whole.
    pub fn add_grid(&mut self, cells: UVec2, vertex: impl FnMut(Vec2) -> Vertex) {
        let first = self.vertices.len();
        let corners = (0..=cells.y).flat_map(|y| (0..=cells.x).map(move |x| uvec2(x, y)));
        self.vertices.extend(corners.map(|at| at.as_vec2() / cells.as_vec2()).map(vertex));
        self.join_rows(first, cells.x + 1);
    }

    #[inline]
    fn join(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// The vertices from `first` on are rows of `width`.
    fn join_rows(&mut self, first: usize, width: u32) {
        let rows = (first as u32..self.vertices.len() as u32).step_by(width as usize).skip(1);
        for below in rows.flat_map(|row| row..row + width - 1) {
            self.join([below - width, below - width + 1, below + 1, below]);
        }
    }

    /// Shows the texture between two corners, `uv`.
    pub fn add_rectangle(&mut self, area: Area, uv: [Vec2; 2], colour: Colour) {
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| area.at(x, y));
        self.add_quad(quad(corners, uv, colour));
    }
}
