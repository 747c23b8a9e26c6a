//! A picture of a map, of any size, as chunks that each fit a page of the atlas.

use super::atlas::{ChunkKey, Key};
use super::raster::{Bitmap, LARGEST_SIDE};
use super::{Colour, Filter, Painter, Sprite};
use glam::{UVec2, Vec2, uvec2};
use wingmate_content::map::Cut;

/// With their borders, sixteen fill a page. Larger ones would leave more of it unused.
const CHUNK_SIDE: u32 = (LARGEST_SIDE + 2) / 4 - 2;

pub struct ChunkedImage {
    /// In the picture's own pixels.
    pub size: Vec2,
    /// Each with its corners, as shares of the whole.
    chunks: Vec<(Sprite, Vec2, Vec2)>,
}

impl ChunkedImage {
    /// The most that one can be enlarged in advance.
    pub const MAX_ENLARGEMENT: u32 = 16;

    /// `copies` of `cut` side by side, to be shown at `zoom`. Each pixel is stored as a block
    /// `enlargement` across. The atlas keeps the chunks, so making one again takes no more room.
    pub fn new(
        painter: &mut Painter,
        cut: &Cut,
        copies: UVec2,
        enlargement: u32,
        zoom: f32,
    ) -> ChunkedImage {
        let size = UVec2::from(cut.flipped_size()) * copies;
        let filter = if zoom >= 1.0 { Filter::Crisp } else { Filter::Smooth };
        let side = CHUNK_SIDE / enlargement;
        let starts = |length| (0..length).step_by(side as usize);
        let corners = starts(size.y).flat_map(|y| starts(size.x).map(move |x| uvec2(x, y)));
        let chunk = |low: UVec2| {
            let high = (low + side).min(size);
            let key = ChunkKey {
                sheet: cut.sheet.fingerprint,
                cut: (cut.corner, cut.size, cut.flip),
                part: (low.into(), high.into()),
                enlargement,
                filter,
            };
            let sprite = painter
                .atlas
                .sprite(&mut painter.list, Key::Chunk(key), || bitmap(cut, low, high, enlargement));
            (sprite, low.as_vec2() / size.as_vec2(), high.as_vec2() / size.as_vec2())
        };
        ChunkedImage { size: size.as_vec2(), chunks: corners.map(chunk).collect() }
    }

    /// Draws it upright between two corners, which are whole pixels of the window.
    pub fn draw(&self, painter: &mut Painter, low: Vec2, high: Vec2, tint: Colour) {
        for &(sprite, from, to) in &self.chunks {
            let [from, to] = [from, to].map(|share| low + ((high - low) * share).round());
            if to.cmpgt(from.max(Vec2::ZERO)).all() && from.cmplt(painter.size).all() {
                painter.sprite(sprite, (from + to) / 2.0, to - from, tint);
            }
        }
    }

    /// Its top points along `up`, which is 1 long.
    pub fn draw_turned(
        &self,
        painter: &mut Painter,
        centre: Vec2,
        size: Vec2,
        up: Vec2,
        tint: Colour,
    ) {
        for &(sprite, from, to) in &self.chunks {
            let middle = centre + up.perp().rotate(((from + to) / 2.0 - 0.5) * size);
            painter.sprite_rotated(sprite, middle, (to - from) * size, up, tint);
        }
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }
}

/// `None` where nothing would show, which saves both the room and the drawing.
fn bitmap(cut: &Cut, low: UVec2, high: UVec2, enlargement: u32) -> Option<Bitmap> {
    let UVec2 { x: width, y: height } = (high - low) * enlargement;
    let mut pixels = Vec::with_capacity((width * height) as usize);
    for y in low.y..high.y {
        let start = pixels.len();
        for x in low.x..high.x {
            pixels.extend(std::iter::repeat_n(cut.pixel(x, y), enlargement as usize));
        }
        (1..enlargement).for_each(|_| pixels.extend_from_within(start..start + width as usize));
    }
    pixels.iter().any(|pixel| pixel[3] != 0).then_some(Bitmap { width, height, pixels })
}
