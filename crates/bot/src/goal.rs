//! Where the bot would like to be if nothing were in the way.

use crate::point::Point;
use wingmate_sim::{Actor, Player, Rules, World};

/// At a teammate's wreck, or else under the handiest enemy, or else at its own post.
pub fn choose(world: &World, rules: &Rules, player: &Player) -> Point {
    let (here, size) = (Point::from(player.position), Point::from(rules.arena.size));
    let wrecks =
        world.players.iter().filter(|other| other.is_down()).map(|w| Point::from(w.position));
    if let Some(wreck) = wrecks.min_by(|a, b| (*a - here).length().total_cmp(&(*b - here).length()))
    {
        return wreck;
    }

    // Teammates keep posts across the field, so that they don't all chase one enemy.
    let place = world.present().position(|other| other.seat == player.seat).unwrap_or(0) as f32;
    let team = world.present().count() as f32;
    let post = Point {
        x: size.x * (place + 1.0) / (team + 1.0),
        y: size.y * (0.84 - 0.08 * (place % 2.0)),
    };
    let in_reach = |actor: &&Actor| {
        actor.health > 0 && actor.is_on_screen(rules) && actor.position.y.to_f32() < here.y - 40.0
    };
    let effort = |x: f32| (x - here.x).abs() + 1.5 * (x - post.x).abs();
    let firing_lines =
        world.actors.iter().filter(in_reach).map(|actor| firing_line(actor, here, rules));
    let x = firing_lines.min_by(|a, b| effort(*a).total_cmp(&effort(*b)));
    let aside = (place - (team - 1.0) / 2.0) * 24.0;
    Point { x: x.map_or(post.x, |x| x + aside), y: post.y }
}

/// The x at which a shot fired now would meet the actor.
fn firing_line(actor: &Actor, from: Point, rules: &Rules) -> f32 {
    let muzzle = rules.ship.weapon.as_ref().and_then(|weapon| weapon.muzzles.first());
    let shot_speed = muzzle.map_or(8.0, |muzzle| muzzle.velocity.length().to_f32());
    let (at, velocity) = (Point::from(actor.position), Point::from(actor.velocity));
    at.x + velocity.x * (from.y - at.y) / (shot_speed + velocity.y).max(1.0)
}
