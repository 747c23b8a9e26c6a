//! Stages, their order, and the points at which a run can begin.

use super::Compiler;
use super::scripts::Scope;
use crate::reader::Value;
use std::collections::HashSet;
use wingmate_sim::rules::{Command, Stage, Start};

const MAX_STARTS: usize = 10_000;

impl<'a> Compiler<'a> {
    /// The stages in `play` run on from one to the next. Any other is a game by itself.
    pub(super) fn define_stages(&mut self) {
        let Some(order) = self.stage_order else { return };
        if order.is_list() && order.items().is_empty() {
            order.complain("`play` lists no stage", "list at least one");
        }
        let mut listed = HashSet::new();
        for reference in order.items() {
            match self.stages.entry(reference) {
                Some((stage, _)) if listed.insert(stage.key) => self.compile_stage(stage),
                Some((stage, _)) => {
                    let mend = "move its steps to [scripts], and call them from two stages";
                    reference.complain(format!("`play` lists `{}` twice", stage.key), mend);
                }
                None => {}
            }
        }
        self.emit(order, Command::Win);
        for stage in
            self.stages.definitions().into_iter().filter(|stage| !listed.contains(stage.key))
        {
            self.compile_stage(stage);
            self.emit(stage, Command::Win);
        }
    }

    fn compile_stage(&mut self, definition: Value<'a>) {
        definition.fields(|table| {
            let backdrop = table.get("backdrop").given().map(|look| self.look(look, ""));
            let title = table.get("title").text().unwrap_or(definition.key).into();
            let stage =
                self.rules.stages.add(Stage { name: definition.key.into(), title, backdrop });
            let command = self.emit(definition, Command::BeginStage(stage));
            self.rules.starts.add(Start { stage, command, distance: 0, phase: None });

            let mut distance = 0;
            for step in table.require("steps").items() {
                let command = self.rules.commands.next_id();
                self.compile_step(step, Scope::Stage, &mut distance);
                self.add_boss_starts(Start { stage, command, distance, phase: None });
            }
        });
    }

    /// If the step just compiled spawns a boss, each of its phases is a place to start.
    fn add_boss_starts(&mut self, step: Start) {
        let Some(Command::Spawn(spawn)) =
            self.rules.commands.as_slice()[step.command.index()..].last()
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
