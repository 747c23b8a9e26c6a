//! The effect of each event.

use super::{EffectContext, Effects, HIT_FLASH_TICKS};
use crate::scene::particles::{Kind, Particle};
use crate::scene::point;
use crate::scene::sprite_effects::Animation;
use crate::ui::{Accessibility, text_format, theme};
use glam::{Vec2, vec2};
use wingmate_sim::rules::ActorKind;
use wingmate_sim::{Event, Rules, Seat};

impl Effects {
    pub(super) fn start(&mut self, event: Event, context: EffectContext) {
        let EffectContext { world, rules, art } = context;
        let ship =
            |seat: Seat| world.player(seat).map_or(Vec2::ZERO, |player| point(player.position));
        let (scenery, hue) = (&art.scenery, theme::seat_colour);
        // A muzzle's glow is too small to count as a flash, but goes when flashes are turned off.
        let flashes = Accessibility::current().flashes;
        let has_beam =
            |seat| world.tracked_shots().iter().any(|it| it.beam.is_some() && it.shot.seat == seat);
        match event {
            Event::ShipFired { seat } if !scenery.pixel_art && flashes && !has_beam(seat) => {
                let ahead = world.player(seat).map_or(Vec2::ZERO, |player| {
                    point(player.stance.facing.vector(player.ship(rules).half_size))
                });
                self.add(Kind::Flash, ship(seat) + ahead * 0.8, 22.0, hue(seat).faded(0.7), 5.0);
            }
            Event::ActorFired { at, .. } if flashes && self.particles.random.u8(..3) == 0 => {
                self.add(Kind::Flash, point(at), 30.0, theme::INK.faded(0.3), 7.0);
            }
            Event::ActorHit { actor, at } => {
                let (left, limiter) = self.flashing.entry(actor).or_default();
                if limiter.admits() {
                    *left = HIT_FLASH_TICKS;
                }
                self.sparks(point(at), theme::GOLD.faded(0.7), 3, 3.0);
                if scenery.hit_look.is_some() {
                    self.sprite_effects.play(Animation::Hit, point(at), 1.0);
                }
            }
            Event::Killed { actor, kind, at, by, points } => {
                let kind = &rules.actors[kind];
                self.destroy(kind, actor.0, point(at), context);
                // A script that ends an actor may well bring it on again.
                if let Some(look) = kind.look.filter(|_| by.is_some()) {
                    self.sprite_effects.add_corpse((look, actor.0), point(at));
                }
                if points > 0 {
                    self.popups.add(
                        text_format::grouped(points),
                        point(at),
                        by.map_or(theme::GOLD, hue),
                    );
                }
            }
            Event::ShipHit { at, .. } => {
                self.add(Kind::Shockwave, point(at), 130.0, theme::DANGER, 26.0);
                self.sparks(point(at), theme::DANGER, 30, 5.0);
                self.shake = self.shake.max(5.0);
            }
            Event::ShipDown { seat, at } => {
                self.wreck_ages[seat.index()] = 0.0;
                self.explode(point(at), 36.0, hue(seat), art.presentation.visuals.fire, scenery);
                self.bend(point(at), 260.0, 12.0);
                self.flare(point(at), hue(seat), scenery);
            }
            Event::Rammed { seat, at } => self.flare(point(at), hue(seat), scenery),
            Event::SidearmLost { seat, at } => {
                self.explode(point(at), 12.0, hue(seat), art.presentation.visuals.fire, scenery)
            }
            Event::ShieldLost { seat, at } => {
                self.add(Kind::Shockwave, point(at), 220.0, theme::INK, 30.0);
                self.popups.add("SHIELD LOST".into(), point(at), hue(seat));
            }
            Event::Collected { kind, seat, at, .. } => {
                self.twinkle(point(at), theme::GOLD);
                self.add(Kind::Shockwave, point(at), 90.0, hue(seat), 20.0);
                self.popups.add(pickup_caption(&rules.actors[kind], rules), point(at), hue(seat));
            }
            Event::Juggled { at } => {
                self.add(Kind::Shockwave, point(at), 70.0, theme::INK.faded(0.7), 14.0)
            }
            Event::Switched { at, .. } | Event::Opened { at, .. } => {
                self.twinkle(point(at), theme::GOLD)
            }
            Event::ItemGiven => {
                world.present().for_each(|player| self.twinkle(point(player.position), theme::GOLD))
            }
            Event::Travelled | Event::Continued => self.begin_afresh(),
            Event::Revived { seat, at } => {
                self.add(Kind::Shockwave, point(at), 170.0, hue(seat), 36.0);
                self.popups.add("REVIVED".into(), point(at), hue(seat));
            }
            Event::Grazed { at, .. } => self.sparks(point(at), theme::INK, 2, 2.5),
            Event::Bombed { seat, at } => {
                let colour = hue(seat).faded(self.wave_opacity());
                let reach = world.player(seat).and_then(|it| it.ship(rules).bomb.as_ref()?.within);
                let size = reach.map_or(1500.0, |reach| 2.1 * reach.to_f32() / self.effect_scale);
                for delay in [0.0, 6.0, 12.0] {
                    let wave = Particle::still(Kind::Shockwave, point(at), size, colour, 55.0);
                    self.particles.add(Particle { age: -delay, ..wave });
                }
                self.bend(point(at), size / 2.0, 18.0);
                if art.presentation.visuals.fire.is_some() {
                    self.ring_of_fire(point(at), (size / 2.0).min(420.0), hue(seat));
                }
                self.shake = self.shake.max(6.0);
            }
            Event::BulletCleared { kind, at, scored } => {
                self.clear_bullet(kind, point(at), scored, context)
            }
            Event::PhaseEnded { at, beaten, .. } => {
                let colour =
                    if beaten { theme::GOLD } else { theme::DIM_INK }.faded(self.wave_opacity());
                self.add(Kind::Shockwave, point(at), 900.0, colour, 50.0);
                self.bend(point(at), 520.0, if beaten { 14.0 } else { 5.0 });
                self.shake = self.shake.max(if beaten { 5.0 } else { 0.0 });
            }
            Event::Bonus { seat, points } if points > 0 => {
                let above =
                    ship(seat) - Vec2::Y * (30.0 + 13.0 * seat.index() as f32) * self.effect_scale;
                self.popups.add(format!("+{}", text_format::grouped(points)), above, hue(seat));
            }
            Event::LaserLit { at } => {
                self.sparks(point(at), theme::INK, 8, 4.0);
                if self.blasts.admits() {
                    self.add(Kind::Flash, point(at), 90.0, theme::INK.faded(0.7), 14.0);
                }
            }
            // Cold and round, where a hit is gold and lights its target up.
            Event::Deflected { at } => {
                self.add(Kind::Shockwave, point(at), 24.0, theme::ACCENT.faded(0.8), 12.0);
                self.particles.burst(
                    Particle::still(Kind::Sparkle, point(at), 8.0, theme::ACCENT, 14.0),
                    2,
                    3.0,
                );
            }
            Event::Linked { seat, at } => {
                self.add(Kind::Shockwave, point(at), 100.0, hue(seat).faded(0.7), 22.0);
            }
            Event::Chose { seat } => self.twinkle(ship(seat), hue(seat)),
            Event::CheckpointSaved => {
                let field = world.field(rules);
                let above = point(field.corner) + point(field.size) * vec2(0.5, 0.25);
                self.popups.add("CHECKPOINT".into(), above, theme::ACCENT);
                for player in world.present() {
                    self.add(Kind::Shockwave, point(player.position), 110.0, theme::ACCENT, 30.0);
                }
            }
            _ => {}
        }
    }
}

fn pickup_caption(kind: &ActorKind, rules: &Rules) -> String {
    let Some(reward) = &kind.pickup else { return String::new() };
    match (reward.power, reward.health, kind.points) {
        (Some(power), ..) => rules.powers[power].title.to_uppercase(),
        _ if reward.lives > 0 => "EXTRA LIFE".into(),
        (None, health @ 1.., _) => format!("+{health} HEALTH"),
        (None, _, points @ 1..) => format!("+{}", text_format::grouped(points)),
        _ => String::new(),
    }
}
