//! Asks the host about each party on their network that wants to join with no invite.

use super::Play;
use super::dialog::{Choice, Dialog, Topic};
use super::menus::{Action, Stage};
use crate::frame::Frame;
use crate::menu::Item;
use crate::ui::{Card, Row, text_format, theme};
use wingmate_protocol::{Knock, Session};

fn waiting(session: &Session) -> &[Knock] {
    if session.is_owner() { &session.status().knocks } else { &[] }
}

fn request(knock: &Knock) -> String {
    let names: Vec<&str> =
        knock.names.iter().map(|name| if name.is_empty() { "Someone" } else { name }).collect();
    match names.len() {
        0 => "Someone asks to watch".into(),
        1 => format!("{} asks to join", names[0]),
        _ => format!("{} ask to join", text_format::all_of(&names)),
    }
}

/// `None` once they have gone.
pub fn question(id: u64, session: &Session) -> Option<(Card, Vec<Item<Choice>>)> {
    let knock = waiting(session).iter().find(|knock| knock.id == id)?;
    let card = Card::new("Let them in?", theme::GOLD)
        .with(Row::Highlight(request(knock)))
        .with(Row::Text("They are on your network, and can give any name.".into()));
    // It opens by itself, so the harmless answer comes first.
    let items = vec![
        Item::back("Decide later"),
        Item::new(Choice::Answer { knock: id, admits: true }, "Let them in"),
        Item::new(Choice::Answer { knock: id, admits: false }, "Turn them away")
            .help("Their machine will then need an invite."),
    ];
    Some((card, items))
}

impl Play {
    pub(super) fn knocks_item(&self) -> Option<Item<Action>> {
        let count = waiting(&self.connection.session).len();
        (count > 0).then(|| Item::new(Action::Knocks, "Asking to join").text(count.to_string()))
    }

    pub(super) fn ask_about_first_knock(&mut self) {
        let first = waiting(&self.connection.session).first();
        self.dialog = first.map(|knock| Dialog::about(Topic::Knock(knock.id)));
    }

    /// A host who is busy is only told, and asked once they are in a menu.
    pub(super) fn follow_knocks(&mut self, frame: &mut Frame) {
        let knocks = waiting(&self.connection.session);
        self.seen_knocks.retain(|id, _| knocks.iter().any(|knock| knock.id == *id));
        for knock in knocks {
            let is_browsing =
                self.dialog.as_ref().is_none_or(|dialog| dialog.topic == Topic::Invites);
            let is_free = self.stage != Stage::Flying
                && is_browsing
                && self.above.is_none()
                && !self.chat.is_open();
            let was_asked = self.seen_knocks.entry(knock.id).or_insert_with(|| {
                if !is_free {
                    frame.toasts.tell(format!("{}. Answer in the menu.", request(knock)));
                }
                false
            });
            if is_free && !std::mem::replace(was_asked, true) {
                self.dialog = Some(Dialog::about(Topic::Knock(knock.id)));
            }
        }
    }
}
