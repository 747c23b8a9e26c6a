//! Stages, their order in each mode, and the points at which a run can begin.

use super::Compiler;
use super::scripts::Scope;
use super::vocabulary::Context;
use crate::reader::Value;
use std::collections::HashSet;
use wingmate_sim::rules::{Arena, Command, GameMode, Id, Stage, Start};

const MAX_STARTS: usize = 10_000;

impl<'a> Compiler<'a> {
    /// The stages in `play` run on from one to the next. Any other is a game by itself.
    pub(super) fn define_stages(&mut self) {
        let Some(order) = self.stage_order else { return };
        let orders: Vec<Option<Vec<Value<'a>>>> = (self.listed_modes.iter())
            .map(|mode| Some(self.read_order(mode.peek("play")?.given()?)))
            .collect();
        let listed = match (order.given(), orders.first()) {
            (None, Some(Some(first))) if orders.iter().all(Option::is_some) => first.clone(),
            (None, _) if self.reading.format > 1 => {
                let mend = "add `play = [...]`, with the stages in their order";
                order.complain("`pack.toml` has no `play`", mend);
                Vec::new()
            }
            _ => self.read_order(order),
        };
        listed.iter().for_each(|&stage| self.compile_stage(stage));
        self.emit(order, Command::Win);
        let keys: HashSet<&str> = listed.iter().map(|stage| stage.key).collect();
        for stage in self.stages.definitions().into_iter().filter(|it| !keys.contains(it.key)) {
            self.compile_stage(stage);
            self.emit(stage, Command::Win);
        }
        for (definition, own) in self.listed_modes.clone().into_iter().zip(orders) {
            definition.fields_or_none(|table| {
                table.get("order");
                table.get("play");
                let stages = own.unwrap_or_else(|| listed.clone());
                let stages: Vec<_> =
                    stages.iter().filter_map(|stage| self.stages.id_of(stage.key)).collect();
                let (name, text) = (definition.key, |key| table.get(key).text().map(String::from));
                let (title, about) =
                    (text("title").unwrap_or(name.into()), text("about").unwrap_or_default());
                self.rules.modes.add(GameMode { name: name.to_lowercase(), title, about, stages });
            });
        }
    }

    /// The definitions of the stages that a `play` lists.
    fn read_order(&self, order: Value<'a>) -> Vec<Value<'a>> {
        if order.is_list() && order.items().is_empty() {
            order.complain("`play` lists no stage", "list at least one");
        }
        let mut listed = HashSet::new();
        let once = |reference: Value<'a>| match self.stages.entry(reference)? {
            (stage, _) if listed.insert(stage.key) => Some(stage),
            (stage, _) => {
                let mend = "move its steps to [scripts], and call them from two stages";
                reference.problem(format!("`play` lists `{}` twice", stage.key), mend)
            }
        };
        order.items().into_iter().filter_map(once).collect()
    }

    /// Every stage's arena is read before any steps are, since those may run in any of them.
    pub(super) fn define_arenas(&mut self) {
        for definition in self.stages.definitions().into_iter().filter(|it| it.is_table()) {
            let own = definition.fields(|table| {
                table.excuse_the_rest();
                let (base, context) =
                    (self.rules.arena.clone(), Context { lacks_actor: true, ..Context::default() });
                table
                    .get("arena")
                    .fields(|arena| self.within(context, |it| it.read_arena(arena, Some(base))))
            });
            if let Some(arena) = own.flatten() {
                self.arenas_of.insert(definition.key, self.rules.arenas.add(arena));
            }
        }
    }

    /// That of the stage whose steps are being read, or else the pack's.
    pub(super) fn own_arena(&self) -> &Arena {
        self.context.arena.map_or(&self.rules.arena, |arena| &self.rules.arenas.as_slice()[arena])
    }

    /// Whether the steps that are being read can run in such an arena.
    pub(super) fn has_arena(&self, is_sought: impl Fn(&Arena) -> bool) -> bool {
        match self.context.arena {
            Some(_) => is_sought(self.own_arena()),
            None => self.rules.arenas.as_slice().iter().any(is_sought),
        }
    }

    fn compile_stage(&mut self, definition: Value<'a>) {
        definition.fields(|table| {
            table.get("arena");
            let arena: Id<Arena> = self.arenas_of.get(definition.key).copied().unwrap_or_default();
            let backdrop = table.get("backdrop").given().map(|name| self.backdrop(name));
            let (title, ships) = (
                table.get("title").text().unwrap_or(definition.key).into(),
                self.ships_of_stage(table.get("ship")),
            );
            let (name, command) = (definition.key.into(), self.rules.commands.next_id());
            let stage =
                self.rules.stages.add(Stage { name, title, backdrop, arena, ships, command });
            self.stages.bind(definition, stage);
            self.emit(definition, Command::BeginStage(stage));
            self.rules.starts.add(Start { stage, command, distance: 0, phase: None });
            if self.rules.defeat.script.is_some() {
                self.emit(definition, Command::Checkpoint);
            }

            self.context =
                Context { lacks_actor: true, arena: Some(arena.index()), ..Context::default() };
            let mut distance = 0;
            for step in table.get("steps").items() {
                let command = self.rules.commands.next_id();
                self.compile_step(step, Scope::Stage, &mut distance);
                self.add_boss_starts(Start { stage, command, distance, phase: None });
            }
            self.context = Context::default();
            if !self.listed_modes.is_empty() {
                self.emit(definition, Command::NextStage(stage));
            }
        });
    }

    /// If the step just compiled spawns a boss, each of its phases is a place to start.
    fn add_boss_starts(&mut self, step: Start) {
        let Some(Command::Spawn(spawn)) =
            self.rules.commands.as_slice()[step.command.index()..].last().map(Command::plain)
        else {
            return;
        };
        let phases =
            self.rules.actors[spawn.kind].script.and_then(|script| self.phases_of.get(&script.0));
        let room = MAX_STARTS.saturating_sub(self.rules.starts.as_slice().len());
        for &phase in phases.into_iter().flatten().take(room) {
            self.rules.starts.add(Start { phase: Some(phase), ..step });
        }
    }
}
