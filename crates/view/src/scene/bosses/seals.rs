//! What stands behind a boss: its light, its seal, and the darkening of the scenery.

use super::Presented;
use crate::paint::{Colour, Painter, Quality, Shape};
use crate::scene::drawable::DrawParams;
use crate::scene::field::Field;
use crate::scene::presentation_sprites::SEAL_DETAIL;
use glam::{Vec2, vec2};

/// Streaks that gather on a boss as it enters.
const STREAKS: u32 = 48;

impl Field<'_> {
    pub(in crate::scene) fn draw_behind_bosses(&self, painter: &mut Painter) {
        if self.bosses.dim > 0.0 && !painter.is_frugal() {
            painter.fill(self.layout.field, Colour::BLACK.faded(self.bosses.dim));
        }
        painter.additive(|painter| {
            for presented in self.presented() {
                if painter.quality == Quality::Low {
                    break;
                }
                let at = self.place(presented.actor.position, presented.actor.velocity);
                self.draw_gathering(painter, &presented, at);
                self.draw_seal(painter, &presented, at);
            }
        });
    }

    fn draw_seal(&self, painter: &mut Painter, it: &Presented, at: Vec2) {
        let (opened, zoom) = (1.0 - (1.0 - it.boss.presence).powi(3), self.layout.effect_zoom());
        if opened == 0.0 {
            return;
        }
        let time = self.view.time();
        let side =
            (1.5 * self.extent_of(it.actor).max_element()).clamp(100.0 * zoom, 150.0 * zoom) * 2.0;
        let glow = painter.shape(Shape::Glow, 64.0 * zoom, Colour::WHITE);
        if painter.quality == Quality::High {
            painter.sprite(glow, at, Vec2::splat(1.7 * side), it.colour.faded(0.22 * opened));
        }
        let breath = opened * (1.0 + 0.025 * (0.04 * time).sin());
        if let Some(own) = self.sprites.seal(&self.rules.actors[it.actor.kind].name) {
            let params = DrawParams {
                up: Some(Vec2::from_angle(0.006 * time)),
                scale: Vec2::splat(breath / SEAL_DETAIL),
                tint: Colour::WHITE.faded(opened),
                ..DrawParams::at(at, Vec2::ZERO, time)
            };
            return own.draw(painter, params);
        }
        let seal = painter.shape(Shape::Seal, 300.0 * zoom, Colour::WHITE);
        let rings = [(1.0, 0.006, 0.45), (0.66, -0.011, 0.25)];
        for (size, spin, opacity) in rings.into_iter().take(painter.quality.pick([0, 1, 2])) {
            let (size, up) = (Vec2::splat(side * size * breath), Vec2::from_angle(spin * time));
            painter.sprite_rotated(seal, at, size, up, it.colour.faded(opacity * opened));
        }
    }

    fn draw_gathering(&self, painter: &mut Painter, it: &Presented, at: Vec2) {
        let strength = (it.boss.age.min(it.style.entrance_ticks - it.boss.age) / 30.0).min(1.0);
        if strength <= 0.0 {
            return;
        }
        let (zoom, mut random) = (self.layout.effect_zoom(), fastrand::Rng::with_seed(1));
        let glow = painter.shape(Shape::Glow, 64.0 * zoom, Colour::WHITE);
        painter.sprite(glow, at, Vec2::splat(360.0 * zoom), it.colour.faded(0.6 * strength));
        for streak in 0..STREAKS {
            let way = Vec2::from_angle(streak as f32 * 2.4);
            let along = (it.boss.age / (36.0 + 24.0 * random.f32()) + random.f32()).fract();
            let at = at + way * (30.0 + 330.0 * (1.0 - along * along)) * zoom;
            let colour = it.colour.toward(Colour::WHITE, 0.4).faded(strength * along);
            painter.sprite_rotated(glow, at, vec2(6.0, 30.0 + 90.0 * along) * zoom, way, colour);
        }
    }
}
