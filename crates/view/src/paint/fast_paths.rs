//! What is drawn outside the batch of triangles, because SDL has a quicker way. Without a GPU,
//! that is nearly everything.

use super::quad::Quad;
use super::{Area, Blend, Colour, Command, Painter, Primitive, Rect, Sprite};
use glam::Vec2;

/// From this many pixels, a quicker way to fill them is worth the end of a batch.
const LARGE_AREA: f32 = 40_000.0;

/// A glow is dearest at the end of its life, when it is large and fainter than this.
const UNSEEN_OPACITY: u8 = 6;

/// A dot under this many pixels across has no shape to speak of.
const SPECK_SIDE: f32 = 3.5;

/// To the nearest pixel, for any place near the window. `round` is a call on plain x86-64.
#[inline]
fn pixel_at(place: Vec2) -> [i32; 2] {
    const FAR: i32 = 1 << 14;
    (place + (FAR as f32 + 0.5)).as_ivec2().saturating_sub(glam::IVec2::splat(FAR)).into()
}

impl Painter {
    pub(super) fn prefers_direct(&self, size: Vec2) -> bool {
        self.is_software || size.x * size.y >= LARGE_AREA
    }

    /// What hides all beneath it needs no blending.
    fn blend_for(&self, is_opaque: bool, tint: Colour) -> Blend {
        let hides = is_opaque && tint.is_opaque() && self.blend == Blend::Alpha;
        if hides { Blend::Replace } else { self.blend }
    }

    pub(super) fn fill_directly(&mut self, area: Area, colour: Colour) {
        self.push_solid(Primitive::Fill(area, colour), colour);
    }

    /// False if it is for the batch after all.
    #[inline]
    pub(super) fn copy_directly(&mut self, quad: Quad, tint: Colour) -> bool {
        let Quad { sprite, centre, size, up } = quad;
        if tint.channels()[3] < UNSEEN_OPACITY {
            return true;
        }
        let rotated = sprite
            .rotations
            .and_then(|number| self.atlas.rotations.get(&mut self.list, number, size, up));
        let copy = if let Some(rotated) = rotated {
            let corner = pixel_at(centre + rotated.corner);
            if self.is_unordered && tint == Colour::WHITE {
                rotated.waiting.push(corner);
                return true;
            }
            let (texture, size) = (rotated.texture, rotated.texture.size().into());
            let (from, to) = (Rect { corner: [0; 2], size }, Rect { corner, size });
            Primitive::Copy { texture, from, to, tint }
        } else if up == Vec2::NEG_Y
            && let Some(from) = sprite.texels()
            && let [width @ (1..), height @ (1..)] = pixel_at(size)
            && let Some(texture) = self.atlas.texture(sprite.page)
        {
            let corner = pixel_at(centre - size / 2.0);
            let to = Rect { corner, size: [width.cast_unsigned(), height.cast_unsigned()] };
            Primitive::Copy { texture, from, to, tint }
        } else {
            return false;
        };
        let blend = self.blend_for(sprite.is_opaque && up == Vec2::NEG_Y, tint);
        self.push(Command::Primitive(copy, blend));
        true
    }

    /// What is drawn in here may overlap in any order. Without a GPU, small pictures are then drawn
    /// last and like with like, since the processor learns the pattern of their clear pixels.
    pub fn unordered(&mut self, draw: impl FnOnce(&mut Painter)) {
        self.is_unordered = true;
        draw(self);
        self.is_unordered = false;
        self.flush_unordered();
    }

    pub(super) fn flush_unordered(&mut self) {
        self.flush();
        for sprite in self.atlas.rotations.sprites().filter(|sprite| !sprite.waiting.is_empty()) {
            let first = self.list.corners.len() as u32;
            self.list.corners.append(&mut sprite.waiting);
            let corners = first..self.list.corners.len() as u32;
            let copies = Primitive::Copies { texture: sprite.texture, corners };
            self.list.commands.push(Command::Primitive(copies, self.blend));
        }
    }

    /// A round `dot`, so small that without a GPU a square does as well, and needs no stretching.
    pub fn speck(&mut self, dot: Sprite, centre: Vec2, side: f32, colour: Colour) {
        if self.is_software && side < SPECK_SIDE {
            let square = (side * 0.9).floor().max(1.0);
            self.fill(Area::around(centre, Vec2::splat(square)), colour);
        } else {
            self.sprite(dot, centre, Vec2::splat(side), colour);
        }
    }

    /// The same, drawn out along `up`, for which a line does as well.
    pub fn streak(&mut self, dot: Sprite, centre: Vec2, size: Vec2, up: Vec2, colour: Colour) {
        if !self.is_software || size.x >= SPECK_SIDE {
            return self.sprite_rotated(dot, centre, size, up, colour);
        }
        if !self.afford_fill(Area::around(centre, size)) {
            return;
        }
        let ends = [-0.4, 0.4].map(|along| centre + up * size.y * along);
        self.push_solid(Primitive::Line(ends, colour), colour);
    }

    /// A picture with no way up, such as smoke, which without a GPU isn't worth turning.
    pub fn cloud(&mut self, cloud: Sprite, centre: Vec2, side: f32, angle: f32, colour: Colour) {
        let up = if self.is_software { Vec2::NEG_Y } else { Vec2::from_angle(angle) };
        self.sprite_rotated(cloud, centre, Vec2::splat(side), up, colour);
    }

    /// The parts of a picture that fills `place` which lie outside `hole`, and a little more. They
    /// are cut between texels, so that each can be copied.
    pub fn sprite_around(&mut self, sprite: Sprite, place: Area, hole: Area) {
        let texels = sprite.texel_size();
        let texel_at =
            |at: Vec2| ((at - place.corner) / place.size * texels).clamp(Vec2::ZERO, texels);
        let (low, high) = (texel_at(hole.corner).ceil(), texel_at(hole.at(1.0, 1.0)).floor());
        let parts = [
            (Vec2::ZERO, texels.with_y(low.y)),
            (high.with_x(0.0), texels),
            (low.with_x(0.0), high.with_x(low.x)),
            (low.with_x(high.x), high.with_x(texels.x)),
        ];
        for (from, to) in parts.into_iter().filter(|(from, to)| from.cmplt(*to).all()) {
            let (from, to) = (from / texels, to / texels);
            let area =
                Area::bounding([from, to].map(|it| (place.corner + place.size * it).round()));
            self.sprite(sprite.part(from, to), area.at(0.5, 0.5), area.size, Colour::WHITE);
        }
    }

    #[inline]
    pub(super) fn push_solid(&mut self, primitive: Primitive, colour: Colour) {
        self.push(Command::Primitive(primitive, self.blend_for(true, colour)));
    }
}
