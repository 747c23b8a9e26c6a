//! What can really hit what, drawn over the art.

use super::{WorldView, point};
use crate::paint::{Area, Colour, Painter};
use crate::ui::{Layout, theme};
use wingmate_sim::Rules;
use wingmate_sim::math::{self, Shape};

const BULLET: Colour = Colour::rgb([255, 245, 120]);
const HARMLESS: Colour = Colour::rgb([130, 255, 190]);

pub fn draw(painter: &mut Painter, layout: &Layout, view: WorldView, rules: &Rules) {
    painter.fill(layout.field, Colour::BLACK.faded(0.66));
    let (world, line) = (view.world, (1.5 * layout.unit).max(1.0));
    let mut outline = |position: math::Vec2, velocity, shape: Shape, colour| {
        let centre = layout.to_window(view.place(position, velocity));
        let area = Area::around(centre, 2.0 * point(shape.extent()) * layout.zoom);
        painter.outline(area, shape.radius.to_f32() * layout.zoom, line, colour);
    };
    for actor in world.actors.iter().filter(|actor| actor.on_screen) {
        let kind = &rules.actors[actor.kind];
        let colour = if kind.friendly { HARMLESS } else { theme::DANGER };
        outline(actor.position, actor.velocity, kind.shape, colour);
    }
    for shot in &world.shots {
        let colour = theme::seat_colour(shot.seat).faded(0.6);
        outline(shot.position, shot.velocity, rules.weapons[shot.weapon].shape, colour);
    }
    for bullet in world.bullets.iter() {
        // A cutscene stops them where they are.
        let velocity = if world.cutscene.is_some() { math::Vec2::ZERO } else { bullet.velocity };
        outline(bullet.position, velocity, rules.bullets[bullet.kind].shape, BULLET);
    }
    for player in world.present() {
        if let Some(graze) = &rules.ship.graze {
            let colour = theme::seat_colour(player.seat).faded(0.6);
            outline(player.position, player.velocity, Shape::circle(graze.radius), colour);
        }
        outline(player.position, player.velocity, rules.ship.core, Colour::WHITE);
    }
}
