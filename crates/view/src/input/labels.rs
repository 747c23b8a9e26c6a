//! What hints call each command, on the device that was last touched.

use super::bindings::{Bindings, Scheme};
use super::command::{Command, FIXED, Scope};
use super::source::Source;
use std::cell::RefCell;

#[derive(Default)]
pub struct Labels {
    pub bindings: Bindings,
    pub in_hand: Scheme,
    /// What each player at the screen flies with.
    pub players: Vec<Scheme>,
    pub is_flying: bool,
    /// Whose keys are wanted, if not those of whoever last pressed one.
    pub player: Option<usize>,
}

thread_local! {
    /// There is one window, and any part of it may show a hint.
    static CURRENT: RefCell<Labels> = RefCell::default();
}

impl Labels {
    pub fn make_current(self) {
        CURRENT.set(self);
    }

    fn scheme(&self) -> Scheme {
        self.player.and_then(|player| self.players.get(player).copied()).unwrap_or(self.in_hand)
    }

    /// The first that would work now.
    fn source(&self, scheme: Scheme, command: Command) -> Option<Source> {
        let flies = |scheme, source| {
            self.bindings.meanings(scheme, source).any(|each| each.scope == Scope::Ship)
        };
        let is_shared = scheme == Scheme::Keyboard
            && self.players.contains(&Scheme::SecondKeyboard)
            && (self.is_flying || self.player.is_some());
        let bound = self.bindings.sources(scheme, command).iter().copied();
        let own = bound.filter(|&key| !(is_shared && flies(Scheme::SecondKeyboard, key)));
        let fixed = FIXED.into_iter().filter(|&(source, meaning)| {
            (meaning, Scheme::of(source)) == (command, scheme)
                && !(self.is_flying && flies(scheme, source))
        });
        own.chain(fixed.map(|(source, _)| source)).next()
    }
}

/// Within `make`, labels are those of this player at the screen, counting from 0.
pub fn labelled_for<T>(player: usize, make: impl FnOnce() -> T) -> T {
    let before = CURRENT.with_borrow_mut(|labels| labels.player.replace(player));
    let made = make();
    CURRENT.with_borrow_mut(|labels| labels.player = before);
    made
}

impl Command {
    /// A command that the pad in hand lacks goes by its key.
    pub fn label(self) -> String {
        CURRENT.with_borrow(|labels| {
            let source =
                labels.source(labels.scheme(), self).or(labels.source(Scheme::Keyboard, self));
            source.map_or("none".into(), Source::label)
        })
    }

    /// Of the four aims, and of the mouse if that is in hand.
    pub fn aim_label() -> String {
        use Command::{AimDown, AimLeft, AimRight, AimUp};
        match CURRENT.with_borrow(Labels::scheme) {
            Scheme::SecondKeyboard => Command::labels(&[AimUp, AimLeft, AimDown, AimRight]),
            Scheme::Pad => Command::labels(&[AimLeft, AimUp, AimDown, AimRight]),
            Scheme::Keyboard => Command::labels(&[AimUp, AimLeft, AimDown, AimRight]) + ", mouse",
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
