//! A place in a replay, with the scene that shows it.

use super::LoadedReplay;
use crate::scene::{Names, Scene, Sidebar};
use crate::sound::Speaker;
use wingmate_replay::seek::{Playhead, SeekIndex};
use wingmate_sim::{Tick, World};

/// Effects that are older than this have faded.
const EFFECT_TICKS: u32 = 300;

pub struct ReplayPlayer {
    pub scene: Scene,
    pub playhead: Playhead,
}

impl ReplayPlayer {
    pub fn new(replay: &LoadedReplay) -> ReplayPlayer {
        ReplayPlayer {
            scene: Scene::new(replay.rules.clone(), replay.media.as_ref()),
            playhead: Playhead::new(&replay.loaded().index),
        }
    }

    pub fn world(&self) -> &World {
        &self.playhead.world
    }

    pub fn tick(&self) -> Tick {
        self.world().tick
    }

    /// Plays a tick, and ages the effects by `ageing` ticks. False at the end of what has loaded.
    pub fn advance(&mut self, index: &SeekIndex, ageing: f32) -> bool {
        let has_moved = self.playhead.advance(index);
        if has_moved {
            self.scene.animate(
                self.playhead.stepper.events().as_slice(),
                &self.playhead.world,
                ageing,
            );
        }
        has_moved
    }

    /// Sounds the tick that was last played.
    pub fn sound(&mut self, speaker: &mut Speaker) {
        self.scene.play_sounds(
            speaker,
            self.playhead.stepper.events().as_slice(),
            &self.playhead.world,
        );
    }

    /// The quickest way to `tick`, which arrives with no sparks in the air.
    pub fn seek(&mut self, index: &SeekIndex, tick: Tick) {
        if tick.min(index.end()) != self.tick() {
            self.playhead.seek(index, tick);
            self.scene.reset_effects(&self.playhead.world);
        }
    }

    /// Arrives at `tick` looking as if it had played all the way there.
    pub fn run_up_to(&mut self, index: &SeekIndex, tick: Tick) {
        self.seek(index, Tick(tick.min(index.end()).0.saturating_sub(EFFECT_TICKS)));
        while self.tick() < tick && self.advance(index, 1.0) {}
    }

    pub fn sidebar(&self, index: &SeekIndex) -> Sidebar {
        let names = index.crew_at(self.tick()).map_or_else(Names::default, |crew| {
            crew.each_ref().map(|pilot| pilot.as_ref().map_or(String::new(), |p| p.name.clone()))
        });
        Sidebar { names, ..Sidebar::default() }
    }
}
