//! Moves enemy bullets, and settles which hit or graze. Ties go to the oldest, then the lowest seat.

use super::{Scratch, players};
use crate::bullets::{NearbyBullets, Region, ShipSquares};
use crate::events::{Event, Events};
use crate::hit::HitOverrides;
use crate::input::Seat;
use crate::math::{Random, Shape, Vec2};
use crate::rules::{BulletKind, Rules, Ship};
use crate::world::{Asker, World};

#[inline(always)]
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
    let reach = |ship: &Ship| ship.core.reach().max(graze_shape(ship).radius);
    let reach = match world.extras {
        None => reach(&rules.ship),
        Some(_) => world.players.iter().map(|it| reach(it.ship(rules))).max().unwrap_or_default(),
    };
    let mut squares = ShipSquares::new(reach + rules.largest_bullet);
    for player in world.players.iter().filter(|player| player.is_exposed(world.clock)) {
        squares.add(player.position);
    }
    let arena = world.arena(rules);
    let field = Region::new(world.view, world.view + arena.size, arena.margin);
    world.bullets.advance(scratch.width, field, &squares, &mut scratch.nearby);
    if !scratch.nearby.is_empty() {
        settle_nearby(world, rules, overrides, &scratch.nearby, events);
    }
}

/// Removes those that solid cells stop, and that are in one.
pub fn stop_at_walls(world: &mut World, rules: &Rules, events: &mut Events) {
    let any_stop = || rules.bullets.as_slice().iter().any(|kind| kind.solid_to_map);
    let Some(walls) = world.walls(rules).filter(|_| any_stop()) else { return };
    for slot in 0..world.bullets.slots() {
        let (kind, at) = (world.bullets.kind(slot), world.bullets.position(slot));
        if world.bullets.holds(slot)
            && rules.bullets[kind].solid_to_map
            && walls.hold(at, Vec2::ZERO)
        {
            world.bullets.remove(slot);
            events.push_minor(Event::BulletCleared { kind, at, scored: false });
        }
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
    let now = world.clock;
    for slot in nearby.slots() {
        if !world.bullets.holds(slot) {
            continue;
        }
        let (at, kind) = (world.bullets.position(slot), &rules.bullets[world.bullets.kind(slot)]);
        for place in 0..world.players.len() {
            let player = &mut world.players[place];
            let (ship, seat, offset) = (player.ship(rules), player.seat, at - player.position);
            if !player.is_exposed(now) {
                continue;
            } else if kind.shape.meets(ship.core, offset)
                && let hazard = world.bullets.get(slot).hazard_id(now.next())
                && overrides.admit(seat, hazard)
            {
                let damage = if world.setup.harmless {
                    0
                } else {
                    damage_of(kind, Some(seat), world, rules, events)
                };
                let cause = players::Cause { hazard: Some(hazard), damage, recoil: None };
                players::hurt(&mut world.players[place], cause, world.items, now, rules, events);
                if !kind.pierces {
                    world.bullets.remove(slot);
                    break;
                }
            } else if let Some(graze) = &ship.graze
                && kind.shape.meets(Shape::circle(graze.radius), offset)
                && world.bullets.graze(slot)
            {
                players::graze(player, graze, at, events);
            }
        }
    }
}

/// To this player, or else to an ally.
#[inline(never)]
pub fn damage_of(
    kind: &BulletKind,
    player: Option<Seat>,
    world: &World,
    rules: &Rules,
    events: &mut Events,
) -> u32 {
    let random = Random::seeded(world.setup.seed).mixed_with(world.tick.0);
    let asker = || Asker::about(player, random);
    world.resolve(kind, &kind.formulas, asker, rules, &mut events.searched).damage
}
