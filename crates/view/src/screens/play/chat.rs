//! What has been said in a room, and the line that we are writing.

use crate::frame::Frame;
use crate::input::Input;
use crate::menu::{TextField, Typed};
use crate::paint::{Area, Face, Form, Painter, TextStyle};
use crate::ui::{Layout, theme};
use glam::{Vec2, vec2};
use std::collections::VecDeque;
use wingmate_protocol::{ChatLine, MAX_CHAT_CHARS, Time};

const LINES_KEPT: usize = 16;
/// In a fight, a line is in the way.
const SHOWN_IN_PLAY_FOR: Time = Time::millis(8000);
const LINE_HEIGHT: f32 = 25.0;

#[derive(Default)]
pub struct Chat {
    /// Newest first, each with when it came.
    lines: VecDeque<(ChatLine, Time)>,
    draft: Option<TextField>,
    now: Time,
}

/// A line that is nobody's.
pub fn notice(text: String) -> ChatLine {
    ChatLine { seat: None, name: String::new(), text }
}

impl Chat {
    pub fn hear(&mut self, lines: Vec<ChatLine>, frame: &mut Frame) {
        self.now = frame.now;
        if !lines.is_empty() {
            frame.speaker.play("talk", 0.0);
        }
        for line in lines {
            // A notice that is repeated takes the last one's place.
            self.lines.pop_front_if(|(last, _)| line.name.is_empty() && *last == line);
            self.lines.push_front((line, frame.now));
        }
        self.lines.truncate(LINES_KEPT);
    }

    pub fn is_open(&self) -> bool {
        self.draft.is_some()
    }

    pub fn close(&mut self) {
        self.draft = None;
    }

    pub fn open(&mut self, input: &Input) {
        self.draft = Some(TextField::new("Chat", "", MAX_CHAT_CHARS, input));
    }

    /// Returns the line, once it is finished.
    pub fn write(&mut self, frame: &mut Frame) -> Option<String> {
        let typed = self.draft.as_mut()?.update(frame)?;
        self.draft = None;
        match typed {
            Typed::Done(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub fn hints(&self) -> Option<Vec<(String, &'static str)>> {
        self.draft.as_ref().map(TextField::hints)
    }

    /// In a panel of its own.
    pub fn draw_within(&mut self, painter: &mut Painter, area: Area, unit: f32) {
        if self.lines.is_empty() && !self.is_open() {
            let style = TextStyle::new(Face::Plain, 19.0 * unit, theme::DIM_INK).centred();
            painter.text("Nobody has said anything yet.", area.at(0.5, 0.5), style);
        }
        self.draw(painter, area, unit, self.lines.len());
    }

    /// The newest lines, for a while: under a card if there is one, and otherwise high in the
    /// field, since ships mostly keep low.
    pub fn draw_over(&mut self, painter: &mut Painter, layout: &Layout, has_card: bool) {
        // On a phone, a card covers the field, as it does a small one anywhere.
        let is_small = layout.field.size.y < 0.8 * painter.size().y;
        let is_covered = has_card && (is_small || painter.display.form != Form::Wide);
        let layout = if is_covered { &Layout::for_menus(painter) } else { layout };
        let (unit, inside) = (layout.unit, layout.field.grown(-12.0 * layout.unit));
        let height =
            4.0 * LINE_HEIGHT + self.draft.as_ref().map_or(0.0, |draft| draft.height() + 8.0);
        let size = (vec2(520.0, height) * unit).min(inside.size);
        let is_fresh =
            |(_, came): &&(_, Time)| self.is_open() || self.now - *came < SHOWN_IN_PLAY_FOR;
        let count = self.lines.iter().take_while(is_fresh).count();
        let down = if has_card { inside.size.y - size.y } else { 44.0 * unit };
        self.draw(painter, Area { corner: inside.corner + Vec2::Y * down, size }, unit, count);
    }

    fn draw(&mut self, painter: &mut Painter, area: Area, unit: f32, count: usize) {
        let mut pen = area.at(0.0, 1.0);
        if let Some(draft) = &mut self.draft {
            let size = vec2(area.size.x, draft.height() * unit);
            draft.draw(painter, Area { corner: pen - Vec2::Y * size.y, size }, unit);
            pen.y -= size.y + 8.0 * unit;
        }
        let (body, step) =
            (TextStyle::new(Face::Plain, 19.0 * unit, theme::INK), LINE_HEIGHT * unit);
        for (age, (line, _)) in self.lines.iter().take(count).enumerate() {
            let colour = line.seat.map_or(theme::DIM_INK, theme::seat_colour);
            let name = TextStyle { face: Face::Bold, colour, ..body };
            let speaker = match line.seat {
                None if !line.name.is_empty() => format!("{} (watching)", line.name),
                _ => line.name.clone(),
            };
            let (gap, colour) =
                if speaker.is_empty() { (8.0, theme::DIM_INK) } else { (18.0, body.colour) };
            let indent = painter.text_width(&speaker, name) + gap * unit;
            let body = TextStyle { colour, ..body };
            let rows = painter.wrap(&line.text, area.size.x - indent - 8.0 * unit, body);
            let widest = rows.iter().map(|row| painter.text_width(row, body)).fold(0.0, f32::max);
            let room = ((pen.y - area.corner.y + 1.0) / step) as usize;
            let shown = rows.len().min(room);
            if shown == 0 || (age > 0 && shown < rows.len()) {
                break;
            }
            let size = vec2(indent + widest + 8.0 * unit, shown as f32 * step);
            pen.y -= size.y;
            painter.panel(Area { corner: pen, size }, 6.0 * unit, theme::PANEL.faded(0.7));
            painter.text(&speaker, pen + vec2(8.0 * unit, step / 2.0), name);
            for (index, row) in rows.iter().take(shown).enumerate() {
                painter.text(row, pen + vec2(indent, (index as f32 + 0.5) * step), body);
            }
        }
    }
}
