//! What a room's owner can do about the others: lock the room, and remove people from it.

use super::dialog::Choice;
use super::other_people;
use crate::menu::Item;
use crate::ui::{Card, Row, theme};
use wingmate_protocol::{Kick, Session};

/// With the name, so that a question about one pilot can't pass to the next in that seat.
#[derive(Clone, PartialEq)]
pub struct Guest {
    pub kick: Kick,
    name: String,
}

pub fn removable(session: &Session) -> Vec<Guest> {
    let status = session.status();
    let pilots = other_people(session)
        .map(|pilot| Guest { kick: Kick::Seat(pilot.seat), name: pilot.name.clone() });
    let spectators = Guest { kick: Kick::Spectators, name: "the spectators".into() };
    pilots.chain((status.spectators > 0).then_some(spectators)).collect()
}

pub fn overview(session: &Session) -> (Card, Vec<Item<Choice>>) {
    let (status, guests) = (session.status(), removable(session));
    let text = match (guests.is_empty(), status.spectators) {
        (true, _) => Some("Nobody else is here.".into()),
        (false, 0) => None,
        (false, count) => Some(format!("{count} watching.")),
    };
    let heading = if status.is_locked { "The room is locked" } else { "Lock or remove" };
    let mut card = Card::new(heading, theme::ACCENT);
    card.rows.extend(text.map(Row::Text));
    let lock = Item::new(Choice::Lock, "Lock the room")
        .switch(status.is_locked)
        .help("Nobody new can come in, even with the invite.");
    let removals = guests
        .into_iter()
        .map(|guest| Item::new(Choice::AskAbout(guest.clone()), format!("Remove {}", guest.name)));
    (card, [lock].into_iter().chain(removals).chain([Item::back("Back")]).collect())
}

/// `None` once they have gone.
pub fn question(guest: &Guest, session: &Session) -> Option<(Card, Vec<Item<Choice>>)> {
    let who = match guest.kick {
        Kick::Seat(_) => "They leave for good, with anyone at the same screen.",
        Kick::Spectators => "They all leave for good.",
    };
    let card = Card::new(&format!("Remove {}?", guest.name), theme::DANGER).with(Row::Text(
        format!("{who} The room gets a new invite, and the old one stops working."),
    ));
    // The harmless answer comes first, where a second press lands.
    let items = vec![Item::back("Let them stay"), Item::new(Choice::Remove(guest.kick), "Remove")];
    removable(session).contains(guest).then_some((card, items))
}
