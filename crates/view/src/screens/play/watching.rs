//! Watching without a seat, and taking one.

use super::menus::Action;
use super::{Pilots, Play};
use crate::frame::Frame;
use crate::menu::Item;
use crate::screens::Next;
use wingmate_sim::MAX_SEATS;

impl Play {
    pub(super) fn is_watching(&self) -> bool {
        let session = &self.connection.session;
        session.seats().is_empty() && !session.status().choice.game.is_empty()
    }

    pub(super) fn has_free_seat(&self) -> bool {
        let status = self.connection.session.status();
        !status.is_locked && status.pilots.iter().filter(|pilot| !pilot.bot).count() < MAX_SEATS
    }

    pub(super) fn seat_item(&self) -> Option<Item<Action>> {
        let help = match self.connection.session.status().is_locked {
            true => "You are watching. The room is locked.",
            false if self.has_free_seat() => "You are watching. A seat is free.",
            false => "You are watching. Every seat is taken.",
        };
        let item = Item::new(Action::TakeSeat, "Take a seat").enabled(self.has_free_seat());
        self.is_watching().then(|| item.help(help))
    }

    /// It joins afresh, so that the room's rules on who may play are asked in one place.
    pub(super) fn take_seat(&mut self, frame: &Frame) -> Next {
        let Some(invite) = self.came_by.clone() else { return Next::Stay };
        let mut pilots = Pilots::here(frame);
        if let Some(name) = self.connection.session.given_name(0) {
            pilots.names[0] = name.into();
        }
        Next::Replace(Box::new(Play::join(invite, self.intent.clone(), pilots, frame.context)))
    }
}
