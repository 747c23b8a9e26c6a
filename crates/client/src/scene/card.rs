//! A card in front of the field: the lobby, a pause, the results, or something that went wrong.

use super::{Layout, Names, theme};
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use glam::{Vec2, vec2};
use wingmate_sim::{Ending, Seat, World};

const MAX_TEXT_LINES: usize = 14;

pub enum Row {
    Text(String),
    /// A seat's mark and name, a remark, and a figure.
    Pilot {
        seat: Seat,
        name: String,
        remark: String,
        figure: String,
    },
    /// From 0 to 1.
    Progress(f32),
    /// Each key, and what it does.
    Keys(Vec<(String, &'static str)>),
}

pub struct Card {
    pub heading: String,
    pub colour: Colour,
    pub rows: Vec<Row>,
}

impl Card {
    pub fn new(heading: &str, colour: Colour) -> Card {
        Card { heading: heading.into(), colour, rows: Vec::new() }
    }

    pub fn with(mut self, row: Row) -> Card {
        self.rows.push(row);
        self
    }

    pub fn results(world: &World, names: &Names) -> Card {
        let mut card = match world.ending {
            Some(Ending::Won) => Card::new("Mission complete", theme::GOLD),
            Some(Ending::Lost) => Card::new("Game over", theme::DANGER),
            None => Card::new("Run ended", theme::ACCENT),
        };
        let total = format!(
            "{} points in {}",
            theme::grouped(world.team_score()),
            theme::clock(world.tick)
        );
        card.rows.push(Row::Text(total));
        card.rows.extend(world.players.iter().map(|player| Row::Pilot {
            seat: player.seat,
            name: wingmate_protocol::tidy_name(&names[player.seat.index()], player.seat),
            remark: format!("kills {}  ·  hits {}", player.kills, player.hits),
            figure: theme::grouped(player.score),
        }));
        card
    }

    pub fn draw(&self, painter: &mut Painter, layout: &Layout) {
        let unit = layout.unit;
        let width = (600.0 * unit).min(painter.size().x - 16.0 * unit);
        let (inner, body) =
            (width - 64.0 * unit, TextStyle::new(Face::Plain, 19.0 * unit, theme::INK).centred());
        let lines = |painter: &Painter, text: &str| {
            painter.wrap(text, inner, body).into_iter().take(MAX_TEXT_LINES)
        };
        let heights: Vec<f32> = (self.rows.iter())
            .map(|row| match row {
                Row::Text(text) => 25.0 * lines(painter, text).count() as f32 + 12.0,
                Row::Pilot { .. } | Row::Progress(_) => 36.0,
                Row::Keys(_) => 50.0,
            })
            .collect();
        let area = Area::around(
            layout.field.at(0.5, 0.5),
            vec2(width, (104.0 + heights.iter().sum::<f32>()) * unit),
        );
        painter.panel(layout.field, 1.0, Colour::BLACK.faded(0.35));
        painter.panel(
            Area::around(area.at(0.5, 0.5), area.size + 4.0 * unit),
            18.0 * unit,
            self.colour.faded(0.55),
        );
        painter.panel(area, 16.0 * unit, theme::PANEL.faded(0.97));

        let heading = TextStyle::new(Face::Display, 38.0 * unit, self.colour).centred();
        painter.text_within(
            &self.heading.to_uppercase(),
            area.at(0.5, 0.0) + Vec2::Y * 44.0 * unit,
            inner,
            heading,
        );
        let mut centre = area.at(0.5, 0.0) + Vec2::Y * 98.0 * unit;
        for (row, height) in self.rows.iter().zip(heights) {
            match row {
                Row::Text(text) => {
                    for (index, line) in lines(painter, text).enumerate() {
                        painter.text(
                            line.trim_end(),
                            centre + Vec2::Y * 25.0 * unit * index as f32,
                            body,
                        );
                    }
                }
                Row::Pilot { seat, name, remark, figure } => {
                    let (left, colour) =
                        (centre - Vec2::X * inner / 2.0, theme::seat_colour(*seat));
                    let style =
                        |face, height: f32, colour| TextStyle::new(face, height * unit, colour);
                    painter.icon(
                        theme::seat_mark(*seat),
                        left + Vec2::X * 9.0 * unit,
                        17.0 * unit,
                        colour,
                    );
                    painter.text_within(
                        name,
                        left + Vec2::X * 28.0 * unit,
                        inner * 0.33,
                        style(Face::Bold, 21.0, colour),
                    );
                    painter.text(
                        remark,
                        left + Vec2::X * inner * 0.42,
                        style(Face::Plain, 17.0, theme::DIM_INK),
                    );
                    painter.text(
                        figure,
                        left + Vec2::X * inner,
                        style(Face::Bold, 21.0, theme::INK).right(),
                    );
                }
                Row::Progress(share) => super::panel::draw_bar(
                    painter,
                    Area::around(centre, vec2(inner, 10.0 * unit)),
                    *share,
                    self.colour,
                ),
                Row::Keys(keys) => draw_keys(painter, keys, centre + Vec2::Y * 14.0 * unit, unit),
            }
            centre.y += height * unit;
        }
    }
}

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

fn key_style(unit: f32) -> TextStyle {
    TextStyle::new(Face::Bold, 14.0 * unit, theme::INK)
}

/// A key cap, from its left edge. Returns its width.
pub fn draw_key(painter: &mut Painter, key: &str, left: Vec2, unit: f32) -> f32 {
    let size = vec2(painter.text_width(key, key_style(unit)) + 16.0 * unit, 21.0 * unit);
    let centre = left + Vec2::X * size.x / 2.0;
    painter.panel(Area::around(centre, size), 5.0 * unit, theme::EDGE);
    painter.text(key, centre, key_style(unit).centred());
    size.x
}

/// A row of key caps, each with what it does.
pub fn draw_keys(painter: &mut Painter, keys: &[(String, &str)], centre: Vec2, unit: f32) {
    let style = TextStyle::new(Face::Plain, 18.0 * unit, theme::DIM_INK);
    let width_of = |(key, action): &(String, &str)| {
        painter.text_width(key, key_style(unit)) + painter.text_width(action, style) + 52.0 * unit
    };
    let mut pen = centre - Vec2::X * (keys.iter().map(width_of).sum::<f32>() - 28.0 * unit) / 2.0;
    for (key, action) in keys {
        pen.x += draw_key(painter, key, pen, unit) + 8.0 * unit;
        pen.x += painter.text(action, pen, style) + 28.0 * unit;
    }
}
