//! Joining, steering, being hurt and being revived.

use crate::events::{Event, EventLog};
use crate::input::{Buttons, Change, Controls, Seat, TickInput};
use crate::math::{Fx, Vec2};
use crate::rules::{Handling, Reward, Rules};
use crate::time::{Period, Tick};
use crate::world::{Ending, Player, World};

pub fn take_input(world: &mut World, rules: &Rules, input: &TickInput) {
    world.players.iter_mut().for_each(|player| player.pressed = Buttons::NONE);
    for &change in input.changes() {
        let (Change::Controls(seat, _) | Change::Join(seat) | Change::Leave(seat)) = change;
        let index = match (world.players.binary_search_by_key(&seat, |player| player.seat), change)
        {
            (Ok(index), _) => index,
            (Err(index), Change::Join(_)) => {
                world.players.insert(index, newcomer(seat, rules));
                index
            }
            (Err(_), _) => continue,
        };
        let player = &mut world.players[index];
        match change {
            Change::Controls(_, controls) if player.present => {
                player.pressed = player.pressed | controls.buttons.without(player.controls.buttons);
                player.controls = controls;
            }
            Change::Join(_) if !player.present => {
                player.present = true;
                player.clean_since = world.tick;
                player.protect(world.tick, rules.ship.safe_on_arrival);
            }
            Change::Leave(_) => {
                (player.present, player.controls) = (false, Controls::default());
                player.velocity = Vec2::ZERO;
            }
            Change::Controls(..) | Change::Join(_) => {}
        }
    }
}

fn newcomer(seat: Seat, rules: &Rules) -> Player {
    // The first in the middle, the others to the right and the left in turn.
    let rank = seat.index().div_ceil(2) as i32;
    let places_right = if seat.index() % 2 == 1 { rank } else { -rank };
    let aside = rules.ship.half_size * Fx::whole(3 * places_right);
    let start = rules.ship.start.scaled(rules.arena.size) + Vec2::new(aside, Fx::ZERO);
    Player {
        seat,
        present: false,
        controls: Controls::default(),
        pressed: Buttons::NONE,
        position: keep_on_screen(start, rules),
        velocity: Vec2::ZERO,
        health: rules.ship.health,
        safe_until: Tick(0),
        bombs: rules.ship.bomb.as_ref().map_or(0, |bomb| bomb.count),
        bomb_ready: Tick(0),
        reload: Period(0),
        score: 0,
        kills: 0,
        grazes: 0,
        hits: 0,
        clean_since: Tick(0),
    }
}

fn keep_on_screen(at: Vec2, rules: &Rules) -> Vec2 {
    let (inset, size) = (rules.ship.half_size, rules.arena.size);
    Vec2::new(at.x.min(size.x - inset).max(inset), at.y.min(size.y - inset).max(inset))
}

impl Rules {
    /// How far a ship under these controls tries to move in a tick.
    pub fn ship_velocity(&self, controls: Controls) -> Vec2 {
        let Handling::Direct { speed, focus_speed } = self.ship.handling;
        match focus_speed.filter(|_| controls.buttons.has(Buttons::FOCUS)) {
            Some(focus_speed) => controls.stick.vector().scaled(focus_speed),
            None => controls.stick.vector().scaled(speed) + self.arena.drift(),
        }
    }
}

pub fn steer(world: &mut World, rules: &Rules) {
    for player in world.players.iter_mut().filter(|player| player.is_alive()) {
        let to = keep_on_screen(player.position + rules.ship_velocity(player.controls), rules);
        (player.velocity, player.position) = (to - player.position, to);
    }
}

pub fn hurt(player: &mut Player, damage: u32, now: Tick, rules: &Rules, log: &mut EventLog) {
    player.health = player.health.saturating_sub(damage);
    player.hits = player.hits.saturating_add(1);
    player.clean_since = now.next();
    player.protect(now, rules.ship.safe_after_hit);
    let (seat, at) = (player.seat, player.position);
    log.push_minor(Event::ShipHit { seat, at, hits: player.hits });
    if player.health == 0 {
        player.velocity = Vec2::ZERO;
        log.push(Event::ShipDown { seat, at });
    }
}

/// Revives each wreck that a living teammate has reached.
pub fn rescue(world: &mut World, rules: &Rules, log: &mut EventLog) {
    if !world.players.iter().any(Player::is_down) {
        return;
    }
    let living = world.players.iter().filter(|player| player.is_alive());
    let rescuers: arrayvec::ArrayVec<Vec2, { crate::MAX_SEATS }> =
        living.map(|player| player.position).collect();
    for wreck in world.players.iter_mut().filter(|player| player.is_down()) {
        if rescuers.iter().any(|at| at.is_within(rules.ship.revive_reach, wreck.position)) {
            revive(wreck, world.tick, rules, log);
        }
    }
}

pub fn revive_all(world: &mut World, rules: &Rules, log: &mut EventLog) {
    for wreck in world.players.iter_mut().filter(|player| player.is_down()) {
        revive(wreck, world.tick, rules, log);
    }
}

fn revive(player: &mut Player, now: Tick, rules: &Rules, log: &mut EventLog) {
    player.health = rules.ship.health.div_ceil(2);
    player.protect(now, rules.ship.safe_on_arrival);
    log.push(Event::Revived { seat: player.seat, at: player.position });
}

pub fn reward(world: &mut World, reward: &Reward, rules: &Rules, log: &mut EventLog) {
    let bomb_rack = rules.ship.bomb.as_ref().map_or(0, |bomb| bomb.count);
    for player in world.players.iter_mut().filter(|player| player.present) {
        player.earn(reward.points);
        player.bombs = player.bombs.saturating_add(reward.bombs).min(bomb_rack);
        if player.is_alive() {
            player.health = player.health.saturating_add(reward.health).min(rules.ship.health);
        }
        if reward.points > 0 {
            log.push_minor(Event::Bonus { seat: player.seat, points: reward.points });
        }
    }
}

pub fn lose_if_all_down(world: &mut World) {
    if !world.players.iter().any(Player::is_alive) {
        world.ending.get_or_insert(Ending::Lost);
    }
}
