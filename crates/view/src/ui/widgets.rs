//! Small things that many screens draw: plates, bars and key caps.

use super::theme;
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use glam::{Vec2, vec2};
use std::ops::Range;

/// What cards and menus stand on.
pub fn draw_plate(painter: &mut Painter, area: Area, edge: Colour, unit: f32) {
    painter.panel(area.grown((2.0 * unit).round()), 18.0 * unit, edge.faded(0.8));
    painter.panel(area, 16.0 * unit, theme::PANEL.faded(0.97));
}

pub fn draw_bar(painter: &mut Painter, area: Area, share: f32, colour: Colour) {
    if share < 1.0 {
        painter.panel(area, area.size.y, Colour::rgb([3, 4, 10]).faded(0.7));
    }
    if share > 0.0 {
        let width = (area.size.x * share.min(1.0)).max(area.size.y);
        painter.panel(Area { size: vec2(width, area.size.y), ..area }, area.size.y, colour);
    }
}

/// Beside a list of `count` rows, unless they are all `shown`.
pub fn draw_scroll_bar(
    painter: &mut Painter,
    list: Area,
    shown: Range<usize>,
    count: usize,
    unit: f32,
) {
    if count <= shown.len() {
        return;
    }
    let (corner, size) = (list.at(1.0, 0.0) + Vec2::X * 8.0 * unit, vec2(5.0 * unit, list.size.y));
    let height = (size.y * shown.len() as f32 / count as f32).max(28.0 * unit);
    let down = (size.y - height) * shown.start as f32 / (count - shown.len()) as f32;
    let thumb = Area { corner: corner + Vec2::Y * down, size: vec2(size.x, height) };
    painter.panel(Area { corner, size }, size.x, theme::EDGE);
    painter.panel(thumb, size.x, theme::DIM_INK);
}

fn key_style(unit: f32) -> TextStyle {
    TextStyle::new(Face::Bold, 14.0 * unit, theme::INK)
}

pub fn key_width(painter: &Painter, key: &str, unit: f32) -> f32 {
    painter.text_width(key, key_style(unit)) + 16.0 * unit
}

/// A key cap, from its left edge. Returns its width.
pub fn draw_key(painter: &mut Painter, key: &str, left: Vec2, unit: f32) -> f32 {
    let size = vec2(key_width(painter, key, unit), 21.0 * unit);
    let centre = left + Vec2::X * size.x / 2.0;
    painter.panel(Area::around(centre, size), 5.0 * unit, theme::EDGE);
    painter.text(key, centre, key_style(unit).centred());
    size.x
}

/// A row of key caps, each with what it does. Fingers have no use for it.
pub fn draw_keys(painter: &mut Painter, keys: &[(String, &str)], centre: Vec2, unit: f32) {
    if painter.display.is_touched {
        return;
    }
    let unit = painter.display.form.pick([1.0, 0.8, 0.8]) * unit;
    let width = keys_width(painter, keys, unit);
    draw_keys_within(painter, keys, centre - Vec2::X * width / 2.0, width, unit);
}

fn action_style(unit: f32) -> TextStyle {
    TextStyle::new(Face::Plain, 18.0 * unit, theme::DIM_INK)
}

pub fn keys_width(painter: &Painter, keys: &[(String, &str)], unit: f32) -> f32 {
    let width_of = |(key, action): &(String, &str)| {
        key_width(painter, key, unit) + painter.text_width(action, action_style(unit)) + 36.0 * unit
    };
    keys.iter().map(width_of).sum::<f32>() - 28.0 * unit
}

/// The same, from `pen` on, and smaller if need be.
pub fn draw_keys_within(
    painter: &mut Painter,
    keys: &[(String, &str)],
    mut pen: Vec2,
    width: f32,
    unit: f32,
) {
    let unit = unit * (width / keys_width(painter, keys, unit)).min(1.0);
    for (key, action) in keys {
        pen.x += draw_key(painter, key, pen, unit) + 8.0 * unit;
        pen.x += painter.text(action, pen, action_style(unit)) + 28.0 * unit;
    }
}
