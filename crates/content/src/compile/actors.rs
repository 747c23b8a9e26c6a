//! Kinds of actor, bosses among them.

use super::Compiler;
use super::scripts::{Body, Scope};
use super::shapes::read_shape;
use super::ship::{MAX_HEALTH, MAX_POINTS};
use crate::reader::{Fields, Value};
use std::collections::HashSet;
use wingmate_sim::math::{Angle, Fx, Shape, Vec2};
use wingmate_sim::rules::{
    self, ActorKind, ArenaKind, Command, Direction, Edge, Edges, Id, Juggle, Phase, Reactions,
    Switch, Who,
};

pub const FACINGS: [(&str, Angle); 4] =
    [("south", Angle::DOWN), ("west", Angle::LEFT), ("north", Angle::UP), ("east", Angle::RIGHT)];
const EDGES: [(&str, Edge); 5] = [
    ("pass", Edge::Pass),
    ("leave", Edge::Leave),
    ("stop", Edge::Stop),
    ("bounce", Edge::Bounce),
    ("wrap", Edge::Wrap),
];
const MAX_PHASES: usize = 32;
const MAX_LIKE_DEPTH: usize = 8;
/// Time for the players to take breath, and for the last phase's bullets to fade.
const TICKS_BETWEEN_PHASES: u32 = 75;

impl<'a> Compiler<'a> {
    pub(super) fn define_actors(&mut self) {
        let mut defined = HashSet::new();
        for definition in self.actors.definitions() {
            self.define_actor(definition, &mut defined, 0);
        }
    }

    /// An actor that is `like` another is defined after it.
    fn define_actor(
        &mut self,
        definition: Value<'a>,
        defined: &mut HashSet<&'a str>,
        depth: usize,
    ) {
        if defined.contains(definition.key) {
            return;
        }
        let kind = definition.fields_or_none(|table| {
            let like = table.get("like");
            let model = match self.actors.entry(like) {
                Some(_) if depth == MAX_LIKE_DEPTH => like.problem(
                    format!("`like` goes round in a circle, or over {MAX_LIKE_DEPTH} deep"),
                    "start from an actor that is like no other",
                ),
                Some((model, _)) => {
                    self.define_actor(model, defined, depth + 1);
                    self.actors.id_of(model.key).and_then(|id| self.rules.actors.get(id)).cloned()
                }
                None => None,
            };
            let base = model.unwrap_or_else(|| ActorKind {
                look: table
                    .get("look")
                    .given()
                    .is_none()
                    .then(|| self.look(table.get("look"), definition.key)),
                ..usual_actor(self.rules.arena.kind)
            });
            let health = table.get("health");
            if table.get("phases").given().and(health.given()).is_some() && !health.is_word("none")
            {
                let cause = "with its own `health`, a boss can be killed before its first phase";
                self.warn(health, cause, "remove it: each phase has a `health`");
            }
            let plain = ActorKind {
                name: definition.key.into(),
                health: base.health.filter(|_| table.which(&["phases"]).is_none()),
                friendly: base.friendly && table.which(&["phases"]).is_none(),
                script: self.read_actor_script(table).or(base.script),
                ..base
            };
            self.vary_actor(table, plain)
        });
        defined.insert(definition.key);
        let id = self.rules.actors.add(kind);
        self.actors.bind(definition, id);
    }

    /// `base`, with whatever `table` says instead. A spawn can vary its actor this way too.
    pub(super) fn vary_actor(&mut self, table: &Fields<'a>, base: ActorKind) -> ActorKind {
        let health = table.get("health");
        let look = table.get("look").given().map_or(base.look, |look| self.look_or_none(look));
        let pickup = self.reward(table.get("pickup"));
        let juggle = table.get("juggle").fields(read_juggle);
        // Unless told, these are there to be walked onto, not fought or bumped into.
        let is_inviting = pickup.is_some()
            || juggle.is_some()
            || table.get("to").given().is_some()
            || (look.is_none() && table.get("look").given().is_some());
        let solid_to_actors = base.body.solid_to_actors && !is_inviting;
        let mut kind = ActorKind {
            look,
            shape: read_shape(table, 1024).unwrap_or(base.shape),
            facing: table.get("facing").choice(&FACINGS).unwrap_or(base.facing),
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
            friendly: table.get("friendly").flag().unwrap_or(base.friendly || is_inviting),
            optional: table.get("optional").flag().unwrap_or(base.optional),
            body: read_body(table, rules::Body { solid_to_actors, ..base.body }),
            path: self.motion(table.get("motion")).or(base.path),
            pace: table.get("pace").formula(0..=16).or(base.pace),
            guns: self.gun_list(table.get("guns")).unwrap_or(base.guns),
            reactions: self.read_reactions(table, base.reactions),
            dies_with_master: table.get("dies_with_master").flag().unwrap_or(base.dies_with_master),
            pickup: pickup.or(base.pickup),
            juggle: juggle.or(base.juggle),
            switch: self.read_switch(table, base.switch),
            opens: self.condition(table.get("opens")).or(base.opens),
            once: table.get("once").flag().unwrap_or(base.once),
            ..base
        };
        if let Some(name) = table.get("name").text() {
            kind.label = Some(self.labels.write(name, table.origin));
        }
        kind
    }

    fn read_reactions(&mut self, table: &Fields<'a>, base: Reactions) -> Reactions {
        // `text` and `to` are each short for one step, which comes before any others.
        let mut script = |steps: Value<'a>, short: Option<(&'static str, Value<'a>)>| {
            let short = short.filter(|(_, value)| value.given().is_some());
            let origin = steps.given().or(short.map(|(_, value)| value))?;
            Some(self.queue(
                origin,
                Body { short, steps: Some(steps), ..Body::default() },
                Scope::Actor,
            ))
        };
        Reactions {
            hit: script(table.get("when_hit"), None).or(base.hit),
            killed: script(table.get("when_killed"), None).or(base.killed),
            last_killed: script(table.get("when_last_killed"), None).or(base.last_killed),
            touched: script(table.get("when_touched"), Some(("go_to", table.get("to"))))
                .or(base.touched),
            used: script(table.get("when_used"), Some(("say", table.get("text")))).or(base.used),
        }
    }

    /// A kind can say how a switch looks and how long it stays, and leave its flag to each object.
    fn read_switch(&mut self, table: &Fields<'a>, base: Switch) -> Switch {
        let flag = table.get("switch");
        Switch {
            flag: flag.text().map(|name| self.flag_to_set(name, flag)).or(base.flag),
            stays: table.get("stays").ticks(0).or(base.stays),
            look_on: table.get("look_on").given().map(|look| self.look(look, "")).or(base.look_on),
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
        after.extend(
            (!phases.is_empty()).then_some(Command::Direct(Who::OwnActor, Direction::Explode)),
        );
        let script =
            self.queue(origin, Body { steps: Some(steps), after, ..Body::default() }, Scope::Actor);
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
                .map(|direction| Command::Direct(Who::OwnActor, direction))
                .collect();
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

/// On a map, an actor is a villager unless told; elsewhere it is an enemy craft.
fn usual_actor(arena: ArenaKind) -> ActorKind {
    let edge = if arena == ArenaKind::Walled { Edge::Bounce } else { Edge::Pass };
    let edges = Edges { sides: edge, top: edge, bottom: edge };
    let body = rules::Body {
        friction: Fx::ONE,
        lightness: Fx::ONE,
        edges,
        roam: Fx::whole(32),
        ..rules::Body::default()
    };
    let craft = ActorKind {
        shape: Shape::circle(Fx::whole(24)),
        facing: Angle::DOWN,
        health: Some(1),
        touch_damage: 20,
        body,
        ..ActorKind::default()
    };
    if arena != ArenaKind::Maps {
        return craft;
    }
    let body =
        rules::Body { friction: Fx(0xD99A), solid_to_map: true, solid_to_actors: true, ..body };
    ActorKind {
        shape: Shape::boxed(Vec2::whole(14, 14)),
        health: Some(10),
        touch_damage: 1,
        friendly: true,
        body,
        ..craft
    }
}

fn read_body(table: &Fields, base: rules::Body) -> rules::Body {
    let lightness = |weight: Fx| {
        Fx::ONE.fraction(Fx::ONE.0.unsigned_abs(), weight.0.max(0x1000).unsigned_abs())
    };
    let edges = table.get("edges").fields(|edges| Edges {
        sides: edges.get("sides").choice(&EDGES).unwrap_or(base.edges.sides),
        top: edges.get("top").choice(&EDGES).unwrap_or(base.edges.top),
        bottom: edges.get("bottom").choice(&EDGES).unwrap_or(base.edges.bottom),
    });
    rules::Body {
        friction: table.get("friction").number(0..=1).unwrap_or(base.friction),
        lightness: table.get("weight").number(0..=10_000).map_or(base.lightness, lightness),
        edges: edges.unwrap_or(base.edges),
        roam: table.get("roam").number(0..=4096).unwrap_or(base.roam),
        bounces: table.get("bounces").flag().unwrap_or(base.bounces),
        solid_to_map: table.get("solid_to_map").flag().unwrap_or(base.solid_to_map),
        solid_to_actors: table.get("solid_to_actors").flag().unwrap_or(base.solid_to_actors),
    }
}

fn read_juggle(table: &Fields) -> Juggle {
    Juggle {
        speed: table.require("speed").speed().unwrap_or_default(),
        spared_within: table.get("spared_within").number(0..=4096).unwrap_or_default(),
    }
}
