//! Craft, shots and bullets. Danger reads first, so enemy bullets are drawn above all else.

use super::effects::Effects;
use super::outfit::{Outfit, Wearer};
use super::wardrobe::Wardrobe;
use super::{View, point};
use crate::paint::{Colour, LAYER_WORK, Painter};
use crate::ui::Layout;
use glam::{Vec2, vec2};
use wingmate_content::art::{Scenery, Work};
use wingmate_protocol::Corrections;
use wingmate_sim::{Actor, Rules, math};

/// For a layer that shows no danger.
const EFFECTS_WORK: Work = LAYER_WORK / 2;
const FADE_TICKS: f32 = 5.0;
const GROW_TICKS: f32 = 16.0;

pub struct Field<'a> {
    pub layout: &'a Layout,
    pub view: View<'a>,
    pub rules: &'a Rules,
    pub scenery: &'a Scenery,
    pub wardrobe: &'a Wardrobe,
    pub effects: &'a Effects,
    pub corrections: Corrections,
}

impl Field<'_> {
    /// All that stands on the ground, or flies below the bullets. Each layer has a budget of its
    /// own, so that no crowd of one kind of thing can hide another.
    pub fn draw_figures(&self, painter: &mut Painter) {
        let (layout, wardrobe, remains) = (self.layout, self.wardrobe, &self.effects.remains);
        painter.budgeted(EFFECTS_WORK, |painter| remains.draw_dead(painter, layout, wardrobe));
        let (world, field) = (self.view.world, self.view.world.field(self.rules));
        let in_sight = |actor: &&Actor| field.holds(actor.position, field.size * math::Fx::HALF);
        let mut actors: Vec<&Actor> = world.actors.iter().filter(in_sight).collect();
        if world.map.is_some() {
            // What can be walked over lies under the rest, and the nearer hide the further.
            let lies_flat = |actor: &Actor| {
                let kind = &self.rules.actors[actor.kind];
                kind.friendly && !kind.body.solid_to_actors && kind.body.solid_to_map
            };
            actors.sort_by_key(|actor| (!lies_flat(actor), actor.position.y));
        }
        painter.budgeted(LAYER_WORK, |painter| {
            actors.iter().for_each(|actor| self.draw_actor(painter, actor, Colour::WHITE));
        });
        painter.budgeted(2 * LAYER_WORK, |painter| {
            painter.glowing(|painter| self.draw_glows(painter, &actors));
        });
        painter.budgeted(EFFECTS_WORK, |painter| {
            if self.scenery.pixel_art {
                self.draw_shots(painter, 1.0);
            } else {
                painter.glowing(|painter| self.draw_shots(painter, 0.7));
            }
        });
        painter.budgeted(EFFECTS_WORK, |painter| remains.draw_clips(painter, layout, wardrobe));
        painter.budgeted(LAYER_WORK, |painter| self.draw_ships(painter));
    }

    fn draw_glows(&self, painter: &mut Painter, actors: &[&Actor]) {
        for (actor, flash) in actors
            .iter()
            .map(|actor| (actor, self.effects.flash_of(actor.id)))
            .filter(|&(_, flash)| flash > 0.0)
        {
            self.draw_actor(painter, actor, Colour::WHITE.faded(flash * 0.6));
        }
        self.effects.particles.draw(painter, self.layout);
        self.view.world.present().for_each(|player| self.draw_aura(painter, player));
    }

    fn draw_ships(&self, painter: &mut Painter) {
        let world = self.view.world;
        // Our own ships go on top of our teammates'.
        for ours in [false, true] {
            let players =
                world.present().filter(|player| self.view.ours.contains(&player.seat) == ours);
            players.for_each(|player| self.draw_ship(painter, player));
        }
    }

    pub fn draw_bullets(&self, painter: &mut Painter) {
        self.view.world.present().for_each(|player| self.draw_tag(painter, player));
        self.effects.draw_popups(painter, self.layout);
        // A cutscene stops them where they are.
        let view = View {
            share: if self.view.world.cutscene.is_some() { 1.0 } else { self.view.share },
            ..self.view
        };
        let draw = |painter: &mut Painter| {
            for bullet in view.world.bullets.iter() {
                let at = self.layout.to_window(view.place(bullet.position, bullet.velocity));
                self.wardrobe.bullets[bullet.kind.index()]
                    .draw(painter, Wearer::at(at, point(bullet.velocity), view.time()));
            }
        };
        painter.budgeted(2 * LAYER_WORK, |painter| painter.unordered(draw));
    }

    pub(super) fn place(&self, position: math::Vec2, velocity: math::Vec2) -> Vec2 {
        self.layout.to_window(self.view.place(position, velocity))
    }

    /// On a torus, something that lies across an edge shows on both sides.
    pub(super) fn wear(&self, painter: &mut Painter, outfit: &Outfit, wearer: Wearer) {
        if !self.view.world.field(self.rules).wraps {
            return outfit.draw(painter, wearer);
        }
        let field = self.layout.field;
        let reach = (field.size + outfit.size().length()) / 2.0;
        let images = (0..9).map(|index| {
            wearer.at + field.size * (vec2((index % 3) as f32, (index / 3) as f32) - 1.0)
        });
        for at in images.filter(|at| (at - field.at(0.5, 0.5)).abs().cmplt(reach).all()) {
            outfit.draw(painter, Wearer { at, ..wearer });
        }
    }

    fn draw_actor(&self, painter: &mut Painter, actor: &Actor, tint: Colour) {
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
        let wearer = Wearer {
            stance: actor.stance,
            seed,
            tint,
            scale,
            ..Wearer::at(at, point(actor.velocity), age)
        };
        self.wear(
            painter,
            &self.wardrobe.craft(look, seed, self.rules.actors[actor.kind].shape),
            wearer,
        );
    }

    fn draw_shots(&self, painter: &mut Painter, opacity: f32) {
        for shot in &self.view.world.shots {
            let weapon = &self.rules.weapons[shot.weapon];
            let (outfit, tint) = self.wardrobe.livery(shot.seat, weapon.look, weapon.shape);
            let (at, age) =
                (self.place(shot.position, shot.velocity), shot.age as f32 + self.view.share - 1.0);
            let fading =
                if weapon.melee { 1.0 } else { ((weapon.life as f32 - age) / FADE_TICKS).min(1.0) };
            outfit.draw(
                painter,
                Wearer {
                    tint: tint.faded(opacity * fading),
                    ..Wearer::at(at, point(shot.velocity), age)
                },
            );
        }
    }
}
