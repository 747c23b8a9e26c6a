//! Moves shots and bullets, and settles what hits what. Ties go to the oldest, then the lowest seat.

use super::{actors, players};
use crate::bullets::{Region, Watch};
use crate::events::{Event, EventLog, Events};
use crate::input::MAX_SEATS;
use crate::math::{Fx, Vec2};
use crate::rules::Rules;
use crate::time::Tick;
use crate::world::{Actor, Player, World};
use arrayvec::ArrayVec;

pub fn advance_shots(world: &mut World, rules: &Rules, log: &mut EventLog) {
    world.shots.retain_mut(|shot| {
        shot.position += shot.velocity;
        let struck = |actor: &&mut Actor| touches(actor, shot.position, shot.radius, rules);
        let Some(actor) = world.actors.iter_mut().find(struck) else {
            return rules.arena.holds(shot.position, rules.arena.margin);
        };
        log.push_minor(Event::ActorHit { actor: actor.id, at: shot.position });
        actors::damage(actor, shot.damage, shot.seat, &mut world.players, rules, log);
        false
    });
}

fn touches(actor: &Actor, at: Vec2, radius: Fx, rules: &Rules) -> bool {
    at.is_within(rules.actors[actor.kind].radius + radius, actor.position)
        && !actor.gone
        && actor.is_on_screen(rules)
}

fn is_exposed(player: &Player, now: Tick) -> bool {
    player.is_alive() && !player.is_safe(now)
}

pub fn advance_bullets(world: &mut World, rules: &Rules, events: &mut Events) {
    let (ship, now) = (&rules.ship, world.tick);
    let reach = ship.graze.as_ref().map_or(ship.core, |graze| graze.radius.max(ship.core));
    let exposed = world.players.iter().filter(|player| is_exposed(player, now));
    let around = |player: &Player| Watch::new(player.position, reach + rules.largest_bullet);
    let watched: ArrayVec<Watch, MAX_SEATS> = exposed.map(around).collect();
    let field = Region::new(Vec2::ZERO, rules.arena.size, rules.arena.margin);
    world.bullets.advance(events.width, field, &watched, &mut events.nearby);

    for slot in events.nearby.slots() {
        if !world.bullets.holds(slot) {
            continue;
        }
        let (at, kind) = (world.bullets.position(slot), &rules.bullets[world.bullets.kind(slot)]);
        for player in &mut world.players {
            if !at.is_within(reach + kind.radius, player.position) || !is_exposed(player, now) {
                continue;
            }
            if at.is_within(ship.core + kind.radius, player.position) {
                let damage = if world.setup.harmless { 0 } else { kind.damage };
                players::hurt(player, damage, now, rules, &mut events.log);
                if !kind.pierces {
                    world.bullets.remove(slot);
                    break;
                }
            } else if let Some(graze) = &ship.graze
                && world.bullets.graze(slot)
            {
                player.earn(graze.points);
                player.grazes = player.grazes.saturating_add(1);
                events.log.push_minor(Event::Grazed { seat: player.seat, at });
            }
        }
    }
}

pub fn touch_actors(world: &mut World, rules: &Rules, log: &mut EventLog) {
    for player in world.players.iter_mut().filter(|player| is_exposed(player, world.tick)) {
        let touched =
            world.actors.iter().filter(|a| touches(a, player.position, rules.ship.core, rules));
        if let Some(damage) = touched.map(|a| rules.actors[a.kind].touch_damage).find(|&d| d > 0) {
            let damage = if world.setup.harmless { 0 } else { damage };
            players::hurt(player, damage, world.tick, rules, log);
        }
    }
}
