//! Tells a game that can be won from one that is endless by design.

use std::collections::{HashMap, HashSet};
use wingmate_sim::math::Real;
use wingmate_sim::rules::{
    ActorKindId, Command, Condition, Expr, GameMode, Id, Map, Question, Reactions, ShipScripts,
    Stage,
};
use wingmate_sim::{Rules, Setup, World};

type Place = Id<Command>;

/// Whether any path through its scripts leads to a win. A test may go either way, unless the
/// mode alone decides it.
pub fn can_be_won(rules: &Rules, setup: Setup) -> bool {
    let mode = setup.mode.unwrap_or_default();
    let (pending, callers, returning) = Default::default();
    let mut search = Search { rules, mode, pending, callers, returning };
    search.start([first_command(rules, setup)]);
    for ship in rules.all_ships() {
        let ShipScripts { own, hit, down, grazed, killed_enemy, linked } = ship.scripts;
        let bomb = ship.bomb.as_ref().and_then(|bomb| bomb.script);
        search.start([own, hit, down, grazed, killed_enemy, linked, bomb].into_iter().flatten());
    }
    let (mut seen, mut maps_seen) = (HashSet::new(), HashSet::new());
    while let Some((place, script)) = search.pending.pop() {
        let Some(command) = rules.commands.get(place).filter(|_| seen.insert(place.0)) else {
            continue;
        };
        if let Some(map) = map_of(command, rules).filter(|map| maps_seen.insert(map.0)) {
            rules.maps[map].placements.iter().for_each(|it| search.spawn(it.kind));
        }
        if search.follow(command.plain(), place, script) {
            return true;
        }
    }
    false
}

fn first_command(rules: &Rules, setup: Setup) -> Place {
    match setup.start == Id::default() {
        true => rules.stages[World::new(rules, setup).stage].command,
        false => rules.starts[setup.start].command,
    }
}

fn map_of(command: &Command, rules: &Rules) -> Option<Id<Map>> {
    match *command {
        Command::GoTo(map, _) => map,
        Command::BeginStage(stage) => rules.arenas.get(rules.stages[stage].arena)?.terrain,
        _ => None,
    }
}

struct Search<'r> {
    rules: &'r Rules,
    mode: Id<GameMode>,
    /// Commands that can be reached, each with the entry of its script.
    pending: Vec<(Place, Place)>,
    /// For each script that isn't yet known to return, where its callers would go on.
    callers: HashMap<u32, Vec<(Place, Place)>>,
    returning: HashSet<u32>,
}

impl Search<'_> {
    fn start(&mut self, scripts: impl IntoIterator<Item = Place>) {
        self.pending.extend(scripts.into_iter().map(|entry| (entry, entry)));
    }

    fn spawn(&mut self, kind: ActorKindId) {
        let kind = &self.rules.actors[kind];
        let Reactions { hit, killed, last_killed, touched, used } = kind.reactions;
        self.start([kind.script, hit, killed, last_killed, touched, used].into_iter().flatten());
    }

    /// Notes where a command leads. True if that is to a win.
    fn follow(&mut self, command: &Command, place: Place, script: Place) -> bool {
        let (rules, next) = (self.rules, place.plus(1));
        let onward = match *command {
            Command::Win => return true,
            Command::NextStage(ended) => match self.stage_after(ended) {
                Some(stage) => vec![rules.stages[stage].command],
                None => return true,
            },
            Command::Lose(_) => Vec::new(),
            Command::Jump(target) | Command::Forever(target) => vec![target],
            Command::Choose(ref options) => options.clone(),
            Command::Ask { prompt, .. } => {
                let prompt = &rules.prompts[prompt];
                prompt.options.iter().map(|option| option.script).chain([prompt.past]).collect()
            }
            Command::If { ref condition, otherwise } => match self.holds(condition) {
                Some(holds) => vec![if holds { next } else { otherwise }],
                None => vec![next, otherwise],
            },
            Command::Call(callee) | Command::CallWith(callee, _) => {
                self.start([callee]);
                if self.returning.contains(&callee.0) {
                    vec![next]
                } else {
                    self.callers.entry(callee.0).or_default().push((next, script));
                    Vec::new()
                }
            }
            Command::Return => {
                self.returning.insert(script.0);
                self.pending.extend(self.callers.remove(&script.0).unwrap_or_default());
                Vec::new()
            }
            _ => vec![next],
        };
        match *command {
            Command::Start { script, .. } => self.start([script]),
            Command::Phase(phase) => {
                let phase = &rules.phases[phase];
                self.start(phase.when_beaten.into_iter().chain([phase.script]));
            }
            Command::Spawn(ref spawn) => self.spawn(spawn.kind),
            _ => {}
        }
        self.pending.extend(onward.into_iter().map(|place| (place, script)));
        false
    }

    fn stage_after(&self, ended: Id<Stage>) -> Option<Id<Stage>> {
        let stages = self.rules.modes.get(self.mode)?.stages.iter();
        stages.copied().skip_while(|&stage| stage != ended).nth(1)
    }

    fn holds(&self, condition: &Condition) -> Option<bool> {
        let passes = |(test, wanted): &(Expr, bool)| Some(self.value(test)?.is_zero() != *wanted);
        let results: Vec<Option<bool>> = condition.0.iter().map(passes).collect();
        if results.contains(&Some(false)) {
            Some(false)
        } else {
            results.iter().all(Option::is_some).then_some(true)
        }
    }

    /// If it is the same throughout a run of this mode.
    fn value(&self, expr: &Expr) -> Option<Real> {
        let part = |place: usize| self.value(&expr.parts()[place]);
        match *expr {
            Expr::Number(number) => Some(number),
            Expr::Ask(Question::Mode(mode)) => Some((mode == self.mode).into()),
            Expr::Unary(function, _) => Some(function.apply(part(0)?)),
            Expr::Binary(operator, _) => Some(operator.apply(part(0)?, part(1)?)),
            Expr::If(_) => match part(0) {
                Some(test) => part(if test.is_zero() { 2 } else { 1 }),
                None => part(1).filter(|&value| Some(value) == part(2)),
            },
            _ => None,
        }
    }
}
