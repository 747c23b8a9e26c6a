//! Small pictures, turned in advance. SDL's software renderer copies an upright picture twenty
//! times as fast as it fills the two triangles of a turned one.

use super::raster::{self, Bitmap, FAINTEST};
use super::{DrawList, Filter, Texture, TextureChange, TextureKind};
use glam::{IVec2, Vec2};

/// Directions are spaced evenly round a diamond, not a circle, so finding one takes no arctangent.
/// They are under six degrees apart.
const DIRECTIONS_A_QUARTER: usize = 20;
const DIRECTIONS: usize = 4 * DIRECTIONS_A_QUARTER;
/// On a larger picture, the steps between directions would show.
pub const LARGEST_ROTATED_SIDE: u32 = 72;
const MAX_PICTURES: usize = 512;
/// Of the squares round them all. With all their rotations, they take about 200 MB at the very most.
const MAX_PIXELS: u32 = 64 * LARGEST_ROTATED_SIDE * LARGEST_ROTATED_SIDE;
/// Of pictures that are turned in one frame. Past it, the rest are triangles until the next.
const PIXELS_A_FRAME: u32 = 1 << 20;

/// Each has a texture of its own, whose rows lie together in the processor's cache.
pub struct RotatedSprite {
    pub texture: Texture,
    /// From the picture's centre. What is clear round the picture has been cut off.
    pub corner: Vec2,
    /// Corners at which it is still to be drawn.
    pub waiting: Vec<[i32; 2]>,
}

struct Entry {
    upright: Bitmap,
    /// Clockwise from upright, each made when it is first wanted.
    rotations: Vec<Option<RotatedSprite>>,
}

#[derive(Default)]
pub struct RotationCache {
    entries: Vec<Entry>,
    pixels: u32,
    pixels_left: u32,
}

impl RotationCache {
    pub fn begin_frame(&mut self) {
        self.pixels_left = PIXELS_A_FRAME;
    }

    pub fn clear(&mut self, list: &mut DrawList) {
        self.sprites().for_each(|sprite| list.free_texture(sprite.texture));
        self.entries.clear();
        self.pixels = 0;
    }

    /// Its number, unless it is too large or there are too many.
    pub fn add(&mut self, bitmap: &Bitmap) -> Option<u16> {
        let side = bitmap.width.max(bitmap.height);
        let pixels = self.pixels + side * side;
        if side > LARGEST_ROTATED_SIDE || pixels > MAX_PIXELS || self.entries.len() == MAX_PICTURES
        {
            return None;
        }
        self.pixels = pixels;
        let rotations = std::iter::repeat_with(|| None).take(DIRECTIONS).collect();
        self.entries.push(Entry { upright: bitmap.clone(), rotations });
        Some(self.entries.len() as u16 - 1)
    }

    pub fn sprites(&mut self) -> impl Iterator<Item = &mut RotatedSprite> {
        self.entries.iter_mut().flat_map(|entry| entry.rotations.iter_mut().flatten())
    }

    /// The picture with its top about along `up`, if `size` is its own.
    #[inline]
    pub fn get(
        &mut self,
        list: &mut DrawList,
        number: u16,
        size: Vec2,
        up: Vec2,
    ) -> Option<&mut RotatedSprite> {
        let Entry { upright, rotations } = self.entries.get_mut(usize::from(number))?;
        if size != upright.size() {
            return None;
        }
        let direction = direction_of(up);
        let sprite = &mut rotations[direction];
        if sprite.is_none() && self.pixels_left > 0 {
            let pixels = upright.width.max(upright.height).pow(2);
            self.pixels_left = self.pixels_left.saturating_sub(pixels);
            *sprite = make(list, upright, direction);
        }
        sprite.as_mut()
    }
}

#[inline]
fn direction_of(up: Vec2) -> usize {
    let quarters_from_up = 1.0 + up.y / up.abs().element_sum();
    let steps = (quarters_from_up * DIRECTIONS_A_QUARTER as f32 + 0.5) as usize % DIRECTIONS;
    if up.x < 0.0 { (DIRECTIONS - steps) % DIRECTIONS } else { steps }
}

fn degrees_of(direction: usize) -> f32 {
    let (quarters, steps) = (direction / DIRECTIONS_A_QUARTER, direction % DIRECTIONS_A_QUARTER);
    90.0 * quarters as f32
        + (steps as f32).atan2((DIRECTIONS_A_QUARTER - steps) as f32).to_degrees()
}

#[cold]
fn make(list: &mut DrawList, upright: &Bitmap, direction: usize) -> Option<RotatedSprite> {
    let (mut bitmap, corner) = raster::turned(upright, degrees_of(direction))?;
    // SDL skips what is quite clear and copies what is quite solid; only the rest is blended.
    for [.., alpha] in &mut bitmap.pixels {
        *alpha = match *alpha {
            ..FAINTEST => 0,
            solid if u8::MAX - solid < FAINTEST => u8::MAX,
            between => between,
        };
    }
    let size = [bitmap.width as u16, bitmap.height as u16];
    let texture = list.create_texture(size, TextureKind::Translucent, Filter::Crisp);
    list.change_texture(TextureChange::Update { texture, corner: IVec2::ZERO, bitmap });
    Some(RotatedSprite { texture, corner, waiting: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn every_heading_is_drawn_within_three_degrees() {
        for degrees in (0..3600).map(|tenths| tenths as f32 / 10.0) {
            let up = Vec2::from_angle(degrees.to_radians()).rotate(Vec2::NEG_Y);
            let error = (degrees_of(direction_of(up)) - degrees + 180.0).rem_euclid(360.0) - 180.0;
            assert!(error.abs() < 3.0, "{degrees} is off by {error}");
        }
    }

    #[test]
    fn a_picture_turns_clockwise_about_its_centre_and_loses_its_clear_margin() {
        let (red, blue, clear) = ([255, 0, 0, 255], [0, 0, 255, 255], [0; 4]);
        let pixels = [red, blue, blue, clear].iter().flat_map(|&row| [row; 2]).collect();
        let upright = Bitmap { width: 2, height: 4, pixels };

        let (same, corner) = raster::turned(&upright, 0.0).unwrap();
        assert_eq!((&same.pixels[..], corner), (&upright.pixels[..6], vec2(-1.0, -2.0)));
        let (quarter, corner) = raster::turned(&upright, 90.0).unwrap();
        assert_eq!((quarter.pixels, corner), ([blue, blue, red].repeat(2), vec2(-1.0, -1.0)));
    }
}
