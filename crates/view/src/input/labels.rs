//! What hints call each command, on the device that was last touched.

use super::bindings::{Bindings, Scheme};
use super::command::{Command, FIXED, Scope};
use super::keys::Key;
use super::source::Source;
use std::cell::RefCell;
use std::collections::HashMap;

#[derive(Default)]
pub struct Labels {
    pub bindings: Bindings,
    pub in_hand: Scheme,
    pub is_keyboard_shared: bool,
    pub is_flying: bool,
}

thread_local! {
    /// There is one window, and any part of it may show a hint.
    static CURRENT: RefCell<Labels> = RefCell::default();
    static LAYOUT: RefCell<HashMap<Key, String>> = RefCell::default();
}

pub fn set_layout(printed: HashMap<Key, String>) {
    LAYOUT.set(printed);
}

pub fn printed_on(key: Key) -> Option<String> {
    LAYOUT.with_borrow(|layout| layout.get(&key).cloned())
}

impl Labels {
    pub fn make_current(self) {
        CURRENT.set(self);
    }

    /// The first that would work for the first player now.
    fn source(&self, scheme: Scheme, command: Command) -> Option<Source> {
        let flies = |scheme, source| {
            self.bindings.meanings(scheme, source).any(|each| each.scope == Scope::Ship)
        };
        let bound = self.bindings.sources(scheme, command).iter().copied();
        let own =
            bound.filter(|&key| !(self.is_keyboard_shared && flies(Scheme::SecondKeyboard, key)));
        let fixed = FIXED.into_iter().filter(|&(source, meaning)| {
            (meaning, Scheme::of(source)) == (command, scheme)
                && !(self.is_flying && flies(scheme, source))
        });
        own.chain(fixed.map(|(source, _)| source)).next()
    }
}

impl Command {
    /// A command that the pad in hand lacks goes by its key.
    pub fn label(self) -> String {
        CURRENT.with_borrow(|labels| {
            let source =
                labels.source(labels.in_hand, self).or(labels.source(Scheme::Keyboard, self));
            source.map_or("none".into(), Source::label)
        })
    }

    /// Of the four aims, and of the mouse if that is in hand.
    pub fn aim_label() -> String {
        use Command::{AimDown, AimLeft, AimRight, AimUp};
        match CURRENT.with_borrow(|labels| labels.in_hand) {
            Scheme::Pad => Command::labels(&[AimLeft, AimUp, AimDown, AimRight]),
            _ => Command::labels(&[AimUp, AimLeft, AimDown, AimRight]) + ", mouse",
        }
    }

    /// Such as `← →`. A first word that they share is given once, as in `Stick ← →`.
    pub fn labels(commands: &[Command]) -> String {
        let labels: Vec<String> = commands.iter().map(|command| command.label()).collect();
        let shared = labels.first().and_then(|label| Some(&label[..=label.rfind(' ')?]));
        match shared.filter(|shared| labels.iter().all(|label| label.starts_with(shared))) {
            Some(shared) => format!("{shared}{}", labels.join(" ").replace(shared, "")),
            None => labels.join(" "),
        }
    }
}
