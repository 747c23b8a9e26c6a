//! The order of the field's layers. Danger reads first, so only words are drawn above lasers and bullets.

use super::bosses::Bosses;
use super::drawable::{DrawParams, Drawable};
use super::effects::Effects;
use super::skin::Skin;
use super::sprite_cache::SpriteCache;
use super::{Sidebar, WorldView, point};
use crate::paint::{Area, Colour, LAYER_WORK, Painter};
use crate::ui::Layout;
use glam::{Vec2, vec2};
use wingmate_content::art::{Art, Work};
use wingmate_protocol::Corrections;
use wingmate_sim::{Actor, Rules, math};

/// For a layer that shows no danger.
const EFFECTS_WORK: Work = LAYER_WORK / 2;

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub layout: &'a Layout,
    pub view: WorldView<'a>,
    pub rules: &'a Rules,
    pub art: &'a Art,
    pub skin: Skin,
    /// `None` for a field that is only a picture, and has no words over it.
    pub sidebar: Option<&'a Sidebar>,
    pub bosses: &'a Bosses,
    pub sprites: &'a SpriteCache,
    pub effects: &'a Effects,
    pub corrections: Corrections,
}

impl Field<'_> {
    /// All that stands on the ground, or flies below the ships. Each layer has a budget of its
    /// own, so that no crowd of one kind of thing can hide another.
    pub fn draw_lower_layers(&self, painter: &mut Painter) {
        let (layout, sprites, sprite_effects) =
            (self.layout, self.sprites, &self.effects.sprite_effects);
        painter.budgeted(LAYER_WORK, |painter| self.draw_behind_bosses(painter));
        painter.budgeted(EFFECTS_WORK, |painter| {
            let has_fire = self.art.presentation.visuals.fire.is_some();
            self.effects.particles.draw_solid(painter, layout, has_fire);
        });
        painter
            .budgeted(EFFECTS_WORK, |painter| sprite_effects.draw_dead(painter, layout, sprites));
        if self.sidebar.is_some() {
            painter.budgeted(LAYER_WORK, |painter| self.draw_announcements(painter));
        }
        painter.budgeted(LAYER_WORK, |painter| {
            self.effects.long_deaths.iter().for_each(|it| it.draw(painter, layout, sprites));
        });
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
        painter.budgeted(EFFECTS_WORK, |painter| {
            painter.additive(|painter| self.draw_halos(painter, &actors));
        });
        painter.budgeted(LAYER_WORK, |painter| {
            actors.iter().for_each(|actor| self.draw_actor(painter, actor, Colour::WHITE));
            if painter.is_exhausted() {
                painter.shade(&mut actors.iter().filter_map(|actor| {
                    let kind = &self.rules.actors[actor.kind];
                    actor.look(world, self.rules).filter(|_| !kind.friendly)?;
                    Some(self.box_of(kind.shape, self.place(actor.position, actor.velocity)))
                }));
            }
        });
        painter.budgeted(2 * LAYER_WORK, |painter| {
            painter.additive(|painter| self.draw_glows(painter, &actors));
        });
        painter.budgeted(EFFECTS_WORK, |painter| {
            if self.art.scenery.pixel_art {
                self.draw_shots(painter, 1.0);
            } else {
                painter.additive(|painter| self.draw_shots(painter, 0.7));
            }
        });
        painter
            .budgeted(EFFECTS_WORK, |painter| painter.additive(|painter| self.draw_beams(painter)));
        painter.budgeted(EFFECTS_WORK, |painter| {
            sprite_effects.draw_animations(painter, layout, sprites)
        });
    }

    fn draw_glows(&self, painter: &mut Painter, actors: &[&Actor]) {
        for (actor, flash) in actors
            .iter()
            .map(|actor| (actor, self.effects.flash_of(actor.id)))
            .filter(|&(_, flash)| flash > 0.0)
        {
            // A boss is hit all the time, and would be white for the whole fight.
            let strength = if actor.fight.is_some() { 0.25 } else { 0.6 };
            self.draw_actor(painter, actor, Colour::WHITE.faded(flash * strength));
        }
        actors.iter().filter(|it| it.is_shielded()).for_each(|it| self.draw_shield(painter, it));
        self.view.world.links().for_each(|link| self.draw_tether(painter, link));
        self.effects.particles.draw_light(painter, self.layout);
        self.view.world.present().for_each(|player| self.draw_aura(painter, player));
    }

    pub fn draw_ships(&self, painter: &mut Painter) {
        let world = self.view.world;
        // Our own ships go on top of our teammates'.
        for ours in [false, true] {
            let players =
                world.present().filter(|player| self.view.ours.contains(&player.seat) == ours);
            players.for_each(|player| self.draw_ship(painter, player));
        }
    }

    /// What no roof or treetop hides.
    pub fn draw_top_layers(&self, painter: &mut Painter) {
        painter.budgeted(EFFECTS_WORK, |painter| {
            self.view.world.actors.iter().for_each(|actor| self.draw_actors_tag(painter, actor));
        });
        self.view.world.present().for_each(|player| self.draw_tag(painter, player));
        self.effects.popups.draw(painter, self.layout);
        let bubbles = self.sidebar.map(|it| self.bubbles(painter, it)).unwrap_or_default();
        bubbles.iter().for_each(|bubble| bubble.draw_plate(painter, self.layout.unit));
        if let Some(sidebar) = self.sidebar {
            self.draw_ways_to_wrecks(painter);
            self.draw_boss_bars(painter, sidebar.attacks.as_deref());
        }
        painter.budgeted(LAYER_WORK, |painter| {
            painter.additive(|painter| self.draw_bullets_halos(painter));
        });
        self.draw_lasers(painter);
        self.draw_bullets(painter);
        bubbles.iter().for_each(|bubble| bubble.draw_text(painter, self.layout.unit));
    }

    pub(super) fn place(&self, position: math::Vec2, velocity: math::Vec2) -> Vec2 {
        self.layout.to_window(self.view.place(position, velocity))
    }

    /// Round a hit shape whose middle is `at` that point of the window.
    pub(super) fn box_of(&self, shape: math::Shape, at: Vec2) -> Area {
        Area::around(at, 2.0 * point(shape.extent()) * self.layout.zoom)
    }

    /// On a torus, something that lies across an edge shows on both sides.
    pub(super) fn draw_wrapped(
        &self,
        painter: &mut Painter,
        drawable: &Drawable,
        params: DrawParams,
    ) {
        if !self.view.world.field(self.rules).wraps {
            return drawable.draw(painter, params);
        }
        let field = self.layout.field;
        let reach = (field.size + drawable.size().length()) / 2.0;
        let images = (0..9).map(|index| {
            params.at + field.size * (vec2((index % 3) as f32, (index / 3) as f32) - 1.0)
        });
        for at in images.filter(|at| (at - field.at(0.5, 0.5)).abs().cmplt(reach).all()) {
            drawable.draw(painter, DrawParams { at, ..params });
        }
    }
}
