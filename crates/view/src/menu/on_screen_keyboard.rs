//! A keyboard on the screen, for writing with a pad or a mouse.

use super::item::cycle;
use crate::frame::Frame;
use crate::input::{Command, Targets};
use crate::paint::{Area, Face, Painter, TextStyle};
use crate::ui::theme;
use glam::vec2;

/// In units.
pub const HEIGHT: f32 = 190.0;
const COLUMNS: usize = 10;
const ROWS: usize = 5;
/// Unshifted, then shifted.
const LETTERS: [&str; 2] =
    ["1234567890abcdefghijklmnopqrstuvwxyz.,!?", "-_:/#@'()+ABCDEFGHIJKLMNOPQRSTUVWXYZ[]&*"];
/// Each is two columns wide.
const LAST_ROW: [(Letter, &str); 5] = [
    (Letter::Shift, "Shift"),
    (Letter::Plain(' '), "Space"),
    (Letter::Erase, "Erase"),
    (Letter::Paste, "Paste"),
    (Letter::Done, "Done"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Letter {
    Plain(char),
    Shift,
    Erase,
    Paste,
    Done,
}

#[derive(Default)]
pub struct OnScreenKeyboard {
    row: usize,
    column: usize,
    is_shifted: bool,
    /// By row and column.
    targets: Targets<(usize, usize)>,
}

fn span_in(row: usize) -> usize {
    if row == ROWS - 1 { 2 } else { 1 }
}

impl OnScreenKeyboard {
    fn key_at(&self, row: usize, column: usize) -> (Letter, String) {
        match LETTERS[usize::from(self.is_shifted)].chars().nth(row * COLUMNS + column) {
            Some(letter) => (Letter::Plain(letter), letter.into()),
            None => (LAST_ROW[column / 2].0, LAST_ROW[column / 2].1.into()),
        }
    }

    pub fn update(&mut self, frame: &mut Frame) -> Option<Letter> {
        let clicked = self.targets.clicked(&frame.pointer);
        if let Some(key) = clicked.or(self.targets.hovered(&frame.pointer)) {
            (self.row, self.column) = key;
        }
        let mut is_pressed = clicked.is_some();
        for command in frame.commands {
            let span = span_in(self.row) as i32;
            match command {
                Command::Up => self.row = cycle(self.row, -1, ROWS),
                Command::Down => self.row = cycle(self.row, 1, ROWS),
                Command::Left => self.column = cycle(self.column, -span, COLUMNS),
                Command::Right => self.column = cycle(self.column, span, COLUMNS),
                Command::Confirm => is_pressed = true,
                _ => {}
            }
        }
        let (letter, _) = is_pressed.then(|| self.key_at(self.row, self.column))?;
        self.is_shifted ^= letter == Letter::Shift;
        frame.speaker.play("menu_move", 0.0);
        Some(letter)
    }

    pub fn draw(&mut self, painter: &mut Painter, area: Area, unit: f32) {
        self.targets.clear();
        let cell = area.size / vec2(COLUMNS as f32, ROWS as f32);
        for (row, span) in (0..ROWS).map(|row| (row, span_in(row))) {
            for column in (0..COLUMNS).step_by(span) {
                let key = Area {
                    corner: area.corner + cell * vec2(column as f32, row as f32),
                    size: cell * vec2(span as f32, 1.0),
                };
                self.targets.add(painter, (row, column), key);
                let is_chosen = (row, column / span) == (self.row, self.column / span);
                let (plate, ink) = if is_chosen {
                    (theme::ACCENT, theme::PANEL)
                } else {
                    (theme::EDGE, theme::INK)
                };
                painter.panel(key.grown(-2.0 * unit), 6.0 * unit, plate);
                let style = TextStyle::new(Face::Bold, 19.0 * unit, ink).centred();
                painter.text(&self.key_at(row, column).1, key.at(0.5, 0.5), style);
            }
        }
    }
}
