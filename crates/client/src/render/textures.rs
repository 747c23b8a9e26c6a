//! SDL's textures, by the slots that the draw list gives them.

use anyhow::Result;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{ScaleMode, Texture, TextureAccess, TextureCreator};
use sdl2::video::WindowContext;
use wingmate_view::paint::{self, Bitmap, Filter, TextureChange, TextureKind};

pub struct Textures<'t> {
    creator: &'t TextureCreator<WindowContext>,
    slots: Vec<Option<Texture<'t>>>,
}

impl<'t> Textures<'t> {
    pub fn new(creator: &'t TextureCreator<WindowContext>) -> Textures<'t> {
        Textures { creator, slots: Vec::new() }
    }

    /// Empty if SDL couldn't make it.
    #[inline]
    pub fn slot(&mut self, texture: paint::Texture) -> &mut Option<Texture<'t>> {
        if self.slots.len() <= texture.slot() {
            self.slots.resize_with(texture.slot() + 1, || None);
        }
        &mut self.slots[texture.slot()]
    }

    #[cfg(test)]
    pub fn lose_all(&mut self) {
        self.slots.clear();
    }

    /// A device that is out of memory costs pictures, not the game.
    pub fn apply(&mut self, change: &TextureChange) {
        if let Err(error) = self.try_to_apply(change) {
            tracing::warn!("some pictures can't be drawn: {error}");
        }
    }

    fn try_to_apply(&mut self, change: &TextureChange) -> Result<()> {
        match *change {
            TextureChange::Create(texture, kind, filter) => {
                let (format, access) = match kind {
                    TextureKind::Translucent => (PixelFormatEnum::ARGB8888, TextureAccess::Static),
                    TextureKind::Opaque => (PixelFormatEnum::RGB888, TextureAccess::Static),
                    TextureKind::Target => (PixelFormatEnum::RGB888, TextureAccess::Target),
                };
                let size = texture.size();
                let made = self.creator.create_texture(format, access, size.x, size.y)?;
                self.slot(texture).insert(made).set_scale_mode(scale_mode(filter));
            }
            TextureChange::SetFilter(texture, filter) => {
                if let Some(texture) = self.slot(texture) {
                    texture.set_scale_mode(scale_mode(filter));
                }
            }
            TextureChange::Update { texture, corner, ref bitmap } => {
                if let Some(texture) = self.slot(texture) {
                    let place = Rect::new(corner.x, corner.y, bitmap.width, bitmap.height);
                    texture.update(place, &bgra(bitmap), 4 * bitmap.width as usize)?;
                }
            }
            TextureChange::Free(texture) => *self.slot(texture) = None,
        }
        Ok(())
    }
}

fn scale_mode(filter: Filter) -> ScaleMode {
    match filter {
        Filter::Smooth => ScaleMode::Linear,
        Filter::Crisp => ScaleMode::Nearest,
    }
}

/// The one order that every SDL renderer takes without converting.
fn bgra(bitmap: &Bitmap) -> Vec<u8> {
    bitmap.pixels.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]).collect()
}
