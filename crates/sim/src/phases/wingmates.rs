//! Links ships that fly close together, or close to their own drones, and hurts what a link crosses.

use super::scripts;
use super::shots::{self, Blow};
use crate::events::{Event, Events};
use crate::input::{MAX_SEATS, Seats};
use crate::math::{Fx, Segment, Vec2};
use crate::rules::Rules;
use crate::world::{Actor, Link, Player, Runner, Wingmate, Wingmates, World};
use arrayvec::ArrayVec;

const TICKS_BETWEEN_CUTS: u32 = 6;
/// Each pair of ships, and each ship with a drone.
const MOST_LINKS: usize = MAX_SEATS * (MAX_SEATS + 1) / 2;

pub fn link(world: &mut World, rules: &Rules, events: &mut Events) {
    for place in 0..world.players.len() {
        let player = &world.players[place];
        let Some(before) = player.loadout.map(|loadout| loadout.wingmates) else { continue };
        let wingmates = wingmates_of(player, before, world, rules, events);
        let player = &mut world.players[place];
        player.loadout.iter_mut().for_each(|loadout| loadout.wingmates = wingmates);
        if wingmates.ships != Seats::default() && world.cutscene.is_none() {
            player.count(|it| &mut it.linked_ticks);
        }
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

pub fn cut(world: &mut World, rules: &Rules, events: &mut Events) {
    let cuts = |player: &Player| player.loadout.as_ref().is_some_and(|it| it.link_damage > 0);
    if !world.clock.0.is_multiple_of(TICKS_BETWEEN_CUTS) || !world.players.iter().any(cuts) {
        return;
    }
    let links: ArrayVec<Link, MOST_LINKS> = world.links().collect();
    links.into_iter().for_each(|link| cut_along(link, world, rules, events));
}

fn cut_along(link: Link, world: &mut World, rules: &Rules, events: &mut Events) {
    // The ships at its ends take turns, so that they share its kills.
    let seat = match link.to {
        Wingmate::Ship(other) if world.clock.0 / TICKS_BETWEEN_CUTS % 2 == 1 => other,
        _ => link.from,
    };
    let damage = world.player(seat).and_then(|it| it.loadout).map_or(0, |it| it.link_damage);
    if damage == 0 || !events.may_search(world.actors.len(), rules) {
        return;
    }
    // Measured from its middle, since on a torus it may go by way of an edge.
    let field = world.field(rules);
    let half = field.offset(link.ends[0], link.ends[1]) * Fx::HALF;
    let (middle, line) = (link.ends[0] + half, Segment { from: Vec2::ZERO - half, to: half });
    for index in 0..world.actors.len() {
        let actor = &world.actors[index];
        let (kind, offset) = (&rules.actors[actor.kind], field.offset(middle, actor.position));
        if !kind.friendly
            && line.meets(Fx::ZERO, kind.shape, offset)
            && shots::can_be_shot(index, world, rules)
        {
            let at = actor.position + line.nearest_to(offset) - offset;
            let blow = Blow { seat, damage, knockback: Fx::ZERO, at, way: Vec2::ZERO };
            shots::hit(blow, index, world, rules, events);
        }
    }
}
