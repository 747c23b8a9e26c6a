//! Steps that read something of the process or the machine.

use super::Kind;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Barrier, LazyLock, Mutex};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

/// A shot hits whichever enemy the map yields first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HashMapOrder {
    shots: u32,
    health: HashMap<u8, i32>,
}

impl Kind for HashMapOrder {
    fn start(_: u64) -> Self {
        Self { shots: 0, health: (0..16).map(|enemy| (enemy, 1000)).collect() }
    }

    fn step(&mut self, &damage: &u8) {
        self.shots += 1;
        if let Some(health) = self.health.values_mut().next() {
            *health -= i32::from(damage);
        }
    }
}

/// An enemy's address serves as its id.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Addresses {
    enemies: Vec<u8>,
    target: usize,
}

impl Kind for Addresses {
    fn start(_: u64) -> Self {
        Self { enemies: vec![0; 4], target: 0 }
    }

    fn step(&mut self, &aim: &u8) {
        let enemy = &mut self.enemies[usize::from(aim % 4)];
        *enemy = enemy.wrapping_add(1);
        self.target = std::ptr::from_ref(enemy).addr();
    }
}

/// A gun notes the time of its last shot.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WallClock {
    shots: u32,
    fired_at: Duration,
}

impl Kind for WallClock {
    fn step(&mut self, &trigger: &u8) {
        if trigger > 127 {
            self.shots += 1;
            self.fired_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        }
    }
}

/// A search goes on until its share of the frame is spent.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TimeBudget {
    goal: u8,
    searched: u64,
}

impl Kind for TimeBudget {
    fn step(&mut self, &goal: &u8) {
        self.goal = goal;
        let began = Instant::now();
        while began.elapsed() < Duration::from_micros(20) {
            self.searched += 1;
        }
    }
}

/// Workers report their hits as they finish.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ThreadRace {
    volleys: u32,
    hits: Vec<u8>,
}

impl Kind for ThreadRace {
    fn step(&mut self, &aim: &u8) {
        let (hits, ready) = (&Mutex::new(Vec::new()), &Barrier::new(4));
        thread::scope(|scope| {
            for worker in 0..4 {
                scope.spawn(move || {
                    ready.wait();
                    thread::yield_now();
                    hits.lock().unwrap().push(aim.wrapping_add(worker));
                });
            }
        });
        self.volleys += 1;
        self.hits.clone_from(&hits.lock().unwrap());
    }
}

/// Damage is rolled with a generator that the system has seeded.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SystemEntropy {
    swings: u32,
    damage: u64,
}

impl Kind for SystemEntropy {
    fn step(&mut self, &swing: &u8) {
        if swing > 127 {
            self.swings += 1;
            self.damage += RandomState::new().hash_one(()) % 20;
        }
    }
}

/// Enemies are spread over lanes by a hasher that draws its keys once in each process.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ProcessWideSeed {
    spawned: u32,
    lane: u64,
}

impl Kind for ProcessWideSeed {
    fn step(&mut self, enemy: &u8) {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        self.spawned += 1;
        self.lane = HASHER.hash_one(enemy) % 8;
    }
}

/// A banner is kept as text, with the decimal mark of the player's language.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Locale {
    metres: u32,
    banner: String,
}

impl Kind for Locale {
    fn step(&mut self, &speed: &u8) {
        let language = env::var("LANG").unwrap_or_default();
        let has_comma = ["de", "es", "fr", "tr"].iter().any(|it| language.starts_with(it));
        let mark = if has_comma { ',' } else { '.' };
        self.metres += u32::from(speed);
        self.banner = format!("{}{mark}{:03} km", self.metres / 1000, self.metres % 1000);
    }
}
