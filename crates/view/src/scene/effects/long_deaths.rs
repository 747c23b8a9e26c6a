//! A beaten boss hangs in the air and burns, and then bursts.

use super::explosions::Blast;
use super::{EffectContext, Effects};
use crate::paint::{Colour, Mesh, MeshTexture, Painter, Shape};
use crate::scene::drawable::DrawParams;
use crate::scene::look_colours::colour_of_boss;
use crate::scene::particles::{Kind, Particle};
use crate::scene::sprite_cache::SpriteCache;
use crate::ui::{Accessibility, Layout};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use wingmate_content::art::{self, Art};
use wingmate_sim::rules::{ActorKind, LookId};

const MOST: usize = 4;
const TICKS_BETWEEN_FIRES: f32 = 7.0;
const RAYS: u32 = 11;
const PIECES: u32 = 5;

#[derive(Clone, Copy)]
pub struct LongDeath {
    /// With its seed.
    look: (LookId, u32),
    at: Vec2,
    /// In the field's pixels.
    radius: f32,
    colour: Colour,
    fire: Colour,
    age: f32,
    life: f32,
}

impl Effects {
    /// False if it isn't a boss that has one.
    pub(super) fn begin_long_death(
        &mut self,
        kind: &ActorKind,
        seed: u32,
        at: Vec2,
        fire: Option<art::Colour>,
        EffectContext { rules, art, .. }: EffectContext,
    ) -> bool {
        let boss = art.presentation.boss(&kind.name).filter(|boss| boss.death_ticks > 0.0);
        let Some((boss, look)) = boss.zip(kind.look).filter(|_| self.long_deaths.len() < MOST)
        else {
            return false;
        };
        let colour = colour_of_boss(kind, boss, rules, art);
        let radius = (kind.shape.reach().to_f32() / self.effect_scale).clamp(30.0, 90.0);
        self.long_deaths.push(LongDeath {
            look: (look, seed),
            at,
            radius: radius * self.effect_scale,
            colour,
            fire: fire.map_or(colour, Colour::rgb),
            age: 0.0,
            life: boss.death_ticks,
        });
        true
    }

    pub(super) fn advance_long_deaths(&mut self, ticks: f32, art: &Art) {
        for mut death in std::mem::take(&mut self.long_deaths) {
            let fires = |age: f32| (age / TICKS_BETWEEN_FIRES).floor();
            let has_new_fire = fires(death.age + ticks) > fires(death.age);
            death.age += ticks;
            death.at.y += 0.12 * ticks * self.effect_scale;
            // It waits its turn to flash, and has the first claim to that.
            if death.age >= death.life && !self.blasts.is_resting() {
                self.burst(death, art);
                continue;
            }
            if has_new_fire {
                let [turn, out, size] = [(); 3].map(|()| self.particles.random.f32());
                let aside = Vec2::from_angle(turn * TAU) * vec2(1.5, 1.0) * out.sqrt();
                let at = death.at + aside * death.radius;
                self.burn(at, 12.0 + 14.0 * size, death.fire, 0.0);
                self.sparks(at, death.colour, 6, 6.0);
                self.shake = self.shake.max(1.0 + 3.0 * (death.age / death.life).min(1.0));
                self.cue = Some(("kill", at));
            }
            self.long_deaths.push(death);
        }
    }

    fn burst(&mut self, LongDeath { look, at, radius, colour, fire, .. }: LongDeath, art: &Art) {
        let may_flash = self.blasts.admits();
        let opacity = if may_flash { 0.6 } else { 0.12 };
        if may_flash {
            self.add(Kind::Flash, at, 1100.0, colour.toward(Colour::WHITE, 0.6), 34.0);
        }
        for (size, delay) in [(1400.0, 0.0), (900.0, 6.0), (520.0, 12.0)] {
            let wave = Particle::still(Kind::Shockwave, at, size, colour.faded(opacity), 60.0);
            self.particles.add(Particle { age: -delay, ..wave });
        }
        let size = (radius / self.effect_scale).max(48.0);
        self.blow_up(Blast { at, radius: size, colour, fire: Some(fire), may_flash }, &art.scenery);
        self.ring_of_fire(at, 240.0, fire);
        let cuts = art.scenery.pieces.max(PIECES);
        self.sprite_effects.break_up(look, at, 1.6 * radius, cuts, &mut self.particles.random);
        self.bend(at, 700.0, 24.0);
        (self.shake, self.cue) = (8.0, Some(("big_kill", at)));
    }
}

impl LongDeath {
    /// Its light grows evenly, and so is no flash.
    pub fn draw(&self, painter: &mut Painter, layout: &Layout, sprites: &SpriteCache) {
        let (progress, zoom) = ((self.age / self.life).min(1.0), layout.effect_zoom());
        let tremble = if Accessibility::current().shake { 3.0 * progress * zoom } else { 0.0 };
        let at = layout.to_window(self.at);
        painter.additive(|painter| self.draw_rays(painter, at, 420.0 * zoom, progress));
        let Some(drawable) = sprites.look(self.look.0, self.look.1) else { return };
        let shaken = at + vec2((self.age * 1.7).sin(), (self.age * 2.3).sin()) * tremble;
        let params =
            DrawParams { seed: self.look.1, ..DrawParams::at(shaken, Vec2::ZERO, self.age) };
        drawable.draw(painter, params);
        painter.additive(|painter| {
            drawable.draw(painter, DrawParams { tint: Colour::WHITE.faded(progress), ..params });
            let glow = painter.shape(Shape::Glow, 64.0 * zoom, Colour::WHITE);
            let size = Vec2::splat(5.0 * self.radius * layout.zoom * progress);
            painter.sprite(glow, at, size, self.colour.toward(Colour::WHITE, progress).faded(0.6));
        });
    }

    /// They break out one after another.
    fn draw_rays(&self, painter: &mut Painter, at: Vec2, reach: f32, progress: f32) {
        let (mut mesh, mut random) =
            (Mesh::default(), fastrand::Rng::with_seed(self.look.1.into()));
        let (bright, clear) = (self.colour.toward(Colour::WHITE, 0.6), self.colour.faded(0.0));
        for ray in 0..painter.quality.pick([4, 7, RAYS]) {
            let grown = (3.0 * (progress - 0.7 * ray as f32 / RAYS as f32)).clamp(0.0, 1.0);
            let angle = ray as f32 * 2.4 + 0.004 * self.age * (2.0 * random.f32() - 1.0);
            let (length, spread) = (reach * (0.6 + 0.6 * random.f32()), 0.06 + 0.1 * random.f32());
            let tip = |side: f32| {
                at + Vec2::from_angle(angle + side * spread * grown) * length * grown.sqrt()
            };
            let middle = (at.lerp(tip(0.0), 0.55), self.colour.faded(0.4));
            for side in [-1.0, 1.0] {
                mesh.add_shaded_quad([middle, (at, bright), (tip(side), clear), (tip(0.0), clear)]);
            }
        }
        painter.draw_mesh(&mesh, MeshTexture::None);
    }
}
