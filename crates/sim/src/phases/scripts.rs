//! The one script runner, for stages, waves, actors and boss phases.

use super::actors::{self, Birth};
use super::{boss, patterns, players};
use crate::events::{Cap, EventLog};
use crate::math::{Fx, Random, Vec2};
use crate::rules::{Between, Command, Id, MAX_SCRIPT_DEPTH, Place, Rules, Spawn, Start};
use crate::time::Tick;
use crate::world::{Actor, ActorId, Banner, Ending, Glide, World, find_actor};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// One script's progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Runner {
    next: Id<Command>,
    stack: ArrayVec<Frame, MAX_SCRIPT_DEPTH>,
    waiting: Waiting,
    /// The distance that `WaitForDistance` goes by.
    travelled: i64,
    /// The script ends with its actor.
    actor: Option<ActorId>,
    role: Role,
    random: Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Frame {
    Loop { round: u32, rounds: u32 },
    Call { back: Id<Command> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Waiting {
    Until(Tick),
    ForDistance(i64),
    ForClear,
    ForPhaseEnd { rest: u32 },
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Role {
    /// Runs the stages, one after another.
    Game,
    /// Ends with its stage, unless it has an actor.
    Side,
    /// Is still spawning a group.
    Group,
    /// Ends with its actor's phase.
    Phase,
}

impl Runner {
    fn new(next: Id<Command>, actor: Option<ActorId>, role: Role, random: Random) -> Runner {
        let waiting = Waiting::Until(Tick(0));
        Runner { next, stack: ArrayVec::new(), waiting, travelled: 0, actor, role, random }
    }

    pub fn for_game(start: &Start, random: Random) -> Runner {
        Runner { travelled: start.distance, ..Runner::new(start.command, None, Role::Game, random) }
    }

    pub fn for_actor(script: Id<Command>, actor: &mut Actor) -> Runner {
        Runner::new(script, Some(actor.id), Role::Side, actor.random.fork())
    }

    pub fn within_phase(self) -> Runner {
        Runner { role: Role::Phase, ..self }
    }

    pub fn is_phase_of(&self, boss: ActorId) -> bool {
        self.role == Role::Phase && self.actor == Some(boss)
    }

    fn draw(&mut self, place: Place, rules: &Rules) -> [Option<Fx>; 2] {
        let size = rules.arena.size;
        [(place.x, size.x), (place.y, size.y)].map(|(share, length)| {
            share.map(|Between { low, high }| self.random.between(low, high) * length)
        })
    }

    fn enter(&mut self, frame: Frame, log: &mut EventLog) {
        if self.stack.try_push(frame).is_err() {
            log.cap_reached(Cap::ScriptDepth);
            self.waiting = Waiting::Ended;
        }
    }
}

/// It first runs later in this same tick.
pub fn start(world: &mut World, runner: Runner, rules: &Rules, log: &mut EventLog) {
    if world.runners.len() >= rules.limits.scripts as usize {
        return log.cap_reached(Cap::Scripts);
    }
    world.runners.push(runner);
}

pub fn run(world: &mut World, rules: &Rules, log: &mut EventLog) {
    let mut steps_left = rules.limits.script_steps;
    for runner in world.runners.iter_mut().filter(|runner| runner.waiting != Waiting::ForClear) {
        runner.travelled = runner.travelled.saturating_add(rules.arena.scroll.0.into());
    }
    let mut index = 0;
    while index < world.runners.len() {
        while is_ready(world, index) {
            if steps_left == 0 {
                // The scripts that are left go on from where they are on the next tick.
                log.cap_reached(Cap::ScriptSteps);
                break;
            }
            steps_left -= 1;
            execute(world, index, rules, log);
        }
        index += 1;
    }
    world.runners.retain(|runner| runner.waiting != Waiting::Ended);
}

fn is_ready(world: &mut World, index: usize) -> bool {
    let runner = &world.runners[index];
    let actor = runner.actor.map(|id| find_actor(&mut world.actors, id));
    let waiting = match (actor, runner.waiting) {
        (Some(None), _) | (_, Waiting::Ended) => Waiting::Ended,
        (_, Waiting::Until(tick)) if tick > world.tick => return false,
        (_, Waiting::ForDistance(distance)) if distance > runner.travelled => return false,
        (Some(Some(actor)), Waiting::ForPhaseEnd { .. }) if actor.fight.is_some() => return false,
        (_, Waiting::ForPhaseEnd { rest: rest @ 1.. }) => {
            world.runners[index].waiting = Waiting::Until(world.tick.plus(rest));
            return false;
        }
        (_, Waiting::ForClear) => {
            let is_enemy = |actor: &Actor| !actor.gone && Some(actor.id) != runner.actor;
            let is_group =
                |other: &Runner| other.role == Role::Group && other.waiting != Waiting::Ended;
            if world.actors.iter().any(is_enemy) || world.runners.iter().any(is_group) {
                return false;
            }
            Waiting::Until(Tick(0))
        }
        _ => Waiting::Until(Tick(0)),
    };
    world.runners[index].waiting = waiting;
    waiting != Waiting::Ended
}

fn execute(world: &mut World, index: usize, rules: &Rules, log: &mut EventLog) {
    let (runner, now) = (&mut world.runners[index], world.tick);
    let command = rules.commands.get(runner.next).unwrap_or(&Command::Return);
    runner.next = runner.next.plus(1);
    match *command {
        Command::Wait(Between { low, high }) => {
            let ticks = low + runner.random.below(high.saturating_sub(low).saturating_add(1));
            runner.waiting = Waiting::Until(now.plus(ticks));
        }
        Command::WaitForDistance(distance) => runner.waiting = Waiting::ForDistance(distance),
        Command::WaitForClear => runner.waiting = Waiting::ForClear,

        Command::Repeat(rounds) => runner.enter(Frame::Loop { round: 0, rounds }, log),
        Command::Again(first) => match runner.stack.last_mut() {
            Some(Frame::Loop { round, rounds }) if *round < rounds.saturating_sub(1) => {
                *round += 1;
                runner.next = first;
            }
            _ => drop(runner.stack.pop()),
        },
        Command::Jump(target) => runner.next = target,
        Command::Choose(ref options) => {
            let chosen = options.get(runner.random.below(options.len() as u32) as usize);
            runner.next = chosen.copied().unwrap_or(runner.next);
        }
        Command::Call(script) => {
            runner.enter(Frame::Call { back: runner.next }, log);
            runner.next = script;
        }
        Command::Start { script, spawns_group } => {
            let role = match runner.role {
                Role::Phase => Role::Phase,
                _ if spawns_group => Role::Group,
                _ => Role::Side,
            };
            let side = Runner::new(script, runner.actor, role, runner.random.fork());
            start(world, side, rules, log);
        }
        Command::Return => match runner.stack.pop() {
            Some(Frame::Call { back }) => runner.next = back,
            _ => runner.waiting = Waiting::Ended,
        },

        Command::BeginStage(stage) => {
            // The tick on which a stage begins is its first tick of scrolling.
            runner.travelled = rules.arena.scroll.0.into();
            world.stage = stage;
            let of_last_stage =
                |runner: &&mut Runner| runner.role != Role::Game && runner.actor.is_none();
            world.runners.iter_mut().filter(of_last_stage).for_each(|r| r.waiting = Waiting::Ended);
            players::revive_all(world, rules, log);
        }
        Command::Wave => {
            world.wave = world.wave.saturating_add(1);
            players::revive_all(world, rules, log);
        }
        Command::Spawn(ref spawn) => {
            let birth = plan_birth(spawn, runner, &mut world.actors, rules);
            actors::spawn(world, birth, rules, log);
        }
        Command::Banner { title, subtitle, ticks } => {
            world.banner = Some(Banner { title, subtitle, from: now, until: now.plus(ticks) });
        }
        Command::Reward(ref reward) => players::reward(world, reward, rules, log),
        Command::ClearBullets => patterns::clear_bullets(world, 0, log),
        Command::Win => {
            runner.waiting = Waiting::Ended;
            world.ending = Some(Ending::Won);
        }

        Command::Phase(phase) => {
            if let Some(actor) = runner.actor
                && world.skip_to.is_none_or(|wanted| wanted == phase)
            {
                runner.waiting = Waiting::ForPhaseEnd { rest: rules.phases[phase].rest };
                world.skip_to = None;
                boss::begin_phase(world, actor, phase, rules, log);
            }
        }
        Command::SetGuns(_)
        | Command::SetPath(_)
        | Command::MoveTo { .. }
        | Command::Explode
        | Command::Vanish => direct_actor(world, index, command, rules, log),
    }
}

fn direct_actor(
    world: &mut World,
    index: usize,
    command: &Command,
    rules: &Rules,
    log: &mut EventLog,
) {
    let runner = &mut world.runners[index];
    let Some(actor) = runner.actor.and_then(|id| find_actor(&mut world.actors, id)) else { return };
    match *command {
        Command::SetGuns(ref guns) => {
            world.emitters.unmount(actor.id);
            world.emitters.mount(actor, guns, rules, log);
        }
        Command::SetPath(path) => actor.follow(Some(path)),
        Command::MoveTo { place, ticks, eased } => {
            let [x, y] = runner.draw(place, rules);
            let x = x.map(|x| if actor.mirrored { rules.arena.size.x - x } else { x });
            let to = Vec2::new(x.unwrap_or(actor.position.x), y.unwrap_or(actor.position.y));
            actor.glide = (ticks > 0).then_some(Glide { to, ticks_left: ticks, eased });
            if ticks == 0 {
                actor.position = to;
            }
            runner.waiting = Waiting::Until(world.tick.plus(ticks));
        }
        Command::Explode => actors::kill(actor, None, &mut world.players, rules, log),
        Command::Vanish => actor.gone = true,
        _ => {}
    }
}

fn plan_birth(spawn: &Spawn, runner: &mut Runner, actors: &mut [Actor], rules: &Rules) -> Birth {
    let size = rules.arena.size;
    let above_the_top = Vec2::new(size.x * Fx::HALF, -rules.actors[spawn.kind].radius - Fx::ONE);
    let parent = runner.actor.and_then(|id| find_actor(actors, id)).map(|actor| actor.position);
    let fallback = parent.unwrap_or(above_the_top);
    let round = match runner.stack.last() {
        Some(Frame::Loop { round, .. }) => Fx::whole(round.cast_signed()),
        _ => Fx::ZERO,
    };
    let [x, y] = runner.draw(spawn.place, rules);
    let x = x.map(|x| if spawn.mirrored { size.x - x } else { x });
    let shift = (spawn.shift.scaled(size) * round).mirrored_if(spawn.mirrored);
    Birth {
        kind: spawn.kind,
        position: Vec2::new(x.unwrap_or(fallback.x), y.unwrap_or(fallback.y)) + shift,
        mirrored: spawn.mirrored,
        random: runner.random.fork(),
    }
}
