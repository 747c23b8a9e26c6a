//! A world as one frame shows it: between two ticks, and to the players at this screen.

use crate::paint::point;
use glam::Vec2;
use wingmate_sim::rules::{Id, Map};
use wingmate_sim::{Rules, Seat, Shot, World, math};

/// One frame's look at a world.
#[derive(Clone, Copy)]
pub struct WorldView<'a> {
    pub world: &'a World,
    /// How much of the last tick's motion to show, from 0 to 1.
    pub share: f32,
    /// The seats that are flown from this screen.
    pub ours: &'a [Seat],
}

impl WorldView<'_> {
    /// Ticks since the run began, as shown.
    pub(super) fn time(&self) -> f32 {
        self.world.tick.0 as f32 + self.share - 1.0
    }

    /// Whether to show what is only this seat's business. Someone who only watches sees everyone's.
    pub(super) fn is_ours(&self, seat: Seat) -> bool {
        self.ours.is_empty() || self.ours.contains(&seat)
    }

    /// For bullets, lasers and terrain, which keep their speeds while play is stopped.
    pub(super) fn of_hazards(self) -> Self {
        let world = self.world;
        let is_stopped =
            world.cutscene.is_some() || world.ending.is_some() || world.awaits_return();
        WorldView { share: if is_stopped { 1.0 } else { self.share }, ..self }
    }

    /// The map or the terrain, and the point of it that positions count from.
    pub(super) fn map(&self, rules: &Rules) -> Option<(Id<Map>, Vec2)> {
        let (world, drift) = (self.world, self.world.drift(rules));
        world.map.map(|map| (map, Vec2::ZERO)).or_else(|| {
            let origin = point(world.terrain(rules)?.origin);
            let origin = origin + point(drift) * (1.0 - self.of_hazards().share);
            Some((world.arena(rules).terrain?, origin))
        })
    }

    /// Where to show something that has just moved by `velocity`.
    pub(super) fn place(&self, position: math::Vec2, velocity: math::Vec2) -> Vec2 {
        point(position) - point(velocity) * (1.0 - self.share)
    }
}

/// Every shot that isn't a beam.
pub fn flying_shots(world: &World) -> impl Iterator<Item = &Shot> {
    let tracked = world.tracked_shots().iter().filter(|it| it.beam.is_none());
    world.shots.iter().chain(tracked.map(|it| &it.shot))
}
