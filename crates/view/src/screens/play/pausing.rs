//! Opening the menu asks for a pause. Online, it takes everyone's word to stop, and to go on.

use super::{Play, other_people};
use crate::input::Command;
use crate::ui::{Card, Row, text_format, theme};
use wingmate_protocol::Phase;

impl Play {
    pub(super) fn ask_for_pause(&mut self) {
        let session = &mut self.connection.session;
        let is_playing = matches!(session.status().phase, Phase::Playing { .. });
        // A new run, or a new connection, has forgotten what was asked.
        let ask = is_playing
            .then(|| (session.run_number(), session.stats().reconnects, self.is_menu_open));
        if std::mem::replace(&mut self.pause_asked, ask) != ask && is_playing {
            session.pause(self.is_menu_open);
        }
    }

    /// Those at other screens who are asking, or else those who aren't.
    fn others(&self, who_ask: bool) -> Vec<&str> {
        other_people(&self.connection.session)
            .filter(|pilot| pilot.connected && pilot.asks_for_pause == who_ask)
            .map(|pilot| &*self.names[pilot.seat.index()])
            .collect()
    }

    /// Over the open menu.
    pub(super) fn menu_card(&self) -> Card {
        let mut card = Card::new("Paused", theme::ACCENT);
        let undecided = self.others(false);
        if self.is_watching() {
            card = Card::new("Watching", theme::ACCENT);
        } else if !self.connection.session.is_paused() && !undecided.is_empty() {
            let names = text_format::all_of(&undecided);
            let text = format!("The game goes on. It pauses if {names} will open the menu too.");
            card = Card::new("Menu", theme::ACCENT).with(Row::Text(text));
        }
        card.rows.extend(self.couch_keys());
        card
    }

    /// For someone whose own menu is closed.
    pub(super) fn paused_card(&self) -> Option<Card> {
        let asking = self.others(true);
        let text = format!("Waiting for {}.", text_format::all_of(&asking));
        (self.connection.session.is_paused() && !asking.is_empty())
            .then(|| Card::new("Paused", theme::ACCENT).with(Row::Text(text)))
    }

    /// A line for the top of the field, with the key that answers it.
    pub(super) fn pause_request(&self) -> Option<(String, (String, &'static str))> {
        let asking = self.others(true);
        let verb = if asking.len() == 1 { "asks" } else { "ask" };
        let text = format!("{} {verb} for a pause", text_format::all_of(&asking));
        (!asking.is_empty() && !self.connection.session.is_paused())
            .then(|| (text, (Command::Pause.label(), "agree")))
    }
}
