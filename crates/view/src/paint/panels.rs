//! Boxes with round corners, cut from one disc.

use super::atlas::Key;
use super::{Area, Colour, Painter, Sprite, raster};
use glam::{Vec2, vec2};

/// Rasterising one pixel of a disc.
const SHAPE_PIXEL: f32 = 12.0;

impl Painter {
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
        let disc = self.atlas.sprite(&mut self.list, Key::Panel(side), || raster::panel(side));
        for (slice, part, place) in nine_slices(disc, area, radius) {
            match slice {
                0 | 2 | 6 | 8 => self.sprite(part, place.at(0.5, 0.5), place.size, tint),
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
        let disc = self.atlas.sprite(&mut self.list, key, || raster::outline(side, line));
        for (_, part, place) in nine_slices(disc, area, radius) {
            self.sprite(part, place.at(0.5, 0.5), place.size, tint);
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
