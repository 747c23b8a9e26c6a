//! Short-lived specks of light, placed in the arena, sized for a field of 640 by 480, and timed in ticks.

use crate::paint::{Colour, Painter, Shape};
use crate::ui::Layout;
use glam::Vec2;

/// Past this many, bursts are thinned, so that a screen full of kills can't slow the frame.
const THINNED_PAST: usize = 4000;
const MOST: usize = 12_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Speck,
    /// Stretched along its flight.
    Streak,
    Flash,
    /// Grows to its size as it fades.
    Shockwave,
    Sparkle,
}

#[derive(Clone, Copy)]
pub struct Particle {
    pub kind: Kind,
    pub at: Vec2,
    pub velocity: Vec2,
    pub size: f32,
    pub colour: Colour,
    pub life: f32,
    pub age: f32,
}

impl Particle {
    pub fn still(kind: Kind, at: Vec2, size: f32, colour: Colour, life: f32) -> Particle {
        Particle { kind, at, velocity: Vec2::ZERO, size, colour, life, age: 0.0 }
    }
}

pub struct Particles {
    all: Vec<Particle>,
    pub random: fastrand::Rng,
    /// Sizes and speeds are multiplied by this.
    pub effect_scale: f32,
}

impl Particles {
    pub fn new(effect_scale: f32) -> Particles {
        Particles { all: Vec::new(), random: fastrand::Rng::with_seed(1), effect_scale }
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    #[cfg(test)]
    pub fn has(&self, kind: Kind) -> bool {
        self.all.iter().any(|particle| particle.kind == kind)
    }

    pub fn add(&mut self, particle: Particle) {
        if self.all.len() < MOST {
            self.all.push(particle);
        }
    }

    /// Copies of `model`, flung every way at up to `speed`.
    pub fn burst(&mut self, model: Particle, count: u32, speed: f32) {
        let count = if self.all.len() > THINNED_PAST { count.div_ceil(4) } else { count };
        for _ in 0..count {
            let way = Vec2::from_angle(self.random.f32() * std::f32::consts::TAU);
            let [pace, size, life, heat] = [(); 4].map(|()| self.random.f32());
            self.add(Particle {
                velocity: model.velocity + way * speed * (0.1 + 0.9 * pace.powf(0.8)),
                size: model.size * (0.6 + 0.8 * size),
                life: model.life * (0.35 + 0.65 * life),
                colour: model.colour.toward(Colour::rgb([255, 236, 190]), heat.powi(3) * 0.8),
                ..model
            });
        }
    }

    pub fn advance(&mut self, ticks: f32) {
        let drag = 0.945_f32.powf(ticks);
        self.all.retain_mut(|particle| {
            particle.age += ticks;
            if particle.age > 0.0 {
                particle.at += particle.velocity * ticks * self.effect_scale;
                particle.velocity *= drag;
            }
            particle.age < particle.life
        });
    }

    pub fn draw(&self, painter: &mut Painter, layout: &Layout) {
        let [dot, glow, ring, sparkle] =
            [(Shape::Dot, 4.0), (Shape::Glow, 64.0), (Shape::Ring, 160.0), (Shape::Sparkle, 12.0)]
                .map(|(shape, side)| {
                    painter.shape(shape, side * layout.effect_zoom(), Colour::WHITE)
                });
        // One that begins at a negative age waits its turn.
        for particle in self.all.iter().filter(|particle| particle.age >= 0.0) {
            let left = 1.0 - particle.age / particle.life;
            let (at, size) =
                (layout.to_window(particle.at), Vec2::splat(particle.size * layout.effect_zoom()));
            match particle.kind {
                Kind::Speck => painter.speck(dot, at, size.x, particle.colour.faded(left * 0.7)),
                Kind::Flash => painter.sprite(
                    glow,
                    at,
                    size * (1.3 - 0.5 * left),
                    particle.colour.faded(left * left),
                ),
                Kind::Shockwave => painter.sprite(
                    ring,
                    at,
                    size * (1.0 - left.powi(3)),
                    particle.colour.faded(left * left),
                ),
                Kind::Sparkle => {
                    painter.sprite(sparkle, at, size * left.sqrt(), particle.colour.faded(0.8))
                }
                Kind::Streak => {
                    let size = size * Vec2::new(1.0, 1.0 + 2.0 * particle.velocity.length());
                    painter.streak(
                        dot,
                        at,
                        size,
                        particle.velocity.normalize_or(Vec2::Y),
                        particle.colour.faded(left),
                    );
                }
            }
        }
    }
}
