//! Words across the field.

use super::WorldView;
use super::skin::Skin;
use crate::paint::{Area, Face, Painter, TextStyle};
use crate::ui::Layout;
use glam::{Vec2, vec2};
use wingmate_sim::Rules;
use wingmate_sim::rules::fill_in;

const FADE_TICKS: f32 = 20.0;

pub fn draw(painter: &mut Painter, layout: &Layout, view: WorldView, rules: &Rules, skin: &Skin) {
    let Some(banner) = view.world.banner.filter(|it| view.world.tick < it.until) else { return };
    let (unit, width) = (layout.unit, layout.field.size.x * 0.9);
    let (shown, left) = (view.time() - banner.from.0 as f32, banner.until.0 as f32 - view.time());
    let opacity = (shown.min(left) / FADE_TICKS).clamp(0.0, 1.0);
    let centre = layout.field.at(0.5, 0.4);
    let slide = Vec2::X * 40.0 * unit * (1.0 - opacity).powi(2) * (shown - left).signum();
    let mut values = view.world.extras.iter().flat_map(|extras| &extras.variables.in_banner);
    let title = fill_in(&rules.texts[banner.title], &mut values).to_uppercase();
    let style = TextStyle::new(Face::Display, 52.0 * unit, skin.ink.faded(opacity));
    painter.shadowed_text(&title, centre + slide, width, style.centred());
    let rule =
        Area::around(centre + Vec2::Y * 36.0 * unit, vec2(width * 0.45 * opacity, 2.0 * unit));
    painter.panel(rule, unit, skin.accent.faded(opacity));
    if let Some(subtitle) = banner.subtitle {
        let style = TextStyle::new(
            Face::Plain,
            23.0 * unit,
            skin.accent.toward(skin.ink, 0.5).faded(opacity),
        );
        painter.shadowed_text(
            &fill_in(&rules.texts[subtitle], &mut values),
            centre - slide + Vec2::Y * 62.0 * unit,
            width,
            style.centred(),
        );
    }
}
