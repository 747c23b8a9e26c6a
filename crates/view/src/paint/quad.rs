//! A sprite at its place in the window, and the ways to cut up one that is too large for SDL.

use super::atlas::PAGE_SIDE;
use super::{Area, Sprite};
use glam::{Vec2, uvec2};

/// How far past the window a cut quad may reach, to end on a whole texel.
const CUT_MARGIN: f32 = 64.0;
/// A square of this side never overflows.
const TILE_SIDE: f32 = 480.0;

/// SDL's software renderer multiplies a triangle's area, in half pixels, by a texel's place in
/// 32 bits. If that overflows, it reads outside the texture. The triangle is half of a box of `size`.
#[inline]
pub fn overflows_software(size: Vec2, furthest_texel: f32) -> bool {
    4.0 * (size + 4.0).element_product() * furthest_texel >= i32::MAX as f32
}

#[derive(Clone, Copy)]
pub struct Quad {
    pub sprite: Sprite,
    pub centre: Vec2,
    pub size: Vec2,
    /// Where its top points. It is 1 long.
    pub up: Vec2,
}

impl Quad {
    #[inline]
    pub fn bounds(&self) -> Area {
        let (across, along) = (self.up.perp() * self.size.x, self.up * self.size.y);
        Area::around(self.centre, across.abs() + along.abs())
    }

    /// The part of it that covers a `window` of this size, if any does.
    #[cold]
    pub fn clipped_to(self, window: Vec2) -> Option<Quad> {
        let (right, down) = (self.up.perp(), -self.up);
        let middle = window / 2.0 - self.centre;
        let middle = Vec2::new(middle.dot(right), middle.dot(down)) / self.size + 0.5;
        let reach = Vec2::new(window.dot(right.abs()), window.dot(down.abs())) / 2.0 / self.size;
        let (from, to) = ((middle - reach).max(Vec2::ZERO), (middle + reach).min(Vec2::ONE));
        let texels = self.sprite.texel_size().max(Vec2::ONE);
        let (first, last) = ((from * texels).floor() / texels, (to * texels).ceil() / texels);
        let margin = CUT_MARGIN / self.size;
        let part = self.part(first.max(from - margin), last.min(to + margin));
        from.cmplt(to).all().then_some(Quad { sprite: self.sprite.part(first, last), ..part })
    }

    #[inline]
    pub fn overflows_software(&self) -> bool {
        let furthest = self.sprite.low.max(self.sprite.high).max_element() * PAGE_SIDE as f32;
        overflows_software(self.size, furthest)
    }

    /// In pieces that don't.
    pub fn tiles(self) -> impl Iterator<Item = Quad> {
        let counts = (self.size / TILE_SIDE).ceil().as_uvec2();
        let share = move |x, y| uvec2(x, y).as_vec2() / counts.as_vec2();
        let row = move |y| (0..counts.x).map(move |x| self.part(share(x, y), share(x + 1, y + 1)));
        (0..counts.y).flat_map(row)
    }

    /// Between these shares of its width and height.
    fn part(self, from: Vec2, to: Vec2) -> Quad {
        let shift = (from.midpoint(to) - 0.5) * self.size;
        let centre = self.centre + self.up.perp().rotate(shift);
        Quad { sprite: self.sprite.part(from, to), centre, size: (to - from) * self.size, ..self }
    }
}
