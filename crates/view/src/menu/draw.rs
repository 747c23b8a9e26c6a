//! How a menu looks: by itself, or inside a card.

use super::Menu;
use super::item::{Item, Value};
use crate::input::Command;
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::ui::{self, Card, Layout, Row, theme};
use glam::{Vec2, vec2};

/// In units.
pub const ROW_HEIGHT: f32 = 40.0;
const HELP_HEIGHT: f32 = 30.0;
const CHOSEN_ROW: Colour = Colour::rgb([30, 62, 104]);

impl<A: Clone + PartialEq> Menu<A> {
    /// In the middle of the window, under the card's own rows, with as many items as fit.
    pub fn draw_in(&mut self, painter: &mut Painter, card: Card) {
        self.draw_over(painter, card, Layout::for_menus(painter));
    }

    /// The same, in the middle of a game's field.
    pub fn draw_over(&mut self, painter: &mut Painter, card: Card, layout: Layout) {
        let has_help = self.items.iter().any(|item| !item.help.is_empty());
        let help_height = if has_help { HELP_HEIGHT } else { 0.0 };
        let mut card = card.with(Row::Keys(self.hints()));
        let spare = painter.size().y / layout.unit
            - card.height(painter, &layout)
            - painter.display.form.pick([40.0, 12.0, 130.0]);
        let fitting = ((spare - help_height) / ROW_HEIGHT).floor().max(1.0);
        let height = fitting.min(self.items.len() as f32) * ROW_HEIGHT;
        card.rows.insert(card.rows.len() - 1, Row::Gap(height + help_height));
        let gap = card.draw_around_gap(painter, &layout);
        let rows = Area { size: vec2(gap.size.x, height * layout.unit), ..gap };
        self.draw(painter, rows, layout.unit);
        let below = rows.at(0.5, 1.0) + Vec2::Y * 20.0 * layout.unit;
        self.draw_help(painter, below, rows.size.x, layout.unit);
        self.draw_editor(painter);
    }

    /// The rows alone. They scroll if `area` is too short for them all.
    pub fn draw(&mut self, painter: &mut Painter, area: Area, unit: f32) {
        let shown = ((area.size.y / (ROW_HEIGHT * unit)).round() as usize).max(1);
        let count = self.items.len();
        self.rows_shown = shown;
        let earliest = (self.chosen + 1).saturating_sub(shown);
        self.first_shown =
            self.first_shown.clamp(earliest, self.chosen).min(count.saturating_sub(shown));
        let is_centred = self.items.iter().all(|item| matches!(item.value, Value::None));
        self.rows.clear();
        self.values.clear();
        for (index, item) in self.items.iter().enumerate().skip(self.first_shown).take(shown) {
            let down = (index - self.first_shown) as f32 * ROW_HEIGHT * unit;
            let row = Area {
                corner: area.corner + Vec2::Y * down,
                size: vec2(area.size.x, ROW_HEIGHT * unit),
            };
            let look = RowLook { row, unit, is_chosen: index == self.chosen, is_centred };
            let value = look.draw(painter, item);
            self.rows.add(painter, index, row);
            self.values.add(painter, index, value);
        }
        ui::draw_scroll_bar(painter, area, self.first_shown..self.first_shown + shown, count, unit);
    }

    pub fn draw_help(&self, painter: &mut Painter, centre: Vec2, width: f32, unit: f32) {
        let style = TextStyle::new(Face::Plain, 17.0 * unit, theme::DIM_INK).centred();
        if let Some(item) = self.items.get(self.chosen) {
            painter.text_within(&item.help, centre, width, style);
        }
    }

    fn draw_editor(&mut self, painter: &mut Painter) {
        if let Some(field) = &mut self.editing {
            field.draw_as_card(painter);
        }
    }

    pub fn hints(&self) -> Vec<(String, &'static str)> {
        let usable = self.items.get(self.chosen).filter(|item| item.is_enabled);
        let used = usable.map(|item| match item.value {
            Value::Switch(true) => (Command::Confirm.label(), "switch off"),
            Value::Switch(false) => (Command::Confirm.label(), "switch on"),
            Value::Choice(_) | Value::Slider { .. } => {
                (Command::labels(&[Command::Left, Command::Right]), "change")
            }
            _ => (Command::Confirm.label(), "choose"),
        });
        used.into_iter().chain([(Command::Back.label(), "back")]).collect()
    }
}

struct RowLook {
    row: Area,
    unit: f32,
    is_chosen: bool,
    is_centred: bool,
}

impl RowLook {
    /// Returns where its value is.
    fn draw<A>(&self, painter: &mut Painter, item: &Item<A>) -> Area {
        let RowLook { row, unit, .. } = *self;
        if self.is_chosen {
            let plate = Area::around(row.at(0.5, 0.5), row.size - Vec2::Y * 4.0 * unit);
            painter.panel(plate, 10.0 * unit, theme::ACCENT);
            painter.panel(plate.grown(-(1.5 * unit).round().max(1.0)), 9.0 * unit, CHOSEN_ROW);
        }
        let ink = match (item.is_enabled, self.is_chosen) {
            (false, _) => theme::DIM_INK.faded(0.7),
            (true, false) => theme::INK.toward(theme::DIM_INK, 0.25),
            (true, true) => Colour::WHITE,
        };
        let style = TextStyle::new(Face::Bold, 21.0 * unit, ink);
        let inside = Area::around(row.at(0.5, 0.5), row.size - Vec2::X * 32.0 * unit);
        let share = match &item.value {
            Value::None => 0.0,
            Value::Switch(_) => 0.25,
            Value::Text(text) => (painter.text_width(text, style) / inside.size.x + 0.03).min(0.6),
            Value::Keys(_) => 0.62,
            _ => 0.56,
        };
        if self.is_centred {
            painter.text_within(&item.label, row.at(0.5, 0.5), inside.size.x, style.centred());
        } else {
            let width = inside.size.x * (1.0 - share);
            painter.text_within(&item.label, inside.at(0.0, 0.5), width, style);
        }
        let area =
            Area { corner: inside.at(1.0 - share, 0.0), size: inside.size * vec2(share, 1.0) };
        self.draw_value(painter, item, area)
    }

    fn draw_value<A>(&self, painter: &mut Painter, item: &Item<A>, area: Area) -> Area {
        let (unit, right, width) = (self.unit, area.at(1.0, 0.5), area.size.x);
        let colour = if item.is_enabled { theme::GOLD } else { theme::DIM_INK };
        let style = TextStyle::new(Face::Bold, 19.0 * unit, colour).right();
        let faint = TextStyle::new(Face::Plain, 19.0 * unit, theme::DIM_INK).right();
        match &item.value {
            Value::None => {}
            Value::Entry { text, placeholder, .. } if text.is_empty() => {
                painter.text_within(placeholder, right, width, faint);
            }
            Value::Text(text) | Value::Entry { text, .. } => {
                painter.text_within(text, right, width, style);
            }
            Value::Choice(text) => {
                painter.text_within(text, area.at(0.5, 0.5), width - 40.0 * unit, style.centred());
                let colour = if self.is_chosen { theme::ACCENT } else { theme::DIM_INK };
                let arrow = TextStyle::new(Face::Plain, 15.0 * unit, colour);
                if item.is_enabled {
                    painter.text("◀", area.at(0.0, 0.5), arrow);
                    painter.text("▶", right, arrow.right());
                }
            }
            Value::Switch(is_on) => {
                let track = Area::around(right - Vec2::X * 21.0 * unit, vec2(42.0, 22.0) * unit);
                let knob = track.at(if *is_on { 0.74 } else { 0.26 }, 0.5);
                painter.panel(track, 11.0 * unit, if *is_on { theme::ACCENT } else { theme::EDGE });
                painter.panel(Area::around(knob, Vec2::splat(16.0 * unit)), 8.0 * unit, theme::INK);
                let (word, style) = if *is_on { ("On", style) } else { ("Off", faint) };
                painter.text(word, right - Vec2::X * 52.0 * unit, style);
            }
            Value::Slider { notch, most, caption } => {
                let size = vec2(width - 64.0 * unit, 8.0 * unit);
                let track = Area { corner: area.at(0.0, 0.5) - Vec2::Y * size.y / 2.0, size };
                let share = f32::from(*notch) / f32::from(*most);
                ui::draw_bar(painter, track, share, theme::ACCENT);
                let knob = Area::around(track.at(share, 0.5), Vec2::splat(16.0 * unit));
                painter.panel(knob, 8.0 * unit, theme::INK);
                painter.text(caption, right, style);
                return track;
            }
            Value::Keys(labels) if labels.is_empty() => _ = painter.text("none", right, faint),
            Value::Keys(labels) => {
                let mut pen = right;
                for label in labels.iter().rev() {
                    pen.x -= ui::key_width(painter, label, unit);
                    ui::draw_key(painter, label, pen, unit);
                    pen.x -= 6.0 * unit;
                }
            }
        }
        area
    }
}
