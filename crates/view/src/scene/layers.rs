//! Looks that are made of several pictures, which turn, swing and swell about each other.

use super::drawable::{DrawParams, Picture};
use crate::paint::{LARGEST_ROTATED_SIDE, Painter, Quality};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use wingmate_content::art::Layer;

pub struct PictureLayer {
    pub picture: Picture,
    pub motion: Layer,
    /// Window pixels to one of the `motion`'s.
    pub zoom: f32,
}

impl Picture {
    #[inline(never)]
    pub fn draw_layered(
        &self,
        painter: &mut Painter,
        layers: &[PictureLayer],
        params: &DrawParams,
        up: Vec2,
        is_flipped: bool,
    ) {
        let draw_those = |painter: &mut Painter, is_under: bool| {
            for layer in layers.iter().filter(|layer| layer.motion.is_under == is_under) {
                let draw = |painter: &mut Painter| {
                    layer.draw(painter, params, up, is_flipped);
                    if layer.motion.is_mirrored {
                        layer.draw(painter, params, up, !is_flipped);
                    }
                };
                match layer.motion.is_light {
                    true if painter.quality == Quality::Low => {}
                    true => painter.additive(draw),
                    false => draw(painter),
                }
            }
        };
        draw_those(painter, true);
        self.draw_alone(painter, params, up, is_flipped);
        draw_those(painter, false);
    }
}

impl PictureLayer {
    /// As part of a `whole` whose top points along `up`.
    fn draw(&self, painter: &mut Painter, whole: &DrawParams, up: Vec2, is_flipped: bool) {
        let Layer { offset, pivot, spin, sway, bob, pulse, period, delay, .. } = self.motion;
        let swing = ((whole.age - delay) / period * TAU).sin();
        let angle = (spin * whole.age + sway * swing).to_radians() + self.picture.spin * whole.age;
        // Without a GPU, turning one that is too large for the rotation cache takes milliseconds.
        let is_held =
            painter.is_frugal() && self.picture.size.max_element() > LARGEST_ROTATED_SIDE as f32;
        let angle = if is_held { 0.0 } else { angle };
        let (turn, size) = (Vec2::from_angle(angle), 1.0 + pulse * swing);
        let centre =
            Vec2::from(offset) + Vec2::from(bob) * swing - turn.rotate(Vec2::from(pivot)) * size;
        let side = if is_flipped { -1.0 } else { 1.0 };
        let centre = up.perp().rotate(centre * vec2(side, 1.0) * whole.scale * self.zoom);
        let params = DrawParams { at: whole.at + centre, scale: whole.scale * size, ..*whole };
        self.picture.draw_alone(painter, &params, (turn * vec2(1.0, side)).rotate(up), is_flipped);
    }
}
