//! What most games would write: a `Vec` of float bullets, doing the work of `packs/rings`.

use fearless_simd::{Level, dispatch};
use std::hint::black_box;

const SPEED: f32 = 1.5;

struct FloatBullet {
    position: [f32; 2],
    velocity: [f32; 2],
}

/// The two usual ways to drop bullets.
#[derive(Clone, Copy)]
pub enum Removal {
    Retain,
    Swap,
}

pub struct FloatBullets {
    bullets: Vec<FloatBullet>,
    removal: Removal,
    ships: [[f32; 2]; 4],
    ring: u32,
    degrees: f32,
    hits: u32,
}

impl FloatBullets {
    pub fn new(ring: u32, removal: Removal) -> FloatBullets {
        let ships = black_box([320.0, 392.0, 248.0, 464.0].map(|x| [x, 420.0]));
        FloatBullets { bullets: Vec::new(), removal, ships, ring, degrees: 180.0, hits: 0 }
    }

    /// Returns how many are alive.
    pub fn tick(&mut self) -> u32 {
        // So that the compiler may use the same instructions as for our `step`.
        dispatch!(Level::new(), _simd => self.advance());
        for index in 0..self.ring {
            let (sine, cosine) =
                (self.degrees + 360.0 * index as f32 / self.ring as f32).to_radians().sin_cos();
            self.bullets.push(FloatBullet {
                position: [320.0, 240.0],
                velocity: [sine * SPEED, -cosine * SPEED],
            });
        }
        self.degrees = (self.degrees + 0.3) % 360.0;
        black_box(self.hits);
        self.bullets.len() as u32
    }

    #[inline(always)]
    fn advance(&mut self) {
        let (bullets, ships, hits) = (&mut self.bullets, self.ships, &mut self.hits);
        match self.removal {
            Removal::Retain => bullets.retain_mut(|bullet| bullet.survives_move(ships, hits)),
            Removal::Swap => {
                let mut index = 0;
                while let Some(bullet) = bullets.get_mut(index) {
                    if bullet.survives_move(ships, hits) {
                        index += 1;
                    } else {
                        bullets.swap_remove(index);
                    }
                }
            }
        }
    }
}

impl FloatBullet {
    #[inline(always)]
    fn survives_move(&mut self, ships: [[f32; 2]; 4], hits: &mut u32) -> bool {
        let [x, y] = [self.position[0] + self.velocity[0], self.position[1] + self.velocity[1]];
        self.position = [x, y];
        let is_hit = |[across, down]: [f32; 2]| (x - across).powi(2) + (y - down).powi(2) < 36.0;
        let hit = ships.into_iter().fold(false, |hit, ship| hit | is_hit(ship));
        *hits += u32::from(hit);
        !hit && (0.0..=640.0).contains(&x) && (0.0..=480.0).contains(&y)
    }
}
