//! Players' guns and bombs.

use super::{actors, patterns, touches};
use crate::events::{Cap, Event, Events};
use crate::input::Buttons;
use crate::math::{Fx, Vec2};
use crate::rules::{Between, Id, Rules, Weapon};
use crate::time::Period;
use crate::world::{Player, Shot, World};
use alloc::vec::Vec;

pub fn fire(world: &mut World, rules: &Rules, events: &mut Events) {
    for place in 0..world.players.len() {
        let player = &mut world.players[place];
        if !player.is_alive() {
            continue;
        }
        let is_holding = player.controls.buttons.has(Buttons::FIRE) && player.reload < Period::TICK;
        if is_holding || player.pressed.has(Buttons::FIRE) {
            pull_trigger(world, place, rules, events);
        }
        let reload = &mut world.players[place].reload;
        reload.0 = reload.0.saturating_sub(Period::TICK.0);
    }
}

#[inline(never)]
fn pull_trigger(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let talks = world.players[place].pressed.has(Buttons::FIRE)
        && touches::use_ahead(world, place, rules, events);
    let player = &mut world.players[place];
    if let Some(id) =
        player.weapon(world.items, rules).filter(|_| !talks && player.reload < Period::TICK)
        && let weapon = &rules.weapons[id]
        && if weapon.per_press { player.pressed } else { player.controls.buttons }
            .has(Buttons::FIRE)
    {
        let rate = (player.powers | world.items).factor(rules, |power| power.rate);
        let every = (u64::from(weapon.every.0) * Fx::ONE.0 as u64 / rate.0.max(1) as u64)
            .clamp(Period::TICK.0.into(), u32::MAX.into());
        player.reload.0 = player.reload.0.saturating_add(every as u32);
        events.push(Event::ShipFired { seat: player.seat });
        launch_shots(id, player.position, player, &mut world.shots, rules, events);
        for (sidearms, at) in player.sidearms(world.items, rules) {
            launch_shots(sidearms.weapon, at, player, &mut world.shots, rules, events);
        }
    }
}

fn launch_shots(
    id: Id<Weapon>,
    from: Vec2,
    player: &mut Player,
    shots: &mut Vec<Shot>,
    rules: &Rules,
    events: &mut Events,
) {
    let (weapon, facing) = (&rules.weapons[id], player.stance.facing);
    for muzzle in &weapon.muzzles {
        if shots.len() >= rules.limits.shots as usize {
            return events.cap_reached(Cap::Shots);
        }
        let stray = Between { low: -weapon.jitter, high: weapon.jitter }.draw(&mut player.random);
        let velocity = (facing + muzzle.angle + stray).vector(weapon.speed) + rules.arena.drift();
        shots.push(Shot::new(player.seat, id, from + facing.turn(muzzle.offset), velocity));
    }
}

pub fn drop_bombs(world: &mut World, rules: &Rules, events: &mut Events) {
    let Some(bomb) = &rules.ship.bomb else { return };
    for place in 0..world.players.len() {
        let (player, now) = (&mut world.players[place], world.clock);
        let ready = player.is_alive() && player.bombs > 0 && player.bomb_ready <= now;
        if !ready || !player.pressed.has(Buttons::BOMB) {
            continue;
        }
        player.bombs -= 1;
        player.bomb_ready = now.plus(bomb.safe);
        player.clean_since = now.next();
        player.protect(now, bomb.safe);
        blast(world, place, bomb.damage, rules, events);
    }
}

/// Clears every bullet, and hurts every enemy on screen.
pub fn blast(world: &mut World, place: usize, damage: u32, rules: &Rules, events: &mut Events) {
    let Player { seat, position: at, .. } = world.players[place];
    events.push(Event::Bombed { seat, at });
    patterns::clear_bullets(world, 0, events);
    for index in 0..world.actors.len() {
        if world.actors[index].on_screen {
            actors::damage(world, index, damage, seat, rules, events);
        }
    }
}
