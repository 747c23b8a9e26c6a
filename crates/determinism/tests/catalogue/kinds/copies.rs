//! States whose clones or saves don't play as they do.

use super::Kind;
use serde::{Deserialize, Serialize, Serializer};
use std::cell::Cell;
use std::rc::Rc;

/// A snapshot shares its purse with the state that plays on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ShallowClone {
    ticks: u32,
    gold: Rc<Cell<u32>>,
}

impl Kind for ShallowClone {
    fn step(&mut self, &coins: &u8) {
        self.ticks += 1;
        self.gold.set(self.gold.get() + u32::from(coins));
    }
}

/// `combo` was added after `clone` was written.
#[derive(Default, Serialize, Deserialize)]
pub struct IncompleteClone {
    score: u32,
    combo: u32,
}

impl Clone for IncompleteClone {
    fn clone(&self) -> Self {
        Self { score: self.score, ..Self::default() }
    }
}

impl Kind for IncompleteClone {
    fn step(&mut self, &shot: &u8) {
        self.combo = if shot > 50 { self.combo + 1 } else { 0 };
        self.score += self.combo;
    }
}

/// A pool is full when its vector is, but no copy of a vector keeps its spare room.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SpareCapacity {
    ticks: u32,
    sparks: Vec<u8>,
}

impl Kind for SpareCapacity {
    fn start(_: u64) -> Self {
        Self { ticks: 0, sparks: Vec::with_capacity(32) }
    }

    fn step(&mut self, &life: &u8) {
        self.ticks += 1;
        self.sparks.iter_mut().for_each(|life| *life = life.saturating_sub(8));
        self.sparks.retain(|&life| life > 0);
        if self.sparks.len() < self.sparks.capacity() {
            self.sparks.push(life);
        }
    }
}

/// A chaser plans every eighth tick. After a restore it plans at once, from newer facts.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct UnsavedCache {
    ticks: u32,
    place: i32,
    #[serde(skip)]
    heading: Option<i32>,
}

impl Kind for UnsavedCache {
    fn step(&mut self, &prey: &u8) {
        self.ticks += 1;
        self.heading.take_if(|_| self.ticks.is_multiple_of(8));
        self.place += *self.heading.get_or_insert((i32::from(prey) - self.place).signum());
    }
}

/// Saves keep two decimal places, to be small.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RoundedSave {
    ticks: u32,
    #[serde(serialize_with = "to_hundredths")]
    place: f32,
}

fn to_hundredths<S: Serializer>(value: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f32((value * 100.0).round() / 100.0)
}

impl Kind for RoundedSave {
    fn step(&mut self, &speed: &u8) {
        self.ticks += 1;
        self.place += f32::from(speed) / 60.0;
    }
}

/// A hull and its turret share their damage. `clone` keeps that, but a save makes two of it.
#[derive(Serialize, Deserialize)]
pub struct LostSharing {
    hull: Rc<Cell<u32>>,
    turret: Rc<Cell<u32>>,
}

impl LostSharing {
    fn with(damage: u32) -> Self {
        let hull = Rc::new(Cell::new(damage));
        Self { turret: hull.clone(), hull }
    }
}

impl Default for LostSharing {
    fn default() -> Self {
        Self::with(0)
    }
}

impl Clone for LostSharing {
    fn clone(&self) -> Self {
        Self::with(self.hull.get())
    }
}

impl Kind for LostSharing {
    fn step(&mut self, &hit: &u8) {
        self.hull.set(self.hull.get() + u32::from(hit));
    }
}
