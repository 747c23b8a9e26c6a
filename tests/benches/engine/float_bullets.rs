//! The tutorial design: a linked list of float bullets, doing the work of `packs/rings`.

use std::collections::LinkedList;
use std::hint::black_box;

const SPEED: f32 = 1.5;

struct FloatBullet {
    position: [f32; 2],
    velocity: [f32; 2],
}

pub struct List {
    bullets: LinkedList<FloatBullet>,
    ships: [[f32; 2]; 4],
    ring: u32,
    degrees: f32,
    hits: u32,
}

impl List {
    pub fn new(ring: u32) -> List {
        let ships = black_box([320.0, 392.0, 248.0, 464.0].map(|x| [x, 420.0]));
        List { bullets: LinkedList::new(), ships, ring, degrees: 180.0, hits: 0 }
    }

    /// Returns how many are alive.
    pub fn tick(&mut self) -> u32 {
        let is_gone = |bullet: &mut FloatBullet| {
            let [x, y] =
                [bullet.position[0] + bullet.velocity[0], bullet.position[1] + bullet.velocity[1]];
            bullet.position = [x, y];
            let hit =
                self.ships.iter().any(|ship| (x - ship[0]).powi(2) + (y - ship[1]).powi(2) < 36.0);
            self.hits += u32::from(hit);
            hit || !(0.0..=640.0).contains(&x) || !(0.0..=480.0).contains(&y)
        };
        self.bullets.extract_if(is_gone).for_each(drop);
        for index in 0..self.ring {
            let (sine, cosine) =
                (self.degrees + 360.0 * index as f32 / self.ring as f32).to_radians().sin_cos();
            self.bullets.push_back(FloatBullet {
                position: [320.0, 240.0],
                velocity: [sine * SPEED, -cosine * SPEED],
            });
        }
        self.degrees = (self.degrees + 0.3) % 360.0;
        black_box(self.hits);
        self.bullets.len() as u32
    }
}
