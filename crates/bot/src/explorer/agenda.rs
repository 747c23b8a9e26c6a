//! What is worth walking to. It tries everything, tries again whenever the story has moved on,
//! and leaves by the exit that it has used least.

use super::routes::Cell;
use crate::Sight;
use std::collections::{BTreeMap, BTreeSet};
use wingmate_sim::rules::{ActorKind, Command, Id, Powers, Rules};
use wingmate_sim::{Actor, World};

/// The most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JoinIntent {
    Defend,
    Rescue,
    /// A switch that is off, or a pickup.
    Use,
    Visit,
    /// With how often it has been left by.
    Leave(u32),
    Follow,
}

/// Names an actor from one visit of its map to the next.
type Landmark = (Option<u32>, u32, Option<Cell>);

#[derive(Default)]
pub struct Agenda {
    flags_seen: BTreeSet<u32>,
    items_seen: Powers,
    /// Since the story last moved on.
    tried: BTreeSet<Landmark>,
    exits_taken: BTreeMap<Landmark, u32>,
}

impl Agenda {
    /// A flag or an item that it has never seen before is news.
    pub fn catch_up(&mut self, world: &World, rules: &Rules) {
        let known = (self.flags_seen.len(), self.items_seen);
        // Nameless flags only remember that some pot or heart is gone.
        let named =
            rules.flags.iter().filter(|(id, flag)| world.flags.has(*id) && !flag.0.is_empty());
        self.flags_seen.extend(named.map(|(id, _)| id.0));
        self.items_seen = self.items_seen | world.items;
        if known != (self.flags_seen.len(), self.items_seen) {
            self.tried.clear();
        }
    }

    pub fn errand_to(&self, actor: &Actor, sight: Sight, leads: bool) -> Option<JoinIntent> {
        let (kind, landmark) = (&sight.rules.actors[actor.kind], landmark(actor, sight));
        let is_enemy = !kind.friendly && actor.health > 0 && !kind.optional;
        let is_near = actor
            .position
            .is_within(sight.rules.arena.size.y.fraction(1, 3), sight.player.position);
        let is_new = !self.tried.contains(&landmark);
        let is_off = kind.switch.flag.is_some_and(|flag| !sight.world.flags.has(flag));
        let is_wanted = kind.pickup.as_ref().is_some_and(|reward| {
            reward.health == 0 || sight.player.health + reward.health <= sight.rules.ship.health
        });
        // Something that only ever says one thing needs no second reading.
        let can_change = |script: Option<_>| {
            script.is_some_and(|script| runs(script, sight.rules, changes_story))
        };
        match () {
            // A boss is never given up on: dodging its fire only looks like getting nowhere.
            () if actor.fight.is_some() || (is_new && is_enemy && is_near) => {
                Some(JoinIntent::Defend)
            }
            () if is_new && is_wanted && actor.on_screen => Some(JoinIntent::Use),
            () if !leads => None,
            () if is_exit(kind, sight.rules) => {
                Some(JoinIntent::Leave(self.exits_taken.get(&landmark).copied().unwrap_or(0)))
            }
            () if !is_new => None,
            () if is_off => Some(JoinIntent::Use),
            () if is_enemy
                || can_change(kind.reactions.touched)
                || can_change(kind.reactions.used) =>
            {
                Some(JoinIntent::Visit)
            }
            () => None,
        }
    }

    pub fn tick_off(&mut self, actor: &Actor, sight: Sight) {
        self.tried.insert(landmark(actor, sight));
    }

    pub fn note_exit(&mut self, actor: &Actor, sight: Sight) {
        *self.exits_taken.entry(landmark(actor, sight)).or_default() += 1;
    }
}

fn landmark(actor: &Actor, sight: Sight) -> Landmark {
    let is_fixed = sight.rules.actors[actor.kind].label.is_none();
    let cell =
        sight.world.map(sight.rules).filter(|_| is_fixed).map(|map| map.cell_at(actor.position));
    (sight.world.map.map(|map| map.0), actor.kind.0, cell)
}

pub fn is_exit(kind: &ActorKind, rules: &Rules) -> bool {
    kind.reactions
        .touched
        .is_some_and(|script| runs(script, rules, |command| matches!(command, Command::GoTo(..))))
}

fn changes_story(command: &Command) -> bool {
    matches!(
        command,
        Command::SetFlag(..)
            | Command::Give(_)
            | Command::GoTo(..)
            | Command::Spawn(_)
            | Command::Reward(_)
            | Command::Win
    )
}

/// Whether a script can come to such a command. It gives up on a very long one.
fn runs(script: Id<Command>, rules: &Rules, is_sought: impl Fn(&Command) -> bool) -> bool {
    const PATIENCE: usize = 400;
    let (mut branches, mut next) = (Vec::new(), Some(script));
    for _ in 0..PATIENCE {
        let Some((id, command)) =
            next.or_else(|| branches.pop()).and_then(|id| Some((id, rules.commands.get(id)?)))
        else {
            break;
        };
        next = Some(id.plus(1));
        match *command {
            _ if is_sought(command) => return true,
            Command::Return | Command::Forever(_) => next = None,
            Command::Jump(target) => next = Some(target),
            Command::Call(other)
            | Command::Start { script: other, .. }
            | Command::If { otherwise: other, .. } => branches.push(other),
            Command::Choose(ref options) => branches.extend(options),
            _ => {}
        }
    }
    false
}
