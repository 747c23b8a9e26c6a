//! Each pilot's stick, aim and buttons, at the foot of the panel.

use crate::paint::{Area, Face, Painter, TextStyle};
use crate::scene::point;
use crate::ui::{Layout, theme};
use glam::{Vec2, vec2};
use wingmate_sim::math::Fx;
use wingmate_sim::{Buttons, Rules, World};

const ROW_HEIGHT: f32 = 39.0;

pub fn draw(painter: &mut Painter, layout: &Layout, world: &World, rules: &Rules) {
    let unit = layout.unit;
    let mut corner = layout.panel.at(0.0, 1.0)
        - Vec2::Y * (ROW_HEIGHT * world.present().count() as f32 - 3.0) * unit;
    for player in world.present() {
        let row = Area { corner, size: vec2(layout.panel.size.x, (ROW_HEIGHT - 3.0) * unit) };
        let at = |across: f32| row.at(0.0, 0.5) + Vec2::X * across * unit;
        let colour = theme::seat_colour(player.seat);
        painter.panel(row, 10.0 * unit, theme::PANEL);
        painter.icon(theme::seat_mark(player.seat), at(21.0), 15.0 * unit, colour);

        let lean = point(player.controls.stick.vector()) * 9.0 * unit;
        for (centre, side, colour) in
            [(at(54.0), 30.0, theme::EDGE), (at(54.0) + lean, 14.0, colour)]
        {
            painter.panel(Area::around(centre, Vec2::splat(side * unit)), side * unit, colour);
        }
        if let Some(aim) = player.controls.stick.aim() {
            let on_rim = at(54.0) + point(aim.vector(Fx::ONE)) * 14.0 * unit;
            painter.panel(Area::around(on_rim, Vec2::splat(7.0 * unit)), 7.0 * unit, theme::INK);
        }
        let buttons = [
            Some((Buttons::FIRE, "FIRE")),
            player.handling(rules).can_focus().then_some((Buttons::FOCUS, "FOCUS")),
            player.ship(rules).bomb.as_ref().map(|_| (Buttons::BOMB, "BOMB")),
        ];
        for (place, &(button, name)) in buttons.iter().flatten().enumerate() {
            let (fill, ink) = match player.controls.buttons.has(button) {
                true => (colour, theme::PANEL),
                false => (theme::EDGE.faded(0.6), theme::DIM_INK),
            };
            let centre = at(110.0 + 65.0 * place as f32);
            painter.panel(Area::around(centre, vec2(60.0, 24.0) * unit), 12.0 * unit, fill);
            painter.text(name, centre, TextStyle::new(Face::Bold, 14.0 * unit, ink).centred());
        }
        corner.y += ROW_HEIGHT * unit;
    }
}
