//! A picture in several sizes, for showing at any distance. SDL's renderer keeps none of its own.

use super::raster::{self, Bitmap, RasterCost, WorkLimit};
use super::{Colour, Filter, Painter, Sprite};
use glam::{UVec2, Vec2, uvec2};
use std::iter::successors;
use wingmate_content::art::scenes::ScenePicture;

const SMALLEST_SIDE: u32 = 8;

/// Each level is half as wide as the last.
pub struct Mipmaps {
    /// Of the first level.
    pub size: Vec2,
    /// It is mostly translucent, as a cloud is.
    pub is_soft: bool,
    /// For a GPU.
    sprites: Vec<Sprite>,
    /// The same shapes in white, from the second level on. A soft picture has none.
    silhouettes: Vec<Sprite>,
    /// For when there is no GPU. They are premultiplied, and have borders.
    bitmaps: Vec<Bitmap>,
}

fn nearest<T>(levels: &[T], level: usize) -> Option<&T> {
    levels.get(level).or(levels.last())
}

impl Mipmaps {
    /// For where so many texels of the first level fall on one pixel.
    pub fn level_for(texels: f32) -> usize {
        (texels.log2() / 2.0 + 0.6) as usize
    }

    pub fn sprite(&self, level: usize) -> Option<Sprite> {
        nearest(&self.sprites, level).copied()
    }

    pub fn silhouette(&self, level: usize) -> Option<Sprite> {
        nearest(&self.silhouettes, level.saturating_sub(1)).copied()
    }

    pub fn bitmap(&self, level: usize) -> Option<&Bitmap> {
        nearest(&self.bitmaps, level)
    }
}

impl Painter {
    /// They are made anew on each call, so keep them.
    pub fn mipmaps(
        &mut self,
        ScenePicture { image, colour, resolution }: &ScenePicture,
        limit: WorkLimit,
    ) -> (Option<Mipmaps>, RasterCost) {
        let (bitmap, cost) = raster::image_within(image, *resolution, Colour::rgb(*colour), limit);
        (bitmap.and_then(|bitmap| self.add_mipmaps(bitmap)), cost)
    }

    fn add_mipmaps(&mut self, bitmap: Bitmap) -> Option<Mipmaps> {
        let count = |least: u8| bitmap.pixels.iter().filter(|pixel| pixel[3] >= least).count();
        let (is_opaque, is_soft) =
            (count(u8::MAX) == bitmap.pixels.len(), 3 * count(200) < count(raster::FAINTEST));
        let (size, (sprites, silhouettes, bitmaps)) = (bitmap.size(), Default::default());
        let mut mipmaps = Mipmaps { size, is_soft, sprites, silhouettes, bitmaps };
        let levels: Vec<Bitmap> = successors(Some(bitmap), halved).collect();
        if self.is_software {
            mipmaps.bitmaps = levels.iter().map(|it| premultiplied(it).with_border()).collect();
            return Some(mipmaps);
        }
        let shaped = if is_soft { 0 } else { levels.len() };
        let first = if is_opaque { usize::MAX } else { 1 }.min(levels.len() - 1).min(shaped);
        let white: Vec<Bitmap> =
            levels[first..shaped].iter().map(|it| recoloured(it, |_, _| u8::MAX)).collect();
        // On one page, a face's picture and its silhouette need no change of texture.
        let (sheet, parts) = sheet_of([&levels[..1], &levels[1..], &white]);
        let whole = self.atlas.add(&mut self.list, sheet, Filter::Smooth)?;
        mipmaps.sprites = parts.into_iter().map(|[from, to]| whole.part(from, to)).collect();
        mipmaps.silhouettes = mipmaps.sprites.split_off(levels.len());
        Some(mipmaps)
    }
}

/// Also gives the corners of each picture, as shares of the whole.
fn sheet_of(columns: [&[Bitmap]; 3]) -> (Bitmap, Vec<[Vec2; 2]>) {
    let (mut placed, mut size) = (Vec::new(), UVec2::ZERO);
    for column in columns {
        let mut corner = size.with_y(0);
        for bordered in column.iter().map(Bitmap::with_border) {
            let end = corner + uvec2(bordered.width, bordered.height);
            placed.push((corner, end, bordered));
            (size, corner.y) = (size.max(end), end.y);
        }
    }
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    for (corner, _, bitmap) in &placed {
        for (y, row) in (corner.y..).zip(bitmap.pixels.chunks(bitmap.width as usize)) {
            pixels[(y * size.x + corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
    }
    let share = |texel: UVec2| texel.as_vec2() / size.as_vec2();
    let parts = placed.iter().map(|&(corner, end, _)| [corner + 1, end - 1].map(share)).collect();
    (Bitmap { width: size.x, height: size.y, pixels }, parts)
}

fn premultiplied(bitmap: &Bitmap) -> Bitmap {
    recoloured(bitmap, |channel, alpha| (u16::from(channel) * u16::from(alpha) / 255) as u8)
}

/// `change` is given each channel, with its pixel's opacity.
fn recoloured(bitmap: &Bitmap, change: impl Fn(u8, u8) -> u8) -> Bitmap {
    let pixel = |&[red, green, blue, alpha]: &[u8; 4]| {
        [change(red, alpha), change(green, alpha), change(blue, alpha), alpha]
    };
    Bitmap { pixels: bitmap.pixels.iter().map(pixel).collect(), ..*bitmap }
}

/// Colours are weighed by their opacity, or clear pixels would darken every edge.
fn halved(bitmap: &Bitmap) -> Option<Bitmap> {
    let (width, height) = (bitmap.width.div_ceil(2), bitmap.height.div_ceil(2));
    let at = |x: u32, y: u32| {
        let index = y.min(bitmap.height - 1) * bitmap.width + x.min(bitmap.width - 1);
        let texel = glam::U8Vec4::from(bitmap.pixels[index as usize]).as_uvec4();
        texel.with_w(1) * texel.w
    };
    let pixel = |index: u32| {
        let (x, y) = (index % width * 2, index / width * 2);
        let sum = at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1);
        (sum / sum.w.max(1)).with_w(sum.w / 4).as_u8vec4().into()
    };
    (width.max(height) >= SMALLEST_SIDE).then(|| Bitmap {
        width,
        height,
        pixels: (0..width * height).map(pixel).collect(),
    })
}
