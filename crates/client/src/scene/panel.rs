//! The panel beside the field: scores, health, bombs, and whatever the screen has to add.

use super::{Layout, Names, View, theme};
use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use glam::{Vec2, vec2};
use wingmate_sim::{Player, Rules};

const CARD_HEIGHT: f32 = 86.0;
const PADDING: f32 = 14.0;

/// What a screen adds to the panel.
#[derive(Default)]
pub struct Sidebar {
    pub names: Names,
    /// Such as the ping.
    pub figures: Vec<(&'static str, String)>,
    /// Each key, and what it does. They give way when the panel is full.
    pub hints: Vec<(String, &'static str)>,
}

pub fn draw_frame(painter: &mut Painter, layout: &Layout) {
    let grown = |by: f32| {
        Area::around(
            layout.field.at(0.5, 0.5),
            layout.field.size + 2.0 * (by * layout.unit).round(),
        )
    };
    painter.panel(grown(5.0), 7.0 * layout.unit, theme::PANEL);
    painter.panel(grown(2.0), 4.0 * layout.unit, theme::EDGE);
}

pub fn draw_bar(painter: &mut Painter, area: Area, share: f32, colour: Colour) {
    painter.panel(area, area.size.y, Colour::rgb([3, 4, 10]).faded(0.7));
    if share > 0.0 {
        let width = (area.size.x * share.min(1.0)).max(area.size.y);
        painter.panel(Area { size: vec2(width, area.size.y), ..area }, area.size.y, colour);
    }
}

pub fn draw(painter: &mut Painter, layout: &Layout, view: View, rules: &Rules, sidebar: &Sidebar) {
    let (unit, world) = (layout.unit, view.world);
    let width = layout.panel.size.x - 2.0 * PADDING * unit;
    let at = |down: f32| layout.panel.corner + vec2(PADDING, down) * unit;
    let style = |face, height: f32, colour| TextStyle::new(face, height * unit, colour);

    painter.text_within(
        &rules.title.to_uppercase(),
        at(20.0),
        width,
        style(Face::Display, 36.0, theme::ACCENT),
    );
    let stage = rules.stages.get(world.stage).map_or("", |stage| &stage.title);
    let mode = if world.setup.is_practice() { "practice" } else { world.setup.difficulty.name() };
    painter.text_within(
        &format!("{stage}  ·  {mode}"),
        at(50.0),
        width,
        style(Face::Plain, 17.0, theme::DIM_INK),
    );
    let label = if world.players.len() > 1 { "TEAM SCORE" } else { "SCORE" };
    painter.text(label, at(88.0), style(Face::Bold, 13.0, theme::DIM_INK));
    painter.text_within(
        &theme::grouped(world.team_score()),
        at(116.0),
        width,
        style(Face::Display, 38.0, theme::GOLD),
    );

    let mut down = 148.0;
    for player in &world.players {
        let card = Area {
            corner: layout.panel.corner + Vec2::Y * down * unit,
            size: vec2(layout.panel.size.x, CARD_HEIGHT * unit),
        };
        let is_ours = view.ours.contains(&player.seat) && world.players.len() > 1;
        draw_player(
            painter,
            card,
            unit,
            player,
            &sidebar.names[player.seat.index()],
            is_ours,
            rules,
        );
        down += CARD_HEIGHT + 8.0;
    }
    for (name, value) in &sidebar.figures {
        down += 22.0;
        painter.text(&name.to_uppercase(), at(down - 8.0), style(Face::Bold, 13.0, theme::DIM_INK));
        painter.text(
            value,
            at(down - 8.0) + Vec2::X * width,
            style(Face::Bold, 17.0, theme::INK).right(),
        );
    }

    let bottom = layout.panel.size.y / unit;
    let fitting =
        &sidebar.hints[..sidebar.hints.len().min(((bottom - down - 6.0) / 26.0) as usize)];
    for (row, (key, action)) in fitting.iter().rev().enumerate() {
        let line = at(bottom - 12.0 - 26.0 * row as f32);
        super::card::draw_key(painter, key, line, unit);
        painter.text(
            action,
            line + Vec2::X * width,
            style(Face::Plain, 16.0, theme::DIM_INK).right(),
        );
    }
}

fn draw_player(
    painter: &mut Painter,
    card: Area,
    unit: f32,
    player: &Player,
    name: &str,
    is_ours: bool,
    rules: &Rules,
) {
    let colour = if player.present { theme::seat_colour(player.seat) } else { theme::DIM_INK };
    painter.panel(
        card,
        10.0 * unit,
        if is_ours { colour.faded(0.8) } else { theme::EDGE.faded(0.6) },
    );
    let inside = Area::around(card.at(0.5, 0.5), card.size - 2.0 * unit.round().max(1.0));
    painter.panel(inside, 9.0 * unit, theme::PANEL);

    let width = card.size.x - 2.0 * PADDING * unit;
    let at = |across: f32, down: f32| card.corner + vec2(PADDING + across, down) * unit;
    let style = |face, height: f32, colour| TextStyle::new(face, height * unit, colour);
    painter.icon(theme::seat_mark(player.seat), at(7.0, 20.0), 15.0 * unit, colour);
    let name = wingmate_protocol::tidy_name(name, player.seat);
    painter.text_within(&name, at(22.0, 20.0), width * 0.48, style(Face::Bold, 19.0, colour));
    let score_style = style(Face::Bold, 19.0, theme::INK).right();
    painter.text_within(
        &theme::grouped(player.score),
        at(0.0, 20.0) + Vec2::X * width,
        width * 0.42,
        score_style,
    );

    let health = player.health as f32 / rules.ship.health as f32;
    let bar = Area { corner: at(0.0, 38.0), size: vec2(width, 10.0 * unit) };
    draw_bar(painter, bar, health, if health <= 0.25 { theme::DANGER } else { colour });
    for bomb in 0..player.bombs.min(9) {
        painter.icon(Shape::Bomb, at(8.0 + 19.0 * bomb as f32, 66.0), 16.0 * unit, colour);
    }
    let (note, note_colour) = match player {
        _ if !player.present => ("AWAY".into(), theme::DIM_INK),
        _ if player.is_down() => ("DOWN".into(), theme::DANGER),
        _ if rules.ship.graze.is_some() => {
            (format!("GRAZE {}", theme::grouped(player.grazes)), theme::DIM_INK)
        }
        _ => (format!("KILLS {}", theme::grouped(player.kills)), theme::DIM_INK),
    };
    painter.text(
        &note,
        at(0.0, 66.0) + Vec2::X * width,
        style(Face::Bold, 13.0, note_colour).right(),
    );
}
