//! The one script runner, for stages, waves, actors, boss phases and cutscenes.

mod calls;
mod commands;
mod directing;
mod prompting;
mod spawning;

use crate::events::{Cap, Events};
use crate::rules::{Evaluator, Id, Rules};
use crate::world::{ActorId, CutsceneRole, READY, Role, Runner, Waiting, World, find_actor};

/// It first runs later in this same tick.
pub fn start(world: &mut World, runner: Runner, rules: &Rules, events: &mut Events) {
    if world.runners.len() >= rules.limits.scripts as usize {
        return events.cap_reached(Cap::Scripts);
    }
    world.runners.push(runner);
}

pub fn pass_time(world: &mut World, rules: &Rules) {
    let scroll = world.scroll(rules);
    for runner in &mut world.runners {
        if matches!(runner.waiting, Waiting::ForClear) || runner.is_paused(&world.cutscene) {
            continue;
        }
        if world.cutscene.is_none() {
            runner.travelled = runner.travelled.saturating_add(scroll.0.into());
        }
        match &mut runner.waiting {
            Waiting::Ticks(ticks) => *ticks = ticks.saturating_sub(1),
            Waiting::ToRetry => {
                (runner.next, runner.waiting) = (Id::new(runner.next.0.wrapping_sub(1)), READY)
            }
            _ => {}
        }
    }
}

pub fn run(world: &mut World, rules: &Rules, values: &mut Evaluator, events: &mut Events) {
    run_from(0, world, rules, values, events);
}

/// Runs each script from the `first` on, until it waits.
#[inline(always)]
pub fn run_from(
    first: usize,
    world: &mut World,
    rules: &Rules,
    values: &mut Evaluator,
    events: &mut Events,
) {
    if first >= world.runners.len() {
        return;
    }
    let mut index = first;
    while index < world.runners.len() {
        while is_ready(world, index, rules) {
            if values.steps_left <= 0 {
                // The scripts that are left go on from where they are on the next tick.
                events.cap_reached(Cap::ScriptSteps);
                break;
            }
            values.steps_left -= 1;
            commands::execute(world, index, values, rules, events);
        }
        index += 1;
    }
    if world.runners.iter().any(Runner::has_ended) {
        world.runners.retain(|runner| !runner.has_ended());
    }
    if world.cutscene.is_some() && !world.runners.iter().any(Runner::is_lead) {
        end_cutscene(world);
    }
}

#[inline(never)]
fn end_cutscene(world: &mut World) {
    world.cutscene = None;
    // A teammate's press may have ended it, so some screen may still be showing it.
    world.players.iter_mut().for_each(|player| player.protect(world.clock, world.latency.into()));
    for runner in &mut world.runners {
        runner.cutscene_role = CutsceneRole::None;
        // It asks again, in a cutscene of its own.
        if matches!(runner.waiting, Waiting::ForChoice(_)) {
            runner.waiting = Waiting::ToRetry;
        }
    }
}

/// Whether no enemy is left, `but` one, or still to come in a group.
pub fn is_clear(world: &World, but: Option<ActorId>, rules: &Rules) -> bool {
    let is_group = |runner: &Runner| runner.role == Role::Group && !runner.has_ended();
    !world.actors.iter().any(|actor| actor.holds_up_wave(rules) && Some(actor.id) != but)
        && !world.runners.iter().any(is_group)
}

#[inline(always)]
fn is_ready(world: &mut World, index: usize, rules: &Rules) -> bool {
    let runner = &mut world.runners[index];
    let mut is_fighting = false;
    if let Some(owner) = &mut runner.owner {
        match find_actor(&mut world.actors, owner.actor) {
            Some(actor) => (owner.position, is_fighting) = (actor.position, actor.fight.is_some()),
            None if owner.is_reaction => {}
            None => runner.waiting = Waiting::Ended,
        }
    }
    let runner = &world.runners[index];
    let waiting = match runner.waiting {
        _ if runner.is_paused(&world.cutscene) => return false,
        Waiting::Ticks(ticks) => return ticks == 0,
        Waiting::ForDistance(distance) if distance <= runner.travelled => READY,
        Waiting::ForPhaseEnd { rest } if !is_fighting => Waiting::Ticks(rest),
        Waiting::ForClear if is_clear(world, runner.actor(), rules) => READY,
        _ => return false,
    };
    world.runners[index].waiting = waiting;
    waiting == READY
}
