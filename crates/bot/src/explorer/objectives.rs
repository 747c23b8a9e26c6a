//! What is worth walking to. It tries everything, tries again whenever the story has moved on,
//! and leaves by the exit that it has used least.

use crate::routes::Cell;
use crate::scripts::{changes_story, runs};
use crate::{SeatView, targets};
use std::collections::{BTreeMap, BTreeSet};
use wingmate_sim::math::Random;
use wingmate_sim::rules::{ActorKind, Command, Holder, Powers, Rules};
use wingmate_sim::{Actor, ActorId, Row, TICKS_PER_SECOND, Tick, World};

/// It leaves something alone for at least this long, so that talk doesn't hold up the clock.
const REST_TICKS: u32 = 2 * TICKS_PER_SECOND;
const MOST_RESTS: u32 = 10;

/// The most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Objective {
    /// Against what threatens an escort.
    Protect,
    Defend,
    Rescue,
    /// A switch that is off, or a pickup.
    Use,
    Escort,
    Visit,
    /// An exit, or something that it has tried before. The least worn comes first.
    Roam {
        wear: u32,
        is_exit: bool,
    },
    Follow,
}

/// Names an actor from one visit of its map to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ActorKey {
    Placed {
        map: Option<u32>,
        kind: u32,
        cell: Option<Cell>,
    },
    /// One enemy or pickup, whose like may be spawned in the same place later.
    Single(ActorId),
}

struct Attempt {
    times: u32,
    at: Tick,
    variables: u64,
}

#[derive(Default)]
pub struct Objectives {
    flags_seen: BTreeSet<u32>,
    items_seen: Powers,
    /// A hash of the party's and the players' variables.
    variables: u64,
    /// Since the story last moved on.
    tried: BTreeMap<ActorKey, Attempt>,
    exits_taken: BTreeMap<ActorKey, u32>,
    /// When it last did anything but fight and collect.
    pub last_errand: Tick,
}

/// What a seat's part in the party is just now.
#[derive(Clone, Copy)]
pub struct Duty<'a> {
    pub leads: bool,
    /// An ally that is on its way.
    pub escort: Option<&'a Actor>,
    /// An ally in sight, moving or not.
    pub ward: Option<&'a Actor>,
    pub may_leave: bool,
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
        self.variables = hash_of_variables(world, rules);
    }

    pub fn objective_at(&self, actor: &Actor, view: SeatView, duty: Duty) -> Option<Objective> {
        let (kind, actor_key) = (&view.rules.actors[actor.kind], actor_key(actor, view));
        let can_be_hurt = !kind.friendly && actor.health > 0;
        let is_enemy = can_be_hurt && !kind.optional;
        let is_near =
            |to| actor.position.is_within(view.world.arena(view.rules).size.y.fraction(1, 3), to);
        let attempt = self.tried.get(&actor_key);
        let is_new = attempt.is_none();
        let is_off = kind.switch.flag.is_some_and(|flag| !view.world.flags.has(flag));
        let is_wanted = kind.pickup.as_ref().is_some_and(|reward| {
            let health = view.player.health.saturating_add(reward.health);
            reward.health == 0 || health <= view.player.full_health(view.rules)
        });
        // Something that only ever says one thing needs no second reading.
        let can_change = |script: Option<_>| {
            script.is_some_and(|script| view.is_curious || runs(script, view.rules, changes_story))
        };
        let is_quarry = || can_be_hurt && !view.is_format_1() && can_change(kind.reactions.killed);
        let is_of_interest = || {
            is_enemy
                || (kind.is_ally && actor.owner().is_none())
                || can_change(kind.reactions.touched)
                || can_change(kind.reactions.used)
                || is_quarry()
        };
        let is_armed = kind.touch_damage > 0 || !kind.guns.is_empty();
        let is_threat = duty.escort.or(duty.ward).is_some_and(|ally| {
            (is_enemy || (can_be_hurt && is_armed)) && targets::threatens(view, actor, ally)
        });
        let is_boss = actor.fight.is_some() || (can_be_hurt && kind.shields_master);
        match () {
            () if actor.is_shielded() || !actor.is_for(view.player.seat) => None,
            () if is_new && is_threat => Some(Objective::Protect),
            () if duty.escort.is_some_and(|it| it.id == actor.id) => Some(Objective::Escort),
            () if duty.escort.is_some_and(|it| !is_boss && !is_near(it.position)) => None,
            // A boss is never given up on: dodging its fire only looks like getting nowhere.
            () if is_boss || (is_new && is_enemy && is_near(view.player.position)) => {
                Some(Objective::Defend)
            }
            () if is_new && is_wanted && actor.on_screen => Some(Objective::Use),
            () if !duty.leads => None,
            () if is_exit(kind, view.rules) => {
                let wear = self.exits_taken.get(&actor_key).copied().unwrap_or(0);
                duty.may_leave.then_some(Objective::Roam { wear, is_exit: true })
            }
            // Some of what there is to see goes when a switch is worked.
            () if is_new && is_off && view.is_curious => {
                Some(Objective::Roam { wear: 0, is_exit: false })
            }
            () if is_new && is_off => Some(Objective::Use),
            () if is_new => is_of_interest().then_some(Objective::Visit),
            () if view.is_format_1() || !(is_off || is_of_interest()) => None,
            () => self.second_try(attempt?, view.world.clock),
        }
    }

    /// A changed variable is news too, but may be only a timer, and so wears off. With no news,
    /// there may yet be another answer to give.
    fn second_try(&self, attempt: &Attempt, now: Tick) -> Option<Objective> {
        let (wear, rests) = match attempt.variables == self.variables {
            false => (attempt.times / 3, 1),
            true => (attempt.times + 1, (attempt.times + 1).min(MOST_RESTS)),
        };
        let has_rested = now.since(attempt.at) >= rests * REST_TICKS;
        has_rested.then_some(Objective::Roam { wear, is_exit: false })
    }

    pub fn has_tried(&self, actor: &Actor, view: SeatView) -> bool {
        self.tried.contains_key(&actor_key(actor, view))
    }

    pub fn mark_tried(&mut self, actor: &Actor, view: SeatView) {
        let (key, at) = (actor_key(actor, view), view.world.clock);
        let times = self.tried.get(&key).map_or(0, |attempt| attempt.times) + 1;
        self.tried.insert(key, Attempt { times, at, variables: self.variables });
        if is_errand(actor, view.rules) {
            self.last_errand = at;
        }
    }

    pub fn note_exit(&mut self, actor: &Actor, view: SeatView) {
        *self.exits_taken.entry(actor_key(actor, view)).or_default() += 1;
        self.last_errand = view.world.clock;
    }
}

pub fn is_errand(actor: &Actor, rules: &Rules) -> bool {
    let kind = &rules.actors[actor.kind];
    (kind.friendly || actor.health == 0) && kind.pickup.is_none()
}

fn hash_of_variables(world: &World, rules: &Rules) -> u64 {
    let Some(extras) = &world.extras else { return 0 };
    let mut hash = 0;
    for variable in rules.variables.as_slice() {
        let party = (variable.holder == Holder::Party).then_some(Row::Party);
        let players = world.present().filter(|_| variable.holder == Holder::Player);
        for row in party.into_iter().chain(players.map(|player| Row::Player(player.seat))) {
            let value = extras.variables.get(variable, row).to_bits() as u64;
            hash = Random::seeded(hash ^ value).next_u64();
        }
    }
    hash
}

fn actor_key(actor: &Actor, view: SeatView) -> ActorKey {
    let kind = &view.rules.actors[actor.kind];
    if !view.is_format_1() && !is_errand(actor, view.rules) {
        return ActorKey::Single(actor.id);
    }
    let map = view.world.map(view.rules).filter(|_| kind.label.is_none());
    let cell = map.map(|map| map.cell_at(actor.position));
    ActorKey::Placed { map: view.world.map.map(|map| map.0), kind: actor.kind.0, cell }
}

pub fn is_exit(kind: &ActorKind, rules: &Rules) -> bool {
    kind.reactions
        .touched
        .is_some_and(|script| runs(script, rules, |command| matches!(command, Command::GoTo(..))))
}
