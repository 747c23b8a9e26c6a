//! One row of a menu.

use crate::settings::Percent;
use crate::ui::text_format;
use wingmate_sim::Difficulty;

pub enum Value {
    None,
    Text(String),
    /// One of several, between arrows.
    Choice(String),
    Switch(bool),
    Slider {
        notch: u8,
        most: u8,
        caption: String,
    },
    Keys(Vec<String>),
    /// `placeholder` is shown while the text is empty.
    Entry {
        text: String,
        placeholder: String,
        most_chars: usize,
    },
}

impl Value {
    pub fn is_adjustable(&self) -> bool {
        matches!(self, Value::Choice(_) | Value::Switch(_) | Value::Slider { .. })
    }
}

pub struct Item<A> {
    /// `None` goes back.
    pub(super) action: Option<A>,
    pub(super) label: String,
    pub(super) value: Value,
    pub(super) help: String,
    pub(super) is_enabled: bool,
}

impl<A> Item<A> {
    pub fn new(action: A, label: impl Into<String>) -> Item<A> {
        Item { action: Some(action), ..Item::back(label) }
    }

    pub fn back(label: impl Into<String>) -> Item<A> {
        let label = label.into();
        Item { action: None, label, value: Value::None, help: String::new(), is_enabled: true }
    }

    pub fn action(&self) -> Option<&A> {
        self.action.as_ref()
    }

    pub fn text(self, text: impl Into<String>) -> Item<A> {
        Item { value: Value::Text(text.into()), ..self }
    }

    pub fn choice(self, text: impl Into<String>) -> Item<A> {
        Item { value: Value::Choice(text.into()), ..self }
    }

    pub fn difficulty(action: A, level: Difficulty) -> Item<A> {
        Item::new(action, "Difficulty").choice(text_format::capitalised(level.name()))
    }

    pub fn switch(self, is_on: bool) -> Item<A> {
        Item { value: Value::Switch(is_on), ..self }
    }

    pub fn slider<const MOST: u8>(self, level: Percent<MOST>) -> Item<A> {
        let (notch, most) = level.notches();
        Item { value: Value::Slider { notch, most, caption: level.to_string() }, ..self }
    }

    pub fn keys(self, labels: Vec<String>) -> Item<A> {
        Item { value: Value::Keys(labels), ..self }
    }

    pub fn entry(self, text: &str, placeholder: &str, most_chars: usize) -> Item<A> {
        let value = Value::Entry { text: text.into(), placeholder: placeholder.into(), most_chars };
        Item { value, ..self }
    }

    /// Shown under the menu while the cursor is on it.
    pub fn help(self, help: impl Into<String>) -> Item<A> {
        Item { help: help.into(), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Item<A> {
        Item { is_enabled, ..self }
    }
}

/// `steps` on from `index`, round a ring of `count`.
pub fn cycle(index: usize, steps: i32, count: usize) -> usize {
    (index as i64 + i64::from(steps)).rem_euclid(count.max(1) as i64) as usize
}

/// The option that is `steps` on from `now`, if there are any.
pub fn step_through<T: Clone + PartialEq>(options: &[T], now: &T, steps: i32) -> Option<T> {
    let index = options.iter().position(|option| option == now).unwrap_or(0);
    options.get(cycle(index, steps, options.len())).cloned()
}
