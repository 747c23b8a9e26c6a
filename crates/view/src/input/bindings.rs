//! Which keys and buttons give which command.

use super::command::{BINDABLE, Bindable, Command, Scope};
use super::source::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MOST_FOR_A_COMMAND: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    /// And the mouse.
    #[default]
    Keyboard,
    /// For a second player at the same keyboard.
    SecondKeyboard,
    Pad,
}

impl Scheme {
    pub const ALL: [Scheme; 3] = [Scheme::Keyboard, Scheme::SecondKeyboard, Scheme::Pad];

    /// The first player's scheme for it.
    pub fn of(source: Source) -> Scheme {
        match source {
            Source::Key(_) | Source::Mouse(_) => Scheme::Keyboard,
            Source::Button(_) | Source::Tilt(..) => Scheme::Pad,
        }
    }

    pub fn bindables(self) -> impl Iterator<Item = &'static Bindable> {
        let has = move |bindable: &&Bindable| {
            self != Scheme::SecondKeyboard || bindable.scope == Scope::Ship
        };
        BINDABLE.iter().filter(has)
    }

    fn defaults(self, command: Command) -> &'static [Source] {
        let bindable = BINDABLE.iter().find(|bindable| bindable.command == command);
        bindable.map_or(&[], |bindable| match self {
            Scheme::Keyboard => bindable.keyboard,
            Scheme::SecondKeyboard => bindable.second_keyboard,
            Scheme::Pad => bindable.pad,
        })
    }
}

/// Only what the player has changed, so that a later version's new commands come bound.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Scheme, BTreeMap<Command, Vec<Source>>>);

impl Bindings {
    pub fn sources(&self, scheme: Scheme, command: Command) -> &[Source] {
        let changed = self.0.get(&scheme).and_then(|changes| changes.get(&command));
        changed.map_or_else(|| self.usual_sources(scheme, command), Vec::as_slice)
    }

    /// An aim's or a signal's default gives way to whatever a player has bound there, on either half of a keyboard.
    fn usual_sources(&self, scheme: Scheme, command: Command) -> &'static [Source] {
        let defaults = scheme.defaults(command);
        let is_taken = |other: &Bindable| {
            let mut chosen = self.0.values().filter_map(|changes| changes.get(&other.command));
            other.scope != Scope::Tool && chosen.any(|it| it.iter().any(|it| defaults.contains(it)))
        };
        let gives_way = command.is_aim() || command.signal().is_some();
        if gives_way && BINDABLE.iter().any(is_taken) { &[] } else { defaults }
    }

    /// A ship's commands come first.
    pub fn meanings(
        &self,
        scheme: Scheme,
        source: Source,
    ) -> impl Iterator<Item = &'static Bindable> {
        scheme.bindables().filter(move |each| self.sources(scheme, each.command).contains(&source))
    }

    /// Binds `source`, or unbinds it if it is this command's already. Returns what was unbound to
    /// make way, each with the command that it meant.
    pub fn toggle(
        &mut self,
        scheme: Scheme,
        target: &'static Bindable,
        source: Source,
    ) -> Vec<(Source, &'static Bindable)> {
        let holders = self.meanings(scheme, source);
        let holders: Vec<_> = holders.filter(|held| held.scope.overlaps(target.scope)).collect();
        for holder in &holders {
            self.edit(scheme, holder.command).retain(|&bound| bound != source);
        }
        if holders.iter().any(|holder| holder.command == target.command) {
            return Vec::new();
        }
        let sources = self.edit(scheme, target.command);
        sources.insert(0, source);
        let crowded_out = sources.drain(MOST_FOR_A_COMMAND.min(sources.len())..);
        let taken = holders.first().map(|&holder| (source, holder));
        taken.into_iter().chain(crowded_out.map(|oldest| (oldest, target))).collect()
    }

    pub fn reset(&mut self, scheme: Scheme) {
        self.0.remove(&scheme);
    }

    fn edit(&mut self, scheme: Scheme, command: Command) -> &mut Vec<Source> {
        let usual = self.usual_sources(scheme, command);
        self.0.entry(scheme).or_default().entry(command).or_insert_with(|| usual.into())
    }
}
