//! One look, ready to draw: a picture, perhaps of several frames, or a wireframe.

use super::layers::PictureLayer;
use super::point;
use crate::paint::{Area, Colour, Painter, Sprite};
use glam::{UVec2, Vec2, vec2};
use std::sync::Arc;
use wingmate_content::art::{Frames, Wire};
use wingmate_sim::Stance;
use wingmate_sim::math::{self, Angle};

#[derive(Clone)]
pub enum Drawable {
    Picture(Picture),
    Wire(Wireframe),
}

#[derive(Clone)]
pub struct Picture {
    pub sprite: Sprite,
    /// Of one frame, in window pixels.
    pub size: Vec2,
    pub turns: bool,
    pub flips: bool,
    /// Radians a tick.
    pub spin: f32,
    pub frames: Frames,
    pub layers: Option<Arc<[PictureLayer]>>,
}

#[derive(Clone)]
pub struct Wireframe {
    pub model: Wire,
    pub colour: Colour,
    pub zoom: f32,
    /// The cross-section and the width of each line's halo, and of its core.
    pub strokes: [(Sprite, f32); 2],
}

/// Where and how to draw a drawable.
#[derive(Clone, Copy)]
pub struct DrawParams {
    /// In the window.
    pub at: Vec2,
    pub velocity: Vec2,
    /// Where its top points, if that isn't left to the look.
    pub up: Option<Vec2>,
    pub stance: Stance,
    /// In ticks.
    pub age: f32,
    /// Gives each rock its own lumps and spin.
    pub seed: u32,
    pub scale: Vec2,
    pub tint: Colour,
}

impl DrawParams {
    pub fn at(at: Vec2, velocity: Vec2, age: f32) -> DrawParams {
        DrawParams {
            at,
            velocity,
            up: None,
            stance: Stance::default(),
            age,
            seed: 0,
            scale: Vec2::ONE,
            tint: Colour::WHITE,
        }
    }

    fn top(&self, turns: bool, spin: f32) -> Vec2 {
        match self.up {
            Some(up) => up,
            None if turns => self.velocity.normalize_or(Vec2::Y),
            None if spin == 0.0 => Vec2::NEG_Y,
            None => Vec2::from_angle(spin * self.age),
        }
    }
}

impl Drawable {
    #[inline(always)] // A call for each bullet would cost 3% of a crowded frame.
    pub fn draw(&self, painter: &mut Painter, params: DrawParams) {
        match self {
            Drawable::Picture(picture) => {
                let up = params.top(picture.turns, picture.spin);
                let is_flipped = picture.flips && params.velocity.x < 0.0;
                match &picture.layers {
                    None => picture.draw_alone(painter, &params, up, is_flipped),
                    Some(layers) => picture.draw_layered(painter, layers, &params, up, is_flipped),
                }
            }
            Drawable::Wire(_) if painter.is_exhausted() => {}
            Drawable::Wire(wire) => wire.draw(painter, &wire.edges(&params), params.tint),
        }
    }

    /// One of `cuts` by `cuts` pieces, drawn with its own middle at `params.at`.
    pub fn draw_piece(&self, painter: &mut Painter, params: DrawParams, piece: UVec2, cuts: u32) {
        match self {
            Drawable::Picture(picture) => {
                let [from, to] = [piece, piece + 1].map(|corner| corner.as_vec2() / cuts as f32);
                let (part, size) =
                    (picture.frame(&params).part(from, to), picture.size / cuts as f32);
                painter.sprite_rotated(
                    part,
                    params.at,
                    size * params.scale,
                    params.top(false, 0.0),
                    params.tint,
                );
            }
            Drawable::Wire(wire) => {
                let edges = wire.edges(&params);
                let Some(&[from, to]) = edges.get((piece.y * cuts + piece.x) as usize) else {
                    return;
                };
                let half = (to - from) / 2.0;
                wire.draw(painter, &[[params.at - half, params.at + half]], params.tint);
            }
        }
    }

    /// In window pixels.
    pub fn size(&self) -> Vec2 {
        match self {
            Drawable::Picture(picture) => picture.size,
            Drawable::Wire(wire) => {
                let corners = wire.model.corners(0, Angle::UP, math::Vec2::ZERO);
                Vec2::splat(
                    2.2 * wire.zoom
                        * corners.map(|corner| point(corner).length()).fold(0.0, f32::max),
                )
            }
        }
    }

    pub fn frames(&self) -> Option<&Frames> {
        match self {
            Drawable::Picture(picture) => Some(&picture.frames),
            Drawable::Wire(_) => None,
        }
    }

    /// A still of it, about `side` across.
    pub fn draw_icon(&self, painter: &mut Painter, at: Vec2, side: f32) {
        self.draw_tinted_icon(painter, at, side, Colour::WHITE);
    }

    pub fn draw_tinted_icon(&self, painter: &mut Painter, at: Vec2, side: f32, tint: Colour) {
        let side = match self {
            Drawable::Picture(picture) => {
                picture.frame(&DrawParams::at(at, Vec2::ZERO, 0.0)).even_side(side)
            }
            Drawable::Wire(_) => side,
        };
        let scale = Vec2::splat(side / self.size().max_element().max(1.0));
        self.draw(
            painter,
            DrawParams {
                up: Some(Vec2::NEG_Y),
                scale,
                tint,
                ..DrawParams::at(at, Vec2::ZERO, 0.0)
            },
        );
    }
}

impl Picture {
    pub fn still(sprite: Sprite, size: Vec2) -> Picture {
        let frames = Frames::Still;
        Picture { sprite, size, turns: false, flips: false, spin: 0.0, frames, layers: None }
    }

    /// Without its layers.
    #[inline(always)]
    pub fn draw_alone(
        &self,
        painter: &mut Painter,
        params: &DrawParams,
        up: Vec2,
        is_flipped: bool,
    ) {
        let frame = self.frame(params);
        let frame = if is_flipped { frame.part(Vec2::X, Vec2::Y) } else { frame };
        painter.sprite_rotated(frame, params.at, self.size * params.scale, up, params.tint);
    }

    #[inline]
    pub fn frame(&self, params: &DrawParams) -> Sprite {
        if self.frames.grid() == [1, 1] {
            return self.sprite;
        }
        let cell = UVec2::from(self.frames.cell(
            params.age as u32,
            params.stance,
            params.velocity != Vec2::ZERO,
        ));
        let grid = UVec2::from(self.frames.grid()).as_vec2();
        self.sprite.part(cell.as_vec2() / grid, (cell + 1).as_vec2() / grid)
    }
}

impl Wireframe {
    fn edges(&self, params: &DrawParams) -> Vec<[Vec2; 2]> {
        let own_share = fastrand::Rng::with_seed(params.seed.into()).f32() * 2.0 - 1.0;
        let spin = self.model.spin.to_radians() * (0.4 * own_share.signum() + 0.6 * own_share);
        let up = params.top(self.model.turns, spin) * 1024.0;
        let facing = Angle::of(math::Vec2::whole(up.x as i32, up.y as i32));
        let corners = self.model.corners(params.seed.into(), facing, math::Vec2::ZERO);
        let corners: Vec<Vec2> =
            corners.map(|corner| params.at + point(corner) * self.zoom * params.scale.y).collect();
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect()
    }

    fn draw(&self, painter: &mut Painter, edges: &[[Vec2; 2]], tint: Colour) {
        if !painter.afford(0.0, Area::bounding(edges.iter().flatten().copied())) {
            return;
        }
        let colours = [self.colour.faded(0.45), self.colour.toward(Colour::WHITE, 0.55)];
        for ((stroke, width), colour) in self.strokes.into_iter().zip(colours) {
            // Overlapping a little closes the gaps at the corners.
            let overlap = self.strokes[1].1 * 0.4;
            for &[from, to] in edges {
                let size = vec2(width, from.distance(to) + overlap);
                painter.sprite_rotated(
                    stroke,
                    from.midpoint(to),
                    size,
                    (to - from).normalize_or(Vec2::Y),
                    colour.times(tint),
                );
            }
        }
    }
}
