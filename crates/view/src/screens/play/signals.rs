//! Quick signals: sending them, and showing them over ships or in the chat.

use super::Play;
use super::dialog::Choice;
use super::menus::Stage;
use crate::frame::Frame;
use crate::input::SIGNALS;
use crate::menu::Item;
use crate::ui::{Card, theme};
use wingmate_protocol::{ChatLine, Signal, Time};
use wingmate_sim::MAX_SEATS;

const SHOWN_FOR: Time = Time::millis(2500);

/// Each seat's latest, with when it came.
pub type Signals = [Option<(&'static str, Time)>; MAX_SEATS];

impl Play {
    /// There is someone at another screen to see one.
    pub(super) fn can_signal(&self) -> bool {
        self.solo.is_none() && !self.connection.session.seats().is_empty()
    }

    pub(super) fn send_signal(&mut self, signal: Signal, frame: &Frame) {
        let seats = self.connection.session.seats();
        let seat = frame.keys.presser().and_then(|player| seats.get(player).copied());
        if let Some(seat) = seat.filter(|_| self.can_signal()) {
            self.connection.session.signal(seat, signal);
        }
    }

    pub(super) fn hear_signals(&mut self, frame: &mut Frame) {
        frame.keys.touch.offers_signals = self.can_signal();
        for shown in &mut self.signals {
            shown.take_if(|(_, came)| frame.now - *came > SHOWN_FOR);
        }
        for (seat, signal) in self.connection.session.take_signals() {
            let word = SIGNALS.iter().find(|it| it.1 == signal).map_or("", |it| it.2);
            let is_in_play = |(world, _): (&wingmate_sim::World, _)| {
                world.present().any(|player| player.seat == seat)
            };
            if self.stage == Stage::Flying && self.connection.session.view().is_some_and(is_in_play)
            {
                self.signals[seat.index()] = Some((word, frame.now));
                frame.speaker.play("talk", 0.0);
            } else {
                let name = self.names[seat.index()].clone();
                self.chat.hear(vec![ChatLine { seat: Some(seat), name, text: word.into() }], frame);
            }
        }
    }
}

/// For a menu, where there may be no keys to send one with.
pub fn question() -> (Card, Vec<Item<Choice>>) {
    let items = SIGNALS.map(|(_, signal, word)| Item::new(Choice::Signal(signal), word));
    (Card::new("Signal", theme::ACCENT), items.into_iter().chain([Item::back("Back")]).collect())
}
