//! What each command does.

use super::{directing, end_cutscene, spawning, start};
use crate::events::{Cap, Event, Events};
use crate::math::Real;
use crate::phases::travel::{self, Destination};
use crate::phases::{boss, patterns, players};
use crate::rules::{Command, Condition, Direction, Evaluator, Expr, Id, Pose, Rules, Stage, Who};
use crate::world::{Banner, Cutscene, CutsceneRole, Ending, Frame, Role, Runner, Waiting, World};

const ACTORS_A_STEP: usize = 64;

#[inline(never)]
pub fn execute(
    world: &mut World,
    index: usize,
    values: &mut Evaluator,
    rules: &Rules,
    events: &mut Events,
) {
    let (runner, now) = (&mut world.runners[index], world.tick);
    let command = rules.commands.get(runner.next).unwrap_or(&Command::Return);
    runner.next = runner.next.plus(1);
    if runner.is_lead() {
        world.cutscene = Some(Cutscene { began: now, ..Cutscene::default() });
    }
    if looks_at_every_actor(command) {
        values.steps_left -= (world.actors.len() / ACTORS_A_STEP) as i64;
    }
    match *command {
        Command::Wait(ticks) => runner.waiting = Waiting::Ticks(ticks.draw(&mut runner.random)),
        Command::WaitForDistance(distance) => runner.waiting = Waiting::ForDistance(distance),
        Command::WaitForClear => runner.waiting = Waiting::ForClear,
        Command::WaitUntil(ref condition) => {
            // A cutscene can't wait for the world that it has paused.
            if !runner.is_lead() && !holds(condition, world, index, values) {
                world.runners[index].waiting = Waiting::ToRetry;
            }
        }

        Command::Repeat { ref rounds, past } => {
            match Expr::count(values.evaluate(rounds, &[], &mut runner.random)) {
                0 => runner.next = past,
                rounds => enter(runner, Frame::Loop { round: 0, rounds }, events),
            }
        }
        Command::Again(first) => match runner.stack.last_mut() {
            Some(Frame::Loop { round, rounds }) if *round < rounds.saturating_sub(1) => {
                *round += 1;
                runner.next = first;
            }
            _ => drop(runner.stack.pop()),
        },
        Command::Forever(first) => {
            runner.next = first;
            if runner.came_round.replace(now) == Some(now) {
                runner.waiting = Waiting::Ticks(1);
            }
        }
        Command::BetweenRounds(ticks) => {
            let (round, rounds) = runner.round();
            if round < rounds.saturating_sub(1) {
                runner.waiting = Waiting::Ticks(ticks.draw(&mut runner.random));
            }
        }
        Command::Jump(target) => runner.next = target,
        Command::If { ref condition, otherwise } => {
            if !holds(condition, world, index, values) {
                world.runners[index].next = otherwise;
            }
        }
        Command::Choose(ref options) => {
            let chosen = options.get(runner.random.below(options.len() as u32) as usize);
            runner.next = chosen.copied().unwrap_or(runner.next);
        }
        Command::Call(script) => {
            enter(runner, Frame::Call { back: runner.next }, events);
            runner.next = script;
        }
        Command::Start { script, spawns_group } => {
            let side = runner.beside(script, spawns_group);
            start(world, side, rules, events);
        }
        Command::Return => match runner.stack.pop() {
            Some(Frame::Call { back }) => runner.next = back,
            _ => runner.waiting = Waiting::Ended,
        },

        Command::BeginStage(stage) => begin_stage(world, index, stage, rules, events),
        Command::Wave => {
            world.wave = world.wave.saturating_add(1);
            values.wave = Real::saturating_from_num(world.wave);
            events.push_minor(Event::WaveBegan(world.wave));
            players::revive_all(world, rules, events);
        }
        Command::Spawn(ref spawn) => spawning::spawn(world, index, spawn, rules, events),
        Command::Banner { title, subtitle, ticks } => {
            world.banner = Some(Banner { title, subtitle, from: now, until: now.plus(ticks) });
        }
        Command::Reward(ref reward) => {
            for place in 0..world.players.len() {
                if world.players[place].present {
                    players::reward(world, place, reward, rules, events);
                }
            }
        }
        Command::ClearBullets => patterns::clear_bullets(world, 0, events),
        Command::Win => {
            runner.waiting = Waiting::Ended;
            world.ending = world.lost_in.is_none().then_some(Ending::Won);
        }
        Command::Phase(phase) => {
            if let Some(actor) = runner.actor()
                && world.skip_to.is_none_or(|wanted| wanted == phase)
            {
                runner.waiting = Waiting::ForPhaseEnd { rest: rules.phases[phase].rest };
                world.skip_to = None;
                boss::begin_phase(world, actor, phase, rules, events);
            }
        }
        Command::Direct(who, ref direction) => {
            directing::direct(world, index, who, direction, rules, events)
        }

        Command::BeginCutscene => begin_cutscene(world, index),
        Command::EndCutscene => match runner.cutscene_role {
            CutsceneRole::Lead(depth @ 2..) => runner.cutscene_role = CutsceneRole::Lead(depth - 1),
            _ => {
                end_cutscene(world);
                world.players.iter_mut().for_each(|player| player.stance.pose = Pose::Standing);
            }
        },
        Command::Say(speech) => {
            runner.waiting = rules.speeches[speech].ticks.map_or(Waiting::ForPress, Waiting::Ticks);
            world.cutscene =
                Some(Cutscene { speech: Some(speech), began: now, ..Cutscene::default() });
            events.push_minor(Event::Spoke);
        }
        Command::SetFlag(flag, on) => world.flags.set(flag, on),
        Command::Give(items) => {
            world.items = world.items | items;
            events.push_minor(Event::ItemGiven);
        }
        Command::Take(powers) => {
            world.items = world.items.without(powers);
            world
                .players
                .iter_mut()
                .for_each(|player| player.powers = player.powers.without(powers));
        }
        Command::GoTo(map, marker) => {
            let destination = Destination { map, marker, random: runner.random.fork() };
            travel::go(world, destination, values, rules, events);
        }
        Command::Sound(sound) => events.push_minor(Event::Sound(sound)),
        Command::Music(music) => world.music = Some(music),
    }
}

fn holds(condition: &Condition, world: &mut World, index: usize, values: &mut Evaluator) -> bool {
    let mut random = world.runners[index].random;
    let holds = world.meets(condition, values, &mut random);
    world.runners[index].random = random;
    holds
}

fn begin_stage(
    world: &mut World,
    index: usize,
    stage: Id<Stage>,
    rules: &Rules,
    events: &mut Events,
) {
    // The tick on which a stage begins is its first tick of scrolling.
    world.runners[index].travelled = rules.arena.scroll.0.into();
    world.stage = stage;
    let of_last_stage = |runner: &&mut Runner| runner.role != Role::Game && runner.owner.is_none();
    world
        .runners
        .iter_mut()
        .filter(of_last_stage)
        .for_each(|runner| runner.waiting = Waiting::Ended);
    players::revive_all(world, rules, events);
}

fn begin_cutscene(world: &mut World, index: usize) {
    let runner = &mut world.runners[index];
    match runner.cutscene_role {
        CutsceneRole::Lead(depth) => {
            runner.cutscene_role = CutsceneRole::Lead(depth.saturating_add(1))
        }
        CutsceneRole::Extra => runner.waiting = Waiting::ToRetry,
        CutsceneRole::None => {
            runner.cutscene_role = CutsceneRole::Lead(1);
            world.cutscene = Some(Cutscene { began: world.tick, ..Cutscene::default() });
            world.shots.clear();
        }
    }
}

fn looks_at_every_actor(command: &Command) -> bool {
    match command {
        Command::Spawn(spawn) => spawn.place.label.is_some(),
        Command::Reward(reward) => reward.blast.is_some(),
        Command::Direct(who, direction) => {
            matches!(who, Who::Named(_))
                || matches!(direction, Direction::MoveTo { place, .. } if place.label.is_some())
        }
        _ => matches!(command, Command::WaitForClear),
    }
}

fn enter(runner: &mut Runner, frame: Frame, events: &mut Events) {
    if runner.stack.try_push(frame).is_err() {
        events.cap_reached(Cap::ScriptDepth);
        runner.waiting = Waiting::Ended;
    }
}
