//! What each command does.

use super::calls::{self, enter};
use super::{directing, prompting, spawning, start};
use crate::events::{Event, Events};
use crate::input::Seat;
use crate::math::Real;
use crate::phases::travel::{self, Destination};
use crate::phases::{boss, course, patterns, players, variables};
use crate::rules::{
    Caption, Command, Condition, Direction, Evaluator, Expr, Id, MAX_PARAMS, Params, Reward, Rules,
    Stage, Who,
};
use crate::world::{
    Asker, Banner, Cutscene, CutsceneRole, Due, Ending, Frame, Role, Runner, Waiting, World,
};
use alloc::vec::Vec;

const ACTORS_A_STEP: usize = 64;

#[inline(never)]
pub fn execute(
    world: &mut World,
    index: usize,
    values: &mut Evaluator,
    rules: &Rules,
    events: &mut Events,
) {
    let runner = &mut world.runners[index];
    let command = rules.commands.get(runner.next).unwrap_or(&Command::Return);
    runner.next = runner.next.plus(1);
    if runner.is_lead() {
        world.cutscene = Some(Cutscene { began: world.tick, ..Cutscene::default() });
    }
    perform(command, world, index, values, rules, events);
}

fn perform(
    command: &Command,
    world: &mut World,
    index: usize,
    values: &mut Evaluator,
    rules: &Rules,
    events: &mut Events,
) {
    if looks_at_every_actor(command) {
        values.steps_left -= (world.actors.len() / ACTORS_A_STEP) as i64;
    }
    let (runner, now) = (&mut world.runners[index], world.tick);
    match *command {
        Command::Wait(ticks) => runner.waiting = Waiting::Ticks(ticks.draw(&mut runner.random)),
        Command::WaitForDistance(distance) => runner.waiting = Waiting::ForDistance(distance),
        Command::WaitForClear => runner.waiting = Waiting::ForClear,
        Command::WaitUntil(ref condition) => {
            // A cutscene can't wait for the world that it has paused.
            if !runner.is_lead() && !holds(condition, world, index, values, rules, events) {
                world.runners[index].waiting = Waiting::ToRetry;
            }
        }

        Command::Repeat { ref rounds, past } => {
            let rounds = work_out(world, index, values, rules, events, |value| value(rounds));
            match (Expr::count(rounds), &mut world.runners[index]) {
                (0, runner) => runner.next = past,
                (rounds, runner) => _ = enter(runner, Frame::Loop { round: 0, rounds }, events),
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
            if !holds(condition, world, index, values, rules, events) {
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
        Command::Return => calls::leave(runner),

        Command::BeginStage(stage) => begin_stage(world, index, stage, rules, events),
        Command::Wave => {
            world.wave = world.wave.saturating_add(1);
            values.wave = Real::saturating_from_num(world.wave);
            events.push_minor(Event::WaveBegan(world.wave));
            players::revive_all(world, rules, events);
        }
        Command::Spawn(ref spawn) => spawning::spawn(world, index, spawn, rules, events),
        Command::Banner { title, subtitle, ticks, hint } => {
            world.banner =
                Some(Banner { title, subtitle, from: now, until: now.plus(ticks), hint });
        }
        Command::Reward(ref reward) => {
            let own = runner.own_player();
            give(reward, own, world, index, rules, events);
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

        Command::BeginCutscene => prompting::begin_cutscene(world, index),
        Command::EndCutscene => prompting::leave_cutscene(world, index),
        // Someone who practises a phase has heard what leads up to it.
        Command::Say(_) if world.skip_to.is_some() && rules.has_extras => {}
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

        Command::WithFormulas(ref command, ref formulas) => {
            let mut command = Command::clone(command);
            work_out(world, index, values, rules, events, |value| {
                formulas.apply(&mut command, value)
            });
            perform(&command, world, index, values, rules, events);
        }
        Command::CallWith(script, ref params) => {
            let params: Params = work_out(world, index, values, rules, events, |value| {
                params.iter().take(MAX_PARAMS).map(value).collect()
            });
            calls::call_with(&mut world.runners[index], script, &params, events);
        }
        Command::EachPlayer { alone, past } => {
            let subject = runner.subject();
            let own = world.situation(subject, 0, rules).player().map(|player| player.seat);
            let present =
                world.present().map(|it| it.seat).filter(|&it| !alone || Some(it) == own).collect();
            let runner = &mut world.runners[index];
            if enter(runner, Frame::Players(present, runner.own_player()), events)
                && !calls::next_player(runner)
            {
                runner.next = past;
            }
        }
        Command::NextPlayer(first) => {
            if calls::next_player(runner) {
                runner.next = first;
            }
        }
        Command::Assign(ref assignments) => {
            let (params, random) = (runner.copy_of_params(), runner.random.fork());
            let asker = Asker { subject: runner.subject(), params: &params, random };
            values.steps_left -= assignments.len() as i64;
            variables::assign(world, assignments, asker, None, rules, events);
        }
        Command::RewardPlayer(ref reward) => {
            let subject = runner.subject();
            if let Some(player) = world.situation(subject, 0, rules).player() {
                give(reward, Some(player.seat), world, index, rules, events);
            }
        }
        Command::RewardParty(ref reward) => give(reward, None, world, index, rules, events),
        Command::Fill(caption, ref exprs) => {
            let filled: Vec<_> = work_out(world, index, values, rules, events, |value| {
                exprs.iter().map(value).collect()
            });
            if let Some(variables) = world.extras.as_mut().map(|extras| &mut extras.variables) {
                *if caption == Caption::Banner {
                    &mut variables.in_banner
                } else {
                    &mut variables.in_speech
                } = filled;
            }
        }
        Command::Ask { prompt, pick, ticks } => {
            values.steps_left -= rules.prompts[prompt].options.len() as i64;
            prompting::ask(world, index, prompt, pick, ticks, rules, events);
        }
        Command::Answered if runner.cutscene_role == CutsceneRole::Extra => {}
        Command::Answered => prompting::leave_cutscene(world, index),
        Command::WaitForAnswers => runner.waiting = Waiting::ForAnswers,
        Command::ClearBulletsWithin(reach) => {
            if let Some(centre) = spawning::own_place(world, index) {
                patterns::clear_bullets_near(world, centre, reach, 0, rules, events);
            }
        }
        Command::NextStage(ended) => {
            let stages = rules
                .modes
                .get(world.setup.mode.unwrap_or_default())
                .map_or(&[][..], |mode| &mode.stages);
            match stages.iter().skip_while(|&&stage| stage != ended).nth(1) {
                Some(&next) => runner.next = rules.stages[next].command,
                None => perform(&Command::Win, world, index, values, rules, events),
            }
        }
        Command::Lose(least) => {
            runner.waiting = Waiting::Ended;
            world.lost_in.get_or_insert(rules.defeat.linger.max(least).saturating_add(1));
        }
        Command::Checkpoint | Command::Continue => {
            let due = if matches!(command, Command::Continue) { Due::Restore } else { Due::Save };
            world.extras.iter_mut().for_each(|extras| extras.checkpoints.due = due);
        }
        Command::Backdrop(look) => {
            world.extras.iter_mut().for_each(|it| it.backdrops.change(Some(look), world.tick));
        }
        Command::GiveUp => (runner.waiting, world.ending) = (Waiting::Ended, Some(Ending::Lost)),
    }
}

/// Lends `then` a function that works out expressions for the script at `index`.
fn work_out<T>(
    world: &mut World,
    index: usize,
    values: &mut Evaluator,
    rules: &Rules,
    events: &mut Events,
    then: impl FnOnce(&mut dyn FnMut(&Expr) -> Real) -> T,
) -> T {
    let mut asker = Asker::script(&world.runners[index], world.runners[index].random);
    let result = world.with_values(&mut asker, values, rules, &mut events.searched, then);
    world.runners[index].random = asker.random;
    result
}

fn holds(
    condition: &Condition,
    world: &mut World,
    index: usize,
    values: &mut Evaluator,
    rules: &Rules,
    events: &mut Events,
) -> bool {
    work_out(world, index, values, rules, events, |value| condition.holds(value))
}

/// To one player, or else to each who is present.
fn give(
    reward: &Reward,
    to: Option<Seat>,
    world: &mut World,
    index: usize,
    rules: &Rules,
    events: &mut Events,
) {
    let runner = &world.runners[index];
    let (subject, params, random) =
        (runner.subject(), runner.copy_of_params(), runner.random.mixed_with(world.tick.0));
    for place in 0..world.players.len() {
        let player = &world.players[place];
        if to.map_or(player.present, |seat| seat == player.seat) {
            let asker = Asker { subject, params: &params, random: random.mixed_with(place as u32) };
            players::reward(world, place, reward, asker, rules, events);
        }
    }
}

fn begin_stage(
    world: &mut World,
    index: usize,
    stage: Id<Stage>,
    rules: &Rules,
    events: &mut Events,
) {
    let left = core::mem::replace(&mut world.stage, stage);
    course::enter(world, left, rules, events);
    // The tick on which a stage begins is its first tick of scrolling.
    world.runners[index].travelled = world.scroll(rules).0.into();
    let of_last_stage = |runner: &&mut Runner| {
        !matches!(runner.role, Role::Game | Role::Ship) && runner.owner.is_none()
    };
    world
        .runners
        .iter_mut()
        .filter(of_last_stage)
        .for_each(|runner| runner.waiting = Waiting::Ended);
    players::revive_all(world, rules, events);
}

fn looks_at_every_actor(command: &Command) -> bool {
    match command {
        Command::Spawn(spawn) => spawn.place.label.is_some(),
        Command::Reward(reward) | Command::RewardPlayer(reward) | Command::RewardParty(reward) => {
            reward.blast.is_some()
        }
        Command::Direct(who, direction) => {
            matches!(who, Who::Named(_))
                || matches!(direction, Direction::MoveTo { place, .. } if place.label.is_some())
        }
        _ => matches!(command, Command::WaitForClear),
    }
}
