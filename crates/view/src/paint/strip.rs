//! Thick lines with round ends, such as lasers. Each is a round picture, cut in half and drawn out.

use super::{Area, Colour, Mesh, Painter, Shape, Vertex};
use glam::{Vec2, vec2};

/// In pixels. Points that are closer than this add triangles, and nothing that shows.
const LEAST_STEP: f32 = 5.0;
/// Without a GPU a triangle costs the whole box round it, so a long stretch is cut up.
const LONGEST_STEP: f32 = 96.0;
const MAX_CUTS: f32 = 24.0;
/// The box round a whole step of a slanting strip would be far wider than the strip.
const BOXES_IN_A_STEP: u8 = 8;
/// The cosine of a bend that would pinch the strip. One so sharp gets a round joint.
const SHARP_BEND: f32 = 0.85;

/// The middle of a strip, in the window.
pub struct StripPath(Vec<Vec2>);

impl StripPath {
    pub fn through(points: impl IntoIterator<Item = Vec2>) -> StripPath {
        let mut kept: Vec<Vec2> = Vec::new();
        for point in points {
            if let [.., before, last] = kept[..]
                && before.distance(last).min(last.distance(point)) < LEAST_STEP
                && before.distance(point) < 3.0 * LEAST_STEP
            {
                kept.pop();
            }
            if let Some(&last) = kept.last() {
                let cuts = (last.distance(point) / LONGEST_STEP).ceil().min(MAX_CUTS);
                kept.extend((1..cuts as u32).map(|cut| last.lerp(point, cut as f32 / cuts)));
            }
            kept.push(point);
        }
        kept.dedup_by(|point, last| point.distance(*last) < 0.1);
        StripPath(kept)
    }

    /// Together they cover a strip of this `radius`.
    pub fn boxes(&self, radius: f32) -> impl Iterator<Item = Area> {
        let next = self.0.iter().skip(1).chain(self.0.last());
        self.0.iter().zip(next).flat_map(move |(&from, &to)| {
            let at = move |cut: u8| from.lerp(to, f32::from(cut) / f32::from(BOXES_IN_A_STEP));
            (0..BOXES_IN_A_STEP)
                .map(move |cut| Area::bounding([at(cut), at(cut + 1)]).grown(radius))
        })
    }
}

impl Painter {
    /// `shape` is a round one. `radius` is given each point's share of the way along.
    pub fn strip(
        &mut self,
        StripPath(points): &StripPath,
        shape: Shape,
        radius: impl Fn(f32) -> f32,
        colour: Colour,
    ) {
        if !self.has_budget() {
            return self.trace_instead(points, colour);
        }
        // A few sizes serve for all, or a strip that swells would fill the atlas.
        let side = ((2.0 * radius(1.0)).clamp(16.0, 256.0) as u32).next_power_of_two();
        let sprite = self.shape(shape, side as f32, Colour::WHITE);
        let way = |from: Vec2, to: Vec2| (to - from).try_normalize();
        let (mut mesh, mut pairs) = (Mesh::default(), Vec::new());
        for (index, &at) in points.iter().enumerate() {
            let radius = radius((index + 1) as f32 / points.len() as f32);
            let pair = |way: Vec2, along: f32| {
                [-1.0, 1.0].map(|across: f32| Vertex {
                    position: at + (way * along + way.perp() * across) * radius,
                    uv: (vec2(across, along) + 1.0) / 2.0,
                    colour,
                })
            };
            let arriving = index.checked_sub(1).and_then(|before| way(points[before], at));
            let leaving = points.get(index + 1).and_then(|&next| way(at, next));
            match (arriving, leaving) {
                (Some(arriving), Some(leaving)) if arriving.dot(leaving) > SHARP_BEND => {
                    pairs.push(pair((arriving + leaving).normalize(), 0.0));
                }
                (None, None) => mesh.add_strip([pair(Vec2::Y, -1.0), pair(Vec2::Y, 1.0)]),
                _ => {
                    pairs.extend(arriving.iter().flat_map(|&way| [pair(way, 0.0), pair(way, 1.0)]));
                    mesh.add_strip(pairs.drain(..));
                    pairs.extend(leaving.iter().flat_map(|&way| [pair(way, -1.0), pair(way, 0.0)]));
                }
            }
        }
        self.draw_mesh(&mesh, sprite.into());
    }
}
