//! Steps that play one way in a debug build and another in a release build.

use super::Kind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A key is picked up inside an assertion, which a release build leaves out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DebugAssertion {
    rooms: u32,
    keys: BTreeSet<u32>,
}

impl Kind for DebugAssertion {
    fn step(&mut self, &search: &u8) {
        self.rooms += 1;
        if search > 200 {
            debug_assert!(self.keys.insert(self.rooms), "a room has one key");
        }
    }
}

/// The optimiser turns this power into an `exp2`, which rounds differently.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct OptimisedFloats {
    ticks: u32,
    thrust: f32,
}

impl Kind for OptimisedFloats {
    fn step(&mut self, &throttle: &u8) {
        self.ticks += 1;
        self.thrust = 8f32.powf(f32::from(throttle) / 100.0);
    }
}
