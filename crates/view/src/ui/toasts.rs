//! Short messages that come and go at the top of any screen.

use super::{Layout, text_format, theme};
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use glam::{Vec2, vec2};
use wingmate_protocol::Time;

const MOST_SHOWN: usize = 3;
const MOST_LINES: usize = 6;
const FADE: Time = Time::millis(300);

struct Toast {
    text: String,
    colour: Colour,
    left: Time,
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        // A file's path takes longer to read than “Sound off”.
        let left = Time::millis((100 * text.len() as i64).clamp(3000, 9000));
        self.add(Toast { text, colour: theme::ACCENT, left });
    }

    /// It stays longer, and is logged too, since it may name a file to go and look at.
    pub fn warn(&mut self, clause: String) {
        let clause = wingmate_sim::printable(&clause);
        tracing::warn!("{clause}");
        let text = text_format::sentence(&clause);
        self.add(Toast { text, colour: theme::DANGER, left: Time::millis(12_000) });
    }

    /// For one that would mislead on the next screen.
    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|shown| shown.text != text);
    }

    fn add(&mut self, toast: Toast) {
        self.withdraw(&toast.text);
        self.0.push(toast);
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn advance(&mut self, elapsed: Time) {
        self.0.iter_mut().for_each(|toast| toast.left = toast.left - elapsed);
        self.0.retain(|toast| toast.left > Time(0));
    }

    /// From the top of `room`, or else of the window.
    pub fn draw(&self, painter: &mut Painter, room: Option<Area>) {
        let Layout { field: window, unit, .. } = Layout::for_menus(painter);
        let room = room.unwrap_or(window);
        let mut top = room.at(0.5, 0.0) + Vec2::Y * 14.0 * unit;
        for toast in &self.0 {
            let opacity = (toast.left.0 as f32 / FADE.0 as f32).min(1.0);
            let style = TextStyle::new(Face::Plain, 18.0 * unit, theme::INK.faded(opacity));
            let mut lines =
                painter.wrap(&toast.text, (860.0 * unit).min(room.size.x - 56.0 * unit), style);
            lines.truncate(MOST_LINES);
            let width =
                lines.iter().map(|line| painter.text_width(line, style)).fold(0.0, f32::max);
            let size = vec2(width + 40.0 * unit, (16.0 + 24.0 * lines.len() as f32) * unit);
            let area = Area::around(top + Vec2::Y * size.y / 2.0, size);
            painter.panel(area.grown(1.5 * unit), 13.0 * unit, toast.colour.faded(0.8 * opacity));
            painter.panel(area, 12.0 * unit, theme::PANEL.faded(opacity));
            for (row, line) in lines.iter().enumerate() {
                let at = top + Vec2::Y * (20.0 + 24.0 * row as f32) * unit;
                painter.text(line.trim_end(), at, style.centred());
            }
            top.y += size.y + 10.0 * unit;
        }
    }
}
