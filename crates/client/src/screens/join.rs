//! Taking an invite. Nothing is dialled until the player says so.

use super::{Backdrop, Next, Pilots, Play, Screen};
use crate::app::Frame;
use crate::input::{Command, Mode};
use crate::menu::{Item, Menu, Picked};
use crate::paint::Painter;
use crate::scene::card::{Card, Row};
use crate::scene::theme;
use anyhow::Result;
use wingmate_protocol::Invite;

const MAX_INVITE_CHARS: usize = 400;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Join,
    Watch,
    Paste,
    Type,
}

pub struct Join {
    /// Or what to tell the player instead.
    invite: Result<Invite, String>,
    /// Kept, so that one wrong digit doesn't mean typing it all again.
    typed: String,
    /// The player has clicked a link, and may not know where it leads.
    is_by_link: bool,
    menu: Menu<Action>,
}

/// The invite may come with the rest of a friend's message.
fn find_invite(text: &str) -> Result<Invite, String> {
    if text.trim().is_empty() {
        return Err("There is nothing to paste. Copy your friend's invite first.".into());
    }
    let among_words = text.split_whitespace().find_map(|word| word.parse().ok());
    among_words
        .map_or_else(|| text.parse::<Invite>(), Ok)
        .map_err(|why| theme::sentence(&why.to_string()))
}

impl Join {
    pub fn new(frame: &Frame) -> Join {
        let invite = find_invite(&frame.desktop.paste())
            .or(Err("Copy the invite that your friend has sent, then paste it here.".into()));
        let menu = Menu::starting_at(if invite.is_ok() { 0 } else { 2 });
        Join { invite, typed: String::new(), is_by_link: false, menu }
    }

    /// The cursor starts on "Cancel", so that a key meant for another window can't agree.
    pub fn by_link(invite: Invite) -> Join {
        let menu = Menu::starting_at(usize::MAX);
        Join { invite: Ok(invite), typed: String::new(), is_by_link: true, menu }
    }

    fn take(&mut self, text: &str) {
        self.invite = find_invite(text);
        if self.invite.is_ok() {
            self.menu.go_to(&Action::Join);
        }
    }
}

impl Screen for Join {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let may_paste = self.menu.mode() == Mode::Menu && !self.is_by_link;
        if may_paste && frame.commands.contains(&Command::Paste) {
            self.take(&frame.desktop.paste());
        }
        let join = match frame.keys.guests.len() {
            0 => "Join".into(),
            guests => format!("Join with {} players", guests + 1),
        };
        let mut items = vec![
            Item::new(Action::Join, join).enabled(self.invite.is_ok()),
            Item::new(Action::Watch, "Watch without playing").enabled(self.invite.is_ok()),
        ];
        items.extend(match self.is_by_link {
            true => vec![Item::back("Cancel")],
            false => vec![
                Item::new(Action::Paste, "Paste an invite").keys(vec!["Ctrl+V".into()]),
                Item::new(Action::Type, "Type an invite").entry(&self.typed, "", MAX_INVITE_CHARS),
                Item::back("Back"),
            ],
        });
        match (self.menu.update(items, frame), &self.invite) {
            (Some(Picked::Back), _) => return Ok(Next::Close),
            (Some(Picked::Text(_, text)), _) => {
                self.take(&text);
                self.typed = text;
            }
            (Some(Picked::Item(Action::Paste, _)), _) => self.take(&frame.desktop.paste()),
            (Some(Picked::Item(action, _)), Ok(invite)) => {
                let pilots =
                    if action == Action::Watch { Pilots::default() } else { Pilots::here(frame) };
                let joined = Play::join(invite.clone(), pilots, frame.context);
                return Ok(Next::open_or_explain(joined, "Can't join"));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let text = match &self.invite {
            Ok(invite) if self.is_by_link => format!(
                "This link leads to\n{}\nJoin only if you trust whoever sent it: the host will see your address and your name.",
                invite.address()
            ),
            Ok(invite) => format!("You have an invite to {}.", invite.address()),
            Err(advice) => advice.clone(),
        };
        self.menu.draw_in(painter, Card::new("Join online", theme::ACCENT).with(Row::Text(text)));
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
