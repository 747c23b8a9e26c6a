//! What a scene's triangles are drawn on, and how that is done with a GPU.

use crate::paint::{Blend, Colour, Mesh, MeshTexture, Mipmaps, Painter, Vertex};
use glam::{Vec2, Vec3, Vec4};

/// A corner of a triangle, in pixels.
#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec2,
    pub uv: Vec2,
    /// With its opacity.
    pub colour: Vec4,
    /// The share of it that has the fog's colour instead.
    pub fog: f32,
}

#[derive(Clone, Copy)]
pub struct Paint<'a> {
    /// With the level to show.
    pub picture: Option<(&'a Mipmaps, usize)>,
    pub fog: Vec3,
    pub adds: bool,
}

pub trait Canvas {
    fn has_budget(&self) -> bool;

    /// `points` are in threes.
    fn draw(&mut self, points: &[Point], paint: Paint);
}

pub struct GpuCanvas<'a> {
    pub painter: &'a mut Painter,
    /// It is kept for its memory.
    pub mesh: Mesh,
}

impl GpuCanvas<'_> {
    fn draw_coat(
        &mut self,
        points: &[Point],
        texture: MeshTexture,
        colour: impl Fn(&Point) -> Vec4,
    ) {
        self.mesh.clear();
        self.mesh.indices.extend(0..points.len() as u32);
        self.mesh.vertices.extend(points.iter().map(|point| {
            let colour = Colour::rgba((colour(point) * 255.0 + 0.5).as_u8vec4().into());
            Vertex { position: point.position, uv: point.uv, colour }
        }));
        // The painter would outline what it can't afford, and scenery needs no outline.
        if self.has_budget() {
            self.painter.draw_mesh(&self.mesh, texture);
        }
    }
}

impl Canvas for GpuCanvas<'_> {
    fn has_budget(&self) -> bool {
        self.painter.has_budget()
    }

    /// A vertex's colour can only darken a picture, so fog is a second coat, in its silhouette.
    fn draw(&mut self, points: &[Point], Paint { picture, fog, adds }: Paint) {
        self.painter.set_blend(if adds { Blend::Add } else { Blend::Alpha });
        let sprite = picture.and_then(|(mipmaps, level)| mipmaps.sprite(level));
        // These two opacities leave just the right shares of the picture, the fog and what is behind.
        self.draw_coat(points, sprite.map_or(MeshTexture::None, Into::into), |it| {
            it.colour.with_w(it.colour.w * (1.0 - it.fog) / (1.0 - it.colour.w * it.fog).max(1e-4))
        });
        let silhouette = picture.and_then(|(mipmaps, level)| mipmaps.silhouette(level));
        if let Some(silhouette) = silhouette.filter(|_| points.iter().any(|it| it.fog > 0.01)) {
            self.draw_coat(points, silhouette.into(), |it| fog.extend(it.colour.w * it.fog));
        }
    }
}
