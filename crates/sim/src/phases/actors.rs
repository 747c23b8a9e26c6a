//! Spawning actors, hurting them and removing them.

use super::{lag_compensation, scripts, variables};
use crate::events::{Cap, Event, Events};
use crate::input::{Seat, Seats};
use crate::math::{Angle, Fx, Random, Real, Vec2};
use crate::pattern::emitter;
use crate::rules::{ActorKind, ActorKindId, BelongsTo, Command, Gun, Id, Rules};
use crate::world::{
    Actor, ActorId, Asker, Fate, Relations, Route, Row, Runner, Stance, Subject, World, index_of,
};
use alloc::borrow::Cow;

const MAX_PACE: Fx = Fx::whole(16);

#[derive(Clone, Copy)]
pub struct NewActor<'a> {
    pub kind: ActorKindId,
    pub position: Vec2,
    pub bearing: Angle,
    pub mirrored: bool,
    pub master: Option<ActorId>,
    /// Decides the ranges of its motion.
    pub motion_random: Random,
    pub random: Random,
    /// It is placed on terrain.
    pub is_grounded: bool,
    /// The script that spawns it, and that script's parameters.
    pub spawner: (Subject, &'a [Real]),
}

impl NewActor<'_> {
    pub fn at(position: Vec2, kind: ActorKindId, random: &mut Random) -> NewActor<'static> {
        let (motion_random, random) = (random.fork(), random.fork());
        NewActor {
            kind,
            position,
            bearing: Angle::UP,
            mirrored: false,
            master: None,
            motion_random,
            random,
            is_grounded: false,
            spawner: Default::default(),
        }
    }
}

pub fn spawn(world: &mut World, new: NewActor, rules: &Rules, events: &mut Events) {
    match rules.actors[new.kind].belongs_to {
        BelongsTo::Nobody => spawn_one(world, new, None, rules, events),
        BelongsTo::Player => {
            let owner = world.situation(new.spawner.0, 0, rules).player().map(|player| player.seat);
            spawn_one(world, new, owner, rules, events);
        }
        BelongsTo::Each => {
            for seat in world.present().map(|player| player.seat).collect::<Seats>().iter() {
                let [motion_random, random] =
                    [new.motion_random, new.random].map(|it| it.mixed_with(seat.index() as u32));
                spawn_one(
                    world,
                    NewActor { motion_random, random, ..new },
                    Some(seat),
                    rules,
                    events,
                );
            }
        }
    }
}

fn spawn_one(
    world: &mut World,
    mut new: NewActor,
    owner: Option<Seat>,
    rules: &Rules,
    events: &mut Events,
) {
    if world.actors.len() >= rules.limits.actors as usize || world.next_actor.0 == u32::MAX {
        return events.cap_reached(Cap::Actors);
    }
    let (kind, field, (subject, params)) =
        (&rules.actors[new.kind], world.field(rules), new.spawner);
    let subject = Subject { player: owner.or(subject.player), ..subject };
    let spawner = || Asker { subject, params, random: new.random.mixed_with(0) };
    let health = world.resolve(kind, &kind.formulas, spawner, rules, &mut events.searched).health;
    let health =
        health.map_or(0, |base| if kind.is_ally { base } else { world.scaled_health(base, rules) });
    let pace = kind.pace.as_ref().map_or(Fx::ONE, |pace| {
        let (asker, values) =
            (&mut Asker { random: new.motion_random, ..spawner() }, &mut world.evaluator(rules, 0));
        let pace =
            world.with_values(asker, values, rules, &mut events.searched, |value| value(pace));
        new.motion_random = asker.random;
        Fx::from_real(pace)
    });
    let master = new.master.filter(|_| kind.is_attached).and_then(|id| index_of(&world.actors, id));
    let anchor = master.map(|master| new.position - world.actors[master].position);
    let relations =
        Relations { owner, anchor, is_grounded: new.is_grounded, ..Relations::default() };
    let position = field.wrap(new.position);
    let on_screen = field.holds(position, kind.shape.extent());
    let actor = Actor {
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
        relations: (relations != Relations::default()).then_some(relations),
    };
    world.next_actor = ActorId(actor.id.0 + 1);
    let index = world.actors.len();
    world.actors.push(actor);
    if !kind.variables.is_empty() {
        variables::assign(
            world,
            &kind.variables,
            spawner(),
            Some(Row::Actor(actor.id)),
            rules,
            events,
        );
    }
    mount_guns(world, index, &kind.guns, rules, events);
    if let Some(script) = kind.script {
        let runner = Runner::for_actor(script, &mut world.actors[index]);
        scripts::start(world, runner, rules, events);
    }
}

pub fn mount_guns(
    world: &mut World,
    index: usize,
    guns: &[Id<Gun>],
    rules: &Rules,
    events: &mut Events,
) {
    for &id in guns {
        let (gun, asker) = (&rules.guns[id], || Asker::actor(&world.actors[index], None, world));
        let gun = world.resolve(gun, &gun.formulas, asker, rules, &mut events.searched);
        emitter::mount(&mut world.emitters, &mut world.actors[index], id, &gun, rules, events);
    }
}

/// Its kind, with the formulas worked out for what `player` has just done to it.
pub fn kind_now<'r>(
    world: &World,
    actor: &Actor,
    player: Option<Seat>,
    rules: &'r Rules,
    events: &mut Events,
) -> Cow<'r, ActorKind> {
    let kind = &rules.actors[actor.kind];
    world.resolve(
        kind,
        &kind.formulas,
        || Asker::actor(actor, player, world),
        rules,
        &mut events.searched,
    )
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

/// What a player deals to an enemy.
pub fn damage(
    world: &mut World,
    index: usize,
    amount: u32,
    by: Seat,
    rules: &Rules,
    events: &mut Events,
) {
    let actor = &world.actors[index];
    if !rules.actors[actor.kind].friendly && !actor.is_shielded() {
        wound(world, index, amount, Some(by), rules, events);
    }
}

/// A boss at 0 health lives on: `boss::end_phases` decides what comes next.
pub fn wound(
    world: &mut World,
    index: usize,
    amount: u32,
    by: Option<Seat>,
    rules: &Rules,
    events: &mut Events,
) {
    let actor = &mut world.actors[index];
    if actor.is_gone() || actor.health == 0 {
        return;
    }
    actor.health = actor.health.saturating_sub(amount);
    if actor.health == 0 && actor.fight.is_none() {
        kill(world, index, by, rules, events);
    } else {
        let reaction = rules.actors[actor.kind].reactions.hit;
        react(world, index, reaction, by, rules, events);
    }
}

/// The points go to the killer; with none, to everyone present. An ally is worth none.
pub fn kill(world: &mut World, index: usize, by: Option<Seat>, rules: &Rules, events: &mut Events) {
    use_up(world, index, rules);
    world.actors[index].fate = Some(Fate::Killed(by));
    let Actor { id: actor, kind: kind_id, position: at, .. } = world.actors[index];
    let kind = kind_now(world, &world.actors[index], by, rules, events);
    let mut points = 0;
    let earners =
        world.players.iter_mut().filter(|player| by.map_or(player.present, |by| by == player.seat));
    for player in earners.filter(|_| !kind.is_ally) {
        points = player.earn(kind.points);
        player.kills = player.kills.saturating_add(1);
    }
    events.push(Event::Killed { actor, kind: kind_id, at, by, points });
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
