//! Links ships that fly close together, or close to their own drones.

use super::scripts;
use crate::events::{Event, Events};
use crate::input::Seats;
use crate::math::{Fx, Vec2};
use crate::rules::Rules;
use crate::world::{Actor, Player, Runner, Wingmates, World};

pub fn link(world: &mut World, rules: &Rules, events: &mut Events) {
    for place in 0..world.players.len() {
        let player = &world.players[place];
        let Some(before) = player.loadout.map(|loadout| loadout.wingmates) else { continue };
        let wingmates = wingmates_of(player, before, world, rules, events);
        let player = &mut world.players[place];
        player.loadout.iter_mut().for_each(|loadout| loadout.wingmates = wingmates);
        if wingmates.count() > before.count() {
            events.push(Event::Linked { seat: player.seat, at: player.position });
            if let Some(script) = player.ship(rules).scripts.linked {
                let runner = Runner::for_ship(script, player);
                scripts::start(world, runner, rules, events);
            }
        }
    }
}

/// It goes by where enemies see the ships, so that no link hangs on a teammate's newest input.
fn wingmates_of(
    player: &Player,
    before: Wingmates,
    world: &World,
    rules: &Rules,
    events: &mut Events,
) -> Wingmates {
    let reach_of = |ship: &Player| ship.loadout.map_or(Fx::ZERO, |loadout| loadout.link);
    let place_of = |ship: &Player| ship.seen.filter(|_| ship.is_alive());
    let (Some(at), field) = (place_of(player), world.field(rules)) else {
        return Wingmates::default();
    };
    // A link stretches by a quarter before it breaks, so that it doesn't flicker.
    let holds = |other: Vec2, reach: Fx, was_linked: bool| {
        let reach = if was_linked { reach.fraction(5, 4) } else { reach };
        reach > Fx::ZERO && field.offset(at, other).is_within(reach, Vec2::ZERO)
    };
    let is_linked = |other: &&Player| {
        let (reach, was_linked) =
            (reach_of(player).max(reach_of(other)), before.ships.has(other.seat));
        other.seat != player.seat && place_of(other).is_some_and(|it| holds(it, reach, was_linked))
    };
    let ships: Seats = world.players.iter().filter(is_linked).map(|other| other.seat).collect();
    let is_drone = |actor: &&Actor| {
        rules.actors[actor.kind].is_wingmate
            && actor.is_for(player.seat)
            && holds(actor.position, reach_of(player), before.actor == Some(actor.id))
    };
    let may_search = rules.parts_in_use.wingmates && events.may_search(world.actors.len(), rules);
    let drone = may_search.then(|| world.actors.iter().find(is_drone)).flatten();
    Wingmates { ships, actor: drone.map(|actor| actor.id) }
}
