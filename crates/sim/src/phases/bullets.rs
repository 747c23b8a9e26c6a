//! Moves enemy bullets, and settles which hit or graze. Ties go to the oldest, then the lowest seat.

use super::{Scratch, players};
use crate::bullets::{NearbyBullets, Region, ShipSquares};
use crate::events::{Event, Events};
use crate::hit::HitOverrides;
use crate::math::Shape;
use crate::rules::{Rules, Ship};
use crate::world::World;

pub fn advance(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    if world.bullets.slots() == 0 {
        return;
    }
    let ship = &rules.ship;
    let mut squares =
        ShipSquares::new(ship.core.reach().max(graze_shape(ship).radius) + rules.largest_bullet);
    for player in world.players.iter().filter(|player| player.is_exposed(world.clock)) {
        squares.add(player.position);
    }
    let field = Region::new(world.view, world.view + rules.arena.size, rules.arena.margin);
    world.bullets.advance(scratch.width, field, &squares, &mut scratch.nearby);
    if !scratch.nearby.is_empty() {
        settle_nearby(world, rules, overrides, &scratch.nearby, events);
    }
}

fn graze_shape(ship: &Ship) -> Shape {
    Shape::circle(ship.graze.as_ref().map(|graze| graze.radius).unwrap_or_default())
}

#[inline(never)]
fn settle_nearby(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    nearby: &NearbyBullets,
    events: &mut Events,
) {
    let (ship, graze_shape, now) = (&rules.ship, graze_shape(&rules.ship), world.clock);
    for slot in nearby.slots() {
        if !world.bullets.holds(slot) {
            continue;
        }
        let (at, kind) = (world.bullets.position(slot), &rules.bullets[world.bullets.kind(slot)]);
        for player in world.players.iter_mut().filter(|player| player.is_exposed(now)) {
            let offset = at - player.position;
            if kind.shape.meets(ship.core, offset)
                && let hazard = world.bullets.get(slot).hazard_id(now.next())
                && overrides.admit(player.seat, hazard)
            {
                let damage = if world.setup.harmless { 0 } else { kind.damage };
                let cause = players::Cause { hazard: Some(hazard), damage, recoil: None };
                players::hurt(player, cause, world.items, now, rules, events);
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
                events.push_minor(Event::Grazed { seat: player.seat, at });
            }
        }
    }
}
