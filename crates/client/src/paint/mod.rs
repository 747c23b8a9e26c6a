//! Batched drawing from an atlas, in the window's real pixels.

mod atlas;
#[cfg(test)]
mod benchmark;
mod budget;
mod colour;
mod direct;
mod mosaic;
mod quad;
mod raster;
mod text;
mod turntable;

pub use atlas::{Sprite, longest_side};
pub use budget::LAYER_WORK;
pub use colour::Colour;
pub use mosaic::Mosaic;
pub use raster::{Allowance, Receipt, Shape};
pub use text::{Face, TextStyle};

use anyhow::{Context, Error, Result};
use atlas::{Atlas, Filter, Key};
use budget::Budget;
use glam::{UVec2, Vec2, vec2};
use quad::Quad;
use resvg::tiny_skia::{IntSize, Pixmap};
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::{FPoint, Rect};
use sdl2::render::{BlendMode, TextureCreator, Vertex, WindowCanvas};
use sdl2::video::WindowContext;
use std::path::Path;
use wingmate_content::art::{Image, MILLISECOND, Picture, Work};

const BACKGROUND: Colour = Colour::rgb([5, 6, 14]);
/// What a frame that is being saved may spend on rasterising pictures.
const PATIENCE: Work = 1500 * MILLISECOND;
/// Rasterising one pixel of one of the client's own shapes.
const SHAPE_PIXEL: f32 = 12.0;

/// A rectangle of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn around(centre: Vec2, size: Vec2) -> Area {
        Area { corner: centre - size / 2.0, size }
    }

    /// So much larger on each side.
    pub fn grown(&self, by: f32) -> Area {
        Area { corner: self.corner - by, size: self.size + 2.0 * by }
    }

    /// The point at these shares of its width and height.
    pub fn at(&self, across: f32, down: f32) -> Vec2 {
        self.corner + self.size * vec2(across, down)
    }
}

pub struct Painter<'t> {
    canvas: WindowCanvas,
    is_software: bool,
    is_unordered: bool,
    atlas: Atlas<'t>,
    fonts: text::Fonts,
    size: Vec2,
    /// The quads that are waiting, which share a page and a blend mode.
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    page: usize,
    blend: BlendMode,
    pub budget: Budget,
    /// What this frame may spend on rasterising, if it can wait longer than one on show.
    pub patience: Work,
    /// The first thing that SDL refused in this frame.
    failure: Option<String>,
}

impl<'t> Painter<'t> {
    pub fn new(
        canvas: WindowCanvas,
        textures: &'t TextureCreator<WindowContext>,
    ) -> Result<Painter<'t>> {
        Ok(Painter {
            is_software: canvas.info().name == "software",
            is_unordered: false,
            canvas,
            atlas: Atlas::new(textures),
            fonts: text::Fonts::load()?,
            size: Vec2::ZERO,
            vertices: Vec::new(),
            indices: Vec::new(),
            page: 0,
            blend: BlendMode::Blend,
            budget: Budget::default(),
            patience: 0,
            failure: None,
        })
    }

    pub fn canvas(&self) -> &WindowCanvas {
        &self.canvas
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Sprites are good only until this changes.
    pub fn atlas_edition(&self) -> u32 {
        self.atlas.edition
    }

    pub fn frame(&mut self, draw: impl FnOnce(&mut Painter)) -> Result<()> {
        let (width, height) = self.canvas.output_size().map_err(Error::msg)?;
        let size = vec2(width as f32, height as f32);
        if std::mem::replace(&mut self.size, size) != size {
            self.atlas.clear();
        }
        self.budget = Budget::default();
        self.atlas.turntables.begin_frame();
        self.canvas.set_draw_color(BACKGROUND);
        self.canvas.clear();
        draw(self);
        self.flush();
        self.patience = 0;
        self.failure
            .take()
            .map_or(Ok(()), |failure| Err(Error::msg(failure).context("drawing failed")))
    }

    /// The next frame is to be saved, so it waits a while for its pictures to be fine.
    pub fn be_patient(&mut self) {
        self.patience = PATIENCE;
    }

    /// Makes room for another game's art.
    pub fn forget_sprites(&mut self) {
        self.flush();
        self.atlas.clear();
    }

    /// Call it between frames, once the graphics device has been reset and its textures are lost.
    pub fn renew_textures(&mut self) {
        self.atlas.drop_textures();
    }

    pub fn present(&mut self) {
        self.canvas.present();
    }

    /// As RGBA. Call it after `frame`, and before `present`.
    pub fn pixels(&self) -> Result<Vec<u8>> {
        self.canvas.read_pixels(None, PixelFormatEnum::RGBA32).map_err(Error::msg)
    }

    /// Call it after `frame`, and before `present`.
    pub fn save_png(&self, path: &Path) -> Result<()> {
        let mut pixels = self.pixels()?;
        pixels.chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
        let picture = IntSize::from_wh(self.size.x as u32, self.size.y as u32)
            .and_then(|s| Pixmap::from_vec(pixels, s));
        let saved = picture.context("the window changed size")?.save_png(path);
        saved.with_context(|| format!("can't write {}", path.display()))
    }

    /// One of the client's own pictures, about `side` pixels across.
    pub fn shape(&mut self, shape: Shape, side: f32, colour: Colour) -> Sprite {
        let side = side.ceil().clamp(2.0, 512.0) as u32;
        self.atlas.sprite(Key::Shape(shape, side, colour), || raster::shape(shape, side, colour))
    }

    /// One of a pack's pictures, to be shown at `size` pixels. It is made anew on each call, so keep
    /// it. A PNG that isn't shrunk keeps hard-edged pixels.
    pub fn image(
        &mut self,
        image: &Image,
        size: Vec2,
        longest_side: u32,
        colour: Colour,
        allowance: Allowance,
    ) -> (Option<Sprite>, Receipt) {
        let is_enlarged = size.cmpge(UVec2::from(image.size).as_vec2()).all();
        let filter = match image.picture {
            Picture::Png(_) if is_enlarged => Filter::Crisp,
            _ => Filter::Smooth,
        };
        let resolution = raster::resolution(image, size, longest_side);
        let (bitmap, receipt) = raster::image_within(image, resolution, colour, allowance);
        let sprite = bitmap.and_then(|bitmap| {
            let is_whole = receipt.full_work.is_none();
            let turntable = (self.is_software && filter == Filter::Smooth && is_whole)
                .then(|| self.atlas.turntables.add(&bitmap))
                .flatten();
            Some(Sprite { turntable, ..self.atlas.add(bitmap, filter)? })
        });
        (sprite, receipt)
    }

    /// Draws inside `area` only.
    pub fn clipped(&mut self, area: Area, draw: impl FnOnce(&mut Painter)) {
        self.flush();
        let (corner, size) = (area.corner.as_ivec2(), area.size.as_uvec2());
        self.canvas.set_clip_rect(Rect::new(corner.x, corner.y, size.x, size.y));
        draw(self);
        self.flush();
        self.canvas.set_clip_rect(None);
    }

    /// What is drawn in here adds its light to what is there.
    pub fn glowing(&mut self, draw: impl FnOnce(&mut Painter)) {
        self.flush();
        self.blend = BlendMode::Add;
        draw(self);
        self.flush();
        self.blend = BlendMode::Blend;
    }

    pub fn stamp(&mut self, sprite: Sprite, centre: Vec2, size: Vec2, tint: Colour) {
        self.stamp_turned(sprite, centre, size, Vec2::NEG_Y, tint);
    }

    /// The sprite's top points along `up`, which is 1 long.
    pub fn stamp_turned(
        &mut self,
        sprite: Sprite,
        centre: Vec2,
        size: Vec2,
        up: Vec2,
        tint: Colour,
    ) {
        let Some(quad) = self.afford_quad(Quad { sprite, centre, size, up }) else { return };
        let Quad { sprite, centre, size, .. } = quad;
        let may_go_directly = self.is_software || (sprite.is_opaque && self.prefers_direct(size));
        if may_go_directly && self.stamp_directly(sprite, centre, size, up, tint) {
            return;
        }
        if self.is_software && quad.overflows_software() {
            quad.tiles().for_each(|tile| self.add_to_batch(tile, tint));
        } else {
            self.add_to_batch(quad, tint);
        }
    }

    #[inline]
    fn add_to_batch(&mut self, Quad { sprite, centre, size, up }: Quad, tint: Colour) {
        if sprite.page != self.page {
            self.flush();
            self.page = sprite.page;
        }
        let (right, down) = (up.perp() * size.x / 2.0, -up * size.y / 2.0);
        // On whole pixels, no sample falls on the line between a part and its neighbour.
        let is_on_grid = sprite.filter == Filter::Crisp && up.x * up.y == 0.0;
        let reach = (right + down).abs();
        let centre = if is_on_grid { (centre - reach + 0.5).floor() + reach } else { centre };
        let (low, high) = (sprite.low, sprite.high);
        let corners = [
            (centre - right - down, low),
            (centre + right - down, vec2(high.x, low.y)),
            (centre + right + down, high),
            (centre - right + down, vec2(low.x, high.y)),
        ];
        let first = self.vertices.len() as u32;
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        self.vertices.extend(corners.map(|(at, texel)| Vertex {
            position: FPoint::new(at.x, at.y),
            color: tint.into(),
            tex_coord: FPoint::new(texel.x, texel.y),
        }));
    }

    /// A white `shape`, tinted.
    pub fn icon(&mut self, shape: Shape, centre: Vec2, side: f32, tint: Colour) {
        let sprite = self.shape(shape, side, Colour::WHITE);
        self.stamp(sprite, centre, Vec2::splat(side), tint);
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        if self.prefers_direct(area.size) {
            if self.afford_fill(area) {
                self.fill_directly(area, colour);
            }
            return;
        }
        let white = || Some(raster::Bitmap { width: 1, height: 1, pixels: vec![[u8::MAX; 4]] });
        let sprite = self.atlas.sprite(Key::Solid, white);
        self.stamp(sprite, area.at(0.5, 0.5), area.size, colour);
    }

    /// A box with round corners.
    pub fn panel(&mut self, area: Area, radius: f32, tint: Colour) {
        let (area, radius) = fitted(area, radius);
        self.rim(area, radius, tint);
        if area.size.min_element() > 2.0 * radius {
            self.fill(area.grown(-radius), tint);
        }
    }

    /// Only as far in as `radius`, for a panel whose middle will be covered.
    pub fn rim(&mut self, area: Area, radius: f32, tint: Colour) {
        let (area, radius) = fitted(area, radius);
        let side = 2 * radius as u32 + 2;
        let disc = self.atlas.sprite(Key::Panel(side), || raster::panel(side));
        for (slice, part, place) in nine_slices(disc, area, radius) {
            match slice {
                0 | 2 | 6 | 8 => self.stamp(part, place.at(0.5, 0.5), place.size, tint),
                4 => {}
                _ => self.fill(place, tint),
            }
        }
    }

    /// The edge of such a box, as a `line` so many pixels wide, and faintly its inside.
    pub fn outline(&mut self, area: Area, radius: f32, line: f32, tint: Colour) {
        let line = line.round().max(1.0);
        let area = Area::around(area.at(0.5, 0.5), area.size.max(Vec2::splat(2.0 * line)));
        let (area, radius) = fitted(area, radius.max(line));
        let (side, line) = (2 * radius as u32 + 2, line as u32);
        let key = Key::Outline(side, line);
        let making = if self.atlas.has(&key) { 0.0 } else { SHAPE_PIXEL * (side * side) as f32 };
        if !self.afford(making, area) {
            return;
        }
        let disc = self.atlas.sprite(key, || raster::outline(side, line));
        for (_, part, place) in nine_slices(disc, area, radius) {
            self.stamp(part, place.at(0.5, 0.5), place.size, tint);
        }
    }

    #[inline]
    fn flush(&mut self) {
        if self.indices.is_empty() {
            return;
        }
        if let Some(texture) = self.atlas.texture(self.page) {
            texture.set_blend_mode(self.blend);
            let drawn =
                self.canvas.render_geometry(&self.vertices, Some(texture), &self.indices[..]);
            self.note(drawn);
        }
        self.vertices.clear();
        self.indices.clear();
    }

    #[inline]
    fn note(&mut self, drawn: Result<(), String>) {
        if let Err(failure) = drawn {
            self.failure.get_or_insert(failure);
        }
    }
}

/// A box on whole pixels, with a radius that fits both it and the atlas.
fn fitted(area: Area, radius: f32) -> (Area, f32) {
    let (corner, size) = (area.corner.round(), area.size.round());
    let largest = (size.min_element() / 2.0).min((raster::LARGEST_SIDE / 2 - 1) as f32);
    (Area { corner, size }, radius.min(largest).floor().max(1.0))
}

/// Cuts up a disc to make a box: each slice's number, row by row, its part, and its place.
fn nine_slices(
    disc: Sprite,
    area: Area,
    radius: f32,
) -> impl Iterator<Item = (usize, Sprite, Area)> {
    let side = 2.0 * radius + 2.0;
    let edges = [Vec2::ZERO, Vec2::splat(radius), area.size - radius, area.size];
    // The disc's middle two pixels are alike, so the middle slices stretch from between them.
    let cuts = [(0.0, radius), (radius + 0.5, radius + 1.5), (radius + 2.0, side)];
    (0..9).filter_map(move |slice| {
        let (row, column) = (slice / 3, slice % 3);
        let (low, high) =
            (vec2(edges[column].x, edges[row].y), vec2(edges[column + 1].x, edges[row + 1].y));
        let texels = (vec2(cuts[column].0, cuts[row].0), vec2(cuts[column].1, cuts[row].1));
        let place = Area { corner: area.corner + low, size: high - low };
        high.cmpgt(low).all().then(|| (slice, disc.part(texels.0 / side, texels.1 / side), place))
    })
}
