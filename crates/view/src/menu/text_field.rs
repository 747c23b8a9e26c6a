//! A line of text being written: typed, pasted, or picked letter by letter.

use super::on_screen_keyboard::{self, Letter, OnScreenKeyboard};
use crate::frame::Frame;
use crate::input::{Command, Device, Input};
use crate::paint::{Area, Colour, Face, Painter, TextBox, TextStyle};
use crate::ui::{Card, Layout, Row, theme};
use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;
use wingmate_sim::printable;

/// In units.
const BOX_HEIGHT: f32 = 40.0;

pub enum Typed {
    Done(String),
    Cancelled,
}

pub struct TextField {
    heading: String,
    text: String,
    composing: String,
    most_chars: usize,
    /// For someone whose hands are not on the keyboard.
    board: Option<OnScreenKeyboard>,
    is_on_a_pad: bool,
    /// The platform does the editing, and shows the text. A guest's pad doesn't take that away.
    is_in_text_box: bool,
}

impl TextField {
    pub fn new(heading: &str, text: &str, most_chars: usize, input: &Input) -> TextField {
        let (heading, text) = (heading.into(), text.into());
        let (composing, board, is_on_a_pad, is_in_text_box) = Default::default();
        let mut field =
            TextField { heading, text, composing, most_chars, board, is_on_a_pad, is_in_text_box };
        field.follow_hands(input);
        field
    }

    fn follow_hands(&mut self, input: &Input) {
        let board = self.board.take().unwrap_or_default();
        self.is_on_a_pad = matches!(input.last_device(), Device::Pad(_));
        self.is_in_text_box |= input.has_text_boxes && !self.is_on_a_pad;
        self.board = (!input.is_at_the_keys() && !self.is_in_text_box).then_some(board);
    }

    pub fn update(&mut self, frame: &mut Frame) -> Option<Typed> {
        self.follow_hands(frame.keys);
        self.composing = printable(&frame.keys.composing);
        if let Some(text) = frame.clipboard.pasted.take() {
            self.paste(&text);
        }
        if let Some(text) = &frame.keys.edited {
            self.text.clear();
            self.write(text);
        }
        self.write(&frame.keys.typed);
        if frame.commands.contains(&Command::Back) {
            return Some(Typed::Cancelled);
        }
        let pressed = frame.commands.iter().find_map(|command| match command {
            Command::Confirm if self.board.is_none() => Some(Letter::Done),
            Command::Pause => Some(Letter::Done),
            Command::Erase => Some(Letter::Erase),
            Command::Paste => Some(Letter::Paste),
            _ => None,
        });
        match pressed.or_else(|| self.board.as_mut()?.update(frame))? {
            Letter::Plain(letter) => self.write(&letter.to_string()),
            Letter::Erase => self.erase(),
            Letter::Paste => frame.clipboard.paste(&frame.context.platform),
            Letter::Done => return Some(Typed::Done(self.text.trim().into())),
            Letter::Shift => {}
        }
        None
    }

    fn write(&mut self, text: &str) {
        let room = self.most_chars.saturating_sub(self.text.chars().count());
        self.text += &printable(&text.chars().take(room).collect::<String>());
    }

    fn paste(&mut self, text: &str) {
        self.write(&text.split_whitespace().take(self.most_chars).collect::<Vec<_>>().join(" "));
    }

    /// A letter goes together with its accents.
    fn erase(&mut self) {
        let last = self.text.grapheme_indices(true).next_back();
        self.text.truncate(last.map_or(0, |(start, _)| start));
    }

    pub fn hints(&self) -> Vec<(String, &'static str)> {
        let keys: &[_] = match self.is_on_a_pad {
            true => {
                &[(Command::Confirm, "press"), (Command::Pause, "done"), (Command::Back, "cancel")]
            }
            false => &[(Command::Confirm, "done"), (Command::Back, "cancel")],
        };
        keys.iter().map(|&(command, action)| (command.label(), action)).collect()
    }

    /// In units.
    pub fn height(&self) -> f32 {
        BOX_HEIGHT + self.board.as_ref().map_or(0.0, |_| 8.0 + on_screen_keyboard::HEIGHT)
    }

    pub fn draw_as_card(&mut self, painter: &mut Painter) {
        let layout = Layout::for_menus(painter);
        painter.fill(layout.field, Colour::BLACK.faded(0.55));
        let card = Card::new(&self.heading, theme::ACCENT).with(Row::Gap(self.height()));
        let gap = card.with(Row::Keys(self.hints())).draw_around_gap(painter, &layout);
        self.draw(painter, gap, layout.unit);
    }

    pub fn draw(&mut self, painter: &mut Painter, area: Area, unit: f32) {
        let field = Area { size: vec2(area.size.x, BOX_HEIGHT * unit), ..area };
        painter.panel(field, 9.0 * unit, theme::ACCENT);
        painter.panel(
            field.grown(-(1.5 * unit).round().max(1.0)),
            8.0 * unit,
            theme::INPUT_BACKGROUND,
        );
        if self.is_in_text_box {
            let (label, text) = (self.heading.clone(), self.text.clone());
            let (area, most_chars) = (painter.in_points(field), self.most_chars);
            return painter.show_text_box(TextBox { area, label, text, most_chars });
        }
        let style = TextStyle::new(Face::Plain, 21.0 * unit, theme::INK);
        let whole = format!("{}{}", self.text, self.composing);
        // Text that is too long slides off to the left, so that its end shows.
        let fits = |end: &&str| painter.text_width(end, style) < field.size.x - 32.0 * unit;
        let ends: Vec<&str> =
            whole.grapheme_indices(true).map(|(start, _)| &whole[start..]).collect();
        let shown = ends.get(ends.partition_point(|end| !fits(end))).copied();
        let left = field.at(0.0, 0.5) + Vec2::X * 14.0 * unit;
        let width = painter.text(shown.unwrap_or_default(), left, style);
        let caret = Area::around(left + Vec2::X * (width + 2.0 * unit), vec2(2.0, 22.0) * unit);
        painter.fill(caret, theme::ACCENT);
        painter.note_caret(caret);
        if let Some(board) = &mut self.board {
            let corner = field.at(0.0, 1.0) + Vec2::Y * 8.0 * unit;
            let size = vec2(area.size.x, on_screen_keyboard::HEIGHT * unit);
            board.draw(painter, Area { corner, size }, unit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_any_script_stays_one_short_line_and_loses_a_whole_letter_at_a_time() {
        let mut field = TextField::new("Name", "翼", 10, &Input::default());
        field.write("Z\u{30C}e\u{301}");
        field.erase();
        assert_eq!(field.text, "翼Z\u{30C}");
        field.paste("a\r\nб\x1b[2J and so on");
        assert_eq!(field.text, "翼Z\u{30C}a б\u{FFFD}[2J");
    }
}
