//! Joining, leaving, dropping out, returning, and each seat's latest controls.

use super::{lag_compensation, loadouts};
use crate::events::Events;
use crate::hit::{Hit, HitOverrides};
use crate::input::{Buttons, Change, Controls, MAX_LATENCY, Seat, TickInput};
use crate::math::{Fx, Random, Vec2};
use crate::rules::{Field, Powers, Rules, Ship};
use crate::time::{Period, TICKS_PER_SECOND, Tick};
use crate::world::{Player, Stance, World};

/// A shielded ship is unarmed, so a longer shield would be a punishment.
const LONGEST_SHIELD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// From one return to the next that is shielded. A link that keeps dropping out earns no more.
const SHIELD_RECHARGE_TICKS: u32 = 10 * TICKS_PER_SECOND;

pub fn take_input(
    world: &mut World,
    rules: &Rules,
    input: &TickInput,
    overrides: &mut HitOverrides,
    events: &mut Events,
) {
    if world.players.iter().any(|player| player.pressed != Buttons::NONE) {
        world.players.iter_mut().for_each(|player| player.pressed = Buttons::NONE);
    }
    if !input.changes().is_empty() {
        apply_changes(world, rules, input, overrides, events);
    }
}

#[inline(never)]
fn apply_changes(
    world: &mut World,
    rules: &Rules,
    input: &TickInput,
    overrides: &mut HitOverrides,
    events: &mut Events,
) {
    for &change in input.changes() {
        if let Change::Latency(ticks) = change {
            world.latency = ticks.min(MAX_LATENCY);
        }
        let Some(seat) = change.seat() else { continue };
        let found = world.players.binary_search_by_key(&seat, |player| player.seat);
        let is_present = found.is_ok_and(|index| world.players[index].present);
        match (change, found) {
            (Change::Join(_) | Change::JoinWith(..), Ok(index) | Err(index)) if !is_present => {
                let choice = if let Change::JoinWith(_, choice) = change { choice } else { 0 };
                if found.is_err() {
                    world.players.insert(index, newcomer(seat, choice, world, rules));
                }
                arrive(world, index, found.is_err(), rules);
                if found.is_err() && world.extras.is_some() {
                    loadouts::equip(world, index, choice, rules, events);
                }
                let player = &mut world.players[index];
                player.protect(world.clock, player.ship(rules).safe_on_arrival);
            }
            (Change::Return(_), Ok(index)) if !is_present => {
                arrive(world, index, false, rules);
                shield(&mut world.players[index], world.clock, rules);
            }
            (Change::Controls(_, controls), Ok(index)) if is_present => {
                let (player, controls) = (&mut world.players[index], controls.as_stored());
                player.pressed = player.pressed | controls.buttons.without(player.controls.buttons);
                player.controls = controls;
            }
            (Change::Leave(_), Ok(index)) => depart(&mut world.players[index]),
            (Change::Hold(_), Ok(index)) if is_present => {
                depart(&mut world.players[index]);
                world.players[index].absence.get_or_insert_default().is_held = true;
            }
            (Change::Spare(_), Ok(index)) => {
                world.players[index].protect(world.clock, lag_compensation::SPARED_TICKS);
            }
            (Change::Hit(_, impact), Ok(_)) => {
                overrides.spared.add(seat);
                overrides.forced[seat.index()] = Some(Hit { seat, hazard: None, impact });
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
    end_hold(player);
}

fn depart(player: &mut Player) {
    (player.present, player.controls, player.velocity) = (false, Controls::default(), Vec2::ZERO);
    end_hold(player);
}

fn end_hold(player: &mut Player) {
    player.absence.iter_mut().for_each(|absence| absence.is_held = false);
}

fn shield(player: &mut Player, now: Tick, rules: &Rules) {
    if player.health == 0 {
        return;
    }
    let ticks = player.ship(rules).safe_on_arrival.min(LONGEST_SHIELD_TICKS);
    let absence = player.absence.get_or_insert_default();
    if core::mem::replace(&mut absence.shield_ready, now.plus(SHIELD_RECHARGE_TICKS)) > now {
        return;
    }
    absence.shielded_until = now.plus(ticks);
    player.protect(now, ticks);
    player.bomb_ready = player.bomb_ready.max(now.plus(ticks));
    player.reload = player.reload.max(Period(ticks * Period::TICK.0));
}

/// The first in the middle, the others to the right and the left in turn.
pub fn places_right(order: usize) -> Fx {
    let rank = order.div_ceil(2) as i32;
    Fx::whole(if order % 2 == 1 { rank } else { -rank })
}

/// Teammates are abreast, across the way that the ship faces.
pub fn starting_place(seat: Seat, ship: &Ship, field: &Field) -> Vec2 {
    let (aside, way) =
        (ship.half_size * Fx::whole(3) * places_right(seat.index()), ship.facing.vector(Fx::ONE));
    let aside = if way.x.abs() > way.y.abs() {
        Vec2::new(Fx::ZERO, aside)
    } else {
        Vec2::new(aside, Fx::ZERO)
    };
    field.confine(field.corner + ship.start.scaled(field.size) + aside, ship.half_size)
}

/// In this of the ships on offer.
pub fn newcomer(seat: Seat, choice: u8, world: &World, rules: &Rules) -> Player {
    let ship = if world.extras.is_some() {
        &rules.ships[rules.ship_in(world.stage, choice)]
    } else {
        &rules.ship
    };
    let position = starting_place(seat, ship, &world.field(rules));
    Player {
        seat,
        present: false,
        controls: Controls::default(),
        pressed: Buttons::NONE,
        position,
        velocity: Vec2::ZERO,
        momentum: Vec2::ZERO,
        stance: Stance::facing(ship.facing),
        sidearm_anchor: position,
        seen: None,
        powers: Powers::default(),
        health: ship.health,
        safe_until: Tick(0),
        bombs: ship.bomb.as_ref().filter(|_| world.extras.is_none()).map_or(0, |bomb| bomb.count),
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
        absence: None,
        loadout: None,
    }
}
