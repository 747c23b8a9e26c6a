//! Spawning actors, hurting them and removing them.

use super::lag_compensation;
use super::scripts;
use crate::events::{Cap, Event, Events};
use crate::input::{Seat, Seats};
use crate::math::{Angle, Fx, Random, Vec2};
use crate::pattern::emitter;
use crate::rules::{ActorKindId, Command, Id, Rules};
use crate::world::{Actor, ActorId, Fate, Route, Runner, Stance, World, index_of};

const MAX_PACE: Fx = Fx::whole(16);

#[derive(Clone, Copy)]
pub struct NewActor {
    pub kind: ActorKindId,
    pub position: Vec2,
    pub bearing: Angle,
    pub mirrored: bool,
    pub master: Option<ActorId>,
    /// Decides the ranges of its motion.
    pub motion_random: Random,
    pub random: Random,
}

impl NewActor {
    pub fn at(position: Vec2, kind: ActorKindId, random: &mut Random) -> NewActor {
        let (motion_random, random) = (random.fork(), random.fork());
        NewActor {
            kind,
            position,
            bearing: Angle::UP,
            mirrored: false,
            master: None,
            motion_random,
            random,
        }
    }
}

pub fn spawn(world: &mut World, mut new: NewActor, rules: &Rules, events: &mut Events) {
    if world.actors.len() >= rules.limits.actors as usize || world.next_actor.0 == u32::MAX {
        return events.cap_reached(Cap::Actors);
    }
    let (kind, field) = (&rules.actors[new.kind], world.field(rules));
    let health = kind.health.map_or(0, |base| world.scaled_health(base, rules));
    let pace = kind.pace.as_ref().map_or(Fx::ONE, |pace| {
        Fx::from_real(world.evaluator(rules, 0).evaluate(pace, &[], &mut new.motion_random))
    });
    let position = field.wrap(new.position);
    let on_screen = field.holds(position, kind.shape.extent());
    let mut actor = Actor {
        id: world.next_actor,
        kind: new.kind,
        position,
        velocity: Vec2::ZERO,
        momentum: Vec2::ZERO,
        stance: Stance::facing(kind.facing),
        health,
        full_health: health,
        fight: None,
        on_screen,
        born: world.clock,
        harmless_until: lag_compensation::end_of_grace(world),
        master: new.master,
        look: kind.look,
        has_entered: on_screen,
        fate: None,
        route: Route {
            path: kind.path,
            leg: 0,
            leg_ticks: 0,
            leg_random: new.motion_random,
            bearing: new.bearing,
            aim: Angle::DOWN,
            pace: pace.clamp(Fx::ZERO, MAX_PACE),
            reversed: [new.mirrored, false],
        },
        steering: Vec2::ZERO,
        touched_by: Seats::default(),
        resets: None,
        random: new.random,
    };
    world.next_actor = ActorId(actor.id.0 + 1);
    emitter::mount(&mut world.emitters, &mut actor, &kind.guns, rules, events);
    if let Some(script) = kind.script {
        scripts::start(world, Runner::for_actor(script, &mut actor), rules, events);
    }
    world.actors.push(actor);
}

/// Starts one of an actor's reactions, if it has that one.
pub fn react(
    world: &mut World,
    index: usize,
    script: Option<Id<Command>>,
    by: Option<Seat>,
    rules: &Rules,
    events: &mut Events,
) {
    if let Some(script) = script {
        let runner = Runner::for_actor(script, &mut world.actors[index]).reacting_to(by);
        scripts::start(world, runner, rules, events);
    }
}

/// A boss at 0 health lives on: `boss::end_phases` decides what comes next.
pub fn damage(
    world: &mut World,
    index: usize,
    amount: u32,
    by: Seat,
    rules: &Rules,
    events: &mut Events,
) {
    let actor = &mut world.actors[index];
    let kind = &rules.actors[actor.kind];
    if actor.is_gone() || actor.health == 0 || kind.friendly {
        return;
    }
    actor.health = actor.health.saturating_sub(amount);
    if actor.health == 0 && actor.fight.is_none() {
        kill(world, index, Some(by), rules, events);
    } else {
        react(world, index, kind.reactions.hit, Some(by), rules, events);
    }
}

/// The points go to the killer; with none, to everyone present.
pub fn kill(world: &mut World, index: usize, by: Option<Seat>, rules: &Rules, events: &mut Events) {
    use_up(world, index, rules);
    let actor = &mut world.actors[index];
    actor.fate = Some(Fate::Killed(by));
    let kind = &rules.actors[actor.kind];
    let points = kind.points;
    for player in
        world.players.iter_mut().filter(|player| by.map_or(player.present, |by| by == player.seat))
    {
        player.earn(points);
        player.kills = player.kills.saturating_add(1);
    }
    events.push(Event::Killed {
        actor: actor.id,
        kind: actor.kind,
        at: actor.position,
        by,
        points,
    });
    let last_killed = kind.reactions.last_killed.filter(|_| scripts::is_clear(world, None, rules));
    react(world, index, kind.reactions.killed, by, rules, events);
    react(world, index, last_killed, by, rules, events);
}

/// Removes it, and for good if its map is to remember that.
pub fn use_up(world: &mut World, index: usize, rules: &Rules) {
    world.actors[index].leave();
    if let Some(memory) = rules.actors[world.actors[index].kind].memory {
        world.flags.set(memory, true);
    }
}

#[inline]
pub fn remove_gone(world: &mut World) {
    if world.actors.iter().any(Actor::is_gone) {
        world.actors.retain(|actor| !actor.is_gone());
    }
}

/// Those that die with their master share its fate. Masters are older, so one pass does a chain.
pub fn follow_masters_out(world: &mut World, rules: &Rules, events: &mut Events) {
    if !rules.parts_in_use.dies_with_master {
        return;
    }
    for index in 0..world.actors.len() {
        let actor = &world.actors[index];
        let bound = rules.actors[actor.kind].dies_with_master && !actor.is_gone();
        let Some(master) = actor.master.filter(|_| bound) else { continue };
        match index_of(&world.actors, master).map_or(Some(Fate::Left), |at| world.actors[at].fate) {
            Some(Fate::Killed(by)) => kill(world, index, by, rules, events),
            Some(Fate::Left) => world.actors[index].leave(),
            None => {}
        }
    }
}
