//! Moves the field over a map, after the party.

use crate::math::{Axis, Fx, Vec2};
use crate::rules::{Map, Rules};
use crate::time::TICKS_PER_SECOND;
use crate::world::{Player, World};

/// Someone who has left their controls alone for this long no longer holds the field back.
const IDLE_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// How far ahead of those who are playing the field tries to show, as a share of its size.
const LOOK_AHEAD: Fx = Fx(0x3800);
/// How much of the way to where it should be the field goes in a tick.
const PULL: Fx = Fx(0x3000);

pub fn follow_party(world: &mut World, rules: &Rules) {
    let Some(map) = world.map(rules) else { return };
    let way = best_corner(world, map, rules) - world.view;
    let step = way - way.damped(Fx::ONE - PULL);
    (world.view, world.view_velocity) = (world.view + step, step);

    // The idle and the fallen are brought along, so they can neither be lost nor hold anyone up.
    let (field, leads) = (world.field(rules), leaders(world));
    let Some(leader) = world.present().find(|player| leads(player)).map(|player| player.position)
    else {
        return;
    };
    let is_left_behind = |player: &&mut Player| {
        player.present && !leads(player) && !field.holds(player.position, Vec2::ZERO)
    };
    world.players.iter_mut().filter(is_left_behind).for_each(|player| player.put(leader));
}

/// After the party has been put somewhere else.
pub fn cut_to_party(world: &mut World, rules: &Rules) {
    if let Some(map) = world.map(rules) {
        (world.view, world.view_velocity) = (best_corner(world, map, rules), Vec2::ZERO);
    }
}

/// The living who are playing; if none is, all the living.
fn leaders(world: &World) -> impl Fn(&Player) -> bool + use<> {
    let now = world.clock;
    let is_playing =
        move |player: &Player| player.is_alive() && now.since(player.active_at) < IDLE_TICKS;
    let anyone_plays = world.players.iter().any(is_playing);
    move |player| if anyone_plays { is_playing(player) } else { player.is_alive() }
}

/// Centred on everyone, unless that would crowd the leaders; and never past the map's edge.
fn best_corner(world: &World, map: &Map, rules: &Rules) -> Vec2 {
    let bounds = |wanted: &dyn Fn(&Player) -> bool| {
        let places = world
            .present()
            .filter(|player| wanted(player))
            .map(|player| (player.position, player.position));
        places.reduce(|(low, high), (at, _)| (low.min(at), high.max(at)))
    };
    let Some(((low, high), (first, last))) = bounds(&|_| true).zip(bounds(&leaders(world))) else {
        return world.view;
    };
    let size = world.arena(rules).size;
    let spare = map.size() - size;
    let centred = |low: Vec2, high: Vec2| low + (high - low - size) * Fx::HALF;
    let (mut corner, margin) = (centred(low, high), size * LOOK_AHEAD);
    let (least, most) = (last + margin - size, first - margin);
    for axis in Axis::BOTH {
        let wanted = if least[axis] <= most[axis] {
            corner[axis].clamp(least[axis], most[axis])
        } else {
            centred(first, last)[axis]
        };
        // A map that is smaller than the field sits in its middle.
        corner[axis] = if spare[axis] < Fx::ZERO {
            spare[axis] * Fx::HALF
        } else {
            wanted.clamp(Fx::ZERO, spare[axis])
        };
    }
    corner
}
