//! Finds the tile objects near the view without looking at the others.

use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// In the map's pixels.
const BUCKET_SIDE: f32 = 256.0;

#[derive(Default)]
pub struct PropIndex {
    /// By the row and column of their centres. None reaches further than a bucket's side.
    buckets: BTreeMap<(i32, i32), Vec<usize>>,
    large: Vec<usize>,
}

impl PropIndex {
    /// Takes each prop's centre and radius.
    pub fn new(circles: impl Iterator<Item = (Vec2, f32)>) -> PropIndex {
        let mut index = PropIndex::default();
        for (number, (centre, radius)) in circles.enumerate() {
            if radius <= BUCKET_SIDE {
                let bucket = bucket_of(centre);
                index.buckets.entry((bucket.y, bucket.x)).or_default().push(number);
            } else {
                index.large.push(number);
            }
        }
        index
    }

    /// The numbers of all that could show between these corners, in order.
    pub fn near(&self, [low, high]: [Vec2; 2]) -> Vec<usize> {
        let (low, high) = (bucket_of(low - BUCKET_SIDE), bucket_of(high + BUCKET_SIDE));
        let mut numbers = self.large.clone();
        for row in low.y..=high.y {
            let buckets = self.buckets.range((row, low.x)..=(row, high.x.max(low.x)));
            numbers.extend(buckets.flat_map(|(_, numbers)| numbers));
        }
        numbers.sort_unstable();
        numbers
    }
}

fn bucket_of(point: Vec2) -> IVec2 {
    (point / BUCKET_SIDE).floor().as_ivec2()
}
