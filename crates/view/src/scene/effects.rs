//! How each event answers: flashes, explosions, score pop-ups and a little shake.

use super::particles::{Kind, Particle, Particles};
use super::point;
use super::sprite_cache::colour_of;
use super::sprite_effects::{Animation, SpriteEffects};
use crate::paint::{Colour, Face, Painter, TextStyle};
use crate::ui::{Accessibility, FlashLimiter, Layout, effect_scale, text_format, theme};
use glam::{Vec2, vec2};
use std::collections::HashMap;
use wingmate_content::art::{Art, Scenery};
use wingmate_sim::math::Fx;
use wingmate_sim::rules::ActorKind;
use wingmate_sim::{ActorId, Event, MAX_SEATS, Rules, Seat, World};

const HIT_FLASH_TICKS: f32 = 7.0;
const POPUP_TICKS: f32 = 55.0;
const MAX_POPUPS: usize = 64;
const FADE_IN_TICKS: f32 = 24.0;

struct Popup {
    text: String,
    at: Vec2,
    colour: Colour,
    age: f32,
}

pub struct Effects {
    pub particles: Particles,
    pub sprite_effects: SpriteEffects,
    popups: Vec<Popup>,
    /// Ticks of flash left. Each actor has a gate of its own, so that every target answers a hit.
    flashing: HashMap<ActorId, (f32, FlashLimiter)>,
    /// For blasts and lightning, which light up much of the field.
    pub blasts: FlashLimiter,
    /// Ticks that pass in one of real time.
    pub speed_up: f32,
    /// By seat: ticks since the ship was destroyed.
    pub wreck_ages: [f32; MAX_SEATS],
    /// From 1 to 0, after the party has been taken elsewhere.
    pub darkness: f32,
    shake: f32,
    effect_scale: f32,
    time: f32,
}

impl Effects {
    pub fn new(rules: &Rules) -> Effects {
        let effect_scale = effect_scale(point(rules.arena.size));
        Effects {
            particles: Particles::new(effect_scale),
            sprite_effects: SpriteEffects::default(),
            popups: Vec::new(),
            flashing: HashMap::new(),
            blasts: FlashLimiter::default(),
            speed_up: 1.0,
            wreck_ages: [f32::MAX; MAX_SEATS],
            darkness: 0.0,
            shake: 0.0,
            effect_scale,
            time: 0.0,
        }
    }

    /// To a `field` of this size, since each stage may have its own.
    pub fn fit(&mut self, field: Vec2) {
        self.effect_scale = effect_scale(field);
        self.particles.effect_scale = self.effect_scale;
    }

    pub fn advance(&mut self, ticks: f32) {
        self.particles.advance(ticks);
        self.sprite_effects.advance(ticks);
        self.popups.iter_mut().for_each(|popup| popup.age += ticks);
        self.popups.retain(|popup| popup.age < POPUP_TICKS);
        self.flashing.retain(|_, (left, gate)| {
            *left = (*left - ticks).max(0.0);
            gate.advance(ticks / self.speed_up);
            gate.is_resting()
        });
        self.blasts.advance(ticks / self.speed_up);
        self.wreck_ages.iter_mut().for_each(|age| *age += ticks);
        self.darkness = (self.darkness - ticks / FADE_IN_TICKS).max(0.0);
        self.shake *= 0.88_f32.powf(ticks);
        self.time = (self.time + ticks) % 3600.0;
    }

    pub fn start(&mut self, event: Event, world: &World, rules: &Rules, art: &Art) {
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
                let (left, gate) = self.flashing.entry(actor).or_default();
                if gate.admits() {
                    *left = HIT_FLASH_TICKS;
                }
                self.sparks(point(at), theme::GOLD.faded(0.7), 3, 3.0);
                if scenery.hit_look.is_some() {
                    self.sprite_effects.play(Animation::Hit, point(at), 1.0);
                }
            }
            Event::Killed { actor, kind, at, by, points } => {
                let kind = &rules.actors[kind];
                self.destroy(
                    kind,
                    actor.0,
                    point(at),
                    colour_of(kind.look, actor.0, rules, art),
                    scenery,
                );
                // A script that ends an actor may well bring it on again.
                if let Some(look) = kind.look.filter(|_| by.is_some()) {
                    self.sprite_effects.add_corpse((look, actor.0), point(at));
                }
                if points > 0 {
                    self.popup(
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
                self.explode(point(at), 36.0, hue(seat), scenery);
                self.flare(point(at), hue(seat), scenery);
            }
            Event::Rammed { seat, at } => self.flare(point(at), hue(seat), scenery),
            Event::SidearmLost { seat, at } => self.explode(point(at), 12.0, hue(seat), scenery),
            Event::ShieldLost { seat, at } => {
                self.add(Kind::Shockwave, point(at), 220.0, theme::INK, 30.0);
                self.popup("SHIELD LOST".into(), point(at), hue(seat));
            }
            Event::Collected { kind, seat, at, .. } => {
                self.twinkle(point(at), theme::GOLD);
                self.add(Kind::Shockwave, point(at), 90.0, hue(seat), 20.0);
                self.popup(pickup_caption(&rules.actors[kind], rules), point(at), hue(seat));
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
            Event::Travelled | Event::Continued => {
                self.particles.clear();
                (self.sprite_effects, self.popups, self.darkness) =
                    (SpriteEffects::default(), Vec::new(), 1.0);
            }
            Event::Revived { seat, at } => {
                self.add(Kind::Shockwave, point(at), 170.0, hue(seat), 36.0);
                self.popup("REVIVED".into(), point(at), hue(seat));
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
                self.shake = self.shake.max(6.0);
            }
            Event::BulletCleared { kind, at, scored } => {
                let colour = if scored {
                    theme::GOLD
                } else {
                    colour_of(Some(rules.bullets[kind].look), 0, rules, art)
                };
                let life = 24.0 + 24.0 * self.particles.random.f32();
                self.particles.add(Particle {
                    velocity: vec2(0.0, -1.2),
                    ..Particle::still(Kind::Sparkle, point(at), 10.0, colour, life)
                });
            }
            Event::PhaseEnded { at, beaten, .. } => {
                let colour =
                    if beaten { theme::GOLD } else { theme::DIM_INK }.faded(self.wave_opacity());
                self.add(Kind::Shockwave, point(at), 900.0, colour, 50.0);
                self.shake = self.shake.max(if beaten { 5.0 } else { 0.0 });
            }
            Event::Bonus { seat, points } if points > 0 => {
                let above =
                    ship(seat) - Vec2::Y * (30.0 + 13.0 * seat.index() as f32) * self.effect_scale;
                self.popup(format!("+{}", text_format::grouped(points)), above, hue(seat));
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
            Event::Chose { seat } => self.twinkle(ship(seat), hue(seat)),
            Event::CheckpointSaved => {
                let field = world.field(rules);
                let above = point(field.corner) + point(field.size) * vec2(0.5, 0.25);
                self.popup("CHECKPOINT".into(), above, theme::ACCENT);
                for player in world.present() {
                    self.add(Kind::Shockwave, point(player.position), 110.0, theme::ACCENT, 30.0);
                }
            }
            _ => {}
        }
    }

    fn destroy(
        &mut self,
        kind: &ActorKind,
        seed: u32,
        at: Vec2,
        colour: Colour,
        scenery: &Scenery,
    ) {
        let radius = kind.shape.reach().max(Fx::ONE).to_f32();
        self.explode(at, radius / self.effect_scale, colour, scenery);
        if let Some(look) = kind.look {
            self.sprite_effects.break_up(
                (look, seed),
                at,
                radius,
                scenery.pieces,
                &mut self.particles.random,
            );
        }
    }

    /// Of a wave that crosses the whole field. One that may not flash is still faintly seen.
    fn wave_opacity(&mut self) -> f32 {
        if self.blasts.admits() { 0.6 } else { 0.12 }
    }

    /// Larger craft go up in a chain of blasts.
    fn explode(&mut self, at: Vec2, radius: f32, colour: Colour, scenery: &Scenery) {
        let scale = (radius / 24.0).clamp(0.3, 4.0);
        if scenery.death_look.is_some() {
            self.sprite_effects.play(
                Animation::Death,
                at,
                if scenery.pixel_art { 1.0 } else { scale.sqrt() },
            );
        }
        for blast in 0..if scale > 1.6 && scenery.bangs { 7 } else { 1 } {
            let aside = Vec2::from_angle(blast as f32 * 2.4)
                * radius
                * self.effect_scale
                * f32::from(blast > 0);
            let model = |kind, size, colour, life| Particle {
                age: -5.0 * blast as f32,
                ..Particle::still(kind, at + aside, size, colour, life)
            };
            self.particles.burst(
                model(Kind::Speck, if scenery.pixel_art { 4.0 } else { 1.5 }, colour, 52.0),
                scenery.fragments,
                4.2 * scale.sqrt(),
            );
            if scenery.bangs && blast == 0 && self.blasts.admits() {
                self.particles.add(model(Kind::Flash, 130.0 * scale, colour, 20.0));
                self.particles.add(model(Kind::Flash, 60.0 * scale, Colour::WHITE, 11.0));
            }
            if scenery.bangs {
                self.particles.add(model(Kind::Shockwave, 130.0 * scale, colour.faded(0.7), 24.0));
                self.particles.burst(
                    model(Kind::Streak, 1.4, colour, 30.0),
                    14,
                    7.0 * scale.sqrt(),
                );
            }
        }
        self.shake = self.shake.max(1.2 * scale * scale).min(8.0);
    }

    /// The explosion that only a player's ship makes: rings within rings, and long white rays.
    fn flare(&mut self, at: Vec2, colour: Colour, scenery: &Scenery) {
        if scenery.pixel_art {
            return;
        }
        for ring in 0..3 {
            let wave =
                Particle::still(Kind::Shockwave, at, 320.0 - 80.0 * ring as f32, colour, 40.0);
            self.particles.add(Particle { age: -7.0 * ring as f32, ..wave });
        }
        self.particles.burst(Particle::still(Kind::Streak, at, 2.2, Colour::WHITE, 44.0), 40, 12.0);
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

    fn popup(&mut self, text: String, at: Vec2, colour: Colour) {
        if self.popups.len() < MAX_POPUPS {
            self.popups.push(Popup { text, at, colour, age: 0.0 });
        }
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

    pub fn draw_popups(&self, painter: &mut Painter, layout: &Layout) {
        for popup in &self.popups {
            let progress = popup.age / POPUP_TICKS;
            let at = layout.to_window(popup.at) - Vec2::Y * 34.0 * layout.unit * progress.sqrt();
            let colour = popup.colour.toward(Colour::WHITE, 0.35);
            for (offset, colour) in [(1.5, Colour::BLACK.faded(0.7)), (0.0, colour)] {
                let style = TextStyle::new(
                    Face::Display,
                    17.0 * layout.unit,
                    colour.faded(3.0 * (1.0 - progress)),
                );
                painter.text(&popup.text, at + offset * layout.unit, style.centred());
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_content::{Pack, builtin_game};
    use wingmate_sim::Setup;

    /// The ticks at which a blast, and a boss under fire, light up in a fight with a kill and a
    /// hit on every tick; and the furthest that the field shakes.
    fn fight(ticks: u32, speed_up: f32) -> ([Vec<u32>; 2], f32) {
        let Pack { rules, art, .. } = Pack::compile(builtin_game("barrage").unwrap()).unwrap();
        let (world, mut effects) = (World::new(&rules, Setup::default()), Effects::new(&rules));
        let (actor, kind, at) = (ActorId(1), Default::default(), Default::default());
        let (mut lit, mut shake) = ([Vec::new(), Vec::new()], 0.0_f32);
        effects.speed_up = speed_up;
        for tick in 0..ticks {
            effects.advance(1.0);
            effects.particles.clear();
            let killed = Event::Killed { actor, kind, at, by: None, points: 0 };
            for event in [killed, Event::ActorHit { actor, at }] {
                effects.start(event, &world, &rules, &art);
            }
            lit[0].extend(effects.particles.has(Kind::Flash).then_some(tick));
            lit[1].extend((effects.flash_of(actor) == 1.0).then_some(tick));
            shake = shake.max(effects.shake().length());
        }
        (lit, shake)
    }

    #[test]
    fn no_second_has_more_than_three_flashes_even_in_a_fast_replay() {
        for speed_up in [1, 4] {
            let (lit, shake) = fight(180 * speed_up, speed_up as f32);
            for ticks in lit {
                assert!(
                    ticks.len() > 6
                        && ticks.windows(4).all(|four| four[3] - four[0] > 60 * speed_up),
                    "{ticks:?}"
                );
            }
            assert!(shake > 0.0);
        }
    }

    #[test]
    fn flashes_and_shake_can_be_turned_off() {
        Accessibility { flashes: false, shake: false, colour_blind: false }.make_current();
        assert_eq!(fight(60, 1.0), ([vec![], vec![]], 0.0));
    }
}
