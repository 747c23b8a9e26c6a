//! What is laid over a field while its game goes on.

use super::{Layout, draw_keys_within, keys_width, theme};
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use glam::{Vec2, vec2};

/// The seconds until a run moves, over the field, which stays in view. It draws nothing for 0.
pub fn draw_countdown(painter: &mut Painter, layout: &Layout, seconds: u8) {
    if seconds == 0 {
        return;
    }
    let (centre, unit) = (layout.field.at(0.5, 0.22), layout.unit);
    let disc = Area::around(centre, Vec2::splat(130.0 * unit));
    painter.panel(disc, disc.size.x, theme::PANEL.faded(0.7));
    painter.outline(disc, disc.size.x, 4.0 * unit, theme::ACCENT);
    let style = TextStyle::new(Face::Bold, 96.0 * unit, theme::INK).centred();
    painter.text(&seconds.to_string(), centre, style);
}

/// One line near the top of the field, and a key that does something about it.
pub fn draw_notice(painter: &mut Painter, layout: &Layout, text: &str, key: (String, &str)) {
    let keys = if painter.display.is_touched { &[][..] } else { &[key] };
    let style = |unit: f32| TextStyle::new(Face::Bold, 19.0 * unit, theme::GOLD);
    let width_at = |unit: f32| {
        painter.text_width(text, style(unit)) + keys_width(painter, keys, unit) + 56.0 * unit
    };
    let unit = layout.unit * (0.96 * layout.field.size.x / width_at(layout.unit)).min(1.0);
    let centre = layout.field.at(0.5, 0.0) + Vec2::Y * 24.0 * unit;
    let plate = Area::around(centre, vec2(width_at(unit), 32.0 * unit));
    painter.panel(plate, plate.size.y, theme::PANEL.faded(0.8));
    let mut pen = plate.at(0.0, 0.5) + Vec2::X * 14.0 * unit;
    pen.x += painter.text(text, pen, style(unit)) + 28.0 * unit;
    draw_keys_within(painter, keys, pen, plate.size.x, unit);
}

/// A pack's problems, along the bottom of the field, while its last good version plays on.
pub fn draw_problems(painter: &mut Painter, layout: &Layout, problems: &str) {
    let (unit, style) = (layout.unit, TextStyle::new(Face::Plain, 17.0 * layout.unit, theme::INK));
    let width = layout.field.size.x - 24.0 * unit;
    let mut lines = painter.wrap(problems, width - 32.0 * unit, style);
    lines.truncate(8);
    let size = vec2(width, (54.0 + 22.0 * lines.len() as f32) * unit);
    let area =
        Area { corner: layout.field.at(0.0, 1.0) + vec2(12.0 * unit, -12.0 * unit - size.y), size };
    painter.panel(area, 10.0 * unit, Colour::rgb([58, 12, 28]).faded(0.94));
    let heading = TextStyle::new(Face::Bold, 15.0 * unit, theme::DANGER);
    painter.text(
        "NOT RELOADED: THE LAST GOOD VERSION IS STILL RUNNING",
        area.corner + vec2(16.0, 22.0) * unit,
        heading,
    );
    for (index, line) in lines.iter().enumerate() {
        painter.text(line, area.corner + vec2(16.0, 50.0 + 22.0 * index as f32) * unit, style);
    }
}
