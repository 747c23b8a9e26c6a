//! Leaving in the middle of a run. A host is asked first, since that ends it for everyone. Offline,
//! the run is ended and scored first.

use super::dialog::{Choice, Dialog, Topic};
use super::menus::Stage;
use super::{Play, other_people, scoring};
use crate::frame::Frame;
use crate::menu::Item;
use crate::screens::{Join, Next};
use crate::ui::{Card, Row, text_format, theme};
use wingmate_protocol::{Phase, Session};

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Back,
    ToServer,
    Quit,
}

impl Exit {
    pub fn take(self, frame: &mut Frame) -> Next {
        match self {
            Exit::Back => Next::Close,
            Exit::ToServer => Join::instead_of_hosting(frame),
            Exit::Quit => Next::Quit,
        }
    }
}

impl Play {
    pub(super) fn leave(&mut self, exit: Exit, frame: &mut Frame) -> Next {
        if self.ask_first(exit) || self.score_first(exit) { Next::Stay } else { exit.take(frame) }
    }

    /// A second press of the window's close button is as good as an answer.
    pub(super) fn may_quit(&mut self) -> bool {
        let was_asked = |dialog: &Dialog| dialog.topic == Topic::Leaving(Exit::Quit);
        let is_second = self.dialog.as_ref().is_some_and(was_asked) || self.exit.is_some();
        is_second || !(self.ask_first(Exit::Quit) || self.score_first(Exit::Quit))
    }

    /// False if there is no score to keep.
    fn score_first(&mut self, exit: Exit) -> bool {
        let session = &mut self.connection.session;
        let has_score = self.solo.as_ref().is_some_and(|solo| !solo.was_reloaded)
            && !session.is_finished()
            && scoring::counts(session)
            && session.confirmed().is_some_and(|world| world.team_score() > 0);
        if has_score {
            session.end_run();
            self.exit = Some(exit);
        }
        has_score
    }

    /// False if there is nothing to ask.
    fn ask_first(&mut self, exit: Exit) -> bool {
        let is_serving = self.connection.hosting().is_some() && self.disconnected.is_none();
        if !is_serving || question(exit, &self.connection.session).is_none() {
            return false;
        }
        (self.is_menu_open, self.stage, self.above) = (true, Stage::Menu, None);
        self.chat.close();
        self.dialog = Some(Dialog::about(Topic::Leaving(exit)));
        true
    }
}

/// `None` unless others are in a run.
pub fn question(exit: Exit, session: &Session) -> Option<(Card, Vec<Item<Choice>>)> {
    let status = session.status();
    let mut others: Vec<&str> = other_people(session).map(|pilot| pilot.name.as_str()).collect();
    others.extend((status.spectators > 0).then_some("those who are watching"));
    let text =
        format!("You are the host. If you leave, it ends for {}.", text_format::all_of(&others));
    let card = Card::new("End the game?", theme::DANGER).with(Row::Text(text));
    // The harmless answer comes first, where a second press lands.
    let items = vec![Item::back("Stay"), Item::new(Choice::Leave(exit), "Leave, and end it")];
    (matches!(status.phase, Phase::Playing { .. }) && !others.is_empty()).then_some((card, items))
}
