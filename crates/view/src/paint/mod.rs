//! The [`Painter`], which turns sprites, shapes and text into a [`DrawList`], in the window's real
//! pixels.

mod area;
mod atlas;
mod bend;
mod bloom;
mod budget;
mod chunked_image;
mod colour;
mod display;
mod draw_list;
mod fast_paths;
mod free_mesh;
mod mesh;
mod mipmaps;
mod other_scripts;
mod panels;
mod primitive;
mod quad;
mod quality;
mod raster;
mod rotation_cache;
mod shading;
mod strip;
mod targets;
#[cfg(test)]
mod tests;
mod text;

pub use area::{Area, is_near, point};
pub use atlas::{Sprite, longest_side};
pub use bend::Ripple;
pub use budget::LAYER_WORK;
pub use chunked_image::ChunkedImage;
pub use colour::Colour;
pub use display::{Display, Form};
pub use draw_list::{
    Blend, Command, DrawList, DrawnText, Filter, Rect, TextBox, Texture, TextureChange, TextureKind,
};
pub use free_mesh::MeshTexture;
pub use mesh::{Mesh, Vertex};
pub use mipmaps::Mipmaps;
pub use other_scripts::Typesetter;
pub use primitive::Primitive;
pub use quality::{Quality, QualityGovernor};
pub use raster::{Bitmap, RasterCost, Shape, WorkLimit};
pub use rotation_cache::LARGEST_ROTATED_SIDE;
pub use strip::StripPath;
pub use targets::Target;
pub use text::{Face, TextStyle};

use atlas::{Atlas, Key};
use budget::Budget;
use glam::{UVec2, Vec2};
use quad::Quad;
use targets::TargetPool;
use wingmate_content::art::{Image, MILLISECOND, Picture, Work};

const BACKGROUND: Colour = Colour::rgb([5, 6, 14]);
/// What a frame that is being saved may spend on rasterising pictures.
const SAVED_FRAME_WORK: Work = 1500 * MILLISECOND;

/// What will draw the list. It decides which commands are cheapest, and what a frame can afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Gpu,
    /// SDL's software renderer.
    Software,
}

#[derive(Clone, Copy, Debug)]
pub struct WindowSize {
    pub pixels: UVec2,
    /// The units of the pointer, which on a dense display are larger than pixels.
    pub points: UVec2,
}

impl WindowSize {
    /// With one point to a pixel.
    pub fn new(width: u32, height: u32) -> WindowSize {
        let pixels = UVec2::new(width, height);
        WindowSize { pixels, points: pixels }
    }
}

pub struct Painter {
    list: DrawList,
    is_software: bool,
    /// Its frames go to files, so they may take longer.
    is_saving: bool,
    is_unordered: bool,
    records_text: bool,
    atlas: Atlas,
    targets: TargetPool,
    /// `None` is the window.
    target: Option<Texture>,
    fonts: text::Fonts,
    size: Vec2,
    points_per_pixel: Vec2,
    batch: Batch,
    blend: Blend,
    clip: Option<Rect>,
    pub budget: Budget,
    pub display: Display,
    pub quality: Quality,
    /// What this frame may spend on rasterising, if it can wait longer than one on show.
    pub(crate) raster_work: Work,
}

/// The triangles at the end of the list's mesh that no command draws yet.
#[derive(Clone, Copy, Default)]
struct Batch {
    texture: Option<Texture>,
    first_vertex: u32,
    first_index: u32,
}

impl Painter {
    pub fn new(backend: Backend) -> Painter {
        Painter {
            list: DrawList::default(),
            is_software: backend == Backend::Software,
            is_saving: false,
            is_unordered: false,
            records_text: false,
            atlas: Atlas::default(),
            targets: TargetPool::default(),
            target: None,
            fonts: text::Fonts::load(),
            size: Vec2::ZERO,
            points_per_pixel: Vec2::ONE,
            batch: Batch::default(),
            blend: Blend::Alpha,
            clip: None,
            budget: Budget::default(),
            display: Display::default(),
            quality: Quality::default(),
            raster_work: 0,
        }
    }

    pub fn setting_text_with(mut self, typesetter: impl Typesetter + 'static) -> Painter {
        self.fonts.others.typesetter = Some(Box::new(typesetter));
        self
    }

    /// For tests: its lists also say what text they show, in [`DrawList::texts`].
    pub fn recording_text(self) -> Painter {
        Painter { records_text: true, ..self }
    }

    /// Of the window, or of the target that is being drawn on, in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn points_per_pixel(&self) -> Vec2 {
        self.points_per_pixel
    }

    /// An `area` of pixels, as the pointer and the platform measure it.
    pub fn in_points(&self, area: Area) -> Area {
        Area {
            corner: area.corner * self.points_per_pixel,
            size: area.size * self.points_per_pixel,
        }
    }

    pub fn note_caret(&mut self, caret: Area) {
        self.list.caret = Some(self.in_points(caret));
    }

    pub fn show_text_box(&mut self, text_box: TextBox) {
        self.list.text_box = Some(text_box);
    }

    /// Sprites are good only until this changes.
    pub fn atlas_edition(&self) -> u32 {
        self.atlas.edition
    }

    pub fn frame(&mut self, window: WindowSize, draw: impl FnOnce(&mut Painter)) -> &DrawList {
        self.list.begin_frame();
        let size = window.pixels.as_vec2();
        if std::mem::replace(&mut self.size, size) != size
            || self.fonts.others.has_filled_its_share()
        {
            self.atlas.clear(&mut self.list);
        }
        self.points_per_pixel = window.points.as_vec2() / size;
        (self.batch, self.budget) = Default::default();
        self.atlas.rotations.begin_frame();
        self.push(Command::Clear(BACKGROUND));
        draw(self);
        self.flush();
        self.raster_work = 0;
        self.targets.finish_frame(&mut self.list);
        self.list.finish_frame();
        &self.list
    }

    /// The next frame is to be saved, so it waits a while for its pictures to be fine.
    pub fn wait_for_pictures(&mut self) {
        (self.raster_work, self.is_saving) = (SAVED_FRAME_WORK, true);
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Whether there is no GPU, and a player is waiting for each frame.
    pub fn draws_slowly(&self) -> bool {
        self.is_software && !self.is_saving
    }

    /// And it is at the lowest quality, where whatever costs milliseconds and only decorates is left out.
    pub fn is_frugal(&self) -> bool {
        self.draws_slowly() && self.quality == Quality::Low
    }

    /// Makes room for another game's art.
    pub fn clear_atlas(&mut self) {
        self.flush();
        self.atlas.clear(&mut self.list);
    }

    /// Call it between frames, once the graphics device has been reset and its textures are lost.
    /// The next list frees them all, and makes anew those that it needs.
    pub fn renew_textures(&mut self) {
        self.atlas.free_textures(&mut self.list);
        self.targets.free_spare(&mut self.list);
    }

    /// One of the built-in pictures, about `side` pixels across.
    pub fn shape(&mut self, shape: Shape, side: f32, colour: Colour) -> Sprite {
        let side = side.ceil().clamp(2.0, 512.0) as u32;
        self.atlas.sprite(&mut self.list, Key::Shape(shape, side, colour), || {
            raster::shape(shape, side, colour)
        })
    }

    /// One of a pack's pictures, to be shown at `size` pixels. It is made anew on each call, so keep
    /// it. A picture of pixels that isn't shrunk keeps hard-edged pixels.
    pub fn image(
        &mut self,
        image: &Image,
        size: Vec2,
        longest_side: u32,
        colour: Colour,
        limit: WorkLimit,
    ) -> (Option<Sprite>, RasterCost) {
        let is_enlarged = size.cmpge(UVec2::from(image.size).as_vec2()).all();
        let filter = match image.picture {
            Picture::Raster(_) | Picture::Collage(_) if is_enlarged => Filter::Crisp,
            _ => Filter::Smooth,
        };
        let resolution = raster::resolution(image, size, longest_side);
        let (bitmap, cost) = raster::image_within(image, resolution, colour, limit);
        let sprite = bitmap.and_then(|bitmap| {
            let is_whole = cost.full_work.is_none();
            let rotations = (self.is_software && filter == Filter::Smooth && is_whole)
                .then(|| self.atlas.rotations.add(&bitmap))
                .flatten();
            Some(Sprite { rotations, ..self.atlas.add(&mut self.list, bitmap, filter)? })
        });
        (sprite, cost)
    }

    /// Draws inside `area` only.
    pub fn clipped(&mut self, area: Area, draw: impl FnOnce(&mut Painter)) {
        let size = area.size.as_uvec2().max(UVec2::ONE);
        self.set_clip(Some(Rect { corner: area.corner.as_ivec2().into(), size: size.into() }));
        draw(self);
        self.set_clip(None);
    }

    fn set_clip(&mut self, clip: Option<Rect>) {
        self.clip = clip;
        self.push(Command::Clip(clip));
    }

    /// For what changes between blends too often for `additive`. Put it back afterwards.
    pub fn set_blend(&mut self, blend: Blend) {
        if blend != self.blend {
            self.flush();
            self.blend = blend;
        }
    }

    /// What is drawn in here adds its light to what is there.
    pub fn additive(&mut self, draw: impl FnOnce(&mut Painter)) {
        self.blending(Blend::Add, draw);
    }

    fn blending(&mut self, blend: Blend, draw: impl FnOnce(&mut Painter)) {
        self.flush();
        let outer = std::mem::replace(&mut self.blend, blend);
        draw(self);
        self.flush();
        self.blend = outer;
    }

    pub fn sprite(&mut self, sprite: Sprite, centre: Vec2, size: Vec2, tint: Colour) {
        self.sprite_rotated(sprite, centre, size, Vec2::NEG_Y, tint);
    }

    /// The sprite's top points along `up`, which is 1 long.
    pub fn sprite_rotated(
        &mut self,
        sprite: Sprite,
        centre: Vec2,
        size: Vec2,
        up: Vec2,
        tint: Colour,
    ) {
        let Some(quad) = self.afford_quad(Quad { sprite, centre, size, up }) else { return };
        let Quad { sprite, size, .. } = quad;
        let may_go_directly = self.is_software || (sprite.is_opaque && self.prefers_direct(size));
        if may_go_directly && self.copy_directly(quad, tint) {
            return;
        }
        if self.is_software && quad.overflows_software() {
            self.add_tiles_to_batch(quad, tint);
        } else {
            self.add_to_batch(quad, tint);
        }
    }

    #[cold]
    fn add_tiles_to_batch(&mut self, quad: Quad, tint: Colour) {
        quad.tiles().for_each(|tile| self.add_to_batch(tile, tint));
    }

    // In WebAssembly a call copies the quad through memory.
    #[inline(always)]
    fn add_to_batch(&mut self, Quad { sprite, centre, size, up }: Quad, tint: Colour) {
        let Some(page) = self.atlas.texture(sprite.page) else { return };
        self.use_texture(Some(page));
        let (right, down) = (up.perp() * size.x / 2.0, -up * size.y / 2.0);
        // On whole pixels, no sample falls on the line between a part and its neighbour.
        let is_on_grid = sprite.filter == Filter::Crisp && up.x * up.y == 0.0;
        let reach = (right + down).abs();
        let centre = if is_on_grid { (centre - reach + 0.5).floor() + reach } else { centre };
        let corners = [
            centre - right - down,
            centre + right - down,
            centre + right + down,
            centre - right + down,
        ];
        let vertices = mesh::quad(corners, [sprite.low, sprite.high], tint);
        self.list.mesh.add_quad_from(self.batch.first_vertex, vertices);
    }

    /// A white `shape`, tinted.
    pub fn icon(&mut self, shape: Shape, centre: Vec2, side: f32, tint: Colour) {
        let sprite = self.shape(shape, side, Colour::WHITE);
        self.sprite(sprite, centre, Vec2::splat(side), tint);
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        if self.prefers_direct(area.size) {
            if self.afford_fill(area) {
                self.fill_directly(area, colour);
            }
            return;
        }
        let white = || Some(Bitmap { width: 1, height: 1, pixels: vec![[u8::MAX; 4]] });
        let sprite = self.atlas.sprite(&mut self.list, Key::Solid, white);
        self.sprite(sprite, area.at(0.5, 0.5), area.size, colour);
    }

    /// Ends the batch, if the next triangles need another texture.
    #[inline]
    fn use_texture(&mut self, texture: Option<Texture>) {
        if texture != self.batch.texture {
            self.flush();
            self.batch.texture = texture;
        }
    }

    #[inline]
    fn flush(&mut self) {
        if self.list.mesh.indices.len() > self.batch.first_index as usize {
            self.end_batch();
        }
    }

    fn end_batch(&mut self) {
        let Batch { texture, first_vertex, first_index } = self.batch;
        let Mesh { vertices, indices } = &self.list.mesh;
        let (vertices, indices) =
            (first_vertex..vertices.len() as u32, first_index..indices.len() as u32);
        self.batch = Batch { texture, first_vertex: vertices.end, first_index: indices.end };
        let blend = self.blend;
        self.list.commands.push(Command::Triangles { texture, blend, vertices, indices });
    }

    /// After the triangles that are waiting.
    #[inline]
    fn push(&mut self, command: Command) {
        self.flush();
        self.list.commands.push(command);
    }
}
