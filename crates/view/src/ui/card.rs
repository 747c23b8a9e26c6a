//! A card in front of the field: the lobby, a pause, the results, or something that went wrong.

use super::{Layout, draw_bar, draw_keys, draw_keys_within, draw_plate, theme};
use crate::paint::{Area, Colour, Face, Form, Painter, TextStyle};
use glam::{Vec2, vec2};
use wingmate_sim::Seat;

const MAX_TEXT_LINES: usize = 14;
/// In units. Between the two, a card is as wide as its field allows.
const WIDEST: f32 = 620.0;
const NARROWEST: f32 = 480.0;
const MARGIN: f32 = 12.0;

#[derive(Clone)]
pub enum Row {
    Text(String),
    /// Text that must not be overlooked.
    Highlight(String),
    /// A seat's mark and name, a remark, and a figure.
    Pilot {
        seat: Seat,
        name: String,
        remark: String,
        figure: String,
    },
    EmptySeat(Seat),
    /// So many units, left for the caller to fill.
    Gap(f32),
    /// From 0 to 1.
    Progress(f32),
    /// Each key, and what it does.
    Keys(Vec<(String, &'static str)>),
    /// Smaller, after this seat's mark or under a pilot.
    OwnKeys(Option<Seat>, Vec<(String, &'static str)>),
    /// One small line under a pilot.
    Note(String),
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

    /// A phone has no room to keep a card within the field.
    fn layout_in(painter: &Painter, layout: &Layout) -> Layout {
        if painter.display.form == Form::Wide { *layout } else { Layout::for_menus(painter) }
    }

    /// With its padding, and without.
    fn widths(layout: &Layout, form: Form) -> (f32, f32) {
        let room = layout.field.size.x / layout.unit - 2.0 * MARGIN;
        let (narrowest, padding) = if form == Form::Tall { (0.0, 40.0) } else { (NARROWEST, 64.0) };
        let width = room.clamp(narrowest, WIDEST);
        (width * layout.unit, (width - padding) * layout.unit)
    }

    /// The heading's height, and how far down it and the first row are.
    fn heading_measures(painter: &Painter) -> [f32; 3] {
        if painter.display.form == Form::Short { [30.0, 28.0, 66.0] } else { [38.0, 44.0, 98.0] }
    }

    /// In the middle of the field, but clear of the panel if the field is the narrower.
    fn area(layout: &Layout, size: Vec2) -> Area {
        let mut area = Area::around(layout.field.at(0.5, 0.5), size);
        if layout.panel.size.x > 0.0 {
            let furthest = layout.panel.corner.x - MARGIN * layout.unit - size.x;
            area.corner.x = area.corner.x.min(furthest).max(0.0);
        }
        area
    }

    /// In units.
    pub fn height(&self, painter: &Painter, layout: &Layout) -> f32 {
        let (_, inner) = Card::widths(&Card::layout_in(painter, layout), painter.display.form);
        Card::heading_measures(painter)[2]
            + 6.0
            + self.rows.iter().map(|row| row.height(painter, inner, layout.unit)).sum::<f32>()
    }

    pub fn draw(&self, painter: &mut Painter, layout: &Layout) {
        self.draw_around_gap(painter, layout);
    }

    /// Returns where its last `Row::Gap` is.
    pub fn draw_around_gap(&self, painter: &mut Painter, layout: &Layout) -> Area {
        let layout = &Card::layout_in(painter, layout);
        let (unit, (width, inner)) = (layout.unit, Card::widths(layout, painter.display.form));
        let [heading_height, heading_down, rows_down] =
            Card::heading_measures(painter).map(|it| it * unit);
        let size = vec2(width, self.height(painter, layout) * unit);
        let area = Card::area(layout, size);
        painter.fill(layout.field, Colour::BLACK.faded(0.35));
        draw_plate(painter, area, self.colour.toward(theme::PANEL, 0.4), unit);

        let heading = TextStyle::new(Face::Display, heading_height, self.colour).centred();
        let top = area.at(0.5, 0.0);
        painter.text_within(
            &self.heading.to_uppercase(),
            top + Vec2::Y * heading_down,
            inner,
            heading,
        );
        let (mut centre, mut gap) = (top + Vec2::Y * rows_down, Area::default());
        for row in &self.rows {
            let height = row.height(painter, inner, unit) * unit;
            if matches!(row, Row::Gap(_)) {
                gap = Area {
                    corner: centre - vec2(inner / 2.0, 14.0 * unit),
                    size: vec2(inner, height),
                };
            }
            row.draw(painter, centre, inner, unit);
            centre.y += height;
        }
        gap
    }
}

fn body_style(unit: f32) -> TextStyle {
    TextStyle::new(Face::Plain, 19.0 * unit, theme::INK).centred()
}

fn lines_of(text: &str, painter: &Painter, width: f32, unit: f32) -> Vec<String> {
    painter.wrap(text, width, body_style(unit)).into_iter().take(MAX_TEXT_LINES).collect()
}

impl Row {
    /// In units.
    fn height(&self, painter: &Painter, width: f32, unit: f32) -> f32 {
        match self {
            Row::Text(text) | Row::Highlight(text) => {
                25.0 * lines_of(text, painter, width, unit).len() as f32 + 12.0
            }
            Row::Pilot { .. } | Row::EmptySeat(_) | Row::Progress(_) => 36.0,
            Row::Gap(height) => *height,
            Row::Keys(_) if painter.display.is_touched => 0.0,
            Row::Keys(_) => 36.0,
            Row::OwnKeys(..) | Row::Note(_) => 26.0,
        }
    }

    /// `centre` is the middle of its first line.
    pub fn draw(&self, painter: &mut Painter, centre: Vec2, width: f32, unit: f32) {
        let style = |face, height: f32, colour| TextStyle::new(face, height * unit, colour);
        let across =
            |share: f32, units: f32| centre + Vec2::X * ((share - 0.5) * width + units * unit);
        match self {
            Row::Text(text) | Row::Highlight(text) => {
                let colour = if matches!(self, Row::Text(_)) { theme::INK } else { theme::GOLD };
                for (index, line) in lines_of(text, painter, width, unit).iter().enumerate() {
                    let at = centre + Vec2::Y * 25.0 * unit * index as f32;
                    painter.text(line.trim_end(), at, TextStyle { colour, ..body_style(unit) });
                }
            }
            Row::Pilot { seat, name, remark, figure } => {
                let colour = theme::seat_colour(*seat);
                painter.icon(theme::seat_mark(*seat), across(0.0, 9.0), 17.0 * unit, colour);
                painter.text_within(
                    name,
                    across(0.0, 28.0),
                    width * 0.33,
                    style(Face::Bold, 21.0, colour),
                );
                let taken = painter.text(
                    figure,
                    across(1.0, 0.0),
                    style(Face::Bold, 21.0, theme::INK).right(),
                );
                let room = width * 0.56 - taken;
                painter.text_within(
                    remark,
                    across(0.42, 0.0),
                    room,
                    style(Face::Plain, 17.0, theme::DIM_INK),
                );
            }
            Row::EmptySeat(seat) => {
                painter.icon(theme::seat_mark(*seat), across(0.0, 9.0), 17.0 * unit, theme::EDGE);
                painter.text(
                    "Empty seat",
                    across(0.0, 28.0),
                    style(Face::Plain, 19.0, theme::DIM_INK.faded(0.7)),
                );
            }
            Row::Progress(share) => {
                let bar = Area::around(centre, vec2(width, 10.0 * unit));
                draw_bar(painter, bar, *share, theme::ACCENT);
            }
            Row::Keys(keys) => draw_keys(painter, keys, centre + Vec2::Y * 8.0 * unit, unit),
            Row::OwnKeys(seat, keys) => {
                let left = across(0.0, 28.0) - Vec2::Y * 8.0 * unit;
                if let Some(seat) = *seat {
                    let (mark, colour) = (theme::seat_mark(seat), theme::seat_colour(seat));
                    painter.icon(mark, left - Vec2::X * 19.0 * unit, 17.0 * unit, colour);
                }
                draw_keys_within(painter, keys, left, width - 28.0 * unit, 0.85 * unit);
            }
            Row::Note(text) => {
                let (left, dim) = (across(0.0, 28.0), style(Face::Plain, 16.0, theme::DIM_INK));
                painter.text_within(text, left - Vec2::Y * 11.0 * unit, width - 28.0 * unit, dim);
            }
            Row::Gap(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_keeps_clear_of_the_panel_beside_a_field_of_any_width() {
        for window in [vec2(1280.0, 720.0), vec2(800.0, 600.0)] {
            for field_width in [200.0, 480.0, 1280.0] {
                let layout = Layout::beside_panel(window, vec2(field_width, 640.0), false);
                let (width, _) = Card::widths(&layout, Form::Wide);
                let right = Card::area(&layout, Vec2::splat(width)).at(1.0, 0.0).x;
                assert!(right < layout.panel.corner.x, "{field_width} in {window}");
            }
        }
    }
}
