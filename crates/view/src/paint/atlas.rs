//! Pictures packed into a few large textures, so that a frame takes few draw calls.

use super::raster::{self, Bitmap, Shape};
use super::rotation_cache::RotationCache;
use super::{Colour, DrawList, Face, Filter, Rect, Texture, TextureChange, TextureKind};
use etagere::{AtlasAllocator, Size, size2};
use glam::{IVec2, Vec2, ivec2};
use std::collections::HashMap;
use wingmate_content::art::Image;
use wingmate_content::map::Flip;

pub const PAGE_SIDE: u32 = 2048;
const _: () = assert!(raster::LARGEST_SIDE + 2 == PAGE_SIDE);
/// 256 MiB. Pictures past that are left undrawn.
const MAX_PAGES: usize = 16;
/// What a game's looks may fill, leaving the rest for its maps and for text.
const PAGES_FOR_LOOKS: f32 = 10.0;
/// An opaque picture as large as this goes on a page with no alpha, which SDL can copy row by row.
const BACKDROP_PIXELS: usize = 1 << 18;

/// The longest side that SVGs may have, for all these pictures to fit when shown at these sizes.
pub fn longest_side<'a>(pictures: impl Iterator<Item = (&'a Image, Vec2)> + Clone) -> u32 {
    let pages = |longest| {
        let share = |side: u32| 1.0 / (PAGE_SIDE / (side + 2)) as f32;
        let each = pictures.clone().map(|(image, size)| raster::resolution(image, size, longest));
        each.map(|[width, height]| share(width) * share(height)).sum::<f32>()
    };
    let sides = [1, 2, 3, 4, 6, 8, 16, 32].map(|across| PAGE_SIDE / across - 2);
    sides.into_iter().find(|&side| pages(side) <= PAGES_FOR_LOOKS).unwrap_or(sides[7])
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sprite {
    pub(super) page: usize,
    pub(super) filter: Filter,
    /// Texture coordinates.
    pub(super) low: Vec2,
    pub(super) high: Vec2,
    pub(super) is_opaque: bool,
    /// Its number in the rotation cache.
    pub(super) rotations: Option<u16>,
}

impl Sprite {
    /// The nearest length for its longer side at which enlarged pixel art has pixels of one size.
    pub fn even_side(self, side: f32) -> f32 {
        let texels = ((self.high - self.low) * PAGE_SIDE as f32).max_element();
        let is_enlarged = self.filter == Filter::Crisp && (1.0..side).contains(&texels);
        if is_enlarged { (side / texels).round() * texels } else { side }
    }

    /// Between these shares of its width and height.
    pub fn part(self, from: Vec2, to: Vec2) -> Sprite {
        let size = self.high - self.low;
        // A share such as a third isn't exact, and SDL's software renderer rounds texels down.
        let at = |share: Vec2| {
            let texel = (self.low + size * share) * PAGE_SIDE as f32;
            (texel * 16.0).round() / (16 * PAGE_SIDE) as f32
        };
        Sprite { low: at(from), high: at(to), rotations: None, ..self }
    }

    /// Nothing shows through any of it.
    pub fn is_opaque(self) -> bool {
        self.is_opaque
    }

    #[inline]
    pub(super) fn texel_size(self) -> Vec2 {
        (self.high - self.low).abs() * PAGE_SIDE as f32
    }

    /// Its place on its page, if that is whole texels and not a mirror image.
    pub(super) fn texels(self) -> Option<Rect> {
        let [low, high] = [self.low, self.high].map(|share| share * PAGE_SIDE as f32);
        let (corner, size) = (low.as_ivec2(), (high - low).as_uvec2());
        let is_whole = corner.as_vec2() == low && low + size.as_vec2() == high;
        (is_whole && size.min_element() > 0)
            .then(|| Rect { corner: corner.into(), size: size.into() })
    }
}

#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Shape(Shape, u32, Colour),
    Panel(u32),
    Outline(u32, u32),
    Glyph(Face, char, u32),
    Shaped(Face, String, u32, Colour),
    Solid,
    Chunk(ChunkKey),
}

/// A rectangle of a map's image, and how it was made ready to draw.
#[derive(PartialEq, Eq, Hash)]
pub struct ChunkKey {
    pub sheet: u64,
    pub cut: ([u32; 2], [u32; 2], Flip),
    pub part: ([u32; 2], [u32; 2]),
    pub enlargement: u32,
    pub filter: Filter,
}

/// Its pictures share a filter, since that belongs to the texture.
struct Page {
    texture: Texture,
    kind: TextureKind,
    space: AtlasAllocator,
    filter: Filter,
}

impl Page {
    fn new(list: &mut DrawList, kind: TextureKind, filter: Filter) -> Page {
        let texture = list.create_texture([PAGE_SIDE as u16; 2], kind, filter);
        let space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        Page { texture, kind, space, filter }
    }

    fn allocate(&mut self, list: &mut DrawList, size: Size, filter: Filter) -> Option<IVec2> {
        if self.space.is_empty() && self.filter != filter {
            self.filter = filter;
            list.change_texture(TextureChange::SetFilter(self.texture, filter));
        }
        let corner = (self.filter == filter).then(|| self.space.allocate(size))??.rectangle.min;
        Some(ivec2(corner.x, corner.y))
    }
}

#[derive(Default)]
pub struct Atlas {
    pub edition: u32,
    pub rotations: RotationCache,
    pages: Vec<Page>,
    known: HashMap<Key, Sprite>,
}

impl Atlas {
    pub fn clear(&mut self, list: &mut DrawList) {
        self.edition += 1;
        self.pages.iter_mut().for_each(|page| page.space.clear());
        self.known.clear();
        self.rotations.clear(list);
    }

    pub fn free_textures(&mut self, list: &mut DrawList) {
        self.pages.drain(..).for_each(|page| list.free_texture(page.texture));
        self.clear(list);
    }

    #[inline]
    pub fn texture(&self, page: usize) -> Option<Texture> {
        self.pages.get(page).map(|page| page.texture)
    }

    pub fn has(&self, key: &Key) -> bool {
        self.known.contains_key(key)
    }

    /// A picture that can't be made is an empty sprite, which draws nothing.
    pub fn sprite(
        &mut self,
        list: &mut DrawList,
        key: Key,
        make: impl FnOnce() -> Option<Bitmap>,
    ) -> Sprite {
        let filter = if let Key::Chunk(chunk) = &key { chunk.filter } else { Filter::Smooth };
        if let Some(&sprite) = self.known.get(&key) {
            return sprite;
        }
        let sprite = make()
            .and_then(|bitmap| self.add(list, bitmap, filter))
            .unwrap_or(Sprite { page: MAX_PAGES, ..Sprite::default() });
        self.known.insert(key, sprite);
        sprite
    }

    pub fn add(&mut self, list: &mut DrawList, bitmap: Bitmap, filter: Filter) -> Option<Sprite> {
        let padded = bitmap.with_border();
        let wanted = size2(padded.width as i32, padded.height as i32);
        let is_opaque = bitmap.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let is_backdrop = is_opaque && bitmap.pixels.len() >= BACKDROP_PIXELS;
        let kind = if is_backdrop { TextureKind::Opaque } else { TextureKind::Translucent };
        let (page, corner) = (0..MAX_PAGES).find_map(|number| {
            if number == self.pages.len() {
                self.pages.push(Page::new(list, kind, filter));
            }
            let page = self.pages.get_mut(number).filter(|page| page.kind == kind)?;
            Some((number, page.allocate(list, wanted, filter)?))
        })?;
        let texture = self.pages[page].texture;
        list.change_texture(TextureChange::Update { texture, corner, bitmap: padded });
        let low = corner.as_vec2() + 1.0;
        let high = low + bitmap.size();
        let (low, high) = (low / PAGE_SIDE as f32, high / PAGE_SIDE as f32);
        Some(Sprite { page, filter, low, high, is_opaque, rotations: None })
    }
}
