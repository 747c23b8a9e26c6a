//! Effects that are made of a game's own pictures: animated blasts, wreckage and corpses.

use super::drawable::{DrawParams, Drawable};
use super::sprite_cache::SpriteCache;
use crate::paint::{Colour, Painter};
use crate::ui::Layout;
use glam::{UVec2, Vec2, uvec2};
use wingmate_content::art::Frames;
use wingmate_sim::Pose;
use wingmate_sim::rules::LookId;

const MOST: usize = 1500;
/// Longer than any animation that is worth playing once.
const ANIMATION_TICKS: f32 = 240.0;
const CORPSE_TICKS: f32 = 100.0;

#[derive(Clone, Copy)]
pub enum Animation {
    Hit,
    Death,
}

#[derive(Clone, Copy)]
enum Kind {
    Animation {
        animation: Animation,
        scale: f32,
    },
    Piece {
        look: (LookId, u32),
        piece: UVec2,
        cuts: u32,
        velocity: Vec2,
        spin: f32,
    },
    /// Shown only for a look that is a creature's sheet.
    Corpse((LookId, u32)),
}

struct SpriteEffect {
    kind: Kind,
    at: Vec2,
    age: f32,
    life: f32,
}

#[derive(Default)]
pub struct SpriteEffects(Vec<SpriteEffect>);

impl SpriteEffects {
    pub fn play(&mut self, animation: Animation, at: Vec2, scale: f32) {
        self.add(Kind::Animation { animation, scale }, at, ANIMATION_TICKS);
    }

    /// `look` is with its seed.
    pub fn add_corpse(&mut self, look: (LookId, u32), at: Vec2) {
        self.add(Kind::Corpse(look), at, CORPSE_TICKS);
    }

    /// Cuts a craft of this `radius` into pieces, which drift apart, each for a time of its own.
    pub fn break_up(
        &mut self,
        look: (LookId, u32),
        at: Vec2,
        radius: f32,
        cuts: u32,
        random: &mut fastrand::Rng,
    ) {
        for piece in (0..cuts * cuts).map(|index| uvec2(index % cuts, index / cuts)) {
            let outward = ((piece.as_vec2() + 0.5) / cuts as f32 * 2.0 - 1.0) * radius;
            let stray = Vec2::from_angle(random.f32() * std::f32::consts::TAU) * radius * 0.012;
            let velocity = outward * (0.02 + 0.04 * random.f32()) + stray;
            let kind =
                Kind::Piece { look, piece, cuts, velocity, spin: (random.f32() - 0.5) * 0.16 };
            self.add(kind, at + outward, 30.0 + 50.0 * random.f32());
        }
    }

    fn add(&mut self, kind: Kind, at: Vec2, life: f32) {
        if self.0.len() < MOST {
            self.0.push(SpriteEffect { kind, at, age: 0.0, life });
        }
    }

    pub fn advance(&mut self, ticks: f32) {
        self.0.retain_mut(|effect| {
            effect.age += ticks;
            effect.age < effect.life
        });
    }

    /// Wreckage and corpses, which lie under the living.
    pub fn draw_dead(&self, painter: &mut Painter, layout: &Layout, sprites: &SpriteCache) {
        for &SpriteEffect { kind, at, age, life } in &self.0 {
            let params = |at, seed| DrawParams {
                seed,
                tint: Colour::WHITE.faded(2.0 * (1.0 - age / life)),
                ..DrawParams::at(layout.to_window(at), Vec2::ZERO, 0.0)
            };
            match kind {
                Kind::Piece { look: (look, seed), piece, cuts, velocity, spin } => {
                    let Some(drawable) = sprites.look(look, seed) else { continue };
                    let params = params(at + velocity * age, seed);
                    let up = Some(Vec2::from_angle(spin * age).rotate(Vec2::NEG_Y));
                    drawable.draw_piece(
                        painter,
                        DrawParams { up, tint: params.tint.faded(0.75), ..params },
                        piece,
                        cuts,
                    );
                }
                Kind::Corpse((look, seed)) => {
                    let Some(sheet) = sprites
                        .look(look, seed)
                        .filter(|drawable| drawable.frames() == Some(&Frames::Sheet))
                    else {
                        continue;
                    };
                    let mut corpse = params(at, seed);
                    corpse.stance.pose = Pose::Dead;
                    sheet.draw(painter, corpse);
                }
                Kind::Animation { .. } => {}
            }
        }
    }

    pub fn draw_animations(&self, painter: &mut Painter, layout: &Layout, sprites: &SpriteCache) {
        for &SpriteEffect { kind, at, age, .. } in &self.0 {
            let Kind::Animation { animation, scale } = kind else { continue };
            let drawable = match animation {
                Animation::Hit => sprites.hit(),
                Animation::Death => sprites.death(),
            };
            let is_playing = |drawable: &&Drawable| {
                drawable.frames().is_some_and(|frames| age < frames.ticks() as f32)
            };
            if let Some(drawable) = drawable.filter(is_playing) {
                drawable.draw(
                    painter,
                    DrawParams {
                        scale: Vec2::splat(scale),
                        ..DrawParams::at(layout.to_window(at), Vec2::ZERO, age)
                    },
                );
            }
        }
    }
}
