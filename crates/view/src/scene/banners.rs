//! Words across the field.

use super::WorldView;
use super::skin::Skin;
use crate::input::{Command, labelled_for};
use crate::paint::{Area, Face, Painter, TextStyle};
use crate::ui::{self, Layout, theme};
use glam::{Vec2, vec2};
use wingmate_sim::rules::{Handling, Hint, fill_in};
use wingmate_sim::{Banner, Rules, Seat, World};

const FADE_TICKS: f32 = 20.0;
/// In units.
const HINT_GAP: f32 = 14.0;
const HINT_HEIGHT: f32 = 38.0;
const MARK: f32 = 19.0;

/// With its title and subtitle.
fn showing(world: &World, rules: &Rules) -> Option<(Banner, String, Option<String>)> {
    let banner = world.banner.filter(|it| world.tick < it.until)?;
    let mut values = world.extras.iter().flat_map(|extras| &extras.variables.in_banner);
    let mut text_of = |text| fill_in(&rules.texts[text], &mut values);
    Some((banner, text_of(banner.title), banner.subtitle.map(text_of)))
}

/// A banner that the run's end has cut short goes on the results, which would hide it.
pub fn last_words(world: &World, rules: &Rules) -> Option<String> {
    let (banner, title, subtitle) = showing(world, rules).filter(|_| world.ending.is_some())?;
    let whole = subtitle.map_or(title.clone(), |subtitle| format!("{title}\n{subtitle}"));
    banner.hint.is_none().then_some(whole)
}

pub fn draw(painter: &mut Painter, layout: &Layout, view: WorldView, rules: &Rules, skin: &Skin) {
    let shown = showing(view.world, rules).filter(|_| view.world.ending.is_none());
    let Some((banner, title, subtitle)) = shown else { return };
    let (unit, width) = (layout.unit, layout.field.size.x * 0.9);
    let (shown, left) = (view.time() - banner.from.0 as f32, banner.until.0 as f32 - view.time());
    let opacity = (shown.min(left) / FADE_TICKS).clamp(0.0, 1.0);
    if let Some(hint) = banner.hint {
        let (keys, texts) = (keys_for(hint, view, rules), [title, subtitle.unwrap_or_default()]);
        let centre = hint_centre(layout, view.world, rules);
        return draw_hint(painter, layout, centre, &keys, texts, skin, opacity);
    }
    let (centre, title) = (layout.field.at(0.5, 0.4), title.to_uppercase());
    let slide = Vec2::X * 40.0 * unit * (1.0 - opacity).powi(2) * (shown - left).signum();
    // Maps are bright, where skies are dark.
    if view.world.map.is_some() {
        let down = if subtitle.is_some() { 24.0 } else { 4.0 };
        let size = vec2(layout.field.size.x, (2.0 * down + 76.0) * unit);
        let band = Area::around(centre + Vec2::Y * down * unit, size);
        painter.fill(band, theme::PANEL.faded(0.7 * opacity));
    }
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

/// Those of each player at this screen, with their seat if there are several.
fn keys_for(hint: Hint, view: WorldView, rules: &Rules) -> Vec<(Option<Seat>, String)> {
    use Command::{Down, Left, Right, Up};
    let own_keys = |(player, &seat): (usize, &Seat)| {
        let commands: &[Command] = match (hint, view.world.player(seat)?.handling(rules)) {
            (Hint::Plain, _) => return None,
            (Hint::Move, Handling::Slide { .. }) => &[Left, Right],
            (Hint::Move, Handling::Thrust { .. }) => &[Left, Up, Right],
            (Hint::Move, _) => &[Left, Up, Down, Right],
            (Hint::Fire, _) => &[Command::Fire],
            (Hint::Focus, _) => &[Command::Focus],
            (Hint::Bomb, _) => &[Command::Bomb],
        };
        let keys = labelled_for(player, || Command::labels(commands));
        Some(((view.ours.len() > 1).then_some(seat), keys))
    };
    view.ours.iter().enumerate().filter_map(own_keys).collect()
}

/// Below where ships begin if it fits there, and otherwise at the top.
fn hint_centre(layout: &Layout, world: &World, rules: &Rules) -> Vec2 {
    let (ship, inset) = (&rules.ship, Vec2::Y * 26.0 * layout.unit);
    let tail =
        layout.field.at(0.5, ship.start.y.to_f32()).y + ship.half_size.to_f32() * layout.zoom;
    let low = layout.field.at(0.5, 1.0) - inset;
    let has_room = world.map.is_some() || tail <= low.y - HINT_HEIGHT / 2.0 * layout.unit;
    if has_room { low } else { layout.field.at(0.5, 0.0) + inset }
}

fn draw_hint(
    painter: &mut Painter,
    layout: &Layout,
    centre: Vec2,
    keys: &[(Option<Seat>, String)],
    [title, subtitle]: [String; 2],
    skin: &Skin,
    opacity: f32,
) {
    let keys = if painter.display.is_touched { &[] } else { keys };
    let styles = |unit: f32| {
        [(Face::Bold, 25.0, skin.ink), (Face::Plain, 22.0, skin.accent.toward(skin.ink, 0.5))].map(
            |(face, height, colour)| TextStyle::new(face, height * unit, colour.faded(opacity)),
        )
    };
    let width_at = |unit: f32| {
        let width_of = |(seat, keys): &(Option<Seat>, String)| {
            ui::key_width(painter, keys, unit) + (HINT_GAP + seat.map_or(0.0, |_| MARK)) * unit
        };
        let keys: f32 = keys.iter().map(width_of).sum();
        let [bold, plain] = styles(unit);
        keys + painter.text_width(&title, bold)
            + painter.text_width(&subtitle, plain)
            + 3.0 * HINT_GAP * unit
    };
    let unit = layout.unit * (0.98 * layout.field.size.x / width_at(layout.unit)).min(1.0);
    let plate = Area::around(centre, vec2(width_at(unit), HINT_HEIGHT * unit));
    painter.panel(plate, plate.size.y, theme::PANEL.faded(0.75 * opacity));
    let (mut pen, [bold, plain]) = (plate.at(0.0, 0.5) + Vec2::X * HINT_GAP * unit, styles(unit));
    for (seat, keys) in keys {
        if let Some(seat) = *seat {
            let (mark, colour) = (theme::seat_mark(seat), theme::seat_colour(seat));
            painter.icon(mark, pen + Vec2::X * 7.0 * unit, 14.0 * unit, colour);
            pen.x += MARK * unit;
        }
        pen.x += ui::draw_key(painter, keys, pen, unit) + HINT_GAP * unit;
    }
    pen.x += painter.text(&title, pen, bold) + HINT_GAP * unit;
    painter.text(&subtitle, pen, plain);
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_content::{builtin_game, compile_rules};

    #[test]
    fn a_hint_moves_to_the_top_if_it_would_cover_the_ships() {
        let is_low = |game, window| {
            let rules = compile_rules(&builtin_game(game).unwrap()).unwrap();
            let (world, area) =
                (World::new(&rules, Default::default()), Area { corner: Vec2::ZERO, size: window });
            let layout = Layout::within(area, crate::scene::point(rules.arena.size), false, 1.0);
            hint_centre(&layout, &world, &rules).y > window.y / 2.0
        };
        assert!(is_low("barrage", vec2(1280.0, 720.0)));
        assert!(!is_low("barrage", vec2(390.0, 300.0)) && !is_low("swarm", vec2(1280.0, 720.0)));
    }
}
