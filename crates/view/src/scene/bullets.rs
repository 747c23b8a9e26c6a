//! Enemies' bullets, and players' shots.

use super::drawable::DrawParams;
use super::field::Field;
use super::point;
use crate::paint::{LAYER_WORK, Painter};

const FADE_TICKS: f32 = 5.0;

impl Field<'_> {
    pub(super) fn draw_bullets(&self, painter: &mut Painter) {
        let view = self.view.of_hazards();
        let draw = |painter: &mut Painter| {
            for bullet in view.world.bullets.iter() {
                let at = self.layout.to_window(view.place(bullet.position, bullet.velocity));
                self.sprites.bullets[bullet.kind.index()]
                    .draw(painter, DrawParams::at(at, point(bullet.velocity), view.time()));
            }
        };
        painter.budgeted(2 * LAYER_WORK, |painter| {
            painter.unordered(draw);
            if painter.is_exhausted() {
                painter.shade(&mut view.world.bullets.iter().map(|bullet| {
                    let at = self.layout.to_window(view.place(bullet.position, bullet.velocity));
                    self.box_of(self.rules.bullets[bullet.kind].shape, at)
                }));
            }
        });
    }

    pub(super) fn draw_beams(&self, painter: &mut Painter) {
        let world = self.view.world;
        // They would hang there for as long as play is stopped.
        if world.ending.is_some() || world.cutscene.is_some() {
            return;
        }
        for tracked in world.tracked_shots() {
            tracked.beam.into_iter().for_each(|beam| self.draw_beam(painter, &tracked.shot, beam));
        }
    }

    pub(super) fn draw_shots(&self, painter: &mut Painter, opacity: f32) {
        let world = self.view.world;
        let is_crowded = world.present().count() > 2;
        let plain = world.shots.iter().map(|shot| (shot, self.rules.weapons[shot.weapon].life));
        let tracked = world.tracked_shots().iter().filter(|it| it.beam.is_none());
        for (shot, life) in plain.chain(tracked.map(|it| (&it.shot, it.life))) {
            let weapon = &self.rules.weapons[shot.weapon];
            let (drawable, tint) = self.sprites.for_seat(shot.seat, weapon.look, weapon.shape);
            let (at, age) =
                (self.place(shot.position, shot.velocity), shot.age as f32 + self.view.share - 1.0);
            let fading =
                if weapon.melee { 1.0 } else { ((life as f32 - age) / FADE_TICKS).min(1.0) };
            // Four ships' fire would otherwise hide what it is aimed at.
            let is_dimmed = is_crowded && !weapon.melee && !self.view.ours.contains(&shot.seat);
            drawable.draw(
                painter,
                DrawParams {
                    tint: tint.faded(opacity * fading * if is_dimmed { 0.5 } else { 1.0 }),
                    ..DrawParams::at(at, point(shot.velocity), age)
                },
            );
        }
    }
}
