//! Words over the field: banners, and the boss's bar.

use super::WorldView;
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::ui::{Layout, draw_bar, text_format, theme};
use glam::{Vec2, vec2};
use wingmate_sim::rules::fill_in;
use wingmate_sim::{Actor, Banner, Fight, Rules, TICKS_PER_SECOND};

const FADE_TICKS: f32 = 20.0;

pub fn draw(painter: &mut Painter, layout: &Layout, view: WorldView, rules: &Rules) {
    let fights = view.world.actors.iter().filter_map(|actor| Some((actor, actor.fight?)));
    for (row, (boss, fight)) in fights.take(3).enumerate() {
        let corner = layout.field.corner + vec2(18.0, 12.0 + 40.0 * row as f32) * layout.unit;
        draw_fight(painter, layout, corner, view, rules, boss, fight);
    }
    if let Some(banner) = view.world.banner.filter(|banner| view.world.tick < banner.until) {
        draw_banner(painter, layout, view, rules, banner);
    }
}

fn draw_fight(
    painter: &mut Painter,
    layout: &Layout,
    corner: Vec2,
    view: WorldView,
    rules: &Rules,
    boss: &Actor,
    fight: Fight,
) {
    let (unit, phase) = (layout.unit, &rules.phases[fight.phase]);
    let (width, age) = (layout.field.size.x - 36.0 * unit, view.world.clock.since(fight.began));
    let share = (boss.health as f32 / boss.full_health.max(1) as f32).min(age as f32 / 30.0);
    let shade = Area { corner: corner - 8.0 * unit, size: vec2(width + 16.0 * unit, 44.0 * unit) };
    painter.panel(shade, 10.0 * unit, Colour::BLACK.faded(0.45));
    let colour = if boss.is_shielded() { theme::DIM_INK } else { theme::DANGER };
    draw_bar(painter, Area { corner, size: vec2(width, 8.0 * unit) }, share, colour);

    let line = corner + Vec2::Y * 23.0 * unit;
    let name_style = TextStyle::new(Face::Display, 18.0 * unit, theme::INK);
    let name = phase.name.to_uppercase() + if boss.is_shielded() { "  ·  SHIELDED" } else { "" };
    painter.text_within(name.trim_start_matches([' ', '·']), line, width * 0.6, name_style);
    let seconds = fight.time_limit(rules).saturating_sub(age).div_ceil(TICKS_PER_SECOND);
    let clock_style = TextStyle::new(
        Face::Bold,
        20.0 * unit,
        if seconds <= 5 { theme::DANGER } else { theme::INK },
    );
    painter.text(&seconds.to_string(), line + Vec2::X * width, clock_style.right());

    let mut ours = view.world.players.iter().filter(|player| view.is_ours(player.seat));
    if phase.bonus > 0 && ours.any(|player| player.is_alive() && player.clean_since <= fight.began)
    {
        let style = TextStyle::new(Face::Bold, 14.0 * unit, theme::GOLD).right();
        painter.text(
            &format!("BONUS {}", text_format::grouped(phase.bonus)),
            line + Vec2::X * (width - 44.0 * unit),
            style,
        );
    }
}

fn draw_banner(
    painter: &mut Painter,
    layout: &Layout,
    view: WorldView,
    rules: &Rules,
    banner: Banner,
) {
    let (unit, width) = (layout.unit, layout.field.size.x * 0.9);
    let (shown, left) = (view.time() - banner.from.0 as f32, banner.until.0 as f32 - view.time());
    let opacity = (shown.min(left) / FADE_TICKS).clamp(0.0, 1.0);
    let centre = layout.field.at(0.5, 0.4);
    let slide = Vec2::X * 40.0 * unit * (1.0 - opacity).powi(2) * (shown - left).signum();
    let mut values = view.world.extras.iter().flat_map(|extras| &extras.variables.in_banner);
    let title = fill_in(&rules.texts[banner.title], &mut values).to_uppercase();
    for (offset, colour) in [(3.0, Colour::BLACK.faded(0.6)), (0.0, theme::INK)] {
        let style = TextStyle::new(Face::Display, 52.0 * unit, colour.faded(opacity)).centred();
        painter.text_within(&title, centre + slide + offset * unit, width, style);
    }
    let rule =
        Area::around(centre + Vec2::Y * 36.0 * unit, vec2(width * 0.45 * opacity, 2.0 * unit));
    painter.panel(rule, unit, theme::ACCENT.faded(opacity));
    if let Some(subtitle) = banner.subtitle {
        let style = TextStyle::new(
            Face::Plain,
            23.0 * unit,
            theme::ACCENT.toward(theme::INK, 0.5).faded(opacity),
        );
        painter.text_within(
            &fill_in(&rules.texts[subtitle], &mut values),
            centre - slide + Vec2::Y * 62.0 * unit,
            width,
            style.centred(),
        );
    }
}
