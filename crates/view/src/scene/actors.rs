//! Enemies, pickups and all else that a stage or a map spawns.

use super::drawable::DrawParams;
use super::field::Field;
use super::point;
use crate::paint::{Colour, Painter};
use glam::Vec2;
use wingmate_sim::Actor;

const GROW_TICKS: f32 = 16.0;

impl Field<'_> {
    pub(super) fn draw_actor(&self, painter: &mut Painter, actor: &Actor, tint: Colour) {
        let Some(look) = actor.look(self.view.world, self.rules) else { return };
        // One that can't hurt yet shows it.
        let tint = if actor.harmless_until > self.view.world.clock
            && !self.rules.actors[actor.kind].friendly
        {
            tint.faded(0.55)
        } else {
            tint
        };
        let (seed, at) = (actor.id.0, self.place(actor.position, actor.velocity));
        // Each is at its own point of its animation.
        let age = self.view.time() + (seed % 64 * 7) as f32;
        // A torus has no outside to come in from, so what the stage spawns there grows into view.
        let grows = self.view.world.field(self.rules).wraps && actor.master.is_none();
        let scale = Vec2::splat(if grows {
            ((self.view.world.clock.since(actor.born) as f32 + self.view.share) / GROW_TICKS)
                .min(1.0)
                .sqrt()
        } else {
            1.0
        });
        let params = DrawParams {
            stance: actor.stance,
            seed,
            tint,
            scale,
            ..DrawParams::at(at, point(actor.velocity), age)
        };
        self.draw_wrapped(
            painter,
            &self.sprites.craft(look, seed, self.rules.actors[actor.kind].shape),
            params,
        );
    }
}
