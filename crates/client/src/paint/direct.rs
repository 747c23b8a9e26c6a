//! What is drawn outside the batch of triangles, because SDL has a quicker way. Without a GPU,
//! that is nearly everything.

use super::{Area, Colour, Painter, Sprite};
use glam::Vec2;
use sdl2::pixels::Color;
use sdl2::rect::{FRect, Rect};
use sdl2::render::{BlendMode, Texture};

/// From this many pixels, a quicker way to fill them is worth the end of a batch.
const LARGE_AREA: f32 = 40_000.0;

/// A glow is dearest at the end of its life, when it is large and fainter than this.
const UNSEEN_OPACITY: u8 = 6;

/// A dot under this many pixels across has no shape to speak of.
const SPECK_SIDE: f32 = 3.5;

/// To the nearest pixel, for any place near the window. `round` is a call on plain x86-64.
fn pixel_at(place: Vec2) -> [i32; 2] {
    const FAR: i32 = 1 << 14;
    (place + (FAR as f32 + 0.5)).as_ivec2().saturating_sub(glam::IVec2::splat(FAR)).into()
}

fn set_style(texture: &mut Texture, tint: Colour, blend: BlendMode) {
    let Color { r, g, b, a } = tint.into();
    texture.set_color_mod(r, g, b);
    texture.set_alpha_mod(a);
    texture.set_blend_mode(blend);
}

impl Painter<'_> {
    pub(super) fn prefers_direct(&self, size: Vec2) -> bool {
        self.is_software || size.x * size.y >= LARGE_AREA
    }

    /// What hides all beneath it needs no blending.
    fn blend_for(&self, is_opaque: bool, tint: Colour) -> BlendMode {
        let hides = is_opaque && tint.is_opaque() && self.blend == BlendMode::Blend;
        if hides { BlendMode::None } else { self.blend }
    }

    pub(super) fn fill_directly(&mut self, area: Area, colour: Colour) {
        self.take_pen(colour);
        let Area { corner, size } = area;
        let drawn = self.canvas.fill_frect(FRect::new(corner.x, corner.y, size.x, size.y));
        self.note(drawn);
    }

    /// False if it is for the batch after all.
    #[inline]
    pub(super) fn stamp_directly(
        &mut self,
        sprite: Sprite,
        centre: Vec2,
        size: Vec2,
        up: Vec2,
        tint: Colour,
    ) -> bool {
        if Color::from(tint).a < UNSEEN_OPACITY {
            return true;
        }
        self.flush();
        let blend = self.blend_for(sprite.is_opaque && up == Vec2::NEG_Y, tint);
        let turn = sprite.turntable.and_then(|number| self.atlas.turntables.turn(number, size, up));
        let drawn = if let Some(turn) = turn {
            let ([x, y], [width, height]) = (pixel_at(centre + turn.corner), turn.size);
            if self.is_unordered && tint == Colour::WHITE {
                turn.waiting.push([x, y]);
                return true;
            }
            set_style(&mut turn.texture, tint, blend);
            self.canvas.copy(&turn.texture, None, Rect::new(x, y, width, height))
        } else if up == Vec2::NEG_Y
            && let Some(from) = sprite.texels()
            && let ([x, y], [width @ (1..), height @ (1..)]) =
                (pixel_at(centre - size / 2.0), pixel_at(size))
            && let Some(page) = self.atlas.texture(sprite.page)
        {
            let to = Rect::new(x, y, width.cast_unsigned(), height.cast_unsigned());
            set_style(page, tint, blend);
            self.canvas.copy(page, from, to)
        } else {
            return false;
        };
        self.note(drawn);
        true
    }

    /// What is drawn in here may overlap in any order. Without a GPU, small pictures are then drawn
    /// last and like with like, since the processor learns the pattern of their clear pixels.
    pub fn unordered(&mut self, draw: impl FnOnce(&mut Painter)) {
        self.is_unordered = true;
        draw(self);
        self.is_unordered = false;
        self.flush();
        let mut drawn = Ok(());
        for turn in self.atlas.turntables.turns().filter(|turn| !turn.waiting.is_empty()) {
            set_style(&mut turn.texture, Colour::WHITE, self.blend);
            let [width, height] = turn.size;
            drawn = drawn.and(turn.waiting.drain(..).try_for_each(|[x, y]| {
                self.canvas.copy(&turn.texture, None, Rect::new(x, y, width, height))
            }));
        }
        self.note(drawn);
    }

    /// A round `dot`, so small that without a GPU a square does as well, and needs no stretching.
    pub fn speck(&mut self, dot: Sprite, centre: Vec2, side: f32, colour: Colour) {
        if self.is_software && side < SPECK_SIDE {
            let square = (side * 0.9).floor().max(1.0);
            self.fill(Area::around(centre, Vec2::splat(square)), colour);
        } else {
            self.stamp(dot, centre, Vec2::splat(side), colour);
        }
    }

    /// The same, drawn out along `up`, for which a line does as well.
    pub fn streak(&mut self, dot: Sprite, centre: Vec2, size: Vec2, up: Vec2, colour: Colour) {
        if !self.is_software || size.x >= SPECK_SIDE {
            return self.stamp_turned(dot, centre, size, up, colour);
        }
        if !self.afford_fill(Area::around(centre, size)) {
            return;
        }
        self.take_pen(colour);
        let [from, to] = [-0.4, 0.4].map(|along| <(f32, f32)>::from(centre + up * size.y * along));
        let drawn = self.canvas.draw_fline(from, to);
        self.note(drawn);
    }

    fn take_pen(&mut self, colour: Colour) {
        self.flush();
        self.canvas.set_blend_mode(self.blend_for(true, colour));
        self.canvas.set_draw_color(colour);
    }
}
