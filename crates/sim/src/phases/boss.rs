//! Timed boss phases.

use super::{actors, patterns, players, scripts};
use crate::events::{Event, Events};
use crate::rules::{Id, Phase, Rules};
use crate::world::{ActorId, Asker, Fight, Runner, World, find_actor, index_of};
use alloc::borrow::Cow;

pub fn begin_phase(
    world: &mut World,
    boss: ActorId,
    id: Id<Phase>,
    rules: &Rules,
    events: &mut Events,
) {
    players::revive_all(world, rules, events);
    let Some(index) = index_of(&world.actors, boss) else { return };
    let phase = phase_now(world, index, id, rules, events);
    let health = world.scaled_health(phase.health, rules);
    let Some(actor) = find_actor(&mut world.actors, boss) else { return };
    (actor.health, actor.full_health) = (health, health);
    actor.fight = Some(Fight {
        phase: id,
        began: world.clock,
        ticks: (!phase.formulas.is_empty()).then_some(phase.ticks),
    });
    let runner = Runner::for_actor(phase.script, actor).within_phase();
    scripts::start(world, runner, rules, events);
}

/// Ends each phase that has been beaten or has run out of time.
pub fn end_phases(world: &mut World, rules: &Rules, events: &mut Events) {
    if world.actors.iter().any(|actor| actor.fight.is_some()) {
        judge_fights(world, rules, events);
    }
}

#[inline(never)]
fn judge_fights(world: &mut World, rules: &Rules, events: &mut Events) {
    for index in 0..world.actors.len() {
        let actor = &mut world.actors[index];
        let Some(fight) = actor.fight else { continue };
        let beaten = actor.health == 0;
        if !beaten && world.clock.since(fight.began) < fight.time_limit(rules) {
            continue;
        }
        let phase = phase_now(world, index, fight.phase, rules, events);
        let actor = &mut world.actors[index];
        (actor.fight, actor.health, actor.stance.glide) = (None, 0, None);
        actor.follow(None);
        let boss = actor.id;
        events.push(Event::PhaseEnded { actor: boss, at: actor.position, beaten });
        world.emitters.unmount(boss);
        world.runners.iter_mut().for_each(|runner| runner.end_if_phase_of(boss));

        let earners = world.players.iter_mut().filter(|player| player.is_alive());
        for player in earners.filter(|player| beaten && player.clean_since <= fight.began) {
            player.count(|it| &mut it.clean_phases);
            let points = player.earn(phase.bonus);
            events.push(Event::Bonus { seat: player.seat, points });
        }
        patterns::clear_bullets(world, if beaten { phase.points_per_bullet } else { 0 }, events);
        actors::react(world, index, phase.when_beaten.filter(|_| beaten), None, rules, events);
    }
}

/// With its formulas worked out for the boss at `index`.
fn phase_now<'r>(
    world: &World,
    index: usize,
    id: Id<Phase>,
    rules: &'r Rules,
    events: &mut Events,
) -> Cow<'r, Phase> {
    let (phase, asker) = (&rules.phases[id], || Asker::actor(&world.actors[index], None, world));
    world.resolve(phase, &phase.formulas, asker, rules, &mut events.searched)
}
