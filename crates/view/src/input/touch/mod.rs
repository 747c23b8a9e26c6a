//! Fingers. In flight they are a stick and buttons, and anywhere else a pointer. A button in the
//! corner does what Esc does, and those beneath it send signals.

mod draw;
mod flight;
mod gestures;

pub use gestures::Gesture;

use super::command::{Command, SIGNALS};
use super::event::{Touch, TouchPhase};
use crate::paint::{Area, Form, Painter};
use flight::{BUTTONS_WIDTH, FlightControls};
use gestures::Gestures;
use glam::{Vec2, vec2};

/// In points, as are the next two.
const CORNER_BUTTON: Area = Area { corner: Vec2::ZERO, size: vec2(52.0, 52.0) };
const SIGNAL_BUTTON: Vec2 = vec2(60.0, 38.0);
/// Kept beneath the field of an upright phone, so that neither thumbs nor buttons hide the ship.
const THUMB_ROOM: f32 = 168.0;

#[derive(Default)]
pub struct TouchScreen {
    /// Fingers were the last thing that the player used.
    pub is_in_use: bool,
    pub flight: FlightControls,
    gestures: Gestures,
    has_corner_button: bool,
    /// There are teammates at other screens.
    pub offers_signals: bool,
    /// Until the update takes it.
    pub gesture: Option<Gesture>,
}

/// How much of the window, from its top left, a game that is being flown may cover.
pub fn room_beside_thumbs(painter: &Painter) -> Vec2 {
    let has_thumbs_below = painter.display.is_touched && painter.display.form == Form::Tall;
    let kept = if has_thumbs_below { THUMB_ROOM / painter.points_per_pixel().y } else { 0.0 };
    painter.size() - Vec2::Y * kept
}

/// `area`, without the part that lies under the buttons of a window on its side.
pub fn clear_of_buttons(painter: &Painter, mut area: Area) -> Area {
    if painter.display.is_touched && painter.display.form != Form::Tall {
        let buttons_left = painter.size().x - BUTTONS_WIDTH / painter.points_per_pixel().x;
        area.size.x = area.size.x.min(buttons_left - area.corner.x);
    }
    area
}

/// In points, in a column down the window's left edge, or in a row under a tall window's field.
fn signal_buttons(window: Vec2) -> impl Iterator<Item = (Command, &'static str, Area)> {
    let (top, way) = match window.y > window.x {
        true => (window.y - THUMB_ROOM, Vec2::X),
        false => (CORNER_BUTTON.size.y + 4.0, Vec2::Y),
    };
    SIGNALS.into_iter().zip(0u8..).map(move |((command, _, word), place)| {
        let corner = vec2(0.0, top) + way * SIGNAL_BUTTON * f32::from(place);
        (command, word, Area { corner, size: SIGNAL_BUTTON })
    })
}

impl TouchScreen {
    /// Returns the command of a button that it presses.
    pub fn take(&mut self, touch: Touch, is_flying: bool) -> Option<Command> {
        self.is_in_use = true;
        let is_in_corner = |at: Vec2| self.has_corner_button && at.cmplt(CORNER_BUTTON.size).all();
        if is_flying && touch.phase == TouchPhase::Down {
            if is_in_corner(touch.at) {
                return Some(Command::Back);
            }
            let mut buttons = signal_buttons(self.flight.window).filter(|_| self.offers_signals);
            if let Some((command, ..)) = buttons.find(|(.., area)| area.holds(touch.at)) {
                return Some(command);
            }
        } else {
            match self.gestures.take(touch) {
                Some(Gesture::Tap(at)) if is_in_corner(at) => return Some(Command::Back),
                gesture => self.gesture = gesture,
            }
        }
        if is_flying {
            self.flight.take(touch);
        }
        None
    }

    pub fn let_go(&mut self) {
        self.flight.let_go();
        self.gestures = Gestures::default();
    }

    pub fn draw(&mut self, painter: &mut Painter, is_flying: bool, can_go_back: bool) {
        self.flight.window = painter.size() * painter.points_per_pixel();
        self.has_corner_button = self.is_in_use && (is_flying || can_go_back);
        if self.has_corner_button {
            draw::draw_corner_button(painter, CORNER_BUTTON, is_flying);
        }
        if self.is_in_use && is_flying {
            draw::draw_flight(painter, &self.flight);
            for (_, word, area) in
                signal_buttons(self.flight.window).filter(|_| self.offers_signals)
            {
                draw::draw_signal_button(painter, area, word);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::FlownShip;

    #[test]
    fn on_an_upright_phone_no_button_lies_over_the_field() {
        for aims in [false, true] {
            let mut flight = FlightControls::default();
            flight.window = vec2(360.0, 640.0);
            flight.fit(Some(FlownShip { aims, ..FlownShip::with_every_button() }));
            let tops = flight.buttons.iter().map(|it| it.radius - it.offset.y);
            assert!(tops.reduce(f32::max).unwrap() <= THUMB_ROOM, "aims: {aims}");
        }
    }
}
