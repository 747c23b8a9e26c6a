//! Players' guns and bombs.

use super::{actors, patterns};
use crate::events::{Cap, Event, EventLog};
use crate::input::Buttons;
use crate::rules::Rules;
use crate::time::Period;
use crate::world::{Shot, World};

pub fn fire(world: &mut World, rules: &Rules, log: &mut EventLog) {
    for player in world.players.iter_mut().filter(|player| player.is_alive()) {
        let focus_weapon = rules.ship.focus_weapon.as_ref().filter(|_| player.is_focused(rules));
        let Some(weapon) = focus_weapon.or(rules.ship.weapon.as_ref()) else { continue };
        if player.controls.buttons.has(Buttons::FIRE) && player.reload < Period::TICK {
            player.reload.0 = player.reload.0.saturating_add(weapon.every.0);
            log.push(Event::ShipFired { seat: player.seat });
            for muzzle in &weapon.muzzles {
                if world.shots.len() >= rules.limits.shots as usize {
                    log.cap_reached(Cap::Shots);
                    break;
                }
                world.shots.push(Shot {
                    seat: player.seat,
                    look: weapon.look,
                    position: player.position + muzzle.offset,
                    velocity: muzzle.velocity + rules.arena.drift(),
                    radius: weapon.radius,
                    damage: weapon.damage,
                });
            }
        }
        player.reload.0 = player.reload.0.saturating_sub(Period::TICK.0);
    }
}

pub fn drop_bombs(world: &mut World, rules: &Rules, log: &mut EventLog) {
    let Some(bomb) = &rules.ship.bomb else { return };
    for index in 0..world.players.len() {
        let (player, now) = (&mut world.players[index], world.tick);
        let ready = player.is_alive() && player.bombs > 0 && player.bomb_ready <= now;
        if !ready || !player.pressed.has(Buttons::BOMB) {
            continue;
        }
        player.bombs -= 1;
        player.bomb_ready = now.plus(bomb.safe);
        player.clean_since = now.next();
        player.protect(now, bomb.safe);
        let seat = player.seat;
        log.push(Event::Bombed { seat, at: player.position });
        patterns::clear_bullets(world, 0, log);
        for actor in world.actors.iter_mut().filter(|actor| actor.is_on_screen(rules)) {
            actors::damage(actor, bomb.damage, seat, &mut world.players, rules, log);
        }
    }
}
