//! The one list that every menu is made of, for keys, pad, mouse and fingers alike. A screen hands it its
//! items afresh on each update, and is told which was used.

mod draw;
mod item;
mod on_screen_keyboard;
mod text_field;

pub use draw::ROW_HEIGHT;
pub use item::{Item, cycle, step_through};
pub use text_field::{TextField, Typed};

use crate::frame::Frame;
use crate::input::{Command, Mode, Pointer, Targets};
use item::Value;

pub enum Picked<A> {
    Back,
    /// With how many steps to move its value: 1 for a plain press.
    Item(A, i32),
    Text(A, String),
}

pub struct Menu<A> {
    items: Vec<Item<A>>,
    chosen: usize,
    first_shown: usize,
    rows_shown: usize,
    /// Where each item, and its value, was last drawn.
    rows: Targets<usize>,
    values: Targets<usize>,
    /// The chosen item's text, while it is being written.
    editing: Option<TextField>,
    is_dragging: bool,
}

impl<A> Default for Menu<A> {
    fn default() -> Menu<A> {
        Menu {
            items: Vec::new(),
            chosen: 0,
            first_shown: 0,
            rows_shown: 1,
            rows: Targets::default(),
            values: Targets::default(),
            editing: None,
            is_dragging: false,
        }
    }
}

impl<A: Clone + PartialEq> Menu<A> {
    pub fn starting_at(chosen: usize) -> Menu<A> {
        Menu { chosen, ..Menu::default() }
    }

    pub fn chosen(&self) -> Option<&A> {
        self.items.get(self.chosen)?.action.as_ref()
    }

    /// Of the item under the cursor.
    pub fn help(&self) -> &str {
        self.items.get(self.chosen).map_or("", |item| &item.help)
    }

    pub fn go_to(&mut self, action: &A) {
        let found = self.items.iter().position(|item| item.action.as_ref() == Some(action));
        self.chosen = found.unwrap_or(self.chosen);
    }

    pub fn mode(&self) -> Mode {
        if self.editing.is_some() { Mode::Typing } else { Mode::Menu }
    }

    /// The cursor stays with its item if others come or go.
    pub fn show(&mut self, items: Vec<Item<A>>) {
        let was_on = self.items.get(self.chosen).map(|item| &item.action);
        let kept = items.iter().position(|item| Some(&item.action) == was_on);
        self.chosen = kept.unwrap_or(self.chosen).min(items.len().saturating_sub(1));
        self.editing.take_if(|_| kept.is_none());
        self.items = items;
    }

    pub fn update(&mut self, items: Vec<Item<A>>, frame: &mut Frame) -> Option<Picked<A>> {
        self.show(items);
        if let Some(field) = &mut self.editing {
            let typed = field.update(frame)?;
            self.editing = None;
            let Typed::Done(text) = typed else { return None };
            return Some(Picked::Text(self.chosen()?.clone(), text));
        }
        let was_on = self.chosen;
        let steps = self.follow_pointer(&frame.pointer).or_else(|| self.obey(frame.commands));
        if self.chosen != was_on || frame.commands.contains(&Command::Back) {
            frame.speaker.play("menu_move", 0.0);
        }
        if frame.commands.contains(&Command::Back) {
            return Some(Picked::Back);
        }
        let (steps, item) = (steps?, self.items.get(self.chosen).filter(|item| item.is_enabled)?);
        let sound = if item.value.is_adjustable() { "menu_move" } else { "menu_pick" };
        frame.speaker.play(sound, 0.0);
        if let Value::Entry { text, most_chars, .. } = &item.value {
            self.editing = Some(TextField::new(&item.label, text, *most_chars, frame.keys));
            return None;
        }
        Some(item.action.clone().map_or(Picked::Back, |action| Picked::Item(action, steps)))
    }

    /// Returns how many steps to move the chosen item, if it was used.
    fn obey(&mut self, commands: &[Command]) -> Option<i32> {
        let is_adjustable = self.items.get(self.chosen)?.value.is_adjustable();
        for command in commands {
            match command {
                Command::Up => self.chosen = cycle(self.chosen, -1, self.items.len()),
                Command::Down => self.chosen = cycle(self.chosen, 1, self.items.len()),
                Command::First => self.chosen = 0,
                Command::Last => self.chosen = self.items.len() - 1,
                Command::Left if is_adjustable => return Some(-1),
                Command::Right if is_adjustable => return Some(1),
                Command::Confirm => return Some(1),
                _ => {}
            }
        }
        None
    }

    fn follow_pointer(&mut self, pointer: &Pointer) -> Option<i32> {
        let last = self.items.len().checked_sub(1)?;
        self.chosen = self.chosen.saturating_add_signed(-(pointer.wheel as isize)).min(last);
        if pointer.swiped_rows != 0 {
            let furthest = self.items.len().saturating_sub(self.rows_shown);
            self.first_shown =
                self.first_shown.saturating_add_signed(pointer.swiped_rows).min(furthest);
            self.chosen =
                self.chosen.clamp(self.first_shown, self.first_shown + self.rows_shown - 1);
        }
        self.is_dragging &= pointer.is_held;
        let clicked = self.rows.clicked(pointer);
        if !self.is_dragging {
            self.chosen = clicked.or(self.rows.hovered(pointer)).filter(|&index| index <= last)?;
        }
        let across = self.values.place_in(self.chosen, pointer)?.x;
        match self.items[self.chosen].value {
            Value::Slider { notch, most, .. } => {
                self.is_dragging |= clicked.is_some() && across > -0.1;
                let wanted = (across.clamp(0.0, 1.0) * f32::from(most)).round() as i32;
                Some(wanted - i32::from(notch)).filter(|&steps| steps != 0 && self.is_dragging)
            }
            _ if pointer.is_sliding => None,
            Value::Choice(_) if (0.0..0.3).contains(&across) => clicked.map(|_| -1),
            _ => clicked.map(|_| 1),
        }
    }
}
