//! Kinds of actor.

use super::Compiler;
use super::numbers::Draft;
use super::scripts::{Body, Scope};
use crate::reader::{Fields, Value};
use std::collections::HashSet;
use wingmate_sim::math::{Angle, Fx, Shape};
use wingmate_sim::rules::{
    self, ActorKind, ActorKindId, ArenaKind, BelongsTo, Edge, Edges, Id, Juggle, Numbers,
    Reactions, Switch, Target,
};

pub const FACINGS: [Angle; 4] = [Angle::DOWN, Angle::LEFT, Angle::UP, Angle::RIGHT];
pub const MAX_LIKE_DEPTH: usize = 8;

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
            if let Some(sort) = table.get("type").given().filter(|_| like.given().is_some()) {
                sort.complain(
                    "an actor that is `like` another has that one's `type`",
                    "remove one of the two",
                );
            }
            let base = model.unwrap_or_else(|| ActorKind {
                look: table
                    .get("look")
                    .given()
                    .is_none()
                    .then(|| self.look(table.get("look"), definition.key)),
                ..self.usual_actor(table)
            });
            table.set_inherits(true);
            let health = table.get("health");
            if table.get("phases").given().and(health.given()).is_some() && !health.is_word("none")
            {
                let cause = "with its own `health`, a boss can be killed before its first phase";
                self.warn(health, cause, "remove it: each phase has a `health`");
            }
            let mut plain = ActorKind {
                name: definition.key.into(),
                family: self.family_of(definition),
                health: base.health.filter(|_| table.which(&["phases"]).is_none()),
                friendly: base.friendly && table.which(&["phases"]).is_none(),
                script: self.read_actor_script(table).or(base.script),
                ..base
            };
            if plain.health.is_none() {
                plain.formulas.replace("health", None);
            }
            self.vary_actor(table, plain)
        });
        defined.insert(definition.key);
        let id = self.rules.actors.add(kind);
        self.actors.bind(definition, id);
    }

    /// What `count` knows a named kind by. A formula may ask before that kind has an id.
    pub(super) fn family_of(&self, definition: Value<'a>) -> ActorKindId {
        Id::new(self.actor_names.binary_search(&definition.key.to_lowercase()).unwrap_or_default()
            as u32)
    }

    /// On maps an actor is a villager unless told; elsewhere it is an enemy craft.
    fn usual_actor(&mut self, table: &Fields<'a>) -> ActorKind {
        let arena = self.rules.arena.kind;
        let edge = if arena == ArenaKind::Walled { Edge::Bounce } else { Edge::Pass };
        let body = rules::Body {
            edges: Edges { sides: edge, top: edge, bottom: edge },
            ..rules::Body::default()
        };
        let bare = ActorKind { shape: Shape::circle(Fx::whole(24)), body, ..ActorKind::default() };
        let sort = table.get("type").word().unwrap_or(if arena == ArenaKind::Maps {
            "walker"
        } else {
            "craft"
        });
        table.origin.blank().fields_or_none(|defaults| {
            defaults.set_variant(sort);
            self.read_traits(defaults, bare)
        })
    }

    /// `base`, with whatever `table` says instead. A spawn can vary its actor this way too.
    pub(super) fn vary_actor(&mut self, table: &Fields<'a>, base: ActorKind) -> ActorKind {
        table.set_inherits(true);
        self.read_traits(table, base)
    }

    fn read_traits(&mut self, table: &Fields<'a>, base: ActorKind) -> ActorKind {
        let mut kind = self.for_an_actor(|it| it.read_own_traits(table, base));
        // These three are worked out by whatever spawns it.
        let health = table.get("health");
        if health.is_word("none") {
            kind.part.health = None;
            kind.formulas.replace("health", None);
        } else {
            kind.part.health = kind.part.health.or(health.formula_text().map(|_| 1));
            self.set(&mut kind, health, |it, n| it.health = Some(n.count()));
        }
        let Draft { part: mut kind, formulas } = kind;
        kind.pace = self.expr(table.get("pace")).or(kind.pace);
        for assignment in self.own_variables(table.get("variables")) {
            kind.variables.retain(|old| old.variable != assignment.variable);
            kind.variables.push(assignment);
        }
        if let Some(name) = table.get("name").text() {
            kind.label = Some(self.labels.write(name, table.origin));
        }
        ActorKind { formulas, ..kind }
    }

    fn read_own_traits(&mut self, table: &Fields<'a>, base: ActorKind) -> Draft<ActorKind> {
        let look = table.get("look").given().map_or(base.look, |look| self.look_or_none(look));
        let pickup = self.reward(table.get("pickup"));
        let juggle = table.get("juggle").fields(|table| self.read_juggle(table));
        // Unless told, these are there to be walked onto, not fought or bumped into.
        let is_inviting = pickup.is_some()
            || juggle.is_some()
            || table.get("to").given().is_some()
            || (look.is_none() && table.get("look").given().is_some());
        let solid_to_actors = base.body.solid_to_actors && !is_inviting;
        let flag = |key, otherwise| table.get(key).flag().unwrap_or(otherwise);
        let (is_ally, is_wingmate) =
            (flag("ally", base.is_ally), flag("wingmate", base.is_wingmate));
        let owners = [BelongsTo::Nobody, BelongsTo::Player, BelongsTo::Each];
        let part = ActorKind {
            look,
            shape: self.shape(table).unwrap_or(base.shape),
            facing: table.get("facing").chosen(&FACINGS).unwrap_or(base.facing),
            friendly: flag("friendly", base.friendly || is_inviting) || is_ally || is_wingmate,
            optional: flag("optional", base.optional),
            body: self.read_body(table, rules::Body { solid_to_actors, ..base.body }),
            path: self.motion(table.get("motion")).or(base.path),
            guns: self.gun_list(table.get("guns")).unwrap_or(base.guns),
            reactions: self.read_reactions(table, base.reactions),
            dies_with_master: flag(
                "dies_with_master",
                base.dies_with_master || flag("attached", false),
            ),
            pickup: pickup.or(base.pickup),
            juggle: juggle.or(base.juggle),
            switch: self.read_switch(table, base.switch),
            opens: self.condition(table.get("opens")).or(base.opens),
            once: flag("once", base.once),
            is_ally,
            is_wingmate,
            target: self.read_target(table.get("target")).unwrap_or(base.target),
            weapon: self.weapon(table.get("weapon"), base.weapon).or(base.weapon),
            is_attached: flag("attached", base.is_attached),
            shields_master: flag("shields_master", base.shields_master),
            belongs_to: table.get("belongs_to").chosen(&owners).unwrap_or(base.belongs_to),
            ignores_magnets: !flag("magnetic", !base.ignores_magnets),
            ..base
        };
        let mut kind = Draft { formulas: part.formulas.clone(), part };
        self.set(&mut kind, table.get("points"), |it, n| it.points = n.count());
        // Until its formula is worked out, it counts as one that hurts.
        let touch = table.get("touch_damage");
        kind.part.touch_damage = kind.part.touch_damage.max(touch.formula_text().is_some().into());
        self.set(&mut kind, touch, |it, n| it.touch_damage = n.count());
        kind
    }

    fn read_target(&mut self, value: Value<'a>) -> Option<Target> {
        let text = value.text()?;
        match value.words().iter().any(|word| value.is_word(word)) {
            true => {
                value.chosen(&[Target::Players, Target::Allies, Target::Anyone, Target::Enemies])
            }
            false => Some(Target::Named(self.labels.read(text, value))),
        }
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
            stays: self.fixed(table.get("stays")).map(Numbers::ticks).or(base.stays),
            look_on: table.get("look_on").given().map(|look| self.look(look, "")).or(base.look_on),
        }
    }

    fn read_body(&mut self, table: &Fields<'a>, base: rules::Body) -> rules::Body {
        let lightness = |weight: Numbers| {
            Fx::ONE.fraction(Fx::ONE.0.unsigned_abs(), weight.fx().0.max(0x1000).unsigned_abs())
        };
        let meanings = [Edge::Pass, Edge::Leave, Edge::Stop, Edge::Bounce, Edge::Wrap];
        let edges = table.get("edges").fields(|edges| Edges {
            sides: edges.get("sides").chosen(&meanings).unwrap_or(base.edges.sides),
            top: edges.get("top").chosen(&meanings).unwrap_or(base.edges.top),
            bottom: edges.get("bottom").chosen(&meanings).unwrap_or(base.edges.bottom),
        });
        rules::Body {
            friction: self.fixed(table.get("friction")).map_or(base.friction, Numbers::fx),
            lightness: self.fixed(table.get("weight")).map_or(base.lightness, lightness),
            edges: edges.unwrap_or(base.edges),
            roam: self.fixed(table.get("roam")).map_or(base.roam, Numbers::fx),
            bounces: table.get("bounces").flag().unwrap_or(base.bounces),
            solid_to_map: table.get("solid_to_map").flag().unwrap_or(base.solid_to_map),
            solid_to_actors: table.get("solid_to_actors").flag().unwrap_or(base.solid_to_actors),
        }
    }

    fn read_juggle(&mut self, table: &Fields<'a>) -> Juggle {
        let [speed, spared_within] = ["speed", "spared_within"]
            .map(|key| self.fixed(table.get(key)).map_or(Fx::ZERO, Numbers::fx));
        Juggle { speed, spared_within }
    }
}
