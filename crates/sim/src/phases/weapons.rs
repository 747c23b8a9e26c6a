//! Players' guns.

use super::touches;
use crate::events::{Cap, Event, Events};
use crate::input::{Buttons, Seat};
use crate::math::{Angle, Fx, Random, Vec2};
use crate::rules::{Between, Id, Numbers, Rules, Weapon};
use crate::time::Period;
use crate::world::{Asker, Beam, Player, Shot, TrackedShot, World};
use alloc::borrow::Cow;

/// Where a weapon is fired from.
#[derive(Clone, Copy)]
pub struct Mount {
    pub seat: Seat,
    pub at: Vec2,
    pub facing: Angle,
    /// Added to its shots' speed.
    pub drift: Vec2,
    /// Where it is on its ship, if it is on one, and the ticks until that fires again.
    pub on_ship: Option<(Vec2, u32)>,
}

pub fn fire(world: &mut World, rules: &Rules, events: &mut Events) {
    for place in 0..world.players.len() {
        let player = &mut world.players[place];
        if !player.is_alive() {
            continue;
        }
        let is_holding = player.controls.buttons.has(Buttons::FIRE);
        let has_others = is_holding && player.loadout.is_some();
        if (is_holding && player.reload < Period::TICK) || player.pressed.has(Buttons::FIRE) {
            pull_trigger(world, place, rules, events);
        }
        if has_others {
            fire_others(world, place, rules, events);
        }
        let reload = &mut world.players[place].reload;
        reload.0 = reload.0.saturating_sub(Period::TICK.0);
    }
}

#[inline(never)]
fn pull_trigger(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let talks = world.players[place].pressed.has(Buttons::FIRE)
        && touches::use_ahead(world, place, rules, events);
    let player = &world.players[place];
    let Some(id) =
        player.weapon(world.items, rules).filter(|_| !talks && player.reload < Period::TICK)
    else {
        return;
    };
    let (id, weapon) = of_player(id, place, world, rules, events);
    let buttons = if weapon.per_press { player.pressed } else { player.controls.buttons };
    if !buttons.has(Buttons::FIRE) {
        return;
    }
    let rate = (player.powers | world.items).factor(rules, |power| power.rate);
    let every = (u64::from(weapon.every.0) * Fx::ONE.0 as u64 / rate.0.max(1) as u64)
        .clamp(Period::TICK.0.into(), u32::MAX.into());
    let (sidearms, player) = (player.sidearms(world.items, rules), &mut world.players[place]);
    player.reload.0 = player.reload.0.saturating_add(every as u32);
    events.push(Event::ShipFired { seat: player.seat });
    let (centre, lasts) = (player.position, player.reload.0 / Period::TICK.0);
    fire_from_ship(world, place, (id, &weapon), centre, lasts, rules, events);
    for (sidearms, at) in sidearms {
        let (id, weapon) = of_player(sidearms.weapon, place, world, rules, events);
        fire_from_ship(world, place, (id, &weapon), at, lasts, rules, events);
    }
}

/// Those that the player's weapon lists under `also`.
#[inline(never)]
fn fire_others(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let player = &world.players[place];
    let Some(main) = player.weapon(world.items, rules).filter(|_| !player.is_shielded(world.clock))
    else {
        return;
    };
    let has_any = |id: &Id<Weapon>| !rules.weapons[*id].also.is_empty();
    if !has_any(&main) && !rules.weapons[main].levels.iter().any(has_any) {
        return;
    }
    let (centre, asker) = (player.position, Asker::player(player, world));
    for &id in &rules.weapons[level_of(main, asker, world, rules, events)].also {
        let asker = Asker::player(&world.players[place], world);
        if let Some((id, weapon)) = if_due(id, world.clock.0, asker, world, rules, events) {
            fire_from_ship(
                world,
                place,
                (id, &weapon),
                centre,
                weapon.every.ticks(),
                rules,
                events,
            );
        }
    }
}

/// For a weapon that keeps no time of its own: what it fires after so many ticks, if it does.
pub fn if_due<'r>(
    id: Id<Weapon>,
    ticks: u32,
    asker: Asker,
    world: &World,
    rules: &'r Rules,
    events: &mut Events,
) -> Option<(Id<Weapon>, Cow<'r, Weapon>)> {
    let id = level_of(id, asker, world, rules, events);
    let weapon = &rules.weapons[id];
    let every = value_of("every", weapon, asker, world, rules, events)
        .map_or(weapon.every, Numbers::period);
    let resolve = || world.resolve(weapon, &weapon.formulas, || asker, rules, &mut events.searched);
    ticks.is_multiple_of(every.ticks().max(1)).then(resolve).map(|weapon| (id, weapon))
}

/// The weapon that stands for this one at its level.
fn level_of(
    id: Id<Weapon>,
    asker: Asker,
    world: &World,
    rules: &Rules,
    events: &mut Events,
) -> Id<Weapon> {
    let weapon = &rules.weapons[id];
    if weapon.levels.is_empty() {
        return id;
    }
    let level =
        value_of("level", weapon, asker, world, rules, events).map_or(weapon.level, Numbers::count);
    let higher = (level as usize).min(weapon.levels.len() + 1).checked_sub(2);
    higher.map_or(id, |place| weapon.levels[place])
}

/// If this key has a formula. That is far less work than a copy of the weapon with all of them.
#[inline]
fn value_of(
    key: &str,
    weapon: &Weapon,
    asker: Asker,
    world: &World,
    rules: &Rules,
    events: &mut Events,
) -> Option<Numbers> {
    let formula = weapon.formulas.of_key(key)?;
    Some(world.working_out(asker, rules, &mut events.searched, |value| formula.numbers(value)))
}

/// The weapon that a player would fire now, at its level and with its formulas worked out.
pub fn current_weapon<'r>(
    player: &Player,
    world: &World,
    rules: &'r Rules,
) -> Option<Cow<'r, Weapon>> {
    let id = player.weapon(world.items, rules)?;
    Some(match &rules.weapons[id] {
        weapon if weapon.is_plain => Cow::Borrowed(weapon),
        _ => at_its_level(id, Asker::player(player, world), world, rules, &mut Events::default()).1,
    })
}

#[inline(always)]
fn of_player<'r>(
    id: Id<Weapon>,
    place: usize,
    world: &World,
    rules: &'r Rules,
    events: &mut Events,
) -> (Id<Weapon>, Cow<'r, Weapon>) {
    match &rules.weapons[id] {
        weapon if weapon.is_plain => (id, Cow::Borrowed(weapon)),
        _ => at_its_level(id, Asker::player(&world.players[place], world), world, rules, events),
    }
}

/// With its formulas worked out.
#[inline(never)]
fn at_its_level<'r>(
    id: Id<Weapon>,
    asker: Asker,
    world: &World,
    rules: &'r Rules,
    events: &mut Events,
) -> (Id<Weapon>, Cow<'r, Weapon>) {
    let id = level_of(id, asker, world, rules, events);
    let weapon = &rules.weapons[id];
    (id, world.resolve(weapon, &weapon.formulas, || asker, rules, &mut events.searched))
}

#[inline(always)]
fn fire_from_ship(
    world: &mut World,
    place: usize,
    (id, weapon): (Id<Weapon>, &Weapon),
    at: Vec2,
    lasts: u32,
    rules: &Rules,
    events: &mut Events,
) {
    let player = &world.players[place];
    let drift = if player.ship(rules).carried { world.drift(rules) } else { Vec2::ZERO };
    let (seat, facing) = (player.seat, player.stance.facing);
    let on_ship = weapon.beam.map(|_| ((-facing).turn(at - player.position), lasts));
    let random = launch(
        world,
        id,
        weapon,
        Mount { seat, at, facing, drift, on_ship },
        player.random,
        rules,
        events,
    );
    world.players[place].random = random;
}

/// Returns `random` as it then is.
pub fn launch(
    world: &mut World,
    id: Id<Weapon>,
    weapon: &Weapon,
    mount: Mount,
    mut random: Random,
    rules: &Rules,
    events: &mut Events,
) -> Random {
    let count = if weapon.is_plain { 1 } else { weapon.count };
    let first = -Angle((weapon.gap.0 / 2).wrapping_mul(count.saturating_sub(1)));
    for muzzle in &weapon.muzzles {
        for order in 0..count {
            if world.shots.len() + world.tracked_shots().len() >= rules.limits.shots as usize {
                events.cap_reached(Cap::Shots);
                return random;
            }
            let stray = Between { low: -weapon.jitter, high: weapon.jitter }.draw(&mut random);
            let angle = muzzle.angle + stray + first + Angle(weapon.gap.0.wrapping_mul(order));
            let velocity = (mount.facing + angle).vector(weapon.speed) + mount.drift;
            let shot =
                Shot::new(mount.seat, id, mount.at + mount.facing.turn(muzzle.offset), velocity);
            match &mut world.extras {
                Some(extras) if !weapon.is_plain => {
                    extras.shots.push(track(shot, weapon, mount, muzzle.offset, angle))
                }
                _ => world.shots.push(shot),
            }
        }
    }
    random
}

#[inline(never)]
fn track(shot: Shot, weapon: &Weapon, mount: Mount, offset: Vec2, angle: Angle) -> TrackedShot {
    let beam = weapon.beam.map(|length| Beam {
        direction: mount.facing + angle,
        length,
        full_length: length,
        mount: mount.on_ship.map(|(place, _)| (place + offset, angle)),
    });
    let lasts = mount.on_ship.map_or(weapon.every.ticks(), |(_, ticks)| ticks).min(weapon.life);
    TrackedShot {
        shot: Shot { velocity: if beam.is_some() { Vec2::ZERO } else { shot.velocity }, ..shot },
        life: if beam.is_some() { lasts } else { weapon.life },
        damage: weapon.damage,
        knockback: weapon.knockback,
        homing: weapon.homing,
        pierce: weapon.pierce,
        struck: Default::default(),
        target: None,
        beam,
    }
}
