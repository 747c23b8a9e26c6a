//! Craft, shots and bullets. Danger reads first, so enemy bullets are drawn above all else.

use super::effects::Effects;
use super::wardrobe::Wardrobe;
use super::{Layout, View, point, theme};
use crate::paint::{Colour, Painter, Shape};
use glam::{Vec2, vec2};
use wingmate_sim::{Player, Rules};

pub struct Field<'a> {
    pub layout: &'a Layout,
    pub view: View<'a>,
    pub rules: &'a Rules,
    pub wardrobe: &'a Wardrobe,
    pub effects: &'a Effects,
}

impl Field<'_> {
    pub fn draw(&self, painter: &mut Painter) {
        self.draw_actors(painter, |_| Some(Colour::WHITE));
        painter.glowing(|painter| {
            self.draw_actors(painter, |flash| {
                (flash > 0.0).then(|| Colour::WHITE.faded(flash * 0.6))
            });
            self.effects.particles.draw(painter, self.layout);
            self.draw_shots(painter);
            self.view.world.present().for_each(|player| self.draw_aura(painter, player));
        });
        // Our own ships go on top of our teammates'.
        for ours in [false, true] {
            let players = self
                .view
                .world
                .present()
                .filter(|player| self.view.ours.contains(&player.seat) == ours);
            players.for_each(|player| self.draw_ship(painter, player));
        }
        self.effects.draw_popups(painter, self.layout);
        for bullet in self.view.world.bullets.iter() {
            let at = self.place(bullet.position, bullet.velocity);
            self.wardrobe.bullets[bullet.kind.index()].draw(
                painter,
                at,
                point(bullet.velocity),
                self.view.time(),
                Colour::WHITE,
            );
        }
    }

    fn place(
        &self,
        position: wingmate_sim::math::Vec2,
        velocity: wingmate_sim::math::Vec2,
    ) -> Vec2 {
        self.layout.to_window(self.view.place(position, velocity))
    }

    /// `tint` is given how much an actor is flashing, and may leave it out.
    fn draw_actors(&self, painter: &mut Painter, tint: impl Fn(f32) -> Option<Colour>) {
        for actor in &self.view.world.actors {
            if let Some(tint) = tint(self.effects.flash_of(actor.id)) {
                let (kind, at) =
                    (&self.rules.actors[actor.kind], self.place(actor.position, actor.velocity));
                self.wardrobe.craft(kind.look, kind.radius).draw(
                    painter,
                    at,
                    point(actor.velocity),
                    self.view.time(),
                    tint,
                );
            }
        }
    }

    fn draw_shots(&self, painter: &mut Painter) {
        for shot in &self.view.world.shots {
            let (outfit, tint) = self.wardrobe.livery(shot.seat, shot.look, shot.radius);
            let at = self.place(shot.position, shot.velocity);
            outfit.draw(painter, at, point(shot.velocity), self.view.time(), tint.faded(0.55));
        }
    }

    /// The engine's flame; a ring while the ship is safe; a beacon round a wreck.
    fn draw_aura(&self, painter: &mut Painter, player: &Player) {
        let (at, colour) =
            (self.place(player.position, player.velocity), theme::seat_colour(player.seat));
        let (half_size, time) =
            (self.rules.ship.half_size.to_f32() * self.layout.zoom, self.view.time());
        let [glow, ring] = [(Shape::Glow, 64.0), (Shape::Ring, 160.0)]
            .map(|(shape, side)| painter.shape(shape, side * self.layout.zoom, Colour::WHITE));
        if player.is_down() {
            let reach = Vec2::splat(2.0 * self.rules.ship.revive_reach.to_f32() * self.layout.zoom);
            let pulse = (time / 60.0).fract();
            painter.stamp(ring, at, reach, colour.faded(0.6));
            return painter.stamp(
                ring,
                at,
                reach * (1.0 + pulse),
                colour.faded(0.5 * (1.0 - pulse)),
            );
        }
        let thrust =
            1.0 - 0.12 * player.velocity.y.to_f32().clamp(-4.0, 4.0) + 0.1 * (time * 1.3).sin();
        painter.stamp(
            glow,
            at + Vec2::Y * half_size * 0.85,
            vec2(0.7, 1.7 * thrust) * half_size,
            colour,
        );
        let safe_ticks = player.safe_until.since(self.view.world.tick) as f32;
        if safe_ticks > 0.0 {
            painter.stamp(
                ring,
                at,
                Vec2::splat(2.5 * half_size),
                colour.faded(0.75 * (safe_ticks / 30.0).min(1.0)),
            );
        }
    }

    fn draw_ship(&self, painter: &mut Painter, player: &Player) {
        let (ship, unit) = (&self.rules.ship, self.layout.unit);
        let (at, colour) =
            (self.place(player.position, player.velocity), theme::seat_colour(player.seat));
        let (outfit, tint) = self.wardrobe.livery(player.seat, ship.look, ship.half_size);
        if player.is_down() {
            let tumble = Vec2::from_angle(self.view.time() * 0.02);
            painter.stamp_turned(
                outfit.sprite,
                at,
                outfit.size * 0.85,
                tumble,
                tint.toward(Colour::BLACK, 0.5),
            );
        } else {
            let bank = 1.0 - (0.035 * player.velocity.x.to_f32().abs()).min(0.2);
            painter.stamp(outfit.sprite, at, outfit.size * vec2(bank, 1.0), tint);
        }

        let below = at + Vec2::Y * (ship.half_size.to_f32() * self.layout.zoom * 0.8);
        if self.view.world.players.len() > 1 {
            painter.icon(
                theme::seat_mark(player.seat),
                below + vec2(-27.0, 4.0) * unit,
                11.0 * unit,
                colour,
            );
        }
        // Health shows by the ship too, where the player is looking.
        if player.is_alive() && player.health < ship.health {
            let bar =
                crate::paint::Area::around(below + Vec2::Y * 4.0 * unit, vec2(34.0, 4.0) * unit);
            super::panel::draw_bar(
                painter,
                bar,
                player.health as f32 / ship.health as f32,
                colour.faded(0.8),
            );
        }
        if player.is_alive() && player.is_focused(self.rules) {
            let side = 3.2 * ship.core.to_f32().max(2.0) * self.layout.zoom;
            let core = painter.shape(Shape::Orb, side, colour);
            painter.stamp(core, at, Vec2::splat(side), Colour::WHITE);
        }
    }
}
