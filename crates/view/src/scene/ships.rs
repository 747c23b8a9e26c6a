//! Players' ships, or their walkers, and the marks that go with them.

use super::drawable::{DrawParams, Drawable};
use super::field::Field;
use super::point;
use crate::paint::{Area, Colour, Painter, Shape};
use crate::ui::{draw_bar, theme};
use glam::{Vec2, vec2};
use wingmate_content::art::Frames;
use wingmate_sim::math::{self, Fx};
use wingmate_sim::rules::Handling;
use wingmate_sim::{Player, Pose};

/// Radians a tick: at first, for a game whose wrecks spin, and in the end.
const WRECK_SPIN: f32 = 0.3;
const WRECK_TUMBLE: f32 = 0.02;

impl Field<'_> {
    /// Where to show something that moves with a ship.
    pub(super) fn beside(&self, player: &Player, position: math::Vec2) -> Vec2 {
        self.place(position + self.corrections.ships[player.seat.index()], player.velocity)
    }

    pub(super) fn walks(&self, player: &Player) -> bool {
        matches!(player.handling(self.rules), Handling::Walk { .. })
    }

    /// It is the rescuer's own: one of ours if any flies, and else any teammate's.
    pub(super) fn reach_to_revive(&self, wreck: &Player) -> Fx {
        let living = self.view.world.present().filter(|player| player.is_alive());
        let rescuer =
            living.max_by_key(|it| (self.view.is_ours(it.seat), it.revive_reach(self.rules)));
        rescuer.unwrap_or(wreck).revive_reach(self.rules)
    }

    /// The engine's flame; a ring while the ship is safe or shielded; a beacon round a wreck.
    pub(super) fn draw_aura(&self, painter: &mut Painter, player: &Player) {
        let (at, colour) = (self.beside(player, player.position), theme::seat_colour(player.seat));
        let (half_size, time) =
            (player.ship(self.rules).half_size.to_f32() * self.layout.zoom, self.view.time());
        let [glow, ring] = [(Shape::Glow, 64.0), (Shape::Ring, 160.0)].map(|(shape, side)| {
            painter.shape(shape, side * self.layout.effect_zoom(), Colour::WHITE)
        });
        if player.is_down() {
            let reach = Vec2::splat(2.0 * self.reach_to_revive(player).to_f32() * self.layout.zoom);
            let pulse = (time / 60.0).fract();
            if self.view.world.lost_in.is_none() {
                painter.sprite(ring, at, reach, colour.faded(0.6));
                painter.sprite(ring, at, reach * (1.0 + pulse), colour.faded(0.5 * (1.0 - pulse)));
            }
            return;
        }
        let up = point(player.stance.facing.vector(Fx::ONE));
        let thrust = match player.handling(self.rules) {
            Handling::Walk { .. } => 0.0,
            Handling::Thrust { .. } => 1.4 * f32::from(player.controls.stick.vector().y < Fx::ZERO),
            _ => 1.0 + 0.12 * point(player.velocity).dot(up).clamp(-4.0, 4.0),
        };
        let flicker = 1.0 + 0.1 * (time * 1.3).sin();
        painter.sprite_rotated(
            glow,
            at - up * half_size * 0.85,
            vec2(0.7, 1.7 * thrust * flicker) * half_size,
            up,
            colour,
        );
        let safe_ticks = player.safe_until.since(self.view.world.clock) as f32;
        if safe_ticks > 0.0 && !self.walks(player) {
            painter.sprite(
                ring,
                at,
                Vec2::splat(2.5 * half_size),
                colour.faded(0.75 * (safe_ticks / 30.0).min(1.0)),
            );
        }
        if player.is_focused(self.rules) && self.art.presentation.visuals.flourish {
            let seal = painter.shape(Shape::Seal, 3.2 * half_size, Colour::WHITE);
            let (size, up) = (Vec2::splat(3.2 * half_size), Vec2::from_angle(0.025 * time));
            painter.sprite_rotated(seal, at, size, up, colour.faded(0.5));
        }
        if player.powers.iter(self.rules).any(|(_, power)| power.shield) {
            let size = Vec2::splat((2.7 + 0.08 * (time * 0.1).sin()) * half_size);
            painter.sprite(ring, at, size, theme::INK.faded(0.45));
            painter.sprite(glow, at, size * 1.3, colour.faded(0.25));
        }
    }

    /// Faint, and with no flame or mark, so that nobody takes it for their own ship.
    pub(super) fn draw_ghost(&self, painter: &mut Painter, ghost: &Player) {
        let ship = ghost.ship(self.rules);
        let (drawable, tint) =
            self.sprites.for_seat(ghost.seat, ship.look, math::Shape::circle(ship.half_size));
        let at = self.place(ghost.position, ghost.velocity);
        let params = DrawParams {
            stance: ghost.stance,
            tint: tint.faded(0.45),
            up: (!self.walks(ghost)).then(|| point(ghost.stance.facing.vector(Fx::ONE))),
            ..DrawParams::at(at, point(ghost.velocity), self.view.time())
        };
        self.draw_wrapped(painter, &drawable, params);
    }

    pub(super) fn draw_ship(&self, painter: &mut Painter, player: &Player) {
        let (ship, world) = (player.ship(self.rules), self.view.world);
        let (drawable, tint) =
            self.sprites.for_seat(player.seat, ship.look, math::Shape::circle(ship.half_size));
        let at = self.beside(player, player.position);
        let mut params = DrawParams {
            stance: player.stance,
            tint,
            ..DrawParams::at(at, point(player.velocity), self.view.time())
        };
        if drawable.frames() == Some(&Frames::Sheet) {
            params.stance.pose = if player.is_down() { Pose::Dead } else { player.stance.pose };
            let blinks =
                player.is_safe(world.clock) && world.cutscene.is_none() && player.is_alive();
            params.tint =
                tint.faded(if blinks { 0.7 + 0.3 * (self.view.time() * 0.3).sin() } else { 1.0 });
        } else if player.is_down() {
            let lasts = self.art.scenery.wreck_spin as f32;
            let spun = self.effects.wreck_ages[player.seat.index()].min(lasts);
            let angle = self.view.time() * WRECK_TUMBLE
                + WRECK_SPIN * (spun - spun * spun / (2.0 * lasts.max(1.0)));
            params = DrawParams {
                up: Some(Vec2::from_angle(angle)),
                scale: Vec2::splat(0.85),
                tint: tint.toward(Colour::BLACK, 0.45),
                ..params
            };
        } else {
            let up = point(player.stance.facing.vector(Fx::ONE));
            let flips = matches!(&*drawable, Drawable::Picture(picture) if picture.flips);
            if flips && (ship.aims || up.y.abs() < 0.01) {
                // It is seen from the side, so it stays upright, and is mirrored to face left.
                (params.up, params.velocity) = (Some(Vec2::NEG_Y), up);
            } else {
                params.up = Some(up);
                params.scale.x = 1.0 - (0.035 * params.velocity.perp_dot(up).abs()).min(0.2);
            }
        }
        self.draw_wrapped(painter, &drawable, params);

        for (sidearms, position) in
            player.sidearms(world.items, self.rules).filter(|_| player.is_alive())
        {
            let (drawable, tint) = self.sprites.for_seat(
                player.seat,
                sidearms.look,
                math::Shape::circle(ship.half_size * Fx::HALF),
            );
            self.draw_wrapped(
                painter,
                &drawable,
                DrawParams { at: self.beside(player, position), tint, ..params },
            );
        }
    }

    /// Its seat's mark, its health, its aim, and its core while it focuses.
    pub(super) fn draw_tag(&self, painter: &mut Painter, player: &Player) {
        let (ship, unit) = (player.ship(self.rules), self.layout.unit);
        let (at, colour) = (self.beside(player, player.position), theme::seat_colour(player.seat));
        let below = at
            + Vec2::Y
                * (ship.half_size.to_f32()
                    * self.layout.zoom
                    * if self.walks(player) { 1.1 } else { 0.8 });
        if self.view.world.cutscene.is_some() {
            return;
        }
        if self.view.world.players.len() > 1 {
            painter.icon(
                theme::seat_mark(player.seat),
                below + vec2(-27.0, 4.0) * unit,
                11.0 * unit,
                colour,
            );
        }
        // Health shows by the ship too, where the player is looking.
        let full_health = player.full_health(self.rules);
        if player.is_alive() && player.health < full_health {
            let bar = Area::around(below + Vec2::Y * 4.0 * unit, vec2(34.0, 4.0) * unit);
            draw_bar(painter, bar, player.health as f32 / full_health as f32, colour.faded(0.8));
        }
        if player.is_alive() && ship.aims {
            self.draw_aim(painter, player, at);
        }
        if player.is_alive() && player.is_focused(self.rules) {
            let side = 3.2 * ship.core.reach().to_f32().max(2.0) * self.layout.zoom;
            let core = painter.shape(Shape::Orb, side, colour);
            painter.sprite(core, at, Vec2::splat(side), Colour::WHITE);
        }
    }

    /// An arrowhead. Ours has a line of dashes beyond it, which can't be taken for bullets.
    fn draw_aim(&self, painter: &mut Painter, player: &Player, at: Vec2) {
        let (way, colour) =
            (point(player.stance.facing.vector(Fx::ONE)), theme::seat_colour(player.seat));
        let zoom = self.layout.effect_zoom();
        let reach = player.ship(self.rules).half_size.to_f32() * self.layout.zoom + 11.0 * zoom;
        let [arrow, dash] =
            [Shape::Triangle, Shape::Dot].map(|it| painter.shape(it, 10.0 * zoom, Colour::WHITE));
        painter.sprite_rotated(
            arrow,
            at + way * reach,
            vec2(10.0, 7.0) * zoom,
            way,
            colour.faded(0.9),
        );
        for step in (1..=4).filter(|_| self.view.is_ours(player.seat)).map(|step| step as f32) {
            let (at, colour) =
                (at + way * (reach + 17.0 * step * zoom), colour.faded(0.75 - 0.13 * step));
            painter.sprite_rotated(dash, at, vec2(2.2, 9.0) * zoom, way, colour);
        }
    }
}
