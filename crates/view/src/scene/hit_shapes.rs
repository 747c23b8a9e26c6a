//! What can really hit what, drawn over the art.

use super::world_view::flying_shots;
use super::{WorldView, lasers, point};
use crate::paint::{self, Area, Colour, Painter, StripPath};
use crate::ui::{Layout, theme};
use wingmate_sim::Rules;
use wingmate_sim::math::{self, Shape};

const BULLET: Colour = Colour::rgb([255, 245, 120]);
const HARMLESS: Colour = Colour::rgb([130, 255, 190]);

pub fn draw(painter: &mut Painter, layout: &Layout, view: WorldView, rules: &Rules) {
    painter.fill(layout.field, Colour::BLACK.faded(0.66));
    let (world, line) = (view.world, (1.5 * layout.unit).max(1.0));
    let mut band = |path: StripPath, radius: math::Fx, colour: Colour| {
        let radius = radius.to_f32() * layout.zoom;
        painter.strip(&path, paint::Shape::Disc, |_| radius, colour);
    };
    for laser in world.lasers() {
        let colour = BULLET.faded(if laser.is_lit(world.clock) { 0.7 } else { 0.15 });
        band(lasers::path_of(laser, view.of_hazards(), layout), laser.radius, colour);
    }
    for (shot, beam) in world.tracked_shots().iter().filter_map(|it| Some((it.shot, it.beam?))) {
        let ends = [shot.position, shot.position + beam.direction.vector(beam.length)];
        let path =
            StripPath::through(ends.map(|end| layout.to_window(view.place(end, shot.velocity))));
        band(
            path,
            rules.weapons[shot.weapon].shape.reach(),
            theme::seat_colour(shot.seat).faded(0.4),
        );
    }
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
    for shot in flying_shots(world) {
        let colour = theme::seat_colour(shot.seat).faded(0.6);
        outline(shot.position, shot.velocity, rules.weapons[shot.weapon].shape, colour);
    }
    for bullet in world.bullets.iter() {
        // A cutscene stops them where they are.
        let velocity = if world.cutscene.is_some() { math::Vec2::ZERO } else { bullet.velocity };
        outline(bullet.position, velocity, rules.bullets[bullet.kind].shape, BULLET);
    }
    for player in world.present() {
        let ship = player.ship(rules);
        if let Some(graze) = &ship.graze {
            let colour = theme::seat_colour(player.seat).faded(0.6);
            outline(player.position, player.velocity, Shape::circle(graze.radius), colour);
        }
        outline(player.position, player.velocity, ship.core, Colour::WHITE);
    }
}
