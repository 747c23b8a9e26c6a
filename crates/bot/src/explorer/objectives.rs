//! What is worth walking to. It tries everything, tries again whenever the story has moved on,
//! and leaves by the exit that it has used least.

use super::routes::Cell;
use crate::SeatView;
use std::collections::{BTreeMap, BTreeSet};
use wingmate_sim::rules::{ActorKind, Command, Id, Powers, Rules};
use wingmate_sim::{Actor, World};

/// The most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Objective {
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
type ActorKey = (Option<u32>, u32, Option<Cell>);

#[derive(Default)]
pub struct Objectives {
    flags_seen: BTreeSet<u32>,
    items_seen: Powers,
    /// Since the story last moved on.
    tried: BTreeSet<ActorKey>,
    exits_taken: BTreeMap<ActorKey, u32>,
}

impl Objectives {
    /// A flag or an item that it has never seen before is news.
    pub fn note_progress(&mut self, world: &World, rules: &Rules) {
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

    pub fn objective_at(&self, actor: &Actor, view: SeatView, leads: bool) -> Option<Objective> {
        let (kind, actor_key) = (&view.rules.actors[actor.kind], actor_key(actor, view));
        let is_enemy = !kind.friendly && actor.health > 0 && !kind.optional;
        let is_near =
            actor.position.is_within(view.rules.arena.size.y.fraction(1, 3), view.player.position);
        let is_new = !self.tried.contains(&actor_key);
        let is_off = kind.switch.flag.is_some_and(|flag| !view.world.flags.has(flag));
        let is_wanted = kind.pickup.as_ref().is_some_and(|reward| {
            reward.health == 0 || view.player.health + reward.health <= view.rules.ship.health
        });
        // Something that only ever says one thing needs no second reading.
        let can_change = |script: Option<_>| {
            script.is_some_and(|script| runs(script, view.rules, changes_story))
        };
        match () {
            // A boss is never given up on: dodging its fire only looks like getting nowhere.
            () if actor.fight.is_some() || (is_new && is_enemy && is_near) => {
                Some(Objective::Defend)
            }
            () if is_new && is_wanted && actor.on_screen => Some(Objective::Use),
            () if !leads => None,
            () if is_exit(kind, view.rules) => {
                Some(Objective::Leave(self.exits_taken.get(&actor_key).copied().unwrap_or(0)))
            }
            () if !is_new => None,
            () if is_off => Some(Objective::Use),
            () if is_enemy
                || can_change(kind.reactions.touched)
                || can_change(kind.reactions.used) =>
            {
                Some(Objective::Visit)
            }
            () => None,
        }
    }

    pub fn mark_tried(&mut self, actor: &Actor, view: SeatView) {
        self.tried.insert(actor_key(actor, view));
    }

    pub fn note_exit(&mut self, actor: &Actor, view: SeatView) {
        *self.exits_taken.entry(actor_key(actor, view)).or_default() += 1;
    }
}

fn actor_key(actor: &Actor, view: SeatView) -> ActorKey {
    let is_fixed = view.rules.actors[actor.kind].label.is_none();
    let cell =
        view.world.map(view.rules).filter(|_| is_fixed).map(|map| map.cell_at(actor.position));
    (view.world.map.map(|map| map.0), actor.kind.0, cell)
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
