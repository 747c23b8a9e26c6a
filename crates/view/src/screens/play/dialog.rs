//! A card in front of the lobby or of the menu, while the room goes on.

use super::guests::{self, Guest};
use super::leaving::{self, Exit};
use super::{Play, invite_dialog, knocks, signals};
use crate::frame::Frame;
use crate::menu::{Item, Menu, Picked};
use crate::paint::Painter;
use crate::platform::RelayState;
use crate::screens::Next;
use crate::ui::{Card, Layout};
use wingmate_protocol::{Kick, RelayChoice, Signal};

#[derive(Clone, PartialEq)]
pub enum Topic {
    Invites,
    UsingRelay(RelayChoice),
    StoppingRelay,
    Knock(u64),
    Guests,
    Removing(Guest),
    Leaving(Exit),
    Signals,
}

#[derive(Clone, PartialEq)]
pub enum Choice {
    CopyForNetwork,
    CopyForInternet,
    Relay,
    AcceptRelay,
    StopRelay,
    ToInvites,
    Announce,
    Answer { knock: u64, admits: bool },
    Forward,
    ToServer,
    Lock,
    AskAbout(Guest),
    Remove(Kick),
    Leave(Exit),
    Signal(Signal),
}

pub struct Dialog {
    pub topic: Topic,
    pub menu: Menu<Choice>,
}

impl Dialog {
    pub fn about(topic: Topic) -> Dialog {
        Dialog { topic, menu: Menu::default() }
    }
}

impl Play {
    /// `None` if there is no dialog, or its topic has gone.
    fn dialog_contents(&self) -> Option<(Card, Vec<Item<Choice>>)> {
        let session = &self.connection.session;
        match &self.dialog.as_ref()?.topic {
            Topic::Invites => self
                .connection
                .hosting()
                .map(|host| (invite_dialog::card(host), invite_dialog::items(host))),
            Topic::UsingRelay(choice) => Some(invite_dialog::relay_question(choice)),
            Topic::StoppingRelay => Some(invite_dialog::stopping_question()),
            Topic::Knock(id) => knocks::question(*id, session),
            Topic::Leaving(exit) => leaving::question(*exit, session),
            Topic::Signals => Some(signals::question()),
            _ if !session.is_owner() => None,
            Topic::Guests => Some(guests::overview(session)),
            Topic::Removing(guest) => guests::question(guest, session),
        }
    }

    pub(super) fn dialog_card(&self) -> Option<Card> {
        self.dialog_contents().map(|(card, _)| card)
    }

    pub(super) fn listen_to_dialog(&mut self, frame: &mut Frame) -> Next {
        let picked = match (self.dialog_contents(), &mut self.dialog) {
            (Some((_, items)), Some(dialog)) => dialog.menu.update(items, frame),
            _ => Some(Picked::Back),
        };
        match picked {
            Some(Picked::Item(choice, _)) => return self.choose(choice, frame),
            Some(_) => self.dialog = None,
            None => {}
        }
        Next::Stay
    }

    fn choose(&mut self, choice: Choice, frame: &mut Frame) -> Next {
        let session = &mut self.connection.session;
        match choice {
            Choice::CopyForNetwork => {
                let invite = self.connection.hosting().map(|host| host.server.local_invite.clone());
                self.copy(invite.and_then(|invite| self.up_to_date(invite)), frame);
            }
            Choice::CopyForInternet => self.copy_link_or_invite(frame),
            Choice::Relay => self.toggle_relay(frame),
            Choice::AcceptRelay => {
                (frame.settings.knows_of_relays, self.dialog) =
                    (true, Some(Dialog::about(Topic::Invites)));
                self.toggle_relay(frame);
            }
            Choice::StopRelay => {
                self.connection.hosting_mut().into_iter().for_each(|it| it.use_relay(None));
                self.dialog = Some(Dialog::about(Topic::Invites));
            }
            Choice::ToInvites => self.dialog = Some(Dialog::about(Topic::Invites)),
            Choice::Announce => {
                frame.settings.announce = !(frame.settings.announce || self.is_announced);
                self.is_announced = false;
            }
            Choice::Answer { knock, admits } => {
                session.answer(knock, admits);
                self.dialog = None;
            }
            Choice::Forward => {
                if let Some(hosting) = self.connection.hosting_mut() {
                    hosting.toggle_port(frame.settings.router);
                }
            }
            Choice::ToServer => return self.leave(Exit::ToServer, frame),
            Choice::Leave(exit) => return exit.take(frame),
            Choice::Signal(signal) => {
                (self.dialog, self.is_menu_open) = (None, false);
                self.send_signal(signal, frame);
            }
            Choice::Lock => session.lock(!session.status().is_locked),
            Choice::AskAbout(guest) => self.dialog = Some(Dialog::about(Topic::Removing(guest))),
            Choice::Remove(whom) => {
                session.kick(whom);
                self.dialog = None;
            }
        }
        Next::Stay
    }

    /// The cursor starts past the switch that would cut guests off.
    pub(super) fn open_invites(&mut self) {
        let is_on = self.connection.hosting().is_some_and(|it| it.relay != RelayState::Off);
        self.dialog = Some(Dialog { topic: Topic::Invites, menu: Menu::starting_at(is_on.into()) });
    }

    fn toggle_relay(&mut self, frame: &Frame) {
        let has_guests = !guests::removable(&self.connection.session).is_empty();
        let Some(hosting) = self.connection.hosting_mut() else { return };
        let choice = frame.settings.relay.clone();
        match hosting.relay {
            RelayState::Off if frame.settings.knows_of_relays => hosting.use_relay(Some(choice)),
            RelayState::Off => self.dialog = Some(Dialog::about(Topic::UsingRelay(choice))),
            _ if has_guests => self.dialog = Some(Dialog::about(Topic::StoppingRelay)),
            _ => hosting.use_relay(None),
        }
    }

    pub(super) fn draw_dialog(&mut self, painter: &mut Painter, layout: Layout) {
        if let (Some((card, items)), Some(dialog)) = (self.dialog_contents(), &mut self.dialog) {
            dialog.menu.show(items);
            dialog.menu.draw_over(painter, card, layout);
        }
    }
}
