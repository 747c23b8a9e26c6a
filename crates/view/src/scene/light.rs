//! Halos, bloom and the bending of shock waves. Ships and hazards are drawn afterwards, so that
//! they stay sharp, and just where they are.

use super::field::Field;
use super::look_colours::colour_of;
use super::world_view::flying_shots;
use crate::paint::{Area, Colour, Painter, Quality, Shape};
use crate::ui::{Layout, theme};
use glam::Vec2;
use wingmate_sim::Actor;
use wingmate_sim::rules::LookId;

/// Every GPU can draw on a texture of this side.
const LARGEST_TARGET: f32 = 4096.0;
/// Between these counts of bullets their halos fade away, or they would fill the gaps between them.
const CROWD: [f32; 2] = [500.0, 2000.0];

impl Field<'_> {
    /// What `draw` draws is bloomed and bent, if the pack and the quality allow.
    pub(super) fn draw_with_light(
        &self,
        painter: &mut Painter,
        draw: impl FnOnce(&mut Painter, &Field),
    ) {
        let style = self.art.presentation.visuals;
        let window = Area { corner: Vec2::ZERO, size: painter.size() };
        let seen = self.layout.field.within(window).unwrap_or_default();
        let corner = self.layout.field.corner - seen.corner;
        let layout = &Layout { field: Area { corner, ..self.layout.field }, ..*self.layout };
        let ripples = self.effects.ripples(layout, style.bend);
        let is_affordable = painter.quality == Quality::High
            && seen.size.min_element() >= 64.0
            && seen.size.max_element() <= LARGEST_TARGET;
        if !is_affordable || (style.bloom == 0.0 && ripples.is_empty()) {
            return draw(painter, self);
        }
        let picture = painter.offscreen(seen.size.as_uvec2(), Colour::BLACK, |painter| {
            draw(painter, &Field { layout, ..*self });
        });
        painter.draw_bent(picture, seen.corner, &ripples);
        if style.bloom > 0.0 {
            painter.add_bloom(picture, seen, style.bloom);
        }
    }

    /// Of the actors and the shots whose looks `glow`.
    pub(super) fn draw_halos(&self, painter: &mut Painter, actors: &[&Actor]) {
        if painter.quality == Quality::Low {
            return;
        }
        let (world, rules) = (self.view.world, self.rules);
        let sprite = painter.shape(Shape::Glow, 64.0 * self.layout.effect_zoom(), Colour::WHITE);
        let glow_of = |look: LookId| {
            Some(self.art.decoration(&rules.looks[look].0).glow).filter(|&glow| glow > 0.0)
        };
        for actor in actors {
            let Some(look) = actor.look(world, rules) else { continue };
            let Some(glow) = glow_of(look) else { continue };
            let size = 2.0 * (1.0 + glow) * self.extent_of(actor);
            let colour = colour_of(Some(look), actor.id.0, rules, self.art).faded(0.6);
            painter.sprite(sprite, self.place(actor.position, actor.velocity), size, colour);
        }
        for shot in flying_shots(world) {
            let weapon = &rules.weapons[shot.weapon];
            let Some(glow) = glow_of(weapon.look) else { continue };
            let size = self.sprites.for_seat(shot.seat, weapon.look, weapon.shape).0.size();
            let size = Vec2::splat((1.0 + glow) * size.element_product().sqrt());
            let colour = theme::seat_colour(shot.seat).faded(0.35);
            painter.sprite(sprite, self.place(shot.position, shot.velocity), size, colour);
        }
    }

    pub(super) fn draw_bullets_halos(&self, painter: &mut Painter) {
        let (view, bloom) = (self.view.of_hazards(), self.art.presentation.visuals.bloom);
        let count = view.world.bullets.count() as f32;
        let opacity = 0.6 * bloom * ((CROWD[1] - count) / (CROWD[1] - CROWD[0])).min(1.0);
        if painter.quality < Quality::High || opacity <= 0.0 || count == 0.0 {
            return;
        }
        let margin = 16.0 * self.layout.effect_zoom();
        let mut halos = vec![None; self.sprites.bullets.len()];
        for bullet in view.world.bullets.iter() {
            let kind = bullet.kind.index();
            let (sprite, side) = *halos[kind].get_or_insert_with(|| {
                let side =
                    1.8 * self.sprites.bullets[kind].size().element_product().sqrt() + margin;
                // A few sizes serve for all, and at its own size a picture is quickest to copy.
                let side = (side / 8.0).round().clamp(1.0, 64.0) * 8.0;
                (painter.shape(Shape::Glow, side, Colour::WHITE), side)
            });
            let at = self.layout.to_window(view.place(bullet.position, bullet.velocity));
            let colour = self.sprites.bullet_colours[kind].faded(opacity);
            painter.sprite(sprite, at, Vec2::splat(side), colour);
        }
    }
}
