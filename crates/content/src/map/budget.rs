//! Bounds on the work and the memory that all of a pack's maps take together.

use super::Place;
use crate::problem::Problem;
use std::ops::Add;

/// Pixels along a map's side, and from its corner to any object. 16.16 positions end at 32,767.
pub const MAX_SIDE: u32 = 32_000;

#[derive(Clone, Copy)]
pub enum Cost {
    /// Bytes of XML. A tileset counts for each map, and a template or a tile for each object.
    Text,
    /// Elements and attributes, counted in the same way.
    Parts,
    /// Of each tile layer, of each map's grid of solidity, and under each solid object.
    Cells,
    Objects,
}

impl Cost {
    const ALL: [Cost; 4] = [Cost::Text, Cost::Parts, Cost::Cells, Cost::Objects];

    /// The limit, what it counts, and the mend.
    fn limit(self) -> (u64, &'static str, &'static str) {
        const SMALLER: &str = "use fewer or smaller maps, tilesets, templates and properties";
        match self {
            Cost::Text => (128_000_000, "bytes of text", SMALLER),
            Cost::Parts => (2_000_000, "XML elements and attributes", SMALLER),
            Cost::Cells => (40_000_000, "cells", "use smaller maps, or fewer layers"),
            Cost::Objects => (100_000, "objects", "paint scenery in tile layers instead"),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Budget {
    spent: [u64; 4],
}

impl Budget {
    /// What is refused isn't counted, so one huge map doesn't get the others blamed.
    pub fn spend(&mut self, cost: Cost, amount: u64, place: Place) -> Result<(), Problem> {
        let (limit, what, mend) = cost.limit();
        let total = self.spent[cost as usize].saturating_add(amount);
        if total > limit {
            let cause = format!("with this the pack's maps have more than {limit} {what}");
            return Err(place.problem(cause, mend));
        }
        self.spent[cost as usize] = total;
        Ok(())
    }

    /// What has been spent since it stood at `earlier`.
    pub fn since(&self, earlier: Budget) -> Budget {
        Budget { spent: std::array::from_fn(|cost| self.spent[cost] - earlier.spent[cost]) }
    }

    /// Spends all of `cost`, or else nothing and returns false.
    pub fn pay(&mut self, cost: Budget) -> bool {
        let spent: [u64; 4] = std::array::from_fn(|kind| self.spent[kind] + cost.spent[kind]);
        let fits = Cost::ALL.iter().all(|&kind| spent[kind as usize] <= kind.limit().0);
        if fits {
            self.spent = spent;
        }
        fits
    }

    pub fn spend_on_copy(&mut self, weight: Weight, place: Place) -> Result<(), Problem> {
        self.spend(Cost::Text, weight.text, place)?;
        self.spend(Cost::Parts, weight.parts, place)
    }
}

/// The cost of one more copy of something that objects inherit.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    text: u64,
    parts: u64,
}

impl Weight {
    /// A property's value takes about as much memory as an element with three attributes.
    pub const VALUE: Weight = Weight { text: 0, parts: 4 };

    pub fn of_text(bytes: usize) -> Weight {
        Weight { text: bytes as u64, parts: 0 }
    }
}

impl Add for Weight {
    type Output = Weight;

    fn add(self, other: Weight) -> Weight {
        Weight { text: self.text + other.text, parts: self.parts + other.parts }
    }
}
