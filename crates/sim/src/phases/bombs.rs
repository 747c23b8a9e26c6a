//! Players' bombs.

use super::{actors, patterns, scripts};
use crate::events::{Event, Events};
use crate::input::Buttons;
use crate::math::Shape;
use crate::rules::{Bomb, Rules};
use crate::world::{Asker, Player, Runner, World};

pub fn drop(world: &mut World, rules: &Rules, events: &mut Events) {
    for place in 0..world.players.len() {
        if world.players[place].pressed.has(Buttons::BOMB) {
            drop_one(world, place, rules, events);
        }
    }
}

#[inline(never)]
fn drop_one(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let (player, now) = (&world.players[place], world.clock);
    let is_ready = player.is_alive() && player.bomb_ready <= now;
    let Some(bomb) = player.ship(rules).bomb.as_ref().filter(|_| is_ready) else { return };
    let (asker, searched) = (Asker::player(player, world), &mut events.searched);
    let is_free = is_free(bomb, asker, world, rules, searched);
    if player.bombs == 0 && !is_free {
        return;
    }
    let bomb = world.resolve(bomb, &bomb.formulas, || asker, rules, searched);
    let player = &mut world.players[place];
    if !is_free {
        (player.bombs, player.clean_since) = (player.bombs - 1, now.next());
    }
    player.bomb_ready = now.plus(bomb.safe);
    player.protect(now, bomb.safe);
    if let Some(script) = bomb.script {
        let runner = Runner::for_ship(script, player);
        scripts::start(world, runner, rules, events);
    }
    blast(world, place, &bomb, rules, events);
}

fn is_free(bomb: &Bomb, asker: Asker, world: &World, rules: &Rules, searched: &mut u32) -> bool {
    (bomb.free.as_ref())
        .is_some_and(|free| world.working_out(asker, rules, searched, |value| free.holds(value)))
}

/// Whether a bomb would cost this player nothing just now.
pub fn has_free_bomb(player: &Player, world: &World, rules: &Rules) -> bool {
    let bomb = player.ship(rules).bomb.as_ref().filter(|bomb| bomb.free.is_some());
    bomb.is_some_and(|bomb| is_free(bomb, Asker::player(player, world), world, rules, &mut 0))
}

/// Clears the bullets, and hurts the enemies on screen: all of them, or those `within` reach.
pub fn blast(
    world: &mut World,
    place: usize,
    &Bomb { damage, within, points_per_bullet: points, .. }: &Bomb,
    rules: &Rules,
    events: &mut Events,
) {
    let Player { seat, position: at, .. } = world.players[place];
    events.push(Event::Bombed { seat, at });
    match within {
        Some(reach) => patterns::clear_bullets_near(world, at, reach, points, rules, events),
        None => patterns::clear_bullets(world, points, events),
    }
    for index in 0..world.actors.len() {
        let actor = &world.actors[index];
        let reaches =
            |reach| rules.actors[actor.kind].shape.meets(Shape::circle(reach), actor.position - at);
        if actor.on_screen && within.is_none_or(reaches) {
            actors::damage(world, index, damage, seat, rules, events);
        }
    }
}
