//! Moves enemy bullets, and settles which hit or graze. Ties go to the oldest, then the lowest seat.

use super::players;
use crate::bullets::{Region, Watch};
use crate::events::{Event, Events};
use crate::input::Seats;
use crate::math::Shape;
use crate::rules::{Rules, Ship};
use crate::world::World;

pub fn advance(world: &mut World, rules: &Rules, guessed: Seats, events: &mut Events) {
    if world.bullets.slots() == 0 {
        return;
    }
    let ship = &rules.ship;
    let mut watch =
        Watch::new(ship.core.reach().max(graze_shape(ship).radius) + rules.largest_bullet);
    for player in world.players.iter().filter(|player| player.is_exposed(world.clock)) {
        watch.add(player.position);
    }
    let field = Region::new(world.view, world.view + rules.arena.size, rules.arena.margin);
    world.bullets.advance(events.width, field, &watch, &mut events.nearby);
    if !events.nearby.is_empty() {
        settle_nearby(world, rules, guessed, events);
    }
}

fn graze_shape(ship: &Ship) -> Shape {
    Shape::circle(ship.graze.as_ref().map(|graze| graze.radius).unwrap_or_default())
}

#[inline(never)]
fn settle_nearby(world: &mut World, rules: &Rules, guessed: Seats, events: &mut Events) {
    let (ship, graze_shape, now) = (&rules.ship, graze_shape(&rules.ship), world.clock);
    for slot in events.nearby.slots() {
        if !world.bullets.holds(slot) {
            continue;
        }
        let (at, kind) = (world.bullets.position(slot), &rules.bullets[world.bullets.kind(slot)]);
        for player in world.players.iter_mut().filter(|player| player.is_exposed(now)) {
            let offset = at - player.position;
            if kind.shape.meets(ship.core, offset) && !guessed.has(player.seat) {
                let damage = if world.setup.harmless { 0 } else { kind.damage };
                players::hurt(player, damage, world.items, now, rules, &mut events.log);
                if !kind.pierces {
                    world.bullets.remove(slot);
                    break;
                }
            } else if let Some(graze) = &ship.graze
                && kind.shape.meets(graze_shape, offset)
                && world.bullets.graze(slot)
            {
                player.earn(graze.points);
                player.grazes = player.grazes.saturating_add(1);
                events.log.push_minor(Event::Grazed { seat: player.seat, at });
            }
        }
    }
}
