//! An actor's own script: its parts, its steps, and a boss's phases.

use super::Compiler;
use super::numbers::Draft;
use super::scripts::{Body, Scope};
use crate::reader::{Fields, Value};
use wingmate_sim::rules::{Command, Direction, Id, Phase, Who};

/// Time for the players to take breath, and for the last phase's bullets to fade.
const TICKS_BETWEEN_PHASES: u32 = 75;

impl<'a> Compiler<'a> {
    pub(super) fn read_actor_script(&mut self, table: &Fields<'a>) -> Option<Id<Command>> {
        let (steps, phases, parts) = (table.get("steps"), table.get("phases"), table.get("parts"));
        let origin = steps.given().or(phases.given()).or(parts.given())?;
        let phases: Vec<Id<Phase>> =
            phases.list().into_iter().filter_map(|phase| self.add_phase(phase)).collect();
        let mut after = Vec::new();
        for (index, &phase) in phases.iter().enumerate() {
            let rest = if index + 1 < phases.len() { TICKS_BETWEEN_PHASES } else { 0 };
            self.rules.phases[phase].rest = rest;
            after.push(Command::Phase(phase));
        }
        after.extend(
            (!phases.is_empty()).then_some(Command::Direct(Who::OwnActor, Direction::Explode)),
        );
        let body = Body { parts: parts.list(), steps: Some(steps), after, ..Body::default() };
        let script = self.queue(origin, body, Scope::Actor);
        self.phases_of.insert(script.0, phases);
        Some(script)
    }

    fn add_phase(&mut self, value: Value<'a>) -> Option<Id<Phase>> {
        let phase = value.fields(|table| {
            let motion = self.motion(table.get("motion")).map(Direction::Path);
            let guns = self.gun_list(table.get("guns")).map(Direction::Guns);
            let before = motion
                .into_iter()
                .chain(guns)
                .map(|it| Command::Direct(Who::OwnActor, it))
                .collect();
            let body = Body { before, steps: Some(table.get("steps")), ..Body::default() };
            let name = table.get("name").text().unwrap_or_default().into();
            let mut phase = Draft::new(Phase { name, health: 1, ticks: 1, ..Phase::default() });
            self.set(&mut phase, table.get("health"), |it, n| it.health = n.count());
            self.set(&mut phase, table.get("time"), |it, n| it.ticks = n.ticks());
            self.set(&mut phase, table.get("bonus"), |it, n| it.bonus = n.count());
            self.set(&mut phase, table.get("points_per_bullet"), |it, n| {
                it.points_per_bullet = n.count()
            });
            let when_beaten = table.get("when_beaten").given();
            Phase {
                script: self.queue(value, body, Scope::Actor),
                when_beaten: when_beaten.map(|steps| {
                    self.queue(steps, Body { steps: Some(steps), ..Body::default() }, Scope::Actor)
                }),
                formulas: phase.formulas,
                ..phase.part
            }
        })?;
        Some(self.rules.phases.add(phase))
    }
}
