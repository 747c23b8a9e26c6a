//! The player's key: showing it, and carrying it to another device.

use super::{Backdrop, Next, Screen};
use crate::frame::Frame;
use crate::input::Command;
use crate::menu::{Item, Menu, Picked};
use crate::paint::Painter;
use crate::platform::{Pending, Request};
use crate::ui::{Card, Row, text_format, theme};
use anyhow::Result;
use wingmate_protocol::KeyPair;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Export,
    Import,
    Replace,
}

pub struct PlayerKey {
    /// Or why there is none.
    key: Result<KeyPair, String>,
    /// One that has been pasted, until the player has said whether to use it.
    offered: Option<KeyPair>,
    copying: Option<Pending<Result<(), String>>>,
    menu: Menu<Action>,
}

impl PlayerKey {
    fn of(key: Result<KeyPair>) -> Box<PlayerKey> {
        let key = key.map_err(|error| text_format::sentence(&format!("{error:#}")));
        Box::new(PlayerKey { key, offered: None, copying: None, menu: Menu::default() })
    }

    pub fn open(frame: &Frame) -> Next {
        Next::after(frame.context.platform.ask(Request::ReadKey), |key, _| {
            Next::Open(PlayerKey::of(key))
        })
    }

    fn items(&self) -> Vec<Item<Action>> {
        if self.offered.is_some() {
            return vec![Item::back("Cancel"), Item::new(Action::Replace, "Use it")];
        }
        vec![
            Item::new(Action::Export, "Copy it for another device")
                .enabled(self.key.is_ok())
                .help("Keep the copy secret: whoever has it can play as you."),
            Item::new(Action::Import, "Paste one from another device"),
            Item::back("Back"),
        ]
    }

    fn follow_clipboard(&mut self, frame: &mut Frame) {
        match self.copying.as_ref().and_then(Pending::take) {
            Some(Ok(())) => frame.toasts.tell("Your key is copied."),
            Some(Err(why)) => frame.toasts.warn(format!("your key can't be copied: {why}")),
            None => {}
        }
        match frame.clipboard.pasted.take().map(|text| text.parse()) {
            Some(Ok(key)) => (self.offered, self.menu) = (Some(key), Menu::default()),
            Some(Err(why)) => frame.toasts.warn(format!("that can't be used: {why}")),
            None => {}
        }
    }

    fn replace(key: KeyPair, frame: &Frame) -> Next {
        let replaced =
            frame.context.platform.ask(|reply| Request::ReplaceKey(key.clone().into(), reply));
        Next::after(replaced, |replaced, frame| match replaced {
            Ok(()) => Next::Replace(PlayerKey::of(Ok(key))),
            Err(error) => {
                frame.toasts.warn(format!("{error:#}"));
                Next::Stay
            }
        })
    }
}

impl Screen for PlayerKey {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        self.follow_clipboard(frame);
        let picked = match frame.commands.contains(&Command::Paste) {
            true => Some(Picked::Item(Action::Import, 1)),
            false => self.menu.update(self.items(), frame),
        };
        let platform = &frame.context.platform;
        match picked {
            Some(Picked::Item(Action::Export, _)) => {
                self.copying = self.key.as_ref().ok().map(|key| platform.copy(key.reveal()));
            }
            Some(Picked::Item(Action::Import, _)) => frame.clipboard.paste(platform),
            Some(Picked::Item(Action::Replace, _)) => {
                return Ok(self
                    .offered
                    .take()
                    .map_or(Next::Stay, |key| PlayerKey::replace(key, frame)));
            }
            Some(_) if self.offered.take().is_none() => return Ok(Next::Close),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let card = Card::new(&self.title(), theme::ACCENT);
        let card = match (&self.offered, &self.key) {
            (Some(key), _) => card.with(Row::Highlight(key.fingerprint().tag())).with(Row::Text(
                "You will play under it from your next connection. Your entries on leaderboards stay with the old one, so copy that first if you want it.".into(),
            )),
            (None, Ok(key)) => card.with(Row::Highlight(key.fingerprint().tag())).with(Row::Text(
                "This is the public tag of your key. Servers and their leaderboards know you by it, whatever your name. The key itself exists only here.".into(),
            )),
            (None, Err(why)) => card.with(Row::Text(why.clone())),
        };
        self.menu.draw_in(painter, card);
    }

    fn title(&self) -> String {
        if self.offered.is_some() { "Use this key?" } else { "Your key" }.into()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
