//! Actors' births and deaths.

use super::scripts::{self, Runner};
use crate::events::{Cap, Event, EventLog};
use crate::input::Seat;
use crate::math::{Random, Vec2};
use crate::rules::{ActorKindId, Rules};
use crate::world::{Actor, ActorId, Player, World};

pub struct Birth {
    pub kind: ActorKindId,
    pub position: Vec2,
    pub mirrored: bool,
    pub random: Random,
}

pub fn spawn(world: &mut World, birth: Birth, rules: &Rules, log: &mut EventLog) {
    if world.actors.len() >= rules.limits.actors as usize || world.next_actor.0 == u32::MAX {
        return log.cap_reached(Cap::Actors);
    }
    let kind = &rules.actors[birth.kind];
    let health = kind.health.map_or(0, |base| world.scaled_health(base, rules));
    let mut actor = Actor {
        id: world.next_actor,
        kind: birth.kind,
        position: birth.position,
        velocity: Vec2::ZERO,
        health,
        full_health: health,
        fight: None,
        born: world.tick,
        mirrored: birth.mirrored,
        has_entered: false,
        gone: false,
        path: kind.path,
        leg: 0,
        leg_ticks: 0,
        glide: None,
        push: Vec2::ZERO,
        random: birth.random,
    };
    actor.has_entered = actor.is_on_screen(rules);
    world.next_actor = ActorId(actor.id.0 + 1);
    world.emitters.mount(&mut actor, &kind.guns, rules, log);
    if let Some(script) = kind.script {
        scripts::start(world, Runner::for_actor(script, &mut actor), rules, log);
    }
    world.actors.push(actor);
}

/// A boss at 0 health lives on: `boss::end_phases` decides what comes next.
pub fn damage(
    actor: &mut Actor,
    amount: u32,
    by: Seat,
    players: &mut [Player],
    rules: &Rules,
    log: &mut EventLog,
) {
    if actor.gone || actor.health == 0 {
        return;
    }
    actor.health = actor.health.saturating_sub(amount);
    if actor.health == 0 && actor.fight.is_none() {
        kill(actor, Some(by), players, rules, log);
    }
}

/// The points go to the killer; with none, to everyone present.
pub fn kill(
    actor: &mut Actor,
    by: Option<Seat>,
    players: &mut [Player],
    rules: &Rules,
    log: &mut EventLog,
) {
    actor.gone = true;
    let points = rules.actors[actor.kind].points;
    for player in
        players.iter_mut().filter(|player| by.map_or(player.present, |by| by == player.seat))
    {
        player.earn(points);
        player.kills = player.kills.saturating_add(1);
    }
    log.push(Event::Killed { actor: actor.id, kind: actor.kind, at: actor.position, by, points });
}
