//! Lays scripts out end to end, and checks that none of them spins.

use super::Compiler;
use super::vocabulary::Context;
use crate::endless_loops::{self, Flow};
use crate::reader::Value;
use wingmate_sim::rules::{ArenaKind, Between, Command, Direction, Expr, Id, Who};

/// What a script can act on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Stage,
    Actor,
    /// It runs for one player.
    Player,
    /// A named script, which either may call.
    Either,
}

#[derive(Default)]
pub struct Body<'a> {
    /// How many times over it runs.
    pub rounds: Option<Expr>,
    pub before: Vec<Command>,
    /// An actor's, each of which is a spawn.
    pub parts: Vec<Value<'a>>,
    /// A step that is only a verb and its value.
    pub short: Option<(&'static str, Value<'a>)>,
    pub steps: Option<Value<'a>>,
    pub after: Vec<Command>,
}

pub struct Queued<'a> {
    entry: Id<Command>,
    body: Body<'a>,
    scope: Scope,
    context: Context,
}

impl<'a> Compiler<'a> {
    pub(super) fn emit(&mut self, origin: Value<'a>, command: Command) -> Id<Command> {
        self.origins.push(origin);
        self.rules.commands.add(command)
    }

    /// Puts a script off until every name is known, and returns where it will be entered.
    pub(super) fn queue(&mut self, origin: Value<'a>, body: Body<'a>, scope: Scope) -> Id<Command> {
        // Its entry is a jump, which the script under way, if any, hops over.
        let hop = self.rules.commands.next_id();
        self.emit(origin, Command::Jump(hop.plus(2)));
        let entry = self.emit(origin, Command::Return);
        self.queued.push_back(Queued { entry, body, scope, context: self.context.clone() });
        entry
    }

    pub(super) fn define_scripts(&mut self) {
        for definition in self.scripts.definitions() {
            let read = definition
                .fields(|table| (table.get("steps"), self.read_params(table.get("params"))));
            let (steps, params) =
                read.map_or((None, Vec::new()), |(steps, params)| (Some(steps), params));
            let context = Context {
                params: params.iter().map(|(name, _)| name.clone()).collect(),
                ..Context::default()
            };
            let entry = self.within(context, |it| {
                it.queue(definition, Body { steps, ..Body::default() }, Scope::Either)
            });
            self.scripts.bind(definition, entry);
            self.params_of.insert(entry.0, params);
        }
        self.define_stages();
        while let Some(Queued { entry, body, scope, context }) = self.queued.pop_front() {
            self.context = context;
            let origin = self.origins[entry.index()];
            let first = self.rules.commands.next_id();
            self.rules.commands[entry] = Command::Jump(first);
            self.rules.names.scripts.push((first, origin.key.into()));
            self.looped(origin, body.rounds, |compiler| {
                body.before.into_iter().for_each(|command| _ = compiler.emit(origin, command));
                for part in body.parts {
                    let spawn = part.fields(|table| compiler.read_spawn(table, scope, true));
                    spawn
                        .flatten()
                        .into_iter()
                        .for_each(|command| _ = compiler.emit(part, command));
                }
                if let Some((verb, value)) = body.short {
                    compiler.compile_short_step(verb, value);
                }
                if let Some(steps) = body.steps {
                    compiler.compile_steps(steps, scope);
                }
                body.after.into_iter().for_each(|command| _ = compiler.emit(origin, command));
            });
            self.emit(origin, Command::Return);
        }
        self.context = Context::default();
        self.report_spins();
        let travels =
            self.rules.commands.iter().any(|(_, command)| matches!(command, Command::GoTo(..)));
        if let Some(play) = self.stage_order.filter(|play| {
            self.has_arena(|arena| arena.kind == ArenaKind::Maps)
                && !travels
                && play.report.is_empty()
        }) {
            play.complain(
                "the arena is of maps, but no step goes to one",
                "begin a stage with `{ go_to = \"MAP\" }`",
            );
        }
    }

    /// What `body` emits runs `rounds` times, or just once with none given.
    pub(super) fn looped(
        &mut self,
        origin: Value<'a>,
        rounds: Option<Expr>,
        body: impl FnOnce(&mut Self),
    ) {
        let Some(rounds) = rounds else { return body(self) };
        let opening = self.emit(origin, Command::Return);
        body(self);
        let past = self.emit(origin, Command::Again(opening.plus(1))).plus(1);
        self.rules.commands[opening] = Command::Repeat { rounds, past };
    }

    fn report_spins(&self) {
        let flows = self.rules.commands.iter().map(|(id, written)| match *written.plain() {
            Command::Wait(_) | Command::Direct(_, Direction::MoveTo { .. })
                if matches!(written, Command::WithFormulas(..)) =>
            {
                Flow::Waits
            }
            Command::Wait(Between { high: 1.., .. })
            | Command::Ask { .. }
            | Command::WaitForAnswers
            | Command::NextStage(_)
            | Command::Lose(_)
            | Command::Direct(_, Direction::MoveTo { ticks: 1.., .. })
            | Command::Direct(Who::OwnActor, Direction::Explode | Direction::Vanish)
            | Command::WaitForClear
            | Command::WaitUntil(_)
            | Command::Say(_)
            | Command::Phase(_)
            | Command::Win => Flow::Waits,
            Command::If { otherwise, .. } => Flow::Goes(vec![id.index() + 1, otherwise.index()]),
            Command::Return => Flow::Returns,
            Command::Jump(target) | Command::Forever(target) => Flow::Goes(vec![target.index()]),
            Command::Choose(ref options) => {
                Flow::Goes(options.iter().map(|id| id.index()).collect())
            }
            Command::Call(script) | Command::CallWith(script, _) => Flow::Calls(script.index()),
            Command::Start { script, .. } => Flow::Forks(script.index()),
            Command::Spawn(ref spawn) => {
                match self.rules.actors.get(spawn.kind).and_then(|kind| kind.script) {
                    Some(script) => Flow::Forks(script.index()),
                    None => Flow::Goes(vec![id.index() + 1]),
                }
            }
            _ => Flow::Goes(vec![id.index() + 1]),
        });
        for spin in endless_loops::find_spins(&flows.collect::<Vec<_>>()) {
            self.origins[spin]
                .complain("this loop never waits", "put a step such as `{ wait = \"1s\" }` in it");
        }
    }
}
