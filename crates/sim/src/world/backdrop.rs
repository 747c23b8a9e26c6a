//! Which backdrop is shown, and since when. Play never reads it: it is state so that whoever joins
//! late, or seeks in a replay, sees what the others do.

use crate::rules::{Command, LookId, Rules, Start};
use crate::time::Tick;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backdrop {
    pub look: Option<LookId>,
    pub since: Tick,
}

/// The `current` one fades in over the `previous`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backdrops {
    pub current: Backdrop,
    pub previous: Backdrop,
}

impl Backdrops {
    /// A run that starts in the middle of a stage has the last that the steps before it name.
    pub(crate) fn at(start: &Start, rules: &Rules) -> Backdrops {
        let stage = &rules.stages[start.stage];
        let skipped = rules.commands.as_slice().get(stage.command.index()..start.command.index());
        let named = skipped.into_iter().flatten().rev().find_map(|command| match command {
            Command::Backdrop(look) => Some(*look),
            _ => None,
        });
        let current = Backdrop { look: named.or(stage.backdrop), since: Tick(0) };
        Backdrops { current, previous: current }
    }

    /// One that is shown already goes on as it was.
    pub(crate) fn change(&mut self, look: Option<LookId>, now: Tick) {
        if look != self.current.look {
            self.previous = core::mem::replace(&mut self.current, Backdrop { look, since: now });
        }
    }

    pub(super) fn is_valid(&self, rules: &Rules) -> bool {
        [self.current, self.previous].iter().flat_map(|it| it.look).all(|it| rules.looks.has(it))
    }
}
