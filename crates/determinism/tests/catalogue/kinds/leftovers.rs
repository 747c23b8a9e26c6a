//! Steps that depend on what earlier ones left outside the state.

use super::Kind;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock};

/// Bullets take their ids from a global counter.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StaticCounter {
    ticks: u32,
    bullets: Vec<u32>,
}

impl Kind for StaticCounter {
    fn step(&mut self, &trigger: &u8) {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        self.ticks += 1;
        if trigger > 200 {
            self.bullets.push(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        }
    }
}

/// A buffer is reused without being cleared, and read one cell too far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ThreadLocalScratch {
    bombs: u32,
    blast: u32,
}

impl Kind for ThreadLocalScratch {
    fn step(&mut self, &power: &u8) {
        thread_local!(static HEAT: RefCell<[u8; 16]> = RefCell::default());
        let radius = usize::from(power % 16);
        self.bombs += 1;
        self.blast = HEAT.with_borrow_mut(|heat| {
            heat[..radius].fill(power);
            heat[..=radius].iter().map(|&it| u32::from(it)).sum()
        });
    }
}

/// The terrain depends on the seed, but its cache goes by the column alone.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PartialMemoKey {
    seed: u64,
    height: u64,
}

impl Kind for PartialMemoKey {
    fn start(seed: u64) -> Self {
        Self { seed, height: 0 }
    }

    fn step(&mut self, &column: &u8) {
        static HEIGHTS: Mutex<BTreeMap<u8, u64>> = Mutex::new(BTreeMap::new());
        let work_out = || self.seed.wrapping_mul(u64::from(column)) % 101;
        self.height = *HEIGHTS.lock().unwrap().entry(column).or_insert_with(work_out);
    }
}

/// The stars are made at their first use, with a draw from the game's own generator.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LazyInitialisation {
    ticks: u32,
    random: u32,
}

impl Kind for LazyInitialisation {
    fn step(&mut self, &look_up: &u8) {
        static STARS: OnceLock<u32> = OnceLock::new();
        self.ticks += 1;
        if look_up > 200 {
            STARS.get_or_init(|| {
                self.random = self.random.wrapping_mul(69_069).wrapping_add(1);
                self.random
            });
        }
    }
}
