//! Enemies, pickups and all else that a stage or a map spawns.

use super::drawable::DrawParams;
use super::field::Field;
use super::point;
use crate::paint::{Area, Colour, Painter, Shape};
use crate::ui::{draw_bar, theme};
use glam::{Vec2, vec2};
use wingmate_sim::{Actor, Seat};

const GROW_TICKS: f32 = 16.0;
const ALLY: Colour = Colour::rgb([130, 255, 190]);
const SHIELD: Colour = Colour::rgb([150, 215, 255]);

impl Field<'_> {
    /// Of something to take or to use. An owned ally or enemy matters to everyone.
    fn owner_of_item(&self, actor: &Actor) -> Option<Seat> {
        let kind = &self.rules.actors[actor.kind];
        actor.owner().filter(|_| kind.friendly && !kind.is_ally && kind.weapon.is_none())
    }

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
        let is_anothers = self.owner_of_item(actor).is_some_and(|seat| !self.view.is_ours(seat));
        let (scale, tint) =
            if is_anothers { (0.6 * scale, tint.faded(0.35)) } else { (scale, tint) };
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

    /// Half its size in the window, by its picture or its hit shape, whichever is larger.
    pub(super) fn extent_of(&self, actor: &Actor) -> Vec2 {
        let look = actor.look(self.view.world, self.rules);
        let picture = look.and_then(|look| self.sprites.look(look, actor.id.0));
        let shape = point(self.rules.actors[actor.kind].shape.extent()) * self.layout.zoom;
        picture.map_or(shape, |picture| shape.max(picture.size() / 2.0))
    }

    /// A bubble, with marks that circle it.
    pub(super) fn draw_shield(&self, painter: &mut Painter, actor: &Actor) {
        let (at, zoom) = (self.place(actor.position, actor.velocity), self.layout.effect_zoom());
        // Not by its picture, or it might take in the parts that are to be shot.
        let reach = self.rules.actors[actor.kind].shape.reach().to_f32();
        let radius = 1.2 * reach * self.layout.zoom + 6.0 * zoom;
        let [ring, dot] = [(Shape::Ring, 160.0), (Shape::Dot, 10.0)]
            .map(|(shape, side)| painter.shape(shape, side * zoom, Colour::WHITE));
        painter.sprite(ring, at, Vec2::splat(2.0 * radius), SHIELD.faded(0.85));
        for mark in 0..12 {
            let way = Vec2::from_angle(
                mark as f32 * std::f32::consts::TAU / 12.0 + 0.01 * self.view.time(),
            );
            let (at, size) = (at + way * (radius + 3.0 * zoom), vec2(3.0 * zoom, 0.36 * radius));
            painter.sprite_rotated(dot, at, size, way.perp(), SHIELD.faded(0.7));
        }
    }

    /// An ally's health, or the mark of the one of us that an item is for.
    pub(super) fn draw_actors_tag(&self, painter: &mut Painter, actor: &Actor) {
        let (world, unit) = (self.view.world, self.layout.unit);
        let has_health = self.rules.actors[actor.kind].is_ally && actor.full_health > 0;
        let owner = self.owner_of_item(actor);
        let owner = owner.filter(|&seat| self.view.is_ours(seat) && world.players.len() > 1);
        if !(has_health || owner.is_some()) || actor.look(world, self.rules).is_none() {
            return;
        }
        let above = self.place(actor.position, actor.velocity)
            - Vec2::Y * (self.extent_of(actor).y + 7.0 * unit);
        if let Some(seat) = owner {
            painter.icon(theme::seat_mark(seat), above, 9.0 * unit, theme::seat_colour(seat));
        } else if world.cutscene.is_none() {
            let share = actor.health as f32 / actor.full_health as f32;
            let bar = Area::around(above, vec2(44.0, 5.0) * unit);
            painter.panel(bar.grown(1.0), bar.size.y, theme::EDGE);
            draw_bar(painter, bar, share, if share <= 0.25 { theme::DANGER } else { ALLY });
        }
    }
}
