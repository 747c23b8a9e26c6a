//! Pictures packed into a few large textures, so that a frame takes few draw calls.

use super::raster::{self, Bitmap, Shape};
use super::turntable::Turntables;
use super::{Colour, Face};
use etagere::{AtlasAllocator, Point, Size, size2};
use glam::{Vec2, vec2};
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{ScaleMode, Texture, TextureCreator};
use sdl2::video::WindowContext;
use std::collections::HashMap;
use wingmate_content::art::Image;
use wingmate_content::map::Flip;

pub const PAGE_SIDE: u32 = 2048;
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

/// How a picture is resized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    #[default]
    Smooth,
    /// Each pixel stays a block of one colour.
    Crisp,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sprite {
    pub(super) page: usize,
    pub(super) filter: Filter,
    /// Texture coordinates.
    pub(super) low: Vec2,
    pub(super) high: Vec2,
    pub(super) is_opaque: bool,
    pub(super) turntable: Option<u16>,
}

impl Sprite {
    /// Between these shares of its width and height.
    pub fn part(self, from: Vec2, to: Vec2) -> Sprite {
        let size = self.high - self.low;
        // A share such as a third isn't exact, and SDL's software renderer rounds texels down.
        let at = |share: Vec2| {
            let texel = (self.low + size * share) * PAGE_SIDE as f32;
            (texel * 16.0).round() / (16 * PAGE_SIDE) as f32
        };
        Sprite { low: at(from), high: at(to), turntable: None, ..self }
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
        (is_whole && size.min_element() > 0).then(|| Rect::new(corner.x, corner.y, size.x, size.y))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Shape(Shape, u32, Colour),
    Panel(u32),
    Outline(u32, u32),
    Glyph(Face, char, u32),
    Solid,
    Slab(SlabKey),
}

/// A rectangle of a map's image, and how it was made ready to draw.
#[derive(PartialEq, Eq, Hash)]
pub struct SlabKey {
    pub sheet: u64,
    pub cut: ([u32; 2], [u32; 2], Flip),
    pub part: ([u32; 2], [u32; 2]),
    pub enlargement: u32,
    pub filter: Filter,
}

/// Its pictures share a filter, since that belongs to the texture.
struct Page<'t> {
    texture: Texture<'t>,
    format: PixelFormatEnum,
    space: AtlasAllocator,
    filter: Filter,
}

impl Page<'_> {
    fn allocate(&mut self, size: Size, filter: Filter) -> Option<Point> {
        if self.space.is_empty() {
            self.filter = filter;
            self.texture.set_scale_mode(match filter {
                Filter::Smooth => ScaleMode::Linear,
                Filter::Crisp => ScaleMode::Nearest,
            });
        }
        Some((self.filter == filter).then(|| self.space.allocate(size))??.rectangle.min)
    }
}

pub struct Atlas<'t> {
    pub edition: u32,
    pub turntables: Turntables<'t>,
    textures: &'t TextureCreator<WindowContext>,
    pages: Vec<Page<'t>>,
    known: HashMap<Key, Sprite>,
}

impl<'t> Atlas<'t> {
    pub fn new(textures: &'t TextureCreator<WindowContext>) -> Atlas<'t> {
        Atlas {
            edition: 0,
            turntables: Turntables::new(textures),
            textures,
            pages: Vec::new(),
            known: HashMap::new(),
        }
    }

    pub fn clear(&mut self) {
        self.edition += 1;
        self.pages.iter_mut().for_each(|page| page.space.clear());
        self.known.clear();
        self.turntables.clear();
    }

    pub fn drop_textures(&mut self) {
        self.pages.clear();
        self.clear();
    }

    pub fn texture(&mut self, page: usize) -> Option<&mut Texture<'t>> {
        self.pages.get_mut(page).map(|page| &mut page.texture)
    }

    pub fn has(&self, key: &Key) -> bool {
        self.known.contains_key(key)
    }

    /// A picture that can't be made is an empty sprite, which draws nothing.
    pub fn sprite(&mut self, key: Key, make: impl FnOnce() -> Option<Bitmap>) -> Sprite {
        let filter = if let Key::Slab(slab) = &key { slab.filter } else { Filter::Smooth };
        if let Some(&sprite) = self.known.get(&key) {
            return sprite;
        }
        let sprite = make()
            .and_then(|bitmap| self.add(bitmap, filter))
            .unwrap_or(Sprite { page: MAX_PAGES, ..Sprite::default() });
        self.known.insert(key, sprite);
        sprite
    }

    pub fn add(&mut self, bitmap: Bitmap, filter: Filter) -> Option<Sprite> {
        let padded = bitmap.with_border();
        let wanted = size2(padded.width as i32, padded.height as i32);
        let is_opaque = bitmap.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let is_backdrop = is_opaque && bitmap.pixels.len() >= BACKDROP_PIXELS;
        let format = if is_backdrop { PixelFormatEnum::RGB888 } else { PixelFormatEnum::ARGB8888 };
        let (page, corner) = (0..MAX_PAGES).find_map(|page| {
            if page == self.pages.len() {
                let texture =
                    self.textures.create_texture_static(format, PAGE_SIDE, PAGE_SIDE).ok()?;
                let space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
                self.pages.push(Page { texture, format, space, filter });
            }
            Some((
                page,
                self.pages
                    .get_mut(page)
                    .filter(|page| page.format == format)?
                    .allocate(wanted, filter)?,
            ))
        })?;
        let place = Rect::new(corner.x, corner.y, padded.width, padded.height);
        self.pages[page].texture.update(place, &padded.bgra(), padded.width as usize * 4).ok()?;
        let low = vec2(corner.x as f32, corner.y as f32) + 1.0;
        let high = low + bitmap.size();
        let (low, high) = (low / PAGE_SIDE as f32, high / PAGE_SIDE as f32);
        Some(Sprite { page, filter, low, high, is_opaque, turntable: None })
    }
}
