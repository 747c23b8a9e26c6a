//! Cutscenes, and the prompts that are put in them.

use super::end_cutscene;
use crate::events::{Event, Events};
use crate::phases::choices;
use crate::rules::{Id, Pose, Prompt, Rules};
use crate::world::{Cutscene, CutsceneRole, Waiting, World};

pub fn begin_cutscene(world: &mut World, index: usize) {
    let runner = &mut world.runners[index];
    match runner.cutscene_role {
        CutsceneRole::Lead(depth) => {
            runner.cutscene_role = CutsceneRole::Lead(depth.saturating_add(1))
        }
        CutsceneRole::Extra => runner.waiting = Waiting::ToRetry,
        CutsceneRole::None => {
            runner.cutscene_role = CutsceneRole::Lead(1);
            world.cutscene = Some(Cutscene { began: world.tick, ..Cutscene::default() });
            world.clear_shots();
        }
    }
}

pub fn leave_cutscene(world: &mut World, index: usize) {
    let runner = &mut world.runners[index];
    match runner.cutscene_role {
        CutsceneRole::Lead(depth @ 2..) => runner.cutscene_role = CutsceneRole::Lead(depth - 1),
        _ => {
            end_cutscene(world);
            world.players.iter_mut().for_each(|player| player.stance.pose = Pose::Standing);
        }
    }
}

/// Wherever the script goes on from, its first command is `Answered`.
pub fn ask(
    world: &mut World,
    index: usize,
    prompt: Id<Prompt>,
    pick: Option<u32>,
    ticks: Option<u32>,
    rules: &Rules,
    events: &mut Events,
) {
    let random = world.runners[index].random.fork();
    let choice = choices::draw_up(world, index, prompt, pick, random, rules, events);
    // Nobody is asked two things at once.
    let is_asked = |chooser| {
        let clashes =
            |other| chooser == other || Option::is_none(&chooser) || Option::is_none(&other);
        world
            .runners
            .iter()
            .any(|it| matches!(it.waiting, Waiting::ForChoice(other) if clashes(other)))
    };
    if choice.as_ref().is_some_and(|choice| is_asked(choice.chooser)) {
        world.runners[index].waiting = Waiting::ToRetry;
        return;
    }
    if world.runners[index].cutscene_role != CutsceneRole::Extra {
        begin_cutscene(world, index);
    }
    let runner = &mut world.runners[index];
    let Some((mut choice, extras)) = choice.zip(world.extras.as_mut()) else {
        runner.next = rules.prompts[prompt].past;
        return;
    };
    choice.deadline = ticks.map(|ticks| world.tick.plus(ticks)).or(choice.deadline);
    runner.waiting = Waiting::ForChoice(choice.chooser);
    extras.choices.retain(|open| open.chooser != choice.chooser);
    extras.choices.push(choice);
    events.push_minor(Event::Spoke);
}
