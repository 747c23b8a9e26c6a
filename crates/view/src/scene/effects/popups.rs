//! Words and points that rise from the field.

use crate::paint::{Colour, Face, Painter, TextStyle};
use crate::ui::Layout;
use glam::Vec2;

const TICKS: f32 = 55.0;
const MOST: usize = 64;

struct Popup {
    text: String,
    at: Vec2,
    colour: Colour,
    age: f32,
}

#[derive(Default)]
pub struct Popups(Vec<Popup>);

impl Popups {
    pub fn add(&mut self, text: String, at: Vec2, colour: Colour) {
        if self.0.len() < MOST {
            self.0.push(Popup { text, at, colour, age: 0.0 });
        }
    }

    pub fn advance(&mut self, ticks: f32) {
        self.0.iter_mut().for_each(|popup| popup.age += ticks);
        self.0.retain(|popup| popup.age < TICKS);
    }

    pub fn draw(&self, painter: &mut Painter, layout: &Layout) {
        for popup in &self.0 {
            let progress = popup.age / TICKS;
            let at = layout.to_window(popup.at) - Vec2::Y * 34.0 * layout.unit * progress.sqrt();
            let colour = popup.colour.toward(Colour::WHITE, 0.35).faded(3.0 * (1.0 - progress));
            let style = TextStyle::new(Face::Display, 17.0 * layout.unit, colour);
            painter.shadowed_text(&popup.text, at, layout.field.size.x, style.centred());
        }
    }
}
