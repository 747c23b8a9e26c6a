//! The `spawn` step.

use super::scripts::{Body, Scope};
use super::{Compiler, places};
use crate::reader::Fields;
use wingmate_sim::rules::{ArenaKind, Command, Flank, Spawn};

impl<'a> Compiler<'a> {
    /// For a stage's spawn that has no `y`.
    fn is_stranded(&self, spawn: &Spawn) -> bool {
        let kind = &self.rules.actors[spawn.kind];
        let is_placed =
            spawn.place.label.is_some() || spawn.place.offset.y.0 > 0 || spawn.flank.is_some();
        let can_move = kind.path.is_some()
            || kind.script.is_some()
            || kind.label.is_some()
            || kind.guns.iter().any(|&gun| self.rules.guns[gun].moves);
        !is_placed && !can_move && self.rules.arena.kind != ArenaKind::Wrapping
    }

    pub(super) fn read_spawn(&mut self, table: &Fields<'a>, scope: Scope) -> Option<Command> {
        let named = self.actors.find(table.get("spawn"));
        let base = named.map(|id| self.rules.actors[id].clone()).unwrap_or_default();
        let varied = self.vary_actor(table, base.clone());
        let spawn = Spawn {
            kind: if varied == base {
                named.unwrap_or_default()
            } else {
                self.rules.actors.add(varied)
            },
            place: self.place(table.get("place"), places::read_shares(table), table),
            shift: table.get("shift").pair(|share| share.number(-1..=1)).unwrap_or_default(),
            mirrored: table.get("mirror").flag().unwrap_or(false),
            alike: table.get("alike").flag().unwrap_or(false),
            ring: table.get("ring").flag().unwrap_or(false),
            flank: table.get("flank").fields(read_flank),
        };
        let rounds = table.get("count").count_formula(1..=4000);
        let every = table.get("every").between(|time| time.ticks(0));
        named?;
        if scope == Scope::Stage && table.get("y").given().is_none() && self.is_stranded(&spawn) {
            table.origin.complain(
                "this actor starts above the field and never moves, so it is never seen",
                "give it a `motion`, or give the step a `y`",
            );
        }
        if table.get("count").given().is_none() {
            if every.is_some() {
                table
                    .get("every")
                    .complain("`every` does nothing without `count`", "add `count = ...`");
            }
            return Some(Command::Spawn(spawn));
        }
        let before =
            [Command::Spawn(spawn)].into_iter().chain(every.map(Command::BetweenRounds)).collect();
        let script = self.queue(table.origin, Body { rounds, before, ..Body::default() }, scope);
        Some(Command::Start { script, spawns_group: true })
    }
}

fn read_flank(table: &Fields) -> Flank {
    Flank {
        distance: table
            .require("distance")
            .between(|length| length.number(0..=4096))
            .unwrap_or_default(),
        clearance: table.get("clearance").number(0..=4096).unwrap_or_default(),
    }
}
