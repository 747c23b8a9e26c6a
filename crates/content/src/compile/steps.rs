//! The steps that scripts are written in.

use super::Compiler;
use super::conditions::listed;
use super::numbers::{Draft, into};
use super::scripts::{Body, Scope};
use crate::keys::STEP;
use crate::reader::{Fields, Value};
use std::sync::LazyLock;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{Between, Command, Numbers};

/// The keys that say what a step does.
static VERBS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    STEP.all().into_iter().filter(|key| key.selects).map(|key| key.name).collect()
});

impl<'a> Compiler<'a> {
    pub(super) fn compile_steps(&mut self, steps: Value<'a>, scope: Scope) {
        let mut distance = 0;
        for step in steps.items() {
            self.compile_step(step, scope, &mut distance);
        }
    }

    /// `distance` is the last `at` in this list of steps.
    pub(super) fn compile_step(&mut self, step: Value<'a>, scope: Scope, distance: &mut i64) {
        if step.is_text() {
            return self.compile_short_step("call", step);
        }
        step.fields(|table| {
            self.wait_for_distance(table.get("at"), distance);
            let guard =
                self.guard(table).map(|condition| (self.emit(step, Command::Return), condition));
            match table.which(&VERBS) {
                Some(verb) if table.variant_is_too_new(verb) => table.excuse_the_rest(),
                Some(verb) => {
                    self.compile_verb(verb, table, scope)
                        .into_iter()
                        .for_each(|command| _ = self.emit(step, command));
                    if let Some(other) = table.unasked_among(&VERBS) {
                        table.excuse_the_rest();
                        step.complain(
                            format!("this step has both `{verb}` and `{other}`"),
                            "a step does one thing, so make it two steps",
                        );
                    }
                }
                None if table.is_empty() => step.complain("this step is empty", "remove it"),
                None => table.report_first_unknown(),
            }
            let Some((test, condition)) = guard else { return };
            let mut otherwise = self.rules.commands.next_id();
            if let Some(steps) = table.get("else").given() {
                let exit = self.emit(steps, Command::Return);
                self.compile_steps(steps, scope);
                self.rules.commands[exit] = Command::Jump(self.rules.commands.next_id());
                otherwise = exit.plus(1);
            }
            self.rules.commands[test] = Command::If { condition, otherwise };
        });
    }

    /// `call`, `go_to` or `say`, with no other keys.
    pub(super) fn compile_short_step(&mut self, verb: &str, value: Value<'a>) {
        let command = match verb {
            "call" => self.read_call(value, value.blank()),
            "go_to" => self.read_journey(value),
            _ => Some(self.compile_speech(value, None, None)),
        };
        command.into_iter().for_each(|command| _ = self.emit(value, command));
    }

    fn wait_for_distance(&mut self, at: Value<'a>, last: &mut i64) {
        let Some(distance) = self.fixed(at).map(|pixels| pixels.real().to_bits() >> 16) else {
            return;
        };
        if distance < *last {
            let cause = format!("`at` goes back from {} to {}", *last >> 16, distance >> 16);
            at.complain(cause, "put the steps in order of distance");
        } else if distance > 0 && !self.has_arena(|it| it.scroll.0 != 0 || !it.formulas.is_empty())
        {
            at.complain(
                "`at` is never reached, as the arena doesn't scroll",
                "use `wait`, or set `scroll` in [arena]",
            );
        }
        *last = distance;
        self.emit(at, Command::WaitForDistance(distance));
    }

    /// Returns the step's last command, if that is still to be emitted.
    fn compile_verb(
        &mut self,
        verb: &'static str,
        table: &Fields<'a>,
        scope: Scope,
    ) -> Option<Command> {
        let value = table.get(verb);
        Some(match verb {
            "spawn" => self.read_spawn(table, scope, false)?,
            "repeat" if self.means(value, "forever") => {
                let first = self.rules.commands.next_id();
                self.compile_steps(table.get("steps"), scope);
                Command::Forever(first)
            }
            "repeat" => {
                let rounds = self.expr(value);
                self.looped(value, rounds, |compiler| {
                    compiler.compile_steps(table.get("steps"), scope)
                });
                return None;
            }
            "while" => {
                let (condition, test) = (self.condition(value)?, self.emit(value, Command::Return));
                self.compile_steps(table.get("steps"), scope);
                let otherwise = self.rules.commands.next_id().plus(1);
                self.rules.commands[test] = Command::If { condition, otherwise };
                Command::Forever(test)
            }
            "each_player" => {
                self.for_players(value, false, |compiler| {
                    compiler.compile_steps(value, Scope::Player)
                });
                return None;
            }
            "choose" => return self.compile_choice(value, scope),
            "call" => self.read_call(value, table.get("with"))?,
            "start" => {
                let script =
                    self.queue(value, Body { steps: Some(value), ..Body::default() }, scope);
                Command::Start { script, spawns_group: false }
            }
            "wait" if self.means(value, "clear") => Command::WaitForClear,
            "wait" => {
                // One that can't be read still counts as waiting, so that it is reported only once.
                let mut wait = Draft::new(Command::Wait(Between::exactly(1)));
                self.set(
                    &mut wait,
                    value,
                    into!(Command::Wait(ticks), |n| *ticks = n.range(Numbers::ticks)),
                );
                wait.into()
            }
            "until" => Command::WaitUntil(self.condition(value)?),
            "wave" => self.is_switched_on(value).then_some(Command::Wave)?,
            "banner" | "hint" => self.read_banner(verb, table)?,
            "reward" => match (table.get("who").word(), self.reward(value)?) {
                (Some("player"), reward) => Command::RewardPlayer(reward),
                (Some(_), reward) => Command::RewardParty(reward),
                (None, reward) => Command::Reward(reward),
            },
            "clear_bullets" => self.read_clearing(table, scope)?,
            "win" => self.is_switched_on(value).then_some(Command::Win)?,
            "lose" => self.read_defeat_step(value)?,
            "checkpoint" => {
                if self.rules.defeat.script.is_none() {
                    value.complain(
                        "nothing goes back to this checkpoint",
                        "set `continues` in [defeat]",
                    );
                }
                self.is_switched_on(value).then_some(Command::Checkpoint)?
            }
            "cutscene" => {
                self.emit(value, Command::BeginCutscene);
                self.compile_steps(value, scope);
                Command::EndCutscene
            }
            "say" => {
                let ticks = self.fixed(table.get("time")).map(Numbers::ticks);
                self.compile_speech(value, table.get("by").text(), ticks)
            }
            "ask" => {
                self.compile_ask(table, scope);
                return None;
            }
            "set" if value.is_table() => value
                .needs_format(2, "a variable")
                .then(|| Command::Assign(self.assignments(value, false)))?,
            "add" => Command::Assign(self.assignments(value, true)),
            "set" | "unset" => {
                for (name, place) in listed(value) {
                    let flag = if verb == "set" {
                        self.flag_to_set(name, place)
                    } else {
                        self.flags.read(name, place)
                    };
                    self.emit(place, Command::SetFlag(flag, verb == "set"));
                }
                return None;
            }
            "give" => Command::Give(self.power_set(value)),
            "take" => Command::Take(self.power_set(value)),
            "go_to" => self.read_journey(value)?,
            "sound" => Command::Sound(self.effect(value)?),
            "music" => Command::Music(self.theme(value)?),
            "backdrop" => Command::Backdrop(self.backdrop(value)),
            "steps" => {
                self.compile_steps(value, scope);
                return None;
            }
            _ => self.read_direction(verb, table, scope)?,
        })
    }

    /// For a verb whose value is `true`. Format 1 passes over one that is `false`.
    pub(super) fn is_switched_on(&self, value: Value<'a>) -> bool {
        if value.flag() == Some(false) {
            let cause = format!("`{} = false` does nothing", value.key.to_lowercase());
            let is_win = value.key.eq_ignore_ascii_case("win");
            match self.reading.format {
                1 if is_win => self.warn(
                    value,
                    cause,
                    "for a defeat, write `format = 2` in pack.toml, and `lose = true` here",
                ),
                1 => {}
                _ => value.complain(
                    cause,
                    if is_win { "for a defeat, write `lose = true`" } else { "remove this step" },
                ),
            }
        }
        value.flag() == Some(true)
    }

    /// What `body` emits runs for each player, or for the script's own `alone`.
    pub(super) fn for_players(
        &mut self,
        origin: Value<'a>,
        alone: bool,
        body: impl FnOnce(&mut Self),
    ) {
        let opening = self.emit(origin, Command::Return);
        body(self);
        let past = self.emit(origin, Command::NextPlayer(opening.plus(1))).plus(1);
        self.rules.commands[opening] = Command::EachPlayer { alone, past };
    }

    fn read_clearing(&mut self, table: &Fields<'a>, scope: Scope) -> Option<Command> {
        let (within, mut command) =
            (table.get("within"), Draft::new(Command::ClearBulletsWithin(Fx::ZERO)));
        self.set(
            &mut command,
            within,
            into!(Command::ClearBulletsWithin(reach), |n| *reach = n.fx()),
        );
        if within.given().is_some() && scope == Scope::Stage {
            within.complain(
                "a stage has no place for `within` to count from",
                "move the step into `each_player`, or an actor's steps",
            );
        }
        let is_on = self.is_switched_on(table.get("clear_bullets"));
        is_on.then(|| if within.given().is_some() { command.into() } else { Command::ClearBullets })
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
}
