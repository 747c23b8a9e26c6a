//! Drawing on textures, for effects that read a picture back, such as bloom and shock waves.

use super::{
    Area, Bitmap, Blend, Colour, Command, DrawList, Filter, Mesh, Painter, Primitive, Rect,
    Texture, TextureChange, TextureKind,
};
use glam::{IVec2, UVec2, Vec2};
use std::mem::replace;

/// An opaque picture that was drawn in this frame, and is good until the frame ends.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    texture: Texture,
    frame: u64,
}

impl Target {
    pub fn size(self) -> UVec2 {
        self.texture.size()
    }
}

/// Keeps the textures of one frame's targets for the next, and frees those that it doesn't use.
#[derive(Default)]
pub struct TargetPool {
    spare: Vec<Texture>,
    used: Vec<Texture>,
    frame: u64,
}

impl TargetPool {
    fn take(&mut self, list: &mut DrawList, size: [u16; 2]) -> Target {
        let fits = |texture: &Texture| texture.size() == size.map(u32::from).into();
        let texture = match self.spare.iter().position(fits) {
            Some(index) => self.spare.swap_remove(index),
            None => list.create_texture(size, TextureKind::Target, Filter::Smooth),
        };
        self.used.push(texture);
        Target { texture, frame: self.frame }
    }

    pub fn texture_of(&self, target: Target) -> Texture {
        assert_eq!(target.frame, self.frame, "a target was kept past its frame");
        target.texture
    }

    pub fn finish_frame(&mut self, list: &mut DrawList) {
        self.free_spare(list);
        self.spare.append(&mut self.used);
        self.frame += 1;
    }

    /// Between frames, that is all of them.
    pub fn free_spare(&mut self, list: &mut DrawList) {
        self.spare.drain(..).for_each(|texture| list.free_texture(texture));
    }
}

impl Painter {
    /// What is drawn in here goes on a new picture of `size` pixels, as if that were the window:
    /// it starts with no clip and no glow. These may be nested.
    pub fn offscreen(
        &mut self,
        size: UVec2,
        background: Colour,
        draw: impl FnOnce(&mut Painter),
    ) -> Target {
        self.flush_unordered();
        let size = size.to_array().map(|side| side.clamp(1, u16::MAX.into()) as u16);
        let target = self.targets.take(&mut self.list, size);
        let outer = self.target.replace(target.texture);
        let size = replace(&mut self.size, target.size().as_vec2());
        let (clip, blend) = (self.clip.take(), replace(&mut self.blend, Blend::Alpha));
        let is_unordered = replace(&mut self.is_unordered, false);
        self.push(Command::Target(self.target));
        self.push(Command::Clear(background));
        draw(self);
        self.push(Command::Target(outer));
        (self.target, self.size, self.blend, self.is_unordered) =
            (outer, size, blend, is_unordered);
        self.set_clip(clip);
        target
    }

    /// A picture that has been drawn by other means. Its opacity is ignored.
    pub fn target_showing(&mut self, bitmap: Bitmap) -> Target {
        let size = [bitmap.width, bitmap.height].map(|side| side as u16);
        let target = self.targets.take(&mut self.list, size);
        let (texture, corner) = (target.texture, IVec2::ZERO);
        self.list.change_texture(TextureChange::Update { texture, corner, bitmap });
        target
    }

    /// All of `target`, stretched smoothly over the pixels nearest to `area`.
    pub fn draw_target(&mut self, target: Target, area: Area, tint: Colour) {
        if self.is_huge(area.size) {
            let mut mesh = Mesh::default();
            mesh.add_rectangle(area, [Vec2::ZERO, Vec2::ONE], tint);
            return self.draw_mesh(&mesh, target.into());
        }
        let (corner, size) = (area.corner.round().as_ivec2(), area.size.round().as_uvec2());
        if size.min_element() > 0 && self.afford_copy(target.size().as_vec2(), area) {
            let copy = Primitive::Copy {
                texture: self.targets.texture_of(target),
                from: Rect { corner: [0; 2], size: target.size().into() },
                to: Rect { corner: corner.into(), size: size.into() },
                tint,
            };
            self.push_solid(copy, tint);
        }
    }
}
