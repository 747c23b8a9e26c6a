//! Taking an invite, or finding a game on this network. Nothing is dialled until the player says so.

mod nearby;
mod new_room;
mod rooms;

use super::{Backdrop, Next, Pilots, Play, Screen};
use crate::frame::Frame;
use crate::input::{Command, Mode};
use crate::menu::{Item, Menu, Picked};
use crate::online::RELAY_NOTICE;
use crate::paint::Painter;
use crate::platform::{NearbyGame, Pending, Request};
use crate::ui::{Card, Row, text_format, theme};
use anyhow::Result;
use nearby::Nearby;
use rooms::Rooms;
use wingmate_protocol::{Invite, JoinIntent};

const MAX_INVITE_CHARS: usize = 600;

#[derive(Clone, PartialEq)]
enum Action {
    Knock(Invite),
    Join,
    Watch,
    List,
    LastServer,
    Paste,
    Type,
}

pub struct Join {
    /// Or what to tell the player instead.
    invite: Result<Invite, String>,
    last_server: Option<Invite>,
    /// Kept, so that one wrong digit doesn't mean typing it all again.
    typed: String,
    /// The player has clicked a link, and may not know where it leads.
    is_by_link: bool,
    recalled: Option<Pending<Option<Invite>>>,
    /// The invite that the clipboard held when it was last read, and a newer reading.
    copied: Option<Invite>,
    reading: Option<Pending<String>>,
    has_played: bool,
    nearby: Nearby,
    menu: Menu<Action>,
}

fn find_invite(text: &str) -> Result<Invite, String> {
    if text.trim().is_empty() {
        return Err("There is nothing to paste. Copy your friend's invite first.".into());
    }
    text.parse::<Invite>().map_err(|why| text_format::sentence(&why.to_string()))
}

fn label_for(players: usize) -> String {
    if players == 1 { "Join".into() } else { format!("Join with {players} players") }
}

impl Join {
    pub(super) fn open(frame: &Frame) -> Next {
        let advice = "Copy the invite that your friend has sent, or a server's, then paste it here. Games that are shown on this network appear by themselves.";
        // A browser would ask for leave to read the clipboard.
        if frame.context.is_in_browser {
            let advice =
                "Open the link that your friend has sent, or a server's, or paste it here.";
            return Next::open(Join::with(Err(advice.into()), frame));
        }
        Next::after(frame.context.platform.paste(), |text, frame| {
            Next::open(Join::with(find_invite(&text).or(Err(advice.into())), frame))
        })
    }

    /// For a host whom friends can't reach, and whose clipboard still holds their own invite.
    pub(super) fn instead_of_hosting(frame: &Frame) -> Next {
        let advice = "To open a room you need a server's invite. Anyone who runs wingmate-server can give you one.";
        Next::after(frame.context.platform.paste(), |text, frame| {
            let invite = find_invite(&text).ok().filter(Invite::is_for_a_server);
            let copied = find_invite(&text).ok();
            Next::Replace(Box::new(Join {
                copied,
                ..Join::with(invite.ok_or(advice.into()), frame)
            }))
        })
    }

    fn with(invite: Result<Invite, String>, frame: &Frame) -> Join {
        let recalled = Some(frame.context.platform.ask(Request::RecallServer));
        Join { recalled, copied: invite.clone().ok(), ..Join::of(invite) }
    }

    /// With an invite, or what to tell the player instead.
    pub fn of(invite: Result<Invite, String>) -> Join {
        let (last_server, typed, recalled, copied, reading, nearby, menu) = Default::default();
        Join {
            invite,
            last_server,
            typed,
            is_by_link: false,
            recalled,
            copied,
            reading,
            has_played: false,
            nearby,
            menu,
        }
    }

    /// The cursor starts on the last item, "Cancel", so that a key meant for another window can't agree.
    pub fn by_link(invite: Invite) -> Join {
        Join { is_by_link: true, menu: Menu::starting_at(2), ..Join::of(Ok(invite)) }
    }

    fn take(&mut self, text: &str, frame: &Frame) {
        self.recalled = Some(frame.context.platform.ask(Request::RecallServer));
        self.invite = find_invite(text);
        if self.invite.is_ok() {
            self.menu = Menu::default();
        }
    }

    fn take_a_newer_invite(&mut self, frame: &mut Frame) {
        if frame.keys.may_have_new_clipboard && !frame.context.is_in_browser {
            self.reading = Some(frame.context.platform.paste());
        }
        let Some(text) = self.reading.as_ref().and_then(Pending::take) else { return };
        let Ok(invite) = find_invite(&text) else { return };
        let is_new = self.copied.replace(invite.clone()).as_ref() != Some(&invite);
        if is_new && self.invite.as_ref() != Ok(&invite) && self.menu.mode() == Mode::Menu {
            frame.toasts.tell(format!("Took the invite that you copied, to {}", invite.address()));
            self.take(&text, frame);
        }
    }

    fn take_answers(&mut self, frame: &mut Frame) {
        if !self.is_by_link {
            self.nearby.catch_up(frame);
            self.take_a_newer_invite(frame);
        }
        if let Some(text) = frame.clipboard.pasted.take_if(|_| self.menu.mode() == Mode::Menu) {
            self.take(&text, frame);
        }
        if let Some(server) = self.recalled.as_ref().and_then(Pending::take) {
            // With no invite, the last server is the first item, where the cursor is to start.
            let was_unknown = std::mem::replace(&mut self.last_server, server).is_none();
            if was_unknown && self.last_server.is_some() && self.typed.is_empty() {
                self.menu = Menu::default();
            }
        }
    }

    fn items(&self, frame: &Frame) -> Vec<Item<Action>> {
        let mut items = match &self.invite {
            Ok(invite) if invite.is_for_a_server() => {
                vec![Item::new(Action::List, "See its rooms")]
            }
            Ok(_) => vec![
                Item::new(Action::Join, label_for(frame.keys.guests.len() + 1)),
                Item::new(Action::Watch, "Watch without playing"),
            ],
            Err(_) => Vec::new(),
        };
        if self.is_by_link {
            items.push(Item::back("Cancel"));
            return items;
        }
        let other = self.last_server.as_ref().filter(|&last| self.invite.as_ref() != Ok(last));
        items
            .extend(other.map(|last| {
                Item::new(Action::LastServer, "Your last server").text(last.address())
            }));
        items.extend(self.nearby.games.iter().map(|NearbyGame { announcement: it, invite }| {
            let help =
                format!("On this network, at {}. They are asked to let you in.", invite.address());
            Item::new(Action::Knock(invite.clone()), format!("Join {}", it.host))
                .text(&it.game)
                .help(help)
        }));
        let what = if frame.context.is_in_browser { "a link" } else { "an invite" };
        let paste = Item::new(Action::Paste, format!("Paste {what}"));
        items.extend([
            if frame.keys.touch.is_in_use { paste } else { paste.keys(vec!["Ctrl+V".into()]) },
            Item::new(Action::Type, format!("Type {what}")).entry(
                &self.typed,
                "",
                MAX_INVITE_CHARS,
            ),
            Item::back("Back"),
        ]);
        items
    }

    fn perform(&mut self, action: Action, frame: &mut Frame) -> Next {
        match (action, self.invite.clone(), self.last_server.clone()) {
            (Action::List, Ok(server), _) | (Action::LastServer, _, Some(server)) => {
                return Next::open(Rooms::of(server));
            }
            (Action::Join, Ok(invite), _) => {
                return self.play(invite, JoinIntent::Join, Pilots::here(frame), frame);
            }
            (Action::Watch, Ok(invite), _) => {
                return self.play(invite, JoinIntent::Join, Pilots::watching(frame), frame);
            }
            (Action::Knock(invite), ..) => {
                return self.play(invite, JoinIntent::Knock, Pilots::here(frame), frame);
            }
            (Action::Paste, ..) => frame.clipboard.paste(&frame.context.platform),
            _ => {}
        }
        Next::Stay
    }

    fn play(
        &mut self,
        invite: Invite,
        intent: JoinIntent,
        pilots: Pilots,
        frame: &mut Frame,
    ) -> Next {
        frame.settings.knows_of_relays |= invite.relay.is_some();
        self.has_played = true;
        self.nearby = Nearby::default(); // No search goes on behind a game.
        Next::open(Play::join(invite, intent, pilots, frame.context))
    }
}

impl Screen for Join {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        // A friend may have sent another while a game was open above this.
        frame.keys.may_have_new_clipboard |= std::mem::take(&mut self.has_played);
        self.take_answers(frame);
        let may_paste = self.menu.mode() == Mode::Menu && !self.is_by_link;
        if may_paste && frame.commands.contains(&Command::Paste) {
            frame.clipboard.paste(&frame.context.platform);
        }
        match self.menu.update(self.items(frame), frame) {
            Some(Picked::Back) => return Ok(Next::Close),
            Some(Picked::Item(action, _)) => return Ok(self.perform(action, frame)),
            Some(Picked::Text(_, text)) => {
                self.take(&text, frame);
                self.typed = text;
            }
            None => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let mut card = Card::new("Join online", theme::ACCENT);
        match &self.invite {
            Ok(invite @ Invite { relay: Some(route), .. }) => card.rows.extend([
                Row::Text(format!(
                    "You have an invite to a game at {}, or else through the relay",
                    invite.address()
                )),
                Row::Highlight(route.relay.to_string()),
                Row::Text(RELAY_NOTICE.into()),
            ]),
            Ok(invite) => {
                let lead =
                    if self.is_by_link { "This link leads to" } else { "You have an invite to" };
                let kind = if invite.is_for_a_server() { "the server" } else { "a game" };
                card.rows.push(Row::Text(format!("{lead} {kind} at")));
                card.rows.push(Row::Highlight(invite.address()));
            }
            Err(advice) => card.rows.push(Row::Text(advice.clone())),
        }
        let warning = "If you go on, whoever runs the game will see your address.";
        card.rows.extend(self.is_by_link.then(|| Row::Text(warning.into())));
        self.menu.draw_in(painter, card);
    }

    fn title(&self) -> String {
        "Join online".into()
    }

    fn mode(&self) -> Mode {
        self.menu.mode()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_is_found_in_a_message_and_a_bad_one_is_explained_without_its_secret() {
        let (secret, key) = ("ab".repeat(16), "cd".repeat(16));
        let message =
            format!("come and play!\r\nwingmate://127.0.0.1:7460/{secret}#{key} at eight");
        assert_eq!(find_invite(&message).unwrap().address(), "127.0.0.1:7460");
        let why = find_invite(&format!("wingmate://127.0.0.1:7460/{secret}")).unwrap_err();
        assert!(why.contains("has no fingerprint") && !why.contains(&secret), "{why}");
    }
}
