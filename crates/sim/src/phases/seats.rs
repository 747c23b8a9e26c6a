//! Joining, leaving, and each seat's latest controls.

use crate::input::{Buttons, Change, Controls, MAX_LATENCY, Seat, TickInput};
use crate::math::{Angle, Fx, Random, Vec2};
use crate::rules::{Handling, Powers, Rules};
use crate::time::{Period, Tick};
use crate::world::{Player, Stance, World};

pub fn take_input(world: &mut World, rules: &Rules, input: &TickInput) {
    if world.players.iter().any(|player| player.pressed != Buttons::NONE) {
        world.players.iter_mut().for_each(|player| player.pressed = Buttons::NONE);
    }
    if !input.changes().is_empty() {
        apply_changes(world, rules, input);
    }
}

#[inline(never)]
fn apply_changes(world: &mut World, rules: &Rules, input: &TickInput) {
    for &change in input.changes() {
        let seat = match change {
            Change::Controls(seat, _) | Change::Join(seat) | Change::Leave(seat) => seat,
            Change::Latency(ticks) => {
                world.latency = ticks.min(MAX_LATENCY);
                continue;
            }
        };
        let found = world.players.binary_search_by_key(&seat, |player| player.seat);
        match (change, found) {
            (Change::Join(_), Ok(index)) if !world.players[index].present => {
                arrive(world, index, false, rules)
            }
            (Change::Join(_), Err(index)) => {
                world.players.insert(index, newcomer(seat, world, rules));
                arrive(world, index, true, rules);
            }
            (Change::Controls(_, controls), Ok(index)) if world.players[index].present => {
                let player = &mut world.players[index];
                player.pressed = player.pressed | controls.buttons.without(player.controls.buttons);
                player.controls = controls;
            }
            (Change::Leave(_), Ok(index)) => {
                let player = &mut world.players[index];
                (player.present, player.controls, player.velocity) =
                    (false, Controls::default(), Vec2::ZERO);
            }
            _ => {}
        }
    }
}

/// On a map, someone whose place the party has left appears beside a teammate.
fn arrive(world: &mut World, index: usize, is_new: bool, rules: &Rules) {
    let me = &world.players[index];
    let is_astray = is_new || !world.field(rules).holds(me.position, Vec2::ZERO);
    let others = world.players.iter().filter(|other| other.seat != me.seat);
    let teammate =
        others.min_by_key(|other| (!other.is_alive(), !other.present)).map(|other| other.position);
    let player = &mut world.players[index];
    if let Some(at) = teammate.filter(|_| is_astray && world.map.is_some()) {
        player.put(at);
    }
    (player.present, player.clean_since, player.active_at) = (true, world.clock, world.clock);
    player.protect(world.clock, rules.ship.safe_on_arrival);
}

/// The first in the middle, the others to the right and the left in turn.
pub fn places_right(order: usize) -> Fx {
    let rank = order.div_ceil(2) as i32;
    Fx::whole(if order % 2 == 1 { rank } else { -rank })
}

fn newcomer(seat: Seat, world: &World, rules: &Rules) -> Player {
    let (ship, field) = (&rules.ship, world.field(rules));
    let aside = ship.half_size * Fx::whole(3) * places_right(seat.index());
    let start = field.corner + ship.start.scaled(field.size) + Vec2::new(aside, Fx::ZERO);
    let position = field.confine(start, ship.half_size);
    let walks = matches!(ship.handling, Handling::Walk { .. });
    Player {
        seat,
        present: false,
        controls: Controls::default(),
        pressed: Buttons::NONE,
        position,
        velocity: Vec2::ZERO,
        momentum: Vec2::ZERO,
        stance: Stance::facing(if walks { Angle::DOWN } else { Angle::UP }),
        wake: position,
        seen: None,
        powers: Powers::default(),
        health: ship.health,
        safe_until: Tick(0),
        bombs: ship.bomb.as_ref().map_or(0, |bomb| bomb.count),
        bomb_ready: Tick(0),
        reload: Period(0),
        score: 0,
        kills: 0,
        grazes: 0,
        hits: 0,
        clean_since: Tick(0),
        active_at: Tick(0),
        was_placed: true,
        random: Random::seeded(!world.setup.seed ^ u64::from(u8::from(seat))).fork(),
    }
}
