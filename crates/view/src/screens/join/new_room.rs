//! Opening a room of one's own on a server.

use crate::frame::Frame;
use crate::input::Mode;
use crate::menu::{Item, Menu, Picked, step_through};
use crate::paint::Painter;
use crate::screens::{Backdrop, Next, Pilots, Play, Screen};
use crate::ui::{Card, text_format, theme};
use anyhow::Result;
use wingmate_protocol::{Invite, JoinIntent, MAX_ROOM_NAME_CHARS};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Open,
    Name,
    Game,
    Public,
}

pub struct NewRoom {
    server: Invite,
    games: Vec<String>,
    /// Empty for the usual one.
    name: String,
    game: String,
    is_public: bool,
    menu: Menu<Action>,
}

impl NewRoom {
    pub fn on(server: Invite, games: Vec<String>, frame: &Frame) -> NewRoom {
        let game = step_through(&games, &frame.settings.game, 0).unwrap_or_default();
        let (name, menu) = Default::default();
        NewRoom { server, games, name, game, is_public: false, menu }
    }

    fn items(&self, usual_name: &str) -> Vec<Item<Action>> {
        let (kind, meaning) = match self.is_public {
            true => ("Public", "It is listed, for everyone who has this server's invite."),
            false => ("Private", "Only those to whom you send its invite can come."),
        };
        vec![
            Item::new(Action::Open, "Open it").help(meaning),
            Item::new(Action::Name, "Name").entry(&self.name, usual_name, MAX_ROOM_NAME_CHARS),
            Item::new(Action::Game, "Game").choice(text_format::capitalised(&self.game)),
            Item::new(Action::Public, "Who can come").choice(kind).help(meaning),
            Item::back("Back"),
        ]
    }
}

impl Screen for NewRoom {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let usual_name = match frame.settings.name.as_str() {
            "" => "A room".into(),
            name => format!("{name}'s room"),
        };
        match self.menu.update(self.items(&usual_name), frame) {
            Some(Picked::Back) => return Ok(Next::Close),
            Some(Picked::Text(_, name)) => self.name = name,
            Some(Picked::Item(Action::Game, steps)) => {
                self.game = step_through(&self.games, &self.game, steps).unwrap_or_default();
            }
            Some(Picked::Item(Action::Public, _)) => self.is_public ^= true,
            Some(Picked::Item(Action::Open, _)) => {
                let name = if self.name.is_empty() { usual_name } else { self.name.clone() };
                let (is_public, game) = (self.is_public, self.game.clone());
                let intent = JoinIntent::Open { name, is_public, game };
                let room =
                    Play::join(self.server.clone(), intent, Pilots::here(frame), frame.context);
                return Ok(Next::Replace(Box::new(room)));
            }
            Some(Picked::Item(Action::Name, _)) | None => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.menu.draw_in(painter, Card::new(&self.title(), theme::ACCENT));
    }

    fn title(&self) -> String {
        "Open a room".into()
    }

    fn mode(&self) -> Mode {
        self.menu.mode()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
