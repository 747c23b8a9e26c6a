//! Draws a scene's triangles where there is no GPU. SDL's software renderer takes several times as
//! long over them, doesn't smooth their pictures, and moves their corners to whole pixels.

use super::canvas::{Canvas, Paint, Point};
use crate::paint::Bitmap;
use glam::{U8Vec4, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles, vec4};
use std::ops::{Add, Mul, Sub};

/// How many times over a frame may cover the canvas.
const MAX_COATS: usize = 16;
/// Starting a row of a triangle costs as much as this many pixels.
const ROW: usize = 4;

pub struct SoftwareCanvas {
    size: UVec2,
    /// Each channel is from 0 to 255. The fourth is unused.
    pixels: Vec<Vec4>,
    pixels_left: usize,
}

/// What varies across a triangle. A pixel gains `texel * tint + texel's opacity * haze`, and the
/// fourth channel of that is the share of what was there that it loses.
#[derive(Clone, Copy)]
struct Shade {
    /// In texels. Only x and y are used.
    place: Vec4,
    tint: Vec4,
    haze: Vec4,
}

macro_rules! for_each_part {
    ($operation:ident::$method:ident($other:ident: $type:ty) => $place:expr, $tint:expr, $haze:expr) => {
        impl $operation<$type> for Shade {
            type Output = Shade;

            #[inline]
            fn $method(self, $other: $type) -> Shade {
                let Shade { place, tint, haze } = self;
                Shade {
                    place: place.$method($place),
                    tint: tint.$method($tint),
                    haze: haze.$method($haze),
                }
            }
        }
    };
}

for_each_part!(Add::add(other: Shade) => other.place, other.tint, other.haze);
for_each_part!(Sub::sub(other: Shade) => other.place, other.tint, other.haze);
for_each_part!(Mul::mul(factor: f32) => factor, factor, factor);

impl SoftwareCanvas {
    pub fn new(size: UVec2, background: Vec3) -> SoftwareCanvas {
        let count = size.element_product() as usize;
        let pixels = vec![(background * 255.0).extend(0.0); count];
        SoftwareCanvas { size, pixels, pixels_left: MAX_COATS * count }
    }

    pub fn finish(self, brightness: f32) -> Bitmap {
        let pixel = |pixel: &Vec4| {
            let channels = pixel.max(Vec4::ZERO).min(Vec4::splat(255.0)) * brightness;
            // Adding 2^23 leaves a float's whole part in its lowest bits, far sooner than `as` does.
            (channels + 8_388_608.0).to_array().map(|channel| channel.to_bits() as u8)
        };
        let pixels = self.pixels.iter().map(pixel).collect();
        Bitmap { width: self.size.x, height: self.size.y, pixels }
    }

    /// A pixel is the triangle's if its middle is, so neighbours neither overlap nor leave a gap.
    fn draw_triangle(&mut self, mut corners: [(Vec2, Shade); 3], picture: &Bitmap) {
        corners.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let [(top, shade), (middle, second), (bottom, third)] = corners;
        let (short, long) = (middle - top, bottom - top);
        let area = short.perp_dot(long);
        if area.abs() < 1e-3 {
            return;
        }
        let (second, third) = ((second - shade) * area.recip(), (third - shade) * area.recip());
        let (across, down) = (second * long.y - third * short.y, third * short.x - second * long.x);
        let edge = |from: Vec2, to: Vec2| (from, (to.x - from.x) / (to.y - from.y));
        let (long, upper, lower) = (edge(top, bottom), edge(top, middle), edge(middle, bottom));
        let pixel = |at: f32, most: u32| ((at + 0.5) as u32).min(most) as usize;
        let (width, middle_row) = (self.size.x, pixel(middle.y, self.size.y));
        for row in pixel(top.y, self.size.y)..pixel(bottom.y, self.size.y) {
            let y = row as f32 + 0.5;
            let column = |(from, slope): (Vec2, f32)| pixel(from.x + (y - from.y) * slope, width);
            let ends = (column(long), column(if row < middle_row { upper } else { lower }));
            let (left, right) = (ends.0.min(ends.1), ends.0.max(ends.1));
            self.pixels_left = self.pixels_left.saturating_sub(right - left + ROW);
            let first = shade + across * (left as f32 + 0.5 - top.x) + down * (y - top.y);
            draw_row(&mut self.pixels[row * width as usize..][left..right], first, across, picture);
        }
    }
}

fn draw_row(pixels: &mut [Vec4], first: Shade, step: Shade, picture: &Bitmap) {
    // Places are in 65,536ths of a texel.
    let [mut x, mut y, x_step, y_step] =
        [first.place.x, first.place.y, step.place.x, step.place.y].map(|it| (it * 65536.0) as i32);
    let (mut tint, mut haze, width) = (first.tint, first.haze, picture.width as usize);
    for pixel in pixels {
        let index = usize::from((y >> 16) as u16) * width + usize::from((x >> 16) as u16);
        if let Some([a, b, .., c, d]) = picture.pixels.get(index..index + width + 2)
            && let four = [a, b, c, d].map(|texel| u32::from_le_bytes(*texel))
            && four[0] | four[1] | four[2] | four[3] != 0
        {
            let texel = blended(four, (x >> 8) as u8, (y >> 8) as u8);
            let gained = texel * tint + texel.wwww() * haze;
            *pixel = gained + *pixel * (Vec4::ONE - gained.wwww());
        }
        (x, y) = (x.wrapping_add(x_step), y.wrapping_add(y_step));
        (tint, haze) = (tint + step.tint, haze + step.haze);
    }
}

/// Of two texels over two more, so many 256ths to the `right` and `down`. The four channels are
/// worked out at once, each in 16 bits of one number.
#[inline(always)]
fn blended([a, b, c, d]: [u32; 4], right: u8, down: u8) -> Vec4 {
    const LANES: u64 = 0x00FF_00FF_00FF_00FF;
    let spread = |texel: u32| (u64::from(texel) | u64::from(texel) << 24) & LANES;
    let mix = |from: u64, to: u64, share: u8| {
        ((from << 8).wrapping_add(to.wrapping_sub(from).wrapping_mul(share.into())) >> 8) & LANES
    };
    let mixed = mix(mix(spread(a), spread(b), right), mix(spread(c), spread(d), right), down);
    U8Vec4::from(((mixed | mixed >> 24) as u32).to_le_bytes()).as_vec4()
}

impl Canvas for SoftwareCanvas {
    fn has_budget(&self) -> bool {
        self.pixels_left > 0
    }

    fn draw(&mut self, points: &[Point], Paint { picture, fog, adds }: Paint) {
        let white;
        let picture = match picture.and_then(|(mipmaps, level)| mipmaps.bitmap(level)) {
            Some(bitmap) => bitmap,
            None => {
                white = Bitmap { width: 3, height: 3, pixels: vec![[u8::MAX; 4]; 9] };
                &white
            }
        };
        let hides = if adds { 0.0 } else { 1.0 / 255.0 };
        let shade = |&Point { position, uv, colour, fog: share }: &Point| {
            let place = uv * (picture.size() - 2.0) + 0.5;
            let tint = (colour * (1.0 - share)).with_w(hides) * colour.w;
            let haze = fog.extend(0.0) * share * colour.w;
            (position, Shade { place: vec4(place.x, place.y, 0.0, 0.0), tint, haze })
        };
        for triangle in points.as_chunks::<3>().0 {
            self.draw_triangle(triangle.each_ref().map(shade), picture);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    /// Adds a quarter of white in a fan of triangles, which goes past the canvas's edges.
    fn add_fan(canvas: &mut SoftwareCanvas) {
        let colour = Vec3::ONE.extend(0.25);
        let point = |position| Point { position, uv: Vec2::ZERO, colour, fog: 0.0 };
        let rim = |step: u8| Vec2::from_angle(f32::from(step % 14) * 0.449) * 300.0;
        for step in 0..14 {
            let points = [vec2(20.5, 11.5), rim(step), rim(step + 1)].map(point);
            canvas.draw(&points, Paint { picture: None, fog: Vec3::ZERO, adds: true });
        }
    }

    #[test]
    fn neighbouring_triangles_cover_each_pixel_just_once() {
        let mut canvas = SoftwareCanvas::new(UVec2::new(64, 48), Vec3::ZERO);
        add_fan(&mut canvas);
        assert!(canvas.finish(1.0).pixels.iter().all(|pixel| pixel[..3] == [64; 3]));
    }

    #[test]
    fn drawing_spends_the_budget() {
        let mut canvas = SoftwareCanvas::new(UVec2::new(64, 48), Vec3::ZERO);
        canvas.pixels_left /= MAX_COATS;
        assert!(canvas.has_budget());
        add_fan(&mut canvas);
        assert!(!canvas.has_budget());
    }

    #[test]
    fn each_channel_is_blended_by_itself() {
        let texels = [[200, 0, 0, 0], [0, 200, 0, 0], [0, 0, 200, 0], [0, 0, 0, 200]];
        assert_eq!(blended(texels.map(u32::from_le_bytes), 64, 128), vec4(75.0, 25.0, 75.0, 25.0));
    }
}
