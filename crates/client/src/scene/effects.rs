//! How each event answers: flashes, explosions, score pop-ups and a little shake.

use super::particles::{Kind, Particle, Particles};
use super::wardrobe::colour_of;
use super::{Layout, point, theme};
use crate::paint::{Colour, Face, Painter, TextStyle};
use glam::{Vec2, vec2};
use std::collections::HashMap;
use wingmate_content::art::Art;
use wingmate_sim::{ActorId, Event, Rules, Seat, World};

const HIT_FLASH_TICKS: f32 = 7.0;
const POPUP_TICKS: f32 = 55.0;
const MAX_POPUPS: usize = 64;

struct Popup {
    text: String,
    at: Vec2,
    colour: Colour,
    age: f32,
}

#[derive(Default)]
pub struct Effects {
    pub particles: Particles,
    popups: Vec<Popup>,
    /// Ticks of flash left.
    flashing: HashMap<ActorId, f32>,
    shake: f32,
    time: f32,
}

impl Effects {
    pub fn advance(&mut self, ticks: f32) {
        self.particles.advance(ticks);
        self.popups.iter_mut().for_each(|popup| popup.age += ticks);
        self.popups.retain(|popup| popup.age < POPUP_TICKS);
        self.flashing.values_mut().for_each(|left| *left -= ticks);
        self.flashing.retain(|_, left| *left > 0.0);
        self.shake *= 0.88_f32.powf(ticks);
        self.time = (self.time + ticks) % 3600.0;
    }

    pub fn start(&mut self, event: Event, world: &World, rules: &Rules, art: &Art) {
        let ship =
            |seat: Seat| world.player(seat).map_or(Vec2::ZERO, |player| point(player.position));
        let fragments = art.scenery.fragments;
        match event {
            Event::ShipFired { seat } => {
                let nose = ship(seat) - Vec2::Y * rules.ship.half_size.to_f32() * 0.8;
                self.add(Kind::Flash, nose, 22.0, theme::seat_colour(seat).faded(0.7), 5.0);
            }
            Event::ActorFired { at, .. } if self.particles.random.u8(..3) == 0 => {
                self.add(Kind::Flash, point(at), 30.0, theme::INK.faded(0.3), 7.0);
            }
            Event::ActorHit { actor, at } => {
                self.flashing.insert(actor, HIT_FLASH_TICKS);
                self.particles.burst(
                    Particle::still(Kind::Streak, point(at), 1.2, theme::GOLD.faded(0.7), 12.0),
                    3,
                    3.0,
                );
            }
            Event::Killed { kind, at, by, points, .. } => {
                let kind = &rules.actors[kind];
                self.explode(
                    point(at),
                    kind.radius.to_f32(),
                    colour_of(kind.look, rules, art),
                    fragments,
                );
                if points > 0 {
                    self.popup(
                        theme::grouped(points),
                        point(at),
                        by.map_or(theme::GOLD, theme::seat_colour),
                    );
                }
            }
            Event::ShipHit { at, .. } => {
                self.add(Kind::Shockwave, point(at), 130.0, theme::DANGER, 26.0);
                self.particles.burst(
                    Particle::still(Kind::Streak, point(at), 1.6, theme::DANGER, 26.0),
                    30,
                    5.0,
                );
                self.shake = self.shake.max(5.0);
            }
            Event::ShipDown { seat, at } => {
                self.explode(point(at), 36.0, theme::seat_colour(seat), fragments)
            }
            Event::Revived { seat, at } => {
                self.add(Kind::Shockwave, point(at), 170.0, theme::seat_colour(seat), 36.0);
                self.popup("REVIVED".into(), point(at), theme::seat_colour(seat));
            }
            Event::Grazed { at, .. } => self.particles.burst(
                Particle::still(Kind::Streak, point(at), 1.0, theme::INK, 12.0),
                2,
                2.5,
            ),
            Event::Bombed { seat, at } => {
                for delay in [0.0, 6.0, 12.0] {
                    let wave = Particle::still(
                        Kind::Shockwave,
                        point(at),
                        1500.0,
                        theme::seat_colour(seat).faded(0.6),
                        55.0,
                    );
                    self.particles.add(Particle { age: -delay, ..wave });
                }
                self.shake = self.shake.max(6.0);
            }
            Event::BulletCleared { kind, at, scored } => {
                let colour = if scored {
                    theme::GOLD
                } else {
                    colour_of(rules.bullets[kind].look, rules, art)
                };
                let life = 24.0 + 24.0 * self.particles.random.f32();
                self.particles.add(Particle {
                    velocity: vec2(0.0, -1.2),
                    ..Particle::still(Kind::Sparkle, point(at), 10.0, colour, life)
                });
            }
            Event::PhaseEnded { at, beaten, .. } => {
                self.add(
                    Kind::Shockwave,
                    point(at),
                    900.0,
                    if beaten { theme::GOLD } else { theme::DIM_INK }.faded(0.6),
                    50.0,
                );
                self.shake = self.shake.max(if beaten { 5.0 } else { 0.0 });
            }
            Event::Bonus { seat, points } if points > 0 => {
                let above = ship(seat) - Vec2::Y * (30.0 + 13.0 * seat.index() as f32);
                self.popup(
                    format!("BONUS {}", theme::grouped(points)),
                    above,
                    theme::seat_colour(seat),
                );
            }
            Event::ActorFired { .. }
            | Event::Bonus { .. }
            | Event::BulletFired { .. }
            | Event::CapReached(_) => {}
        }
    }

    /// Larger craft go up in a chain of blasts.
    fn explode(&mut self, at: Vec2, radius: f32, colour: Colour, fragments: u32) {
        let scale = (radius / 24.0).clamp(0.3, 4.0);
        let blasts = if scale > 1.6 { 7 } else { 1 };
        for blast in 0..blasts {
            let aside = Vec2::from_angle(blast as f32 * 2.4) * radius * f32::from(blast > 0);
            let model = |kind, size, colour, life| Particle {
                age: -5.0 * blast as f32,
                ..Particle::still(kind, at + aside, size, colour, life)
            };
            self.particles.add(model(Kind::Flash, 130.0 * scale, colour, 20.0));
            self.particles.add(model(Kind::Flash, 60.0 * scale, Colour::WHITE, 11.0));
            self.particles.add(model(Kind::Shockwave, 130.0 * scale, colour.faded(0.7), 24.0));
            self.particles.burst(
                model(Kind::Speck, 1.5, colour, 52.0),
                fragments,
                4.2 * scale.sqrt(),
            );
            self.particles.burst(model(Kind::Streak, 1.4, colour, 30.0), 14, 7.0 * scale.sqrt());
        }
        self.shake = self.shake.max(1.2 * scale * scale).min(8.0);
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
        self.flashing.get(&actor).map_or(0.0, |left| left / HIT_FLASH_TICKS)
    }

    /// In the field's pixels.
    pub fn shake(&self) -> Vec2 {
        vec2((self.time * 1.9).sin(), (self.time * 2.3).cos()) * self.shake * 0.6
    }

    pub fn draw_popups(&self, painter: &mut Painter, layout: &Layout) {
        for popup in &self.popups {
            let progress = popup.age / POPUP_TICKS;
            let at = layout.to_window(popup.at) - Vec2::Y * 34.0 * layout.unit * progress.sqrt();
            let colour = popup.colour.toward(Colour::WHITE, 0.35).faded(3.0 * (1.0 - progress));
            painter.text(
                &popup.text,
                at,
                TextStyle::new(Face::Display, 17.0 * layout.unit, colour).centred(),
            );
        }
    }
}
