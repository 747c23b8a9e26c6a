//! The names of those at this screen: asked for the first time, and passed on when they change.

use super::menus::Stage;
use super::{Pilots, Play};
use crate::frame::Frame;
use crate::menu::{TextField, Typed};
use crate::paint::Painter;
use wingmate_protocol::MAX_NAME_CHARS;

#[derive(Default)]
pub struct Naming {
    /// As the settings last had them. A name from the command line stands until these change.
    known: Option<Vec<String>>,
    /// The command line has given one.
    is_given: bool,
    question: Option<TextField>,
}

impl Naming {
    pub fn of(pilots: &Pilots) -> Naming {
        Naming {
            is_given: pilots.names.first().is_some_and(|it| !it.is_empty()),
            ..Naming::default()
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn listen(&mut self, frame: &mut Frame) {
        let Some(typed) = self.question.as_mut().and_then(|field| field.update(frame)) else {
            return;
        };
        (self.question, frame.settings.was_asked_for_name) = (None, true);
        if let Typed::Done(name) = typed {
            frame.settings.name = name;
        }
    }

    pub fn draw(&mut self, painter: &mut Painter) {
        self.question.iter_mut().for_each(|field| field.draw_as_card(painter));
    }
}

impl Play {
    pub(super) fn follow_names(&mut self, frame: &Frame) {
        let (naming, settings) = (&mut self.naming, &*frame.settings);
        let needs_one =
            settings.name.is_empty() && !settings.was_asked_for_name && !naming.is_given;
        // A run that starts meanwhile comes first.
        if !needs_one || self.stage != Stage::Lobby || self.is_unattended {
            naming.question = None;
        } else if self.dialog.is_none() && self.above.is_none() && !self.chat.is_open() {
            let ask = || TextField::new("What's your name?", "", MAX_NAME_CHARS, frame.keys);
            naming.question.get_or_insert_with(ask);
        }
        if self.stage == Stage::Connecting {
            return;
        }
        let session = &mut self.connection.session;
        let players = 0..session.seats().len().max(1);
        let names: Vec<String> = players.map(|player| settings.name_of(player).into()).collect();
        let known = naming.known.get_or_insert_with(|| names.clone());
        for (player, name) in names.iter().enumerate().filter(|&(at, it)| known.get(at) != Some(it))
        {
            session.rename(player, name);
            self.solo.iter_mut().for_each(|solo| solo.rename(player, name));
        }
        *known = names;
    }
}
