//! Screens that wait beneath one another.

use super::{Next, Notice, Screen, Waiting};
use crate::frame::Frame;
use crate::input::Mode;
use anyhow::Result;

pub enum StackChange {
    None,
    NewTop,
    /// The last screen has closed. It is kept, to be drawn once more and finished.
    Emptied,
}

pub struct Stack {
    top: Box<dyn Screen>,
    beneath: Vec<Box<dyn Screen>>,
    waiting: Option<Waiting>,
}

impl Stack {
    pub fn of(first: Box<dyn Screen>) -> Stack {
        Stack { top: first, beneath: Vec::new(), waiting: None }
    }

    pub fn top(&mut self) -> &mut dyn Screen {
        &mut *self.top
    }

    /// What the top one was waiting for is given up.
    pub fn open(&mut self, above: Box<dyn Screen>) {
        self.waiting = None;
        self.beneath.push(std::mem::replace(&mut self.top, above));
    }

    pub fn has_beneath(&self) -> bool {
        !self.beneath.is_empty()
    }

    pub fn has_a_room(&self) -> bool {
        self.beneath.iter().chain([&self.top]).any(|screen| screen.report().is_some())
    }

    pub fn title(&self) -> String {
        self.top.title()
    }

    pub fn mode(&self) -> Mode {
        self.top.mode()
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// A screen that fails is explained in the window, if there is another to go back to.
    pub fn update(&mut self, frame: &mut Frame) -> Result<StackChange> {
        let next = match self.waiting.as_mut().map(|waiting| waiting(frame)) {
            Some(None) => return Ok(StackChange::None),
            Some(Some(next)) => Ok(next),
            None => self.top.update(frame),
        };
        let has_waited = self.waiting.take().is_some();
        match next {
            Ok(Next::Stay) if !has_waited => return Ok(StackChange::None),
            Ok(Next::Stay) => {}
            Ok(Next::Wait(waiting)) => self.waiting = Some(waiting),
            Ok(Next::Open(above)) => self.open(above),
            Ok(Next::Replace(other)) => self.top = other,
            Ok(Next::Close) => match self.beneath.pop() {
                Some(below) => self.top = below,
                None => return Ok(StackChange::Emptied),
            },
            Ok(Next::Quit) => return Ok(StackChange::Emptied),
            Err(error) if self.beneath.is_empty() => return Err(error),
            Err(error) => self.top = Box::new(Notice::new("Something went wrong", &error)),
        }
        Ok(StackChange::NewTop)
    }
}
