//! Screens that wait beneath one another.

use super::{Next, Notice, Screen};
use crate::app::Frame;
use crate::input::Mode;
use anyhow::Result;

pub enum Turn {
    Same,
    Changed,
    /// The last screen has closed. It is kept, to be drawn once more and finished.
    Closed,
}

pub struct Stack {
    top: Box<dyn Screen>,
    beneath: Vec<Box<dyn Screen>>,
}

impl Stack {
    pub fn of(first: Box<dyn Screen>) -> Stack {
        Stack { top: first, beneath: Vec::new() }
    }

    pub fn top(&mut self) -> &mut dyn Screen {
        &mut *self.top
    }

    pub fn title(&self) -> String {
        self.top.title()
    }

    pub fn mode(&self) -> Mode {
        self.top.mode()
    }

    /// A screen that fails is explained in the window, if there is another to go back to.
    pub fn update(&mut self, frame: &mut Frame) -> Result<Turn> {
        match self.top.update(frame) {
            Ok(Next::Stay) => return Ok(Turn::Same),
            Ok(Next::Open(above)) => self.beneath.push(std::mem::replace(&mut self.top, above)),
            Ok(Next::Replace(other)) => self.top = other,
            Ok(Next::Close) => match self.beneath.pop() {
                Some(below) => self.top = below,
                None => return Ok(Turn::Closed),
            },
            Err(error) if self.beneath.is_empty() => return Err(error),
            Err(error) => self.top = Box::new(Notice::new("Something went wrong", &error)),
        }
        Ok(Turn::Changed)
    }
}
