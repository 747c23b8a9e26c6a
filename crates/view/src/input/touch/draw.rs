//! How the touch controls look. They are faint, since they may lie over the field.

use super::flight::{FlightControls, STICK_RADIUS, TouchStick};
use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use crate::ui::theme;
use glam::{Vec2, vec2};
use wingmate_sim::Buttons;

/// In points. Where the stick is shown until a thumb comes, from the window's bottom left.
const STICK_AT_REST: Vec2 = vec2(82.0, -74.0);

fn draw_disc(painter: &mut Painter, centre: Vec2, radius: f32, colour: Colour, is_lit: bool) {
    let area = Area::around(centre, Vec2::splat(2.0 * radius));
    let (inside, edge) =
        if is_lit { (colour.faded(0.45), 0.95) } else { (theme::PANEL.faded(0.45), 0.55) };
    painter.panel(area, radius, inside);
    painter.outline(area, radius, 1.5 / painter.points_per_pixel().x, colour.faded(edge));
}

pub fn draw_flight(painter: &mut Painter, controls: &FlightControls) {
    if !controls.has_ship {
        return;
    }
    let scale = painter.points_per_pixel().x.recip();
    for button in &controls.buttons {
        let colour = match button.presses {
            Buttons::FIRE => theme::ACCENT,
            Buttons::BOMB => theme::DANGER,
            _ => theme::GOLD,
        };
        let centre = (controls.window + button.offset) * scale;
        draw_disc(painter, centre, button.radius * scale, colour, controls.is_held(button));
        let style = TextStyle::new(Face::Bold, 15.0 * scale, theme::INK.faded(0.85)).centred();
        painter.text(button.label, centre, style);
    }
    let rest = vec2(0.0, controls.window.y) + STICK_AT_REST;
    draw_stick(painter, controls.stick.as_ref(), rest, theme::INK);
    if controls.offers_aim {
        let rest = vec2(controls.window.x - rest.x, rest.y);
        draw_stick(painter, controls.aim_stick.as_ref(), rest, theme::ACCENT);
        if controls.aim_stick.is_none() {
            let style = TextStyle::new(Face::Bold, 15.0 * scale, theme::INK.faded(0.85)).centred();
            painter.text("AIM", rest * scale, style);
        }
    }
}

fn draw_stick(painter: &mut Painter, stick: Option<&TouchStick>, rest: Vec2, colour: Colour) {
    let scale = painter.points_per_pixel().x.recip();
    let (centre, thumb) = stick.map_or((rest, rest), |it| (it.centre, it.thumb));
    draw_disc(painter, centre * scale, (STICK_RADIUS + 14.0) * scale, theme::DIM_INK, false);
    draw_disc(painter, thumb * scale, 22.0 * scale, colour, stick.is_some());
}

/// `area` is in points.
pub fn draw_corner_button(painter: &mut Painter, area: Area, is_flying: bool) {
    let scale = painter.points_per_pixel().x.recip();
    let (centre, ink) = (area.at(0.5, 0.5) * scale, theme::INK.faded(0.9));
    draw_disc(painter, centre, 19.0 * scale, theme::DIM_INK, false);
    if is_flying {
        painter.icon(Shape::Pause, centre, 16.0 * scale, ink);
    } else {
        painter.text("←", centre, TextStyle::new(Face::Bold, 28.0 * scale, ink).centred());
    }
}

/// Likewise.
pub fn draw_signal_button(painter: &mut Painter, area: Area, word: &str) {
    let scale = painter.points_per_pixel().x.recip();
    let plate = Area::around(area.at(0.5, 0.5) * scale, (area.size - vec2(6.0, 10.0)) * scale);
    painter.panel(plate, plate.size.y, theme::PANEL.faded(0.45));
    painter.outline(plate, plate.size.y, 1.5 * scale, theme::DIM_INK.faded(0.55));
    let style = TextStyle::new(Face::Bold, 12.0 * scale, theme::INK.faded(0.85)).centred();
    painter.text(word.trim_end_matches('!'), plate.at(0.5, 0.5), style);
}
