//! What happens where a player and an actor meet.

use super::bounds::Bounds;
use super::{actors, players, switches};
use crate::events::{Event, Events};
use crate::hit::HitOverrides;
use crate::input::{MAX_SEATS, Seats};
use crate::math::{Angle, Fx, Shape, Vec2};
use crate::rules::{ActorKind, Command, Id, Rules, Ship};
use crate::world::{Asker, World, for_each_player};

/// Solid bodies stop just short of each other, and must still count as touching.
pub const SOLID_SLACK: Fx = Fx::ONE;

/// The part of a ship that touches an actor of this kind. A pickup needs no fine flying.
fn toucher(kind: &ActorKind, ship: &Ship) -> Shape {
    match kind.pickup {
        Some(_) if ship.core.reach() < ship.half_size * Fx::HALF => {
            Shape::circle(ship.half_size * Fx::HALF)
        }
        _ if kind.body.solid_to_actors => ship.core.grown(SOLID_SLACK),
        _ => ship.core,
    }
}

/// Oldest actor first, then lowest seat. A ship is hurt by one actor in a tick at most.
pub fn resolve(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    events: &mut Events,
) {
    if !world.actors.is_empty() {
        find_touches(world, rules, overrides, events);
    }
    for_each_player(&mut world.players, |player| player.was_placed = !player.is_alive());
}

#[inline(always)]
fn find_touches(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    events: &mut Events,
) {
    // No `toucher` is larger.
    let reach = |ship: &Ship| ship.core.grown(SOLID_SLACK).extent().max(Vec2::both(ship.half_size));
    let ship_reach = match world.extras {
        None => reach(&rules.ship),
        Some(_) => world.players.iter().map(|it| reach(it.ship(rules))).fold(Vec2::ZERO, Vec2::max),
    };
    let field = world.field(rules);
    let ships = world.players.iter().map(|ship| Bounds::around(ship.position, Vec2::ZERO));
    let near_ships = ships.reduce(Bounds::joined).unwrap_or_default().grown(ship_reach).on(&field);
    // Spare places repeat the first ship's, so that all are tested at once.
    let ship_at = |place| world.players.get(place).or(world.players.first()).map(|it| it.position);
    let places: [Vec2; MAX_SEATS] =
        core::array::from_fn(|place| ship_at(place).unwrap_or_default());
    let mut struck = Seats::default();
    for index in 0..world.actors.len() {
        let actor = &mut world.actors[index];
        let (kind, before) = (&rules.actors[actor.kind], core::mem::take(&mut actor.touched_by));
        if near_ships.grown(kind.shape.extent()).holds(actor.position)
            && field.may_reach_any(actor.position, places, kind.shape.extent() + ship_reach)
        {
            meet_ships(world, index, before, &mut struck, overrides, rules, events);
        }
    }
}

/// `before` are those who touched this actor on the last tick.
#[inline(never)]
fn meet_ships(
    world: &mut World,
    index: usize,
    before: Seats,
    struck: &mut Seats,
    overrides: &mut HitOverrides,
    rules: &Rules,
    events: &mut Events,
) {
    let (field, kind) = (world.field(rules), &rules.actors[world.actors[index].kind]);
    for place in 0..world.players.len() {
        let (actor, player) = (&mut world.actors[index], &world.players[place]);
        let (offset, seat) = (field.offset(actor.position, player.position), player.seat);
        if !kind.shape.meets(toucher(kind, player.ship(rules)), offset)
            || !player.is_alive()
            || actor.is_gone()
            || !actor.on_screen
            || !actor.is_for(seat)
            || (kind.pickup.is_some() && player.is_shielded(world.clock))
        {
            continue;
        }
        actor.touched_by.add(seat);
        let is_sure_to_react = rules.pickups_always_react && kind.pickup.is_some();
        let has_come = !before.has(seat) && (!player.was_placed || is_sure_to_react);
        if actor.is_harmful(world.clock, rules)
            && player.is_exposed(world.clock)
            && !struck.has(seat)
            && overrides.admit(seat, actor.hazard_id())
        {
            struck.add(seat);
            collide(world, index, place, offset, rules, events);
        }
        if !kind.body.solid_to_actors {
            switches::operate(world, index, rules, events);
        }
        if has_come
            && set_off(world, index, place, kind.reactions.touched, rules, events)
            && kind.once
        {
            actors::use_up(world, index, rules);
        }
        if let Some(reward) = &kind.pickup {
            let actor = &world.actors[index];
            events.push(Event::Collected {
                actor: actor.id,
                kind: actor.kind,
                seat,
                at: actor.position,
            });
            let asker = Asker::actor(actor, Some(seat), world);
            let points = actors::kind_now(world, actor, Some(seat), rules, events).points;
            actors::use_up(world, index, rules);
            world.players[place].earn(points);
            players::reward(world, place, reward, asker, rules, events);
        }
    }
}

fn collide(
    world: &mut World,
    index: usize,
    place: usize,
    offset: Vec2,
    rules: &Rules,
    events: &mut Events,
) {
    let (actor, player) = (&world.actors[index], &world.players[place]);
    let (ship, seat, at) = (player.ship(rules), player.seat, player.position);
    let damage = actors::kind_now(world, actor, Some(seat), rules, events).touch_damage;
    let cause = players::Cause {
        hazard: Some(actor.hazard_id()),
        damage: world.setup.damage(damage),
        recoil: (ship.recoil > Fx::ZERO).then(|| Angle::of(offset)),
    };
    players::hurt(&mut world.players[place], cause, world.items, world.clock, rules, events);
    if ship.ram_damage > 0 {
        events.push(Event::Rammed { seat, at });
        actors::damage(world, index, ship.ram_damage, seat, rules, events);
    }
}

/// Starts a reaction, unless it is still running from the last time. True if it did.
fn set_off(
    world: &mut World,
    index: usize,
    place: usize,
    script: Option<Id<Command>>,
    rules: &Rules,
    events: &mut Events,
) -> bool {
    let actor = world.actors[index].id;
    let script = script
        .filter(|&script| !world.runners.iter().any(|runner| runner.is_reaction(script, actor)));
    actors::react(world, index, script, Some(world.players[place].seat), rules, events);
    script.is_some()
}

/// The action button: talks to, or works, the nearest friendly actor ahead. False if none is there.
pub fn use_ahead(world: &mut World, place: usize, rules: &Rules, events: &mut Events) -> bool {
    let Some(index) = world.players[place].would_use(world, rules) else { return false };
    let (player, actor) = (&world.players[place], &mut world.actors[index]);
    actor.stance.facing = Angle::cardinal(player.position - actor.position);
    let script = rules.actors[actor.kind].reactions.used;
    switches::operate(world, index, rules, events);
    set_off(world, index, place, script, rules, events);
    true
}
