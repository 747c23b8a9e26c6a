//! Says why something couldn't be done.

use super::{Backdrop, Next, Screen};
use crate::frame::Frame;
use crate::menu::{Item, Menu};
use crate::paint::Painter;
use crate::ui::{Card, Row, text_format, theme};
use anyhow::{Error, Result};

pub struct Notice {
    heading: &'static str,
    text: String,
    menu: Menu<()>,
}

impl Notice {
    pub fn new(heading: &'static str, error: &Error) -> Notice {
        Notice {
            heading,
            text: text_format::sentence(&format!("{error:#}")),
            menu: Menu::default(),
        }
    }
}

impl Screen for Notice {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        Ok(self.menu.update(vec![Item::back("Back")], frame).map_or(Next::Stay, |_| Next::Close))
    }

    fn draw(&mut self, painter: &mut Painter) {
        let card = Card::new(self.heading, theme::DANGER).with(Row::Text(self.text.clone()));
        self.menu.draw_in(painter, card);
    }

    fn title(&self) -> String {
        self.heading.into()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
