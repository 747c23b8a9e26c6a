//! Enemies' bullets, and players' shots.

use super::drawable::DrawParams;
use super::field::Field;
use super::{WorldView, point};
use crate::paint::{LAYER_WORK, Painter};

const FADE_TICKS: f32 = 5.0;

impl Field<'_> {
    pub(super) fn draw_bullets(&self, painter: &mut Painter) {
        // A cutscene stops them where they are.
        let view = WorldView {
            share: if self.view.world.cutscene.is_some() { 1.0 } else { self.view.share },
            ..self.view
        };
        let draw = |painter: &mut Painter| {
            for bullet in view.world.bullets.iter() {
                let at = self.layout.to_window(view.place(bullet.position, bullet.velocity));
                self.sprites.bullets[bullet.kind.index()]
                    .draw(painter, DrawParams::at(at, point(bullet.velocity), view.time()));
            }
        };
        painter.budgeted(2 * LAYER_WORK, |painter| painter.unordered(draw));
    }

    pub(super) fn draw_shots(&self, painter: &mut Painter, opacity: f32) {
        for shot in &self.view.world.shots {
            let weapon = &self.rules.weapons[shot.weapon];
            let (drawable, tint) = self.sprites.for_seat(shot.seat, weapon.look, weapon.shape);
            let (at, age) =
                (self.place(shot.position, shot.velocity), shot.age as f32 + self.view.share - 1.0);
            let fading =
                if weapon.melee { 1.0 } else { ((weapon.life as f32 - age) / FADE_TICKS).min(1.0) };
            drawable.draw(
                painter,
                DrawParams {
                    tint: tint.faded(opacity * fading),
                    ..DrawParams::at(at, point(shot.velocity), age)
                },
            );
        }
    }
}
