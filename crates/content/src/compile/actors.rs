//! Kinds of actor, bosses among them.

use super::Compiler;
use super::scripts::{Body, Scope};
use super::ship::{MAX_HEALTH, MAX_POINTS};
use crate::reader::{Fields, Value};
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{ActorKind, Command, Id, Phase};

const MAX_PHASES: usize = 32;
/// Time for the players to take breath, and for the last phase's bullets to fade.
const TICKS_BETWEEN_PHASES: u32 = 75;

impl<'a> Compiler<'a> {
    pub(super) fn define_actors(&mut self) {
        for definition in self.actors.definitions() {
            let kind = definition.fields_or_none(|table| {
                let plain = ActorKind {
                    name: definition.key.into(),
                    look: self.look(table.get("look"), definition.key),
                    radius: Fx::whole(24),
                    health: table.which(&["phases"]).is_none().then_some(1),
                    touch_damage: 20,
                    roam: Fx::whole(32),
                    script: self.read_actor_script(table),
                    ..ActorKind::default()
                };
                self.vary_actor(table, plain)
            });
            let id = self.rules.actors.add(kind);
            self.actors.bind(definition, id);
        }
    }

    /// `base`, with whatever `table` says instead. A spawn can vary its actor this way too.
    pub(super) fn vary_actor(&mut self, table: &Fields<'a>, base: ActorKind) -> ActorKind {
        let health = table.get("health");
        ActorKind {
            look: table.get("look").given().map_or(base.look, |look| self.look(look, "")),
            radius: table.get("radius").number(0..=1024).unwrap_or(base.radius),
            health: if health.is_word("none") {
                None
            } else {
                health.count(1..=MAX_HEALTH).or(base.health)
            },
            points: table.get("points").count(0..=MAX_POINTS).unwrap_or(base.points),
            touch_damage: table
                .get("touch_damage")
                .count(0..=MAX_HEALTH)
                .unwrap_or(base.touch_damage),
            roam: table.get("roam").number(0..=4096).unwrap_or(base.roam),
            path: self.motion(table.get("motion")).or(base.path),
            guns: self.gun_list(table.get("guns")).unwrap_or(base.guns),
            ..base
        }
    }

    /// Its `steps`; then, for a boss, each phase in turn, and its end.
    fn read_actor_script(&mut self, table: &Fields<'a>) -> Option<Id<Command>> {
        let (steps, phases) = (table.get("steps"), table.get("phases"));
        let origin = steps.given().or(phases.given())?;
        let phases: Vec<Id<Phase>> = phases
            .items_up_to(MAX_PHASES)
            .into_iter()
            .filter_map(|phase| self.add_phase(phase))
            .collect();
        let mut after = Vec::new();
        for (index, &phase) in phases.iter().enumerate() {
            let rest = if index + 1 < phases.len() { TICKS_BETWEEN_PHASES } else { 0 };
            self.rules.phases[phase].rest = rest;
            after.push(Command::Phase(phase));
        }
        after.extend((!phases.is_empty()).then_some(Command::Explode));
        let script =
            self.queue(origin, Body { steps: Some(steps), after, ..Body::default() }, Scope::Actor);
        self.phases_of.insert(script.0, phases);
        Some(script)
    }

    fn add_phase(&mut self, value: Value<'a>) -> Option<Id<Phase>> {
        let phase = value.fields(|table| {
            let motion = self.motion(table.get("motion")).map(Command::SetPath);
            let guns = self.gun_list(table.get("guns")).map(Command::SetGuns);
            let before = motion.into_iter().chain(guns).collect();
            let body = Body { before, steps: Some(table.get("steps")), ..Body::default() };
            Phase {
                name: table.require("name").text().unwrap_or_default().into(),
                health: table.require("health").count(1..=MAX_HEALTH).unwrap_or(1),
                ticks: table.require("time").ticks(1).unwrap_or(1),
                rest: 0,
                bonus: table.get("bonus").count(0..=MAX_POINTS).unwrap_or(0),
                points_per_bullet: table
                    .get("points_per_bullet")
                    .count(0..=MAX_POINTS)
                    .unwrap_or(10),
                script: self.queue(value, body, Scope::Actor),
            }
        })?;
        Some(self.rules.phases.add(phase))
    }
}
