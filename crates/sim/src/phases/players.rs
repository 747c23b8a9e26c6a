//! Being hurt, revived and rewarded.

use super::{bombs, checkpoints, loadouts, variables};
use crate::events::{Event, Events};
use crate::hit::{HazardId, Hit};
use crate::input::{Impact, MAX_SEATS};
use crate::math::{Angle, Fx, Vec2};
use crate::rules::{Bomb, Graze, Powers, Reward, Rules};
use crate::time::Tick;
use crate::world::{Asker, Player, World};
use arrayvec::ArrayVec;

const MAX_SPARE_LIVES: u32 = 98;

pub struct Cause {
    pub hazard: Option<HazardId>,
    pub damage: u32,
    /// The way that it throws the ship.
    pub recoil: Option<Angle>,
}

/// `items` are the party's powers, which a hit can't take.
#[inline]
pub fn hurt(
    player: &mut Player,
    Cause { hazard, damage, recoil }: Cause,
    items: Powers,
    now: Tick,
    rules: &Rules,
    events: &mut Events,
) {
    events.hits.push(Hit { seat: player.seat, hazard, impact: Impact::new(damage, recoil) });
    if let Some(way) = recoil {
        player.momentum = way.vector(player.ship(rules).recoil);
    }
    wound(player, damage, items, now, rules, events);
}

/// By itself, for a script's blow: no screen can have shown that otherwise, so it is never reviewed.
pub fn wound(
    player: &mut Player,
    damage: u32,
    items: Powers,
    now: Tick,
    rules: &Rules,
    events: &mut Events,
) {
    let (ship, seat, at) = (player.ship(rules), player.seat, player.position);
    player.hits = player.hits.saturating_add(1);
    player.clean_since = now.next();
    player.protect(now, ship.safe_after_hit);
    events.push_minor(Event::ShipHit { seat, at, hits: player.hits });
    if let Some((shield, _)) =
        player.powers.iter(rules).find(|(_, power)| power.shield && damage > 0)
    {
        player.powers = player.powers.without(Powers::only(shield));
        return events.push(Event::ShieldLost { seat, at });
    }
    player.health = player.health.saturating_sub(damage);
    if player.health == 0 {
        events.push(Event::ShipDown { seat, at });
        player
            .sidearms(items, rules)
            .for_each(|(_, at)| events.push(Event::SidearmLost { seat, at }));
        (player.velocity, player.momentum, player.powers) = Default::default();
    }
}

pub fn graze(player: &mut Player, graze: &Graze, at: Vec2, events: &mut Events) {
    player.earn(graze.points);
    player.grazes = player.grazes.saturating_add(1);
    events.push_minor(Event::Grazed { seat: player.seat, at });
}

/// Revives each wreck that a living teammate has reached.
pub fn rescue(world: &mut World, rules: &Rules, events: &mut Events) {
    if world.present().any(Player::is_down) {
        revive_reached(world, rules, events);
    }
}

#[inline(never)]
fn revive_reached(world: &mut World, rules: &Rules, events: &mut Events) {
    let field = world.field(rules);
    let able = world.players.iter().enumerate();
    let able = able.filter(|(_, it)| it.is_alive() && !it.is_shielded(world.clock));
    let rescuers: ArrayVec<(usize, Vec2, Fx), MAX_SEATS> =
        able.map(|(place, it)| (place, it.position, it.revive_reach(rules))).collect();
    for place in 0..world.players.len() {
        let wreck = world.players[place].position;
        let reaches = |&&(_, at, reach): &&_| field.offset(at, wreck).is_within(reach, Vec2::ZERO);
        if let Some(&(rescuer, ..)) = rescuers.iter().find(reaches)
            && revive(world, place, rules, events)
        {
            world.players[rescuer].count(|it| &mut it.revives);
        }
    }
}

pub fn revive_all(world: &mut World, rules: &Rules, events: &mut Events) {
    (0..world.players.len()).for_each(|place| _ = revive(world, place, rules, events));
}

/// False unless the player was a wreck that could be.
fn revive(world: &mut World, place: usize, rules: &Rules, events: &mut Events) -> bool {
    let player = &mut world.players[place];
    let can_be = player.is_down() && world.lost_in.is_none();
    if can_be {
        player.health = player.full_health(rules).div_ceil(2);
        player.protect(world.clock, player.ship(rules).safe_on_arrival);
        events.push(Event::Revived { seat: player.seat, at: player.position });
    }
    can_be
}

/// For the player at `place` in the world's list. `asker` is whatever gives it.
pub fn reward(
    world: &mut World,
    place: usize,
    reward: &Reward,
    mut asker: Asker,
    rules: &Rules,
    events: &mut Events,
) {
    asker.subject.player = Some(world.players[place].seat);
    let bomb_rack = loadouts::bomb_rack(world, place, rules, events);
    let reward = world.resolve(reward, &reward.formulas, || asker, rules, &mut events.searched);
    if !reward.assignments.is_empty() {
        variables::assign(world, &reward.assignments, asker, None, rules, events);
    }
    let player = &mut world.players[place];
    let points = player.earn(reward.points);
    player.bombs = player.bombs.saturating_add(reward.bombs).min(bomb_rack);
    if let Some(loadout) = &mut player.loadout {
        loadout.spare_lives = loadout.spare_lives.saturating_add(reward.lives).min(MAX_SPARE_LIVES);
    }
    if points > 0 {
        events.push_minor(Event::Bonus { seat: player.seat, points });
    }
    if !player.is_alive() {
        return;
    }
    player.health = player.health.saturating_add(reward.health).min(player.full_health(rules));
    if let Some(power) = reward.power {
        player.powers = player.powers.without(rules.powers[power].replaces) | Powers::only(power);
    }
    if let Some(damage) = reward.blast {
        bombs::blast(world, place, &Bomb { damage, ..Bomb::default() }, rules, events);
    }
}

#[inline(always)]
pub fn lose_if_all_down(world: &mut World, rules: &Rules, events: &mut Events) {
    let all_down = !world.present().any(Player::can_fly);
    if world.lost_in.is_none() && (!all_down || world.awaits_return()) {
        return;
    }
    let counted_down = world.lost_in.map(|ticks| ticks.saturating_sub(1));
    world.lost_in = counted_down.or(all_down.then_some(rules.defeat.linger));
    if world.lost_in == Some(0) && world.ending.is_none() {
        checkpoints::offer_to_continue(world, rules, events);
    }
}
