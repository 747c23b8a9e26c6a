//! A deterministic simulation, made of things that a careless check would take for faults.

use super::Kind;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Control {
    visits: HashMap<(u8, u8), u32>,
    seen: HashSet<u8>,
    range: f32,
    drift: f64,
    order: Order,
    #[serde(skip)]
    scratch: Vec<u8>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
enum Order {
    #[default]
    Wait,
    Go {
        to: Option<u8>,
    },
}

impl Kind for Control {
    fn step(&mut self, &input: &u8) {
        *self.visits.entry((input % 4, input / 64)).or_default() += 1;
        self.seen.insert(input % 16);
        self.scratch.clear();
        self.scratch.extend(&self.seen);
        self.scratch.sort_unstable();
        let to = self.scratch.iter().copied().find(|&cell| cell > input % 16);
        self.order = if input < 32 { Order::Wait } else { Order::Go { to } };
        self.range = to.map_or(f32::NAN, |to| f32::from(to) / 3.0);
        self.drift = -f64::from(input % 2);
    }
}
