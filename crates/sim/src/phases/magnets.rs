//! Draws pickups to the ships that come near them.

use crate::math::{Fx, Vec2};
use crate::rules::{Field, Rules};
use crate::world::{Actor, Player, World};

/// A caught pickup gains this much speed in a tick, up to the next.
const PULL: Fx = Fx(0x9000);
const TOP_SPEED: Fx = Fx::whole(14);

pub fn catch_pickups(world: &mut World, rules: &Rules) {
    let (field, now) = (world.field(rules), world.clock);
    let magnet = |ship: &Player| ship.loadout.map_or(Fx::ZERO, |loadout| loadout.magnet);
    let ships = world
        .players
        .iter()
        .filter(|it| it.is_alive() && !it.is_shielded(now) && magnet(it) > Fx::ZERO);
    if ships.clone().next().is_none() {
        return;
    }
    for actor in &mut world.actors {
        let kind = &rules.actors[actor.kind];
        let is_free = actor.relations.is_none_or(|relations| relations.drawn_to.is_none());
        if kind.pickup.is_none() || kind.ignores_magnets || !is_free || !actor.on_screen {
            continue;
        }
        let gaps = ships.clone().filter(|ship| actor.is_for(ship.seat)).filter_map(|ship| {
            let gap = field.offset(actor.position, ship.position).length_squared();
            (gap < magnet(ship).squared()).then_some((gap, ship.seat))
        });
        if let Some((_, seat)) = gaps.min() {
            actor.relations.get_or_insert_default().drawn_to = Some(seat);
        }
    }
}

/// This tick's move, for a pickup that has been caught. A ship that falls lets go.
pub fn pull(actor: &mut Actor, players: &[Player], field: &Field) -> Option<Vec2> {
    let relations = actor.relations.as_mut()?;
    let ship = players.iter().find(|ship| Some(ship.seat) == relations.drawn_to && ship.is_alive());
    relations.drawn_to = ship.map(|ship| ship.seat);
    let way = field.offset(actor.position, ship?.position);
    Some(way.at_most((actor.velocity.length().min(TOP_SPEED) + PULL).min(TOP_SPEED)))
}
