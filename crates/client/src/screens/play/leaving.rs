//! A host's leaving ends the game for everyone, so in the middle of a run they are asked first.

use super::Play;
use super::dialog::{Choice, Dialog, Topic};
use crate::app::Frame;
use crate::menu::Item;
use crate::screens::{Join, Next};
use crate::ui::{Card, Row, theme, words};
use wingmate_protocol::{Phase, Session};

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Back,
    ToServer,
}

impl Exit {
    pub fn take(self, frame: &mut Frame) -> Next {
        match self {
            Exit::Back => Next::Close,
            Exit::ToServer => Next::Replace(Box::new(Join::for_a_server(frame))),
        }
    }
}

impl Play {
    pub(super) fn leave(&mut self, exit: Exit, frame: &mut Frame) -> Next {
        if self.hosting.is_none() || question(exit, &self.connection.session).is_none() {
            return exit.take(frame);
        }
        self.dialog = Some(Dialog::about(Topic::Leaving(exit)));
        Next::Stay
    }
}

/// `None` unless others are in a run.
pub fn question(exit: Exit, session: &Session) -> Option<(Card, Vec<Item<Choice>>)> {
    let status = session.status();
    let guests = status.pilots.iter().filter(|it| !it.bot && !session.seats().contains(&it.seat));
    let mut others: Vec<&str> = guests.map(|pilot| pilot.name.as_str()).collect();
    others.extend((status.spectators > 0).then_some("those who are watching"));
    let text = format!("You are the host. If you leave, it ends for {}.", words::all_of(&others));
    let card = Card::new("End the game?", theme::DANGER).with(Row::Text(text));
    // The harmless answer comes first, where a second press lands.
    let items = vec![Item::back("Stay"), Item::new(Choice::Leave(exit), "Leave, and end it")];
    (matches!(status.phase, Phase::Playing { .. }) && !others.is_empty()).then_some((card, items))
}
