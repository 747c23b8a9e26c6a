//! Takes the party to another place, or another map.

use super::actors::{self, NewActor};
use super::{camera, players, seats, switches};
use crate::events::{Event, Events};
use crate::math::{Axis, Fx, Random, Vec2};
use crate::rules::{Evaluator, Id, Label, Map, Rules, Ship};
use crate::world::{Asker, World};

pub struct Destination {
    /// With none, the map that the party is on.
    pub map: Option<Id<Map>>,
    pub marker: Id<Label>,
    pub random: Random,
}

pub fn go(
    world: &mut World,
    destination: Destination,
    values: &mut Evaluator,
    rules: &Rules,
    events: &mut Events,
) {
    let Destination { map: to, marker, mut random } = destination;
    let Some(id) = to.or(world.map) else { return };
    let Some((map, at)) = rules.maps.get(id).and_then(|map| Some((map, map.marker(marker)?)))
    else {
        return;
    };
    let is_new_map = world.map.replace(id) != Some(id);
    for (order, player) in world.players.iter_mut().enumerate() {
        player.put(in_formation(at, order, Some(map), player.ship(rules)));
    }
    camera::cut_to_party(world, rules);
    events.push(Event::Travelled);
    if !is_new_map {
        return world.clear_hazards_and_shots();
    }

    leave(world, rules, events);
    world.music = map.music;
    values.steps_left -= map.placements.len() as i64;
    for placement in &map.placements {
        let is_used_up =
            rules.actors[placement.kind].memory.is_some_and(|flag| world.flags.has(flag));
        let mut asker = Asker::party(random);
        let is_there = !is_used_up
            && world.with_values(&mut asker, values, rules, &mut events.searched, |it| {
                placement.condition.holds(it)
            });
        random = asker.random;
        if is_there {
            actors::spawn(
                world,
                NewActor::at(placement.position, placement.kind, &mut random),
                rules,
                events,
            );
        }
    }
}

/// For a party that goes to another map or arena: only its players come along.
pub fn leave(world: &mut World, rules: &Rules, events: &mut Events) {
    world.clear_hazards_and_shots();
    switches::release_all(world, rules);
    world.actors.clear();
    players::revive_all(world, rules, events);
}

/// Where the party's member of this `order` stands when it gathers at `at`: abreast, as far as
/// walls allow.
pub fn in_formation(at: Vec2, order: usize, map: Option<&Map>, ship: &Ship) -> Vec2 {
    let aside = (ship.half_size + ship.half_size * Fx::HALF) * seats::places_right(order);
    let free = map.map_or(aside, |map| map.sweep(at, ship.core.extent(), Axis::X, aside));
    at + Vec2::new(free, Fx::ZERO)
}
