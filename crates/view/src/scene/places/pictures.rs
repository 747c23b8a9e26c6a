//! The pictures of a pack's scenes. Each is rasterised when a stage that shows it begins.

use crate::paint::{Mipmaps, Painter};
use crate::scene::raster_queue::RasterQueue;
use wingmate_content::art::scenes::{Place, Scenes};

#[derive(Default)]
pub struct Pictures {
    edition: Option<u32>,
    /// By their numbers among the scenes' pictures.
    made: Vec<Option<Mipmaps>>,
    is_asked_for: Vec<bool>,
    /// With the pictures that its own numbers stand for.
    queue: Option<(RasterQueue, Vec<usize>)>,
}

impl Pictures {
    pub fn get(&self, number: usize) -> Option<&Mipmaps> {
        self.made.get(number)?.as_ref()
    }

    /// Call it on each frame, with the scenes that are shown and then those that soon may be.
    pub fn refine<'a>(
        &mut self,
        painter: &mut Painter,
        scenes: &Scenes,
        wanted: impl Iterator<Item = &'a Place>,
    ) {
        let is_fresh = self.edition != Some(painter.atlas_edition());
        if is_fresh {
            *self = Pictures {
                edition: Some(painter.atlas_edition()),
                made: scenes.pictures.iter().map(|_| None).collect(),
                is_asked_for: vec![false; scenes.pictures.len()],
                queue: None,
            };
        }
        if self.queue.as_ref().is_none_or(|(queue, _)| queue.is_done()) {
            let is_new = |&number: &usize| !std::mem::replace(&mut self.is_asked_for[number], true);
            let numbers: Vec<usize> = wanted.flat_map(Place::pictures).filter(is_new).collect();
            let queue = RasterQueue::of(numbers.len());
            self.queue = Some((if is_fresh { queue } else { queue.in_mid_play() }, numbers));
        }
        let Some((queue, numbers)) = &mut self.queue else { return };
        queue.advance(painter.raster_work, |place, limit| {
            let (mipmaps, cost) = painter.mipmaps(&scenes.pictures[numbers[place]], limit);
            let slot = &mut self.made[numbers[place]];
            *slot = mipmaps.or(slot.take());
            cost
        });
    }
}
