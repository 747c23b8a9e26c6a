//! How each event answers: flashes, explosions, score pop-ups and a little shake.

mod bullet_flourishes;
mod events;
mod explosions;
mod long_deaths;
mod popups;
#[cfg(test)]
mod tests;
mod trails;

pub use long_deaths::LongDeath;

use super::particles::{Kind, Particle, Particles};
use super::point;
use super::sprite_effects::SpriteEffects;
use crate::paint::{Colour, Quality, Ripple};
use crate::ui::{Accessibility, FlashLimiter, Layout, effect_scale};
use glam::{Vec2, vec2};
use popups::Popups;
use std::collections::HashMap;
use wingmate_content::art::Art;
use wingmate_sim::{ActorId, Event, MAX_SEATS, Rules, Tick, World};

const HIT_FLASH_TICKS: f32 = 7.0;
const FADE_IN_TICKS: f32 = 24.0;
const MAX_BENDS: usize = 4;

/// A shock wave that bends the picture. `reach` and `push` are in an effect's pixels.
struct Bend {
    at: Vec2,
    reach: f32,
    push: f32,
    age: f32,
    life: f32,
}

pub struct Effects {
    pub particles: Particles,
    pub sprite_effects: SpriteEffects,
    pub popups: Popups,
    pub long_deaths: Vec<LongDeath>,
    bends: Vec<Bend>,
    /// Ticks of flash left. Each actor has a limiter of its own, so that every target answers a hit.
    flashing: HashMap<ActorId, (f32, FlashLimiter)>,
    /// For blasts and lightning, which light up much of the field.
    pub blasts: FlashLimiter,
    /// A sound that goes with an effect, and not with an event, and where it comes from.
    pub cue: Option<(&'static str, Vec2)>,
    /// Ticks that pass in one of real time.
    pub speed_up: f32,
    /// By seat: ticks since the ship was destroyed.
    pub wreck_ages: [f32; MAX_SEATS],
    /// From 1 to 0, after the party has been taken elsewhere.
    pub darkness: f32,
    shake: f32,
    effect_scale: f32,
    time: f32,
    /// Up to which trails have been laid.
    trailed: Tick,
}

/// What effects are made for.
#[derive(Clone, Copy)]
pub struct EffectContext<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub art: &'a Art,
}

impl Effects {
    pub fn new(rules: &Rules) -> Effects {
        let effect_scale = effect_scale(point(rules.arena.size));
        Effects {
            particles: Particles::new(effect_scale),
            sprite_effects: SpriteEffects::default(),
            popups: Popups::default(),
            long_deaths: Vec::new(),
            bends: Vec::new(),
            flashing: HashMap::new(),
            blasts: FlashLimiter::default(),
            cue: None,
            speed_up: 1.0,
            wreck_ages: [f32::MAX; MAX_SEATS],
            darkness: 0.0,
            shake: 0.0,
            effect_scale,
            time: 0.0,
            trailed: Tick(0),
        }
    }

    /// Moves all effects on by `ticks`, and starts those of `events`.
    pub fn update(&mut self, events: &[Event], context: EffectContext, ticks: f32) {
        let EffectContext { world, rules, art } = context;
        // Each stage may have a field of its own size.
        self.effect_scale = effect_scale(point(world.arena(rules).size));
        self.particles.follow(world, rules, self.effect_scale);
        self.advance(ticks);
        self.advance_long_deaths(ticks, art);
        self.lay_trails(context);
        events.iter().for_each(|&event| self.start(event, context));
        self.puff_new_bullets(events, context);
    }

    fn advance(&mut self, ticks: f32) {
        self.particles.advance(ticks);
        self.sprite_effects.advance(ticks);
        self.popups.advance(ticks);
        self.bends.iter_mut().for_each(|bend| bend.age += ticks);
        self.bends.retain(|bend| bend.age < bend.life);
        self.flashing.retain(|_, (left, limiter)| {
            *left = (*left - ticks).max(0.0);
            limiter.advance(ticks / self.speed_up);
            limiter.is_resting()
        });
        self.blasts.advance(ticks / self.speed_up);
        self.wreck_ages.iter_mut().for_each(|age| *age += ticks);
        self.darkness = (self.darkness - ticks / FADE_IN_TICKS).max(0.0);
        self.shake *= 0.88_f32.powf(ticks);
        self.time = (self.time + ticks) % 3600.0;
    }

    /// When the party has been taken elsewhere.
    fn begin_afresh(&mut self) {
        self.particles.clear();
        (self.sprite_effects, self.popups, self.long_deaths, self.bends) = Default::default();
        self.darkness = 1.0;
    }

    fn quality(&self) -> Quality {
        self.particles.quality
    }

    /// Of a wave that crosses the whole field. One that may not flash is still faintly seen.
    fn wave_opacity(&mut self) -> f32 {
        if self.blasts.admits() { 0.6 } else { 0.12 }
    }

    fn sparks(&mut self, at: Vec2, colour: Colour, count: u32, speed: f32) {
        self.particles.burst(
            Particle::still(Kind::Streak, at, 0.3 * speed + 0.3, colour, 5.0 * speed),
            count,
            speed,
        );
    }

    fn twinkle(&mut self, at: Vec2, colour: Colour) {
        self.particles.burst(Particle::still(Kind::Sparkle, at, 14.0, colour, 36.0), 10, 3.0);
    }

    fn add(&mut self, kind: Kind, at: Vec2, size: f32, colour: Colour, life: f32) {
        self.particles.add(Particle::still(kind, at, size, colour, life));
    }

    /// At the limit, it takes the place of the weakest.
    fn bend(&mut self, at: Vec2, reach: f32, push: f32) {
        self.bends.push(Bend { at, reach, push, age: 0.0, life: 18.0 + reach / 16.0 });
        self.bends.sort_by(|one, other| other.push.total_cmp(&one.push));
        self.bends.truncate(MAX_BENDS);
    }

    /// In the window. Bending moves the picture as shake does, so it is turned off with that.
    pub fn ripples(&self, layout: &Layout, strength: f32) -> Vec<Ripple> {
        let zoom = layout.effect_zoom();
        let ripple = |bend: &Bend| {
            let left = 1.0 - bend.age / bend.life;
            let radius = bend.reach * (1.0 - left * left) * zoom;
            let width = (22.0 + bend.reach / 14.0) * zoom;
            let push = (strength * bend.push * left * zoom).min(0.4 * radius);
            Ripple { centre: layout.to_window(bend.at), radius, width, push }
        };
        let is_wanted = strength > 0.0 && Accessibility::current().shake;
        self.bends.iter().filter(|_| is_wanted).map(ripple).collect()
    }

    /// From 0 to 1.
    pub fn flash_of(&self, actor: ActorId) -> f32 {
        self.flashing.get(&actor).map_or(0.0, |(left, _)| left / HIT_FLASH_TICKS)
    }

    /// In the field's pixels.
    pub fn shake(&self) -> Vec2 {
        let reach =
            if Accessibility::current().shake { self.shake * 0.6 * self.effect_scale } else { 0.0 };
        vec2((self.time * 1.9).sin(), (self.time * 2.3).cos()) * reach
    }
}
