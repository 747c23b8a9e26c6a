//! Being hurt, revived and rewarded.

use super::weapons;
use crate::events::{Event, Events};
use crate::hit::{HazardId, Hit};
use crate::input::{Impact, MAX_SEATS};
use crate::math::{Angle, Vec2};
use crate::rules::{Powers, Reward, Rules};
use crate::time::Tick;
use crate::world::{Ending, Player, World};
use arrayvec::ArrayVec;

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
    let (seat, at) = (player.seat, player.position);
    events.hits.push(Hit { seat, hazard, impact: Impact::new(damage, recoil) });
    if let Some(way) = recoil {
        player.momentum = way.vector(rules.ship.recoil);
    }
    player.hits = player.hits.saturating_add(1);
    player.clean_since = now.next();
    player.protect(now, rules.ship.safe_after_hit);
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

/// Revives each wreck that a living teammate has reached.
pub fn rescue(world: &mut World, rules: &Rules, events: &mut Events) {
    if world.present().any(Player::is_down) {
        revive_reached(world, rules, events);
    }
}

#[inline(never)]
fn revive_reached(world: &mut World, rules: &Rules, events: &mut Events) {
    let field = world.field(rules);
    let able = world.players.iter().filter(|it| it.is_alive() && !it.is_shielded(world.clock));
    let rescuers: ArrayVec<Vec2, MAX_SEATS> = able.map(|player| player.position).collect();
    revive(world, rules, events, |wreck| {
        rescuers
            .iter()
            .any(|&at| field.offset(at, wreck).is_within(rules.ship.revive_reach, Vec2::ZERO))
    });
}

pub fn revive_all(world: &mut World, rules: &Rules, events: &mut Events) {
    revive(world, rules, events, |_| true);
}

fn revive(
    world: &mut World,
    rules: &Rules,
    events: &mut Events,
    is_reached: impl Fn(Vec2) -> bool,
) {
    let wrecks = world.players.iter_mut().filter(|player| player.is_down());
    for player in wrecks.filter(|wreck| world.lost_in.is_none() && is_reached(wreck.position)) {
        player.health = rules.ship.health.div_ceil(2);
        player.protect(world.clock, rules.ship.safe_on_arrival);
        events.push(Event::Revived { seat: player.seat, at: player.position });
    }
}

/// For the player at `place` in the world's list.
pub fn reward(
    world: &mut World,
    place: usize,
    reward: &Reward,
    rules: &Rules,
    events: &mut Events,
) {
    let (player, bomb_rack) =
        (&mut world.players[place], rules.ship.bomb.as_ref().map_or(0, |bomb| bomb.count));
    player.earn(reward.points);
    player.bombs = player.bombs.saturating_add(reward.bombs).min(bomb_rack);
    if reward.points > 0 {
        events.push_minor(Event::Bonus { seat: player.seat, points: reward.points });
    }
    if !player.is_alive() {
        return;
    }
    player.health = player.health.saturating_add(reward.health).min(rules.ship.health);
    if let Some(power) = reward.power {
        player.powers = player.powers.without(rules.powers[power].replaces) | Powers::only(power);
    }
    if let Some(damage) = reward.blast {
        weapons::blast(world, place, damage, rules, events);
    }
}

pub fn lose_if_all_down(world: &mut World, rules: &Rules) {
    let all_down = !world.present().any(Player::is_alive);
    if world.lost_in.is_none() && (!all_down || world.awaits_return()) {
        return;
    }
    let counted_down = world.lost_in.map(|ticks| ticks.saturating_sub(1));
    world.lost_in = counted_down.or(all_down.then_some(rules.defeat.linger));
    if world.lost_in == Some(0) {
        world.ending.get_or_insert(Ending::Lost);
    }
}
