//! Small pictures, turned in advance. SDL's software renderer copies an upright picture twenty
//! times as fast as it fills the two triangles of a turned one.

use super::raster::{self, Bitmap};
use glam::Vec2;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{Texture, TextureCreator};
use sdl2::video::WindowContext;
use std::f32::consts::TAU;

const DIRECTIONS: usize = 64;
/// On a larger picture, the steps between directions would show.
const LARGEST_SIDE: u32 = 72;
/// With all their turns, at most 170 MB.
const MAX_PICTURES: usize = 64;

/// Each has a texture of its own, whose rows lie together in the processor's cache.
pub struct Turn<'t> {
    pub texture: Texture<'t>,
    /// From the picture's centre. What is clear round the picture has been cut off.
    pub corner: Vec2,
    pub size: [u32; 2],
    /// Corners at which it is still to be drawn.
    pub waiting: Vec<[i32; 2]>,
}

struct Turntable<'t> {
    upright: Bitmap,
    /// Clockwise from upright, each made when it is first wanted.
    turns: Vec<Option<Turn<'t>>>,
}

pub struct Turntables<'t> {
    textures: &'t TextureCreator<WindowContext>,
    tables: Vec<Turntable<'t>>,
}

impl<'t> Turntables<'t> {
    pub fn new(textures: &'t TextureCreator<WindowContext>) -> Turntables<'t> {
        Turntables { textures, tables: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.tables.clear();
    }

    /// Its number, unless it is too large or there are too many.
    pub fn add(&mut self, bitmap: &Bitmap) -> Option<u16> {
        if bitmap.width.max(bitmap.height) > LARGEST_SIDE || self.tables.len() == MAX_PICTURES {
            return None;
        }
        let turns = std::iter::repeat_with(|| None).take(DIRECTIONS).collect();
        self.tables.push(Turntable { upright: bitmap.clone(), turns });
        Some(self.tables.len() as u16 - 1)
    }

    pub fn turns(&mut self) -> impl Iterator<Item = &mut Turn<'t>> {
        self.tables.iter_mut().flat_map(|table| table.turns.iter_mut().flatten())
    }

    /// The picture with its top about along `up`, if `size` is its own.
    #[inline]
    pub fn turn(&mut self, number: u16, size: Vec2, up: Vec2) -> Option<&mut Turn<'t>> {
        let Turntable { upright, turns } = self.tables.get_mut(usize::from(number))?;
        if size != upright.size() {
            return None;
        }
        let share = if up == Vec2::NEG_Y { 0.0 } else { up.x.atan2(-up.y) / TAU };
        let direction = ((share + 1.0) * DIRECTIONS as f32 + 0.5) as usize % DIRECTIONS;
        let turn = &mut turns[direction];
        if turn.is_none() {
            *turn = make(self.textures, upright, direction);
        }
        turn.as_mut()
    }
}

#[cold]
fn make<'t>(
    textures: &'t TextureCreator<WindowContext>,
    upright: &Bitmap,
    direction: usize,
) -> Option<Turn<'t>> {
    let (mut bitmap, corner) =
        raster::turned(upright, 360.0 * direction as f32 / DIRECTIONS as f32)?;
    // SDL skips what is quite clear and copies what is quite solid; only the rest is blended.
    for [.., alpha] in &mut bitmap.pixels {
        *alpha = match *alpha {
            ..12 => 0,
            244.. => u8::MAX,
            between => between,
        };
    }
    let size @ [width, height] = [bitmap.width, bitmap.height];
    let mut texture =
        textures.create_texture_static(PixelFormatEnum::ARGB8888, width, height).ok()?;
    texture.update(None, &bitmap.bgra(), width as usize * 4).ok()?;
    Some(Turn { texture, corner, size, waiting: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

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
