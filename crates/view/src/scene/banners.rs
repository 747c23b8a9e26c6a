//! Words across the field.

use super::WorldView;
use super::skin::Skin;
use crate::input::Command;
use crate::paint::{Area, Face, Painter, TextStyle};
use crate::ui::{self, Layout, theme};
use glam::{Vec2, vec2};
use wingmate_sim::Rules;
use wingmate_sim::rules::{Hint, fill_in};

const FADE_TICKS: f32 = 20.0;
/// In units.
const HINT_GAP: f32 = 14.0;

pub fn draw(painter: &mut Painter, layout: &Layout, view: WorldView, rules: &Rules, skin: &Skin) {
    let Some(banner) = view.world.banner.filter(|it| view.world.tick < it.until) else { return };
    let (unit, width) = (layout.unit, layout.field.size.x * 0.9);
    let (shown, left) = (view.time() - banner.from.0 as f32, banner.until.0 as f32 - view.time());
    let opacity = (shown.min(left) / FADE_TICKS).clamp(0.0, 1.0);
    let mut values = view.world.extras.iter().flat_map(|extras| &extras.variables.in_banner);
    let mut text_of = |text| fill_in(&rules.texts[text], &mut values);
    let (title, subtitle) = (text_of(banner.title), banner.subtitle.map(text_of));
    if let Some(hint) = banner.hint {
        return draw_hint(
            painter,
            layout,
            hint,
            [title, subtitle.unwrap_or_default()],
            skin,
            opacity,
        );
    }
    let (centre, title) = (layout.field.at(0.5, 0.4), title.to_uppercase());
    let slide = Vec2::X * 40.0 * unit * (1.0 - opacity).powi(2) * (shown - left).signum();
    let style = TextStyle::new(Face::Display, 52.0 * unit, skin.ink.faded(opacity));
    painter.shadowed_text(&title, centre + slide, width, style.centred());
    let rule =
        Area::around(centre + Vec2::Y * 36.0 * unit, vec2(width * 0.45 * opacity, 2.0 * unit));
    painter.panel(rule, unit, skin.accent.faded(opacity));
    if let Some(subtitle) = subtitle {
        let style = TextStyle::new(
            Face::Plain,
            23.0 * unit,
            skin.accent.toward(skin.ink, 0.5).faded(opacity),
        );
        painter.shadowed_text(
            &subtitle,
            centre - slide + Vec2::Y * 62.0 * unit,
            width,
            style.centred(),
        );
    }
}

/// One line, below where ships usually are.
fn draw_hint(
    painter: &mut Painter,
    layout: &Layout,
    hint: Hint,
    [title, subtitle]: [String; 2],
    skin: &Skin,
    opacity: f32,
) {
    let commands: &[Command] = match hint {
        _ if painter.display.is_touched => &[],
        Hint::Plain => &[],
        Hint::Move => &[Command::Left, Command::Up, Command::Down, Command::Right],
        Hint::Fire => &[Command::Fire],
        Hint::Focus => &[Command::Focus],
        Hint::Bomb => &[Command::Bomb],
    };
    let keys = Some(Command::labels(commands)).filter(|keys| !keys.is_empty());
    let styles = |unit: f32| {
        [(Face::Bold, 25.0, skin.ink), (Face::Plain, 22.0, skin.accent.toward(skin.ink, 0.5))].map(
            |(face, height, colour)| TextStyle::new(face, height * unit, colour.faded(opacity)),
        )
    };
    let width_at = |unit: f32| {
        let keys =
            keys.as_ref().map_or(0.0, |keys| ui::key_width(painter, keys, unit) + HINT_GAP * unit);
        let [bold, plain] = styles(unit);
        keys + painter.text_width(&title, bold)
            + painter.text_width(&subtitle, plain)
            + 3.0 * HINT_GAP * unit
    };
    let unit = layout.unit * (0.98 * layout.field.size.x / width_at(layout.unit)).min(1.0);
    let plate = Area::around(
        layout.field.at(0.5, 1.0) - Vec2::Y * 26.0 * unit,
        vec2(width_at(unit), 38.0 * unit),
    );
    painter.panel(plate, plate.size.y, theme::PANEL.faded(0.75 * opacity));
    let (mut pen, [bold, plain]) = (plate.at(0.0, 0.5) + Vec2::X * HINT_GAP * unit, styles(unit));
    if let Some(keys) = keys {
        pen.x += ui::draw_key(painter, &keys, pen, unit) + HINT_GAP * unit;
    }
    pen.x += painter.text(&title, pen, bold) + HINT_GAP * unit;
    painter.text(&subtitle, pen, plain);
}
