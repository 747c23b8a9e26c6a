//! Turns four-cornered faces into a canvas's triangles, with their light, fog and perspective.

use super::camera::{Camera, NEAR};
use super::canvas::{Canvas, Paint, Point};
use super::light::{Light, shares_of};
use super::{Pictures, ease};
use crate::paint::{Area, Mipmaps};
use glam::{FloatExt, Vec2, Vec3, Vec4};
use wingmate_content::art::scenes::{Fog, Layer, Place};

/// Faces that are looked at and triangles that are made, in one frame of one scene.
pub const MAX_STEPS: u32 = 60_000;
/// A renderer spreads a texture evenly over a triangle, as if it had no depth. Triangles are
/// halved until that puts nothing further out of place than this share of the picture's height.
const MAX_WARP: f32 = 1.0 / 350.0;
const MAX_HALVINGS: u32 = 8;
/// Things fade out between these depths, so that none fills the field as it passes.
const PASSING: [f32; 2] = [NEAR, 70.0];

/// How something looks, before light and fog.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub layer: &'a Layer,
    pub tint: Vec3,
    pub opacity: f32,
    pub is_distant: bool,
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub view: Vec3,
    pub uv: Vec2,
    /// With its opacity.
    colour: Vec4,
    /// The share of it that is fog.
    fog: f32,
}

pub struct FacePainter<'a> {
    canvas: &'a mut dyn Canvas,
    pub camera: &'a Camera,
    light: &'a Light,
    pictures: &'a Pictures,
    fog: Fog,
    /// Otherwise what is in the fog only turns clear.
    tints_with_fog: bool,
    steps_left: u32,
    /// Of the face in hand. It is kept for its memory.
    points: Vec<Point>,
}

impl Corner {
    pub fn showing(self, uv: Vec2) -> Corner {
        Corner { uv, ..self }
    }

    fn toward(self, other: Corner, share: f32) -> Corner {
        Corner {
            view: self.view.lerp(other.view, share),
            uv: self.uv.lerp(other.uv, share),
            colour: self.colour.lerp(other.colour, share),
            fog: self.fog.lerp(other.fog, share),
        }
    }
}

impl<'a> FacePainter<'a> {
    pub fn new(
        canvas: &'a mut dyn Canvas,
        place: &Place,
        camera: &'a Camera,
        light: &'a Light,
        pictures: &'a Pictures,
        tints_with_fog: bool,
    ) -> FacePainter<'a> {
        FacePainter {
            canvas,
            camera,
            light,
            pictures,
            fog: place.fog,
            tints_with_fog,
            steps_left: MAX_STEPS,
            points: Vec::new(),
        }
    }

    /// False once the frame has no more to spend.
    pub fn afford(&mut self, steps: u32) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0 && self.canvas.has_budget()
    }

    pub fn corner(&self, material: &Material, point: Vec3, normal: Vec3) -> Corner {
        let Fog { from, to, .. } = self.fog;
        let (view, fog) = if material.is_distant {
            (self.camera.view_of(point), 0.0)
        } else {
            let view = self.camera.view_of(self.camera.bent(point));
            let depth = ((view.length() - from) / (to - from)).clamp(0.0, 1.0);
            (view, depth * (1.5 - 0.5 * depth))
        };
        let light = if material.layer.is_lit { self.light.at(point, normal) } else { Vec3::ONE };
        // The sky isn't all the fog's colour, so at the last, things turn clear.
        let opacity = material.opacity * ease(1.0, 0.85, fog);
        let colour = (material.tint * light).min(Vec3::ONE).extend(opacity);
        Corner { view, uv: Vec2::ZERO, colour, fog }
    }

    /// `corners` go round it.
    pub fn draw(&mut self, layer: &Layer, picture: usize, corners: [Corner; 4]) {
        let Some(mipmaps) = self.pictures.get(picture) else { return };
        if !self.afford(1) || corners.iter().all(|it| it.colour.w < 0.01) {
            return;
        }
        let [a, b, c, d] = corners;
        self.points.clear();
        self.add_clipped([a, b, c]);
        self.add_clipped([a, c, d]);
        if self.points.is_empty() {
            return;
        }
        if !self.tints_with_fog || layer.adds || mipmaps.is_soft {
            for point in &mut self.points {
                point.colour.w *= 1.0 - std::mem::take(&mut point.fog);
            }
        }
        let area = |[a, b, c, d]: [Vec2; 4]| (c - a).perp_dot(d - b).abs();
        let texels = area(corners.map(|it| it.uv * mipmaps.size));
        let pixels = area(corners.map(|it| self.camera.pixel_at(it.view)));
        let picture = Some((mipmaps, Mipmaps::level_for(texels / pixels)));
        let fog = shares_of(self.fog.colour);
        self.canvas.draw(&self.points, Paint { picture, fog, adds: layer.adds });
    }

    /// Only its part that is in front of the camera.
    fn add_clipped(&mut self, mut triangle: [Corner; 3]) {
        let is_behind = |corner: &Corner| corner.view.z < NEAR;
        let behind = triangle.iter().filter(|it| is_behind(it)).count();
        let Some(odd_one) = triangle.iter().position(|it| is_behind(it) == (behind == 1)) else {
            return;
        };
        triangle.rotate_left(odd_one);
        let [a, b, c] = triangle;
        let cut = |to: Corner| a.toward(to, (NEAR - a.view.z) / (to.view.z - a.view.z));
        match behind {
            0 => self.add(triangle, MAX_HALVINGS),
            1 => {
                self.add([cut(b), b, c], MAX_HALVINGS);
                self.add([cut(b), c, cut(c)], MAX_HALVINGS);
            }
            _ => self.add([a, cut(b), cut(c)], MAX_HALVINGS),
        }
    }

    /// Whether an edge is halved depends on that edge alone, so no crack opens between neighbours.
    fn add(&mut self, mut triangle: [Corner; 3], halvings: u32) {
        let pixels = triangle.map(|corner| self.camera.pixel_at(corner.view));
        let whole = Area { corner: Vec2::ZERO, size: self.camera.size };
        self.steps_left = self.steps_left.saturating_sub(1);
        if Area::bounding(pixels).within(whole).is_none() {
            return;
        }
        let warps = [(0, 1), (1, 2), (2, 0)].map(|(from, to)| {
            let (near, far) = (triangle[from].view.z, triangle[to].view.z);
            pixels[from].distance(pixels[to]) * (far - near).abs() / (2.0 * (near + far))
        });
        let warps = Vec3::from(warps);
        if halvings == 0 || warps.max_element() < (MAX_WARP * whole.size.y).max(1.0) {
            let point = |(Corner { view, uv, colour, fog }, position)| {
                let colour = colour.with_w(colour.w * ease(PASSING[0], PASSING[1], view.z));
                Point { position, uv, colour, fog }
            };
            return self.points.extend(triangle.into_iter().zip(pixels).map(point));
        }
        triangle.rotate_left(warps.max_position());
        let [a, b, c] = triangle;
        let middle = a.toward(b, 0.5);
        self.add([a, middle, c], halvings - 1);
        self.add([middle, b, c], halvings - 1);
    }
}
