//! The steps that scripts are written in.

use super::Compiler;
use super::scripts::{Body, Scope};
use super::ship::{MAX_HEALTH, MAX_POINTS};
use crate::reader::{Fields, Value};
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::rules::{Between, Command, Place, Reward, Spawn};

/// The key that says what a step does. `spawn` is first, as it can have `guns` and `motion` too.
const VERBS: [&str; 15] = [
    "spawn",
    "repeat",
    "choose",
    "call",
    "start",
    "wait",
    "wave",
    "banner",
    "reward",
    "clear_bullets",
    "move_to",
    "guns",
    "motion",
    "end",
    "at",
];
const ACTOR_VERBS: [&str; 4] = ["move_to", "guns", "motion", "end"];

impl<'a> Compiler<'a> {
    pub(super) fn compile_steps(&mut self, steps: Value<'a>, scope: Scope) {
        let mut distance = 0;
        for step in steps.items() {
            self.compile_step(step, scope, &mut distance);
        }
    }

    /// `distance` is the last `at` in this list of steps.
    pub(super) fn compile_step(&mut self, step: Value<'a>, scope: Scope, distance: &mut i64) {
        step.fields(|table| {
            self.wait_for_distance(table.get("at"), distance);
            match table.which(&VERBS) {
                Some(verb) if scope == Scope::Stage && ACTOR_VERBS.contains(&verb) => {
                    table.excuse_the_rest();
                    let cause = format!("`{verb}` acts on an actor, but this step is in a stage");
                    step.complain(cause, "move it into an actor's `steps`, or add `spawn = ...`");
                }
                Some(verb) => {
                    if let Some(command) = self.read_command(verb, table, scope) {
                        self.emit(step, command);
                    }
                }
                None if table.is_empty() => step.complain("this step is empty", "remove it"),
                None => {}
            }
        });
    }

    fn wait_for_distance(&mut self, at: Value<'a>, last: &mut i64) {
        let Some(distance) = at.real(0..=1_000_000_000).map(|pixels| pixels.to_bits() >> 16) else {
            return;
        };
        if distance < *last {
            let cause = format!("`at` goes back from {} to {}", *last >> 16, distance >> 16);
            at.complain(cause, "put the steps in order of distance");
        } else if distance > 0 && self.rules.arena.scroll.0 == 0 {
            at.complain(
                "`at` is never reached, as the arena doesn't scroll",
                "use `wait`, or set `scroll` in [arena]",
            );
        }
        *last = distance;
        self.emit(at, Command::WaitForDistance(distance));
    }

    /// The step's last command. Any before it are emitted on the way.
    fn read_command(
        &mut self,
        verb: &'static str,
        table: &Fields<'a>,
        scope: Scope,
    ) -> Option<Command> {
        let value = table.get(verb);
        Some(match verb {
            "spawn" => self.read_spawn(table, scope)?,
            "repeat" => {
                let rounds =
                    (!value.is_word("forever")).then(|| value.count(1..=1_000_000).unwrap_or(1));
                if let Some(rounds) = rounds {
                    self.emit(value, Command::Repeat(rounds));
                }
                let first = self.rules.commands.next_id();
                self.compile_steps(table.require("steps"), scope);
                if rounds.is_some() { Command::Again(first) } else { Command::Jump(first) }
            }
            "choose" => return self.compile_choice(value, scope),
            "call" => Command::Call(self.scripts.find(value)?),
            "start" => {
                let script = if value.is_text() {
                    self.scripts.find(value)?
                } else {
                    self.queue(value, Body { steps: Some(value), ..Body::default() }, scope)
                };
                Command::Start { script, spawns_group: false }
            }
            "wait" if value.is_word("clear") => Command::WaitForClear,
            "wait" => Command::Wait(value.between(|time| time.ticks(0))?),
            "wave" => value.flag()?.then_some(Command::Wave)?,
            "banner" => {
                let subtitle =
                    table.get("subtitle").text().map(|text| self.rules.texts.add(text.into()));
                let ticks = table.get("time").ticks(1).unwrap_or(3 * TICKS_PER_SECOND);
                Command::Banner {
                    title: self.rules.texts.add(value.text()?.into()),
                    subtitle,
                    ticks,
                }
            }
            "reward" => Command::Reward(value.fields(read_reward)?),
            "clear_bullets" => value.flag()?.then_some(Command::ClearBullets)?,
            "move_to" => {
                let ticks = table.require("time").ticks(0).unwrap_or(1);
                let eased = table.get("ease").flag().unwrap_or(true);
                Command::MoveTo { place: value.fields(read_place)?, ticks, eased }
            }
            "guns" => Command::SetGuns(self.gun_list(value)?),
            "motion" => Command::SetPath(self.motion(value)?),
            "end" => match value.choice(&[("explode", true), ("vanish", false)])? {
                true => Command::Explode,
                false => Command::Vanish,
            },
            _ => return None,
        })
    }

    fn compile_choice(&mut self, value: Value<'a>, scope: Scope) -> Option<Command> {
        let choice = self.emit(value, Command::Return);
        let (mut options, mut exits) = (Vec::new(), Vec::new());
        for option in value.items() {
            options.push(self.rules.commands.next_id());
            self.compile_steps(option, scope);
            exits.push(self.emit(option, Command::Return));
        }
        for exit in exits {
            self.rules.commands[exit] = Command::Jump(self.rules.commands.next_id());
        }
        if options.is_empty() {
            value.complain("there is nothing to choose from", "list steps, or lists of steps");
        }
        self.rules.commands[choice] = Command::Choose(options);
        None
    }

    fn read_spawn(&mut self, table: &Fields<'a>, scope: Scope) -> Option<Command> {
        let named = self.actors.find(table.get("spawn"));
        let base = named.map(|id| self.rules.actors[id].clone()).unwrap_or_default();
        let varied = self.vary_actor(table, base.clone());
        let spawn = Spawn {
            kind: if varied == base {
                named.unwrap_or_default()
            } else {
                self.rules.actors.add(varied)
            },
            place: read_place(table),
            shift: table.get("shift").pair(|share| share.number(-1..=1)).unwrap_or_default(),
            mirrored: table.get("mirror").flag().unwrap_or(false),
        };
        let rounds = table.get("count").count(1..=1000);
        let every = table.get("every").between(|time| time.ticks(0));
        named?;
        if rounds.is_none() {
            return Some(Command::Spawn(spawn));
        }
        let before =
            vec![Command::Spawn(spawn), Command::Wait(every.unwrap_or(Between::exactly(0)))];
        let script = self.queue(table.origin, Body { rounds, before, ..Body::default() }, scope);
        Some(Command::Start { script, spawns_group: true })
    }
}

fn read_place(table: &Fields) -> Place {
    let [x, y] =
        [table.get("x"), table.get("y")].map(|axis| axis.between(|share| share.number(-1..=2)));
    Place { x, y }
}

fn read_reward(table: &Fields) -> Reward {
    Reward {
        points: table.get("points").count(0..=MAX_POINTS).unwrap_or(0),
        health: table.get("health").count(0..=MAX_HEALTH).unwrap_or(0),
        bombs: table.get("bombs").count(0..=9).unwrap_or(0),
    }
}
