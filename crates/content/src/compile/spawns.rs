//! The `spawn` step.

use super::Compiler;
use super::motions::lengths;
use super::numbers::{Draft, into};
use super::scripts::{Body, Scope};
use crate::reader::Fields;
use wingmate_sim::rules::{ActorKind, ArenaKind, Between, Command, Flank, Numbers, Spawn};

impl<'a> Compiler<'a> {
    /// For a stage's spawn that has no `y`.
    fn is_stranded(&self, spawn: &Spawn) -> bool {
        let (kind, arena) = (&self.rules.actors[spawn.kind], self.own_arena());
        let is_placed =
            spawn.place.label.is_some() || spawn.place.offset.y.0 > 0 || spawn.flank.is_some();
        let can_move = kind.path.is_some()
            || kind.script.is_some()
            || kind.label.is_some()
            || kind.guns.iter().any(|&gun| self.rules.guns[gun].moves);
        !is_placed
            && !can_move
            && arena.kind != ArenaKind::Wrapping
            && arena.heading.0 == 0
            && arena.formulas.is_empty()
    }

    /// One of an actor's `parts` is attached, unless it says otherwise.
    pub(super) fn read_spawn(
        &mut self,
        table: &Fields<'a>,
        scope: Scope,
        is_part: bool,
    ) -> Option<Command> {
        let named = self.actors.find(table.get("spawn"));
        let base = named.map(|id| self.rules.actors[id].clone()).unwrap_or_default();
        let (is_attached, dies_with_master) =
            (is_part || base.is_attached, is_part || base.dies_with_master);
        let varied =
            self.vary_actor(table, ActorKind { is_attached, dies_with_master, ..base.clone() });
        table.set_inherits(false);
        let mut draft = Draft::new(Command::Spawn(Spawn {
            kind: if varied == base {
                named.unwrap_or_default()
            } else {
                self.rules.actors.add(varied)
            },
            mirrored: table.get("mirror").flag().unwrap_or_default(),
            alike: table.get("alike").flag().unwrap_or_default(),
            ring: table.get("ring").flag().unwrap_or_default(),
            flank: table.get("flank").given().map(|_| Flank::default()),
            ..Spawn::default()
        }));
        let command = &mut draft;
        self.read_shares(table, command);
        self.read_place(table.get("place"), table, command);
        self.set(
            command,
            table.get("shift"),
            into!(Command::Spawn(spawn), |n| spawn.shift = n.pair()),
        );
        table.get("flank").fields(|flank| {
            self.set(
                command,
                flank.get("distance"),
                into!(Command::Spawn(Spawn { flank: Some(it), .. }), |n| it.distance = lengths(n)),
            );
            self.set(
                command,
                flank.get("clearance"),
                into!(Command::Spawn(Spawn { flank: Some(it), .. }), |n| it.clearance = n.fx()),
            );
        });
        let (count, every) = (table.get("count"), table.get("every"));
        let (rounds, mut pause) =
            (self.expr(count), Draft::new(Command::BetweenRounds(Between::default())));
        self.set(
            &mut pause,
            every,
            into!(Command::BetweenRounds(ticks), |n| *ticks = n.range(Numbers::ticks)),
        );
        named?;
        if let Command::Spawn(spawn) = &draft.part
            && scope == Scope::Stage
            && draft.formulas.is_empty()
            && table.get("y").given().is_none()
            && self.is_stranded(spawn)
        {
            table.origin.complain(
                "this actor starts above the field and never moves, so it is never seen",
                "give it a `motion`, or give the step a `y`",
            );
        }
        if count.given().is_none() {
            every.given().inspect(|it| {
                it.complain("`every` does nothing without `count`", "add `count = ...`")
            });
            return Some(draft.into());
        }
        let before =
            [draft.into()].into_iter().chain(every.given().map(|_| pause.into())).collect();
        let script = self.queue(table.origin, Body { rounds, before, ..Body::default() }, scope);
        Some(Command::Start { script, spawns_group: true })
    }
}
