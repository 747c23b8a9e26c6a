//! The steps that scripts are written in.

use super::Compiler;
use super::conditions::listed;
use super::directions::DIRECTIONS;
use super::scripts::{Body, Scope};
use crate::reader::{Fields, Value};
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::rules::{Command, Id, Speech, Text};

/// The key that says what a step does. `spawn` is first, as it can have `guns` and `look` too.
const VERBS: [&str; 30] = [
    "spawn",
    "repeat",
    "choose",
    "call",
    "start",
    "wait",
    "until",
    "wave",
    "banner",
    "reward",
    "clear_bullets",
    "win",
    "cutscene",
    "say",
    "set",
    "unset",
    "give",
    "take",
    "go_to",
    "sound",
    "music",
    "move_to",
    "face",
    "pose",
    "look",
    "guns",
    "motion",
    "push",
    "end",
    "steps",
];
const MAX_SPEECH_LINES: usize = 6;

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
            "call" => self.scripts.find(value).map(Command::Call),
            "go_to" => self.read_journey(value),
            _ => Some(self.compile_speech(value, None, None)),
        };
        command.into_iter().for_each(|command| _ = self.emit(value, command));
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

    /// Returns the step's last command, if that is still to be emitted.
    fn compile_verb(
        &mut self,
        verb: &'static str,
        table: &Fields<'a>,
        scope: Scope,
    ) -> Option<Command> {
        let value = table.get(verb);
        Some(match verb {
            _ if DIRECTIONS.contains(&verb) => self.read_direction(verb, table, scope)?,
            "spawn" => self.read_spawn(table, scope)?,
            "repeat" if value.means("forever") => {
                let first = self.rules.commands.next_id();
                self.compile_steps(table.require("steps"), scope);
                Command::Forever(first)
            }
            "repeat" => {
                self.looped(value, value.count_formula(1..=1_000_000), |compiler| {
                    compiler.compile_steps(table.require("steps"), scope)
                });
                return None;
            }
            "choose" => return self.compile_choice(value, scope),
            "call" => Command::Call(self.scripts.find(value)?),
            "start" => {
                let script =
                    self.queue(value, Body { steps: Some(value), ..Body::default() }, scope);
                Command::Start { script, spawns_group: false }
            }
            "wait" if value.means("clear") => Command::WaitForClear,
            "wait" => Command::Wait(value.between(|time| time.ticks(0))?),
            "until" => Command::WaitUntil(self.condition(value)?),
            "wave" => value.flag()?.then_some(Command::Wave)?,
            "banner" => {
                let subtitle = self.text(table.get("subtitle"));
                let ticks = table.get("time").ticks(1).unwrap_or(3 * TICKS_PER_SECOND);
                Command::Banner { title: self.text(value)?, subtitle, ticks }
            }
            "reward" => Command::Reward(self.reward(value)?),
            "clear_bullets" => value.flag()?.then_some(Command::ClearBullets)?,
            "win" => value.flag()?.then_some(Command::Win)?,
            "cutscene" => {
                self.emit(value, Command::BeginCutscene);
                self.compile_steps(value, scope);
                Command::EndCutscene
            }
            "say" => self.compile_speech(value, table.get("by").text(), table.get("time").ticks(1)),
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
            _ => {
                self.compile_steps(value, scope);
                return None;
            }
        })
    }

    fn text(&mut self, value: Value<'a>) -> Option<Id<Text>> {
        Some(self.rules.texts.add(value.text()?.into()))
    }

    /// A speech is a cutscene by itself. Returns the command that ends it.
    fn compile_speech(
        &mut self,
        lines: Value<'a>,
        speaker: Option<&str>,
        ticks: Option<u32>,
    ) -> Command {
        let texts = lines.items_up_to(MAX_SPEECH_LINES).into_iter().filter_map(Value::text);
        let speech = Speech {
            speaker: speaker.map(String::from),
            lines: texts.map(String::from).collect(),
            ticks,
        };
        let speech = self.rules.speeches.add(speech);
        self.emit(lines, Command::BeginCutscene);
        self.emit(lines, Command::Say(speech));
        Command::EndCutscene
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
