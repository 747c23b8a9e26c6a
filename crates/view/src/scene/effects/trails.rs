//! Trails. Each is a piece of light for each tick, so it follows any curve, and outlasts its maker.

use super::{EffectContext, Effects};
use crate::paint::{Colour, Quality};
use crate::scene::look_colours::colour_of;
use crate::scene::particles::{Kind, Particle};
use crate::scene::point;
use crate::scene::world_view::flying_shots;
use crate::ui::theme;
use glam::Vec2;
use wingmate_content::art::Trail;
use wingmate_sim::math::{self, Fx};
use wingmate_sim::rules::LookId;

/// After a longer gap than this, in ticks, a trail has a gap too.
const LONGEST_PIECE: u32 = 3;
/// In an effect's pixels a tick: how fast a ship's trail leaves it, so that a still ship has one.
const EXHAUST_SPEED: f32 = 4.0;

impl Effects {
    pub(super) fn lay_trails(&mut self, EffectContext { world, rules, art }: EffectContext) {
        let ticks = world.tick.since(std::mem::replace(&mut self.trailed, world.tick));
        if ticks == 0 || self.quality() == Quality::Low || !art.has_trails() {
            return;
        }
        let ticks = ticks.min(LONGEST_PIECE) as f32;
        let trail_of = |look: LookId| art.decoration(&rules.looks[look].0).trail;
        let moved = |velocity: math::Vec2| point(velocity) * ticks;
        for player in world.present().filter(|player| player.is_alive()) {
            let ship = player.ship(rules);
            let Some(trail) = trail_of(ship.look) else { continue };
            let back = -point(player.stance.facing.vector(Fx::ONE));
            let tail = point(player.position) + back * 0.6 * ship.half_size.to_f32();
            let (exhaust, colour) = (back * EXHAUST_SPEED, theme::seat_colour(player.seat));
            let way = moved(player.velocity) - exhaust * ticks * self.effect_scale;
            self.lay(trail, tail, way, exhaust, colour);
        }
        for actor in world.actors.iter().filter(|actor| actor.on_screen) {
            let Some(look) = actor.look(world, rules) else { continue };
            let Some(trail) = trail_of(look) else { continue };
            let colour = colour_of(Some(look), actor.id.0, rules, art);
            self.lay(trail, point(actor.position), moved(actor.velocity), Vec2::ZERO, colour);
        }
        for shot in flying_shots(world) {
            let Some(trail) = trail_of(rules.weapons[shot.weapon].look) else { continue };
            let colour = theme::seat_colour(shot.seat).faded(0.6);
            self.lay(trail, point(shot.position), moved(shot.velocity), Vec2::ZERO, colour);
        }
        let kinds = rules.bullets.as_slice().iter().map(|kind| {
            Some((trail_of(kind.look)?, colour_of(Some(kind.look), 0, rules, art).faded(0.7)))
        });
        let kinds: Vec<_> = kinds.collect();
        if world.cutscene.is_none() && kinds.iter().any(Option::is_some) {
            for bullet in world.bullets.iter() {
                let Some((trail, colour)) = kinds[bullet.kind.index()] else { continue };
                self.lay(trail, point(bullet.position), moved(bullet.velocity), Vec2::ZERO, colour);
            }
        }
    }

    /// Behind something that has come `way` to `at`.
    fn lay(&mut self, trail: Trail, at: Vec2, way: Vec2, velocity: Vec2, colour: Colour) {
        if way != Vec2::ZERO && !self.particles.is_crowded() {
            let (size, life) = (
                trail.width / self.effect_scale,
                trail.ticks * self.quality().pick([0.0, 0.5, 1.0]),
            );
            let piece = Particle::still(Kind::Trail(way), at - way, size, colour, life);
            self.particles.add(Particle { velocity, ..piece });
        }
    }
}
