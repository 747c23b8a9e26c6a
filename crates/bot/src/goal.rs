//! Where a ship that faces up would like to be if nothing were in the way.

use crate::SeatView;
use crate::point::Point;
use wingmate_sim::Actor;
use wingmate_sim::rules::Handling;

/// It makes for a pickup once that has come this far down the field.
const PICKUP_LINE: f32 = 0.5;

/// At a teammate's wreck, or a pickup, or else under the handiest enemy, or else at its own post.
pub fn choose(view: SeatView) -> Point {
    let (SeatView { world, rules, player }, scale) = (view, view.scale());
    let (here, size) = (scale.point(player.position), scale.point(rules.arena.size));
    let slides = matches!(rules.ship.handling, Handling::Slide { .. });
    if let Some(way) =
        way_to_wreck_or_pickup(view, |actor| scale.length(actor.position.y) > size.y * PICKUP_LINE)
    {
        return Point { y: if slides { here.y } else { here.y + way.y }, ..here + way };
    }

    // Teammates keep posts across the field, so that they don't all chase one enemy.
    let (place, team) = view.place_in_team();
    let post = Point {
        x: size.x * (place + 1.0) / (team + 1.0),
        y: if slides { here.y } else { size.y * (0.84 - 0.08 * (place % 2.0)) },
    };
    let in_reach =
        |actor: &&Actor| view.is_target(actor) && scale.length(actor.position.y) < here.y - 40.0;
    let effort = |x: f32| (x - here.x).abs() + 1.5 * (x - post.x).abs();
    let firing_lines =
        world.actors.iter().filter(in_reach).map(|actor| firing_line(view, actor, here));
    let x = firing_lines.min_by(|a, b| effort(*a).total_cmp(&effort(*b)));
    let aside = (place - (team - 1.0) / 2.0) * 24.0;
    // It comes up the field as far as its shots need.
    let range =
        view.weapon().map_or(size.y, |weapon| scale.length(weapon.speed) * weapon.life as f32);
    let lowest = world
        .actors
        .iter()
        .filter(in_reach)
        .map(|actor| scale.length(actor.position.y))
        .reduce(f32::max);
    let y = lowest.filter(|_| !slides).map_or(post.y, |lowest| post.y.min(lowest + 0.9 * range));
    Point { x: x.map_or(post.x, |x| x + aside), y }
}

/// The way to the nearest wreck, or else to the nearest pickup that no teammate is nearer to.
pub fn way_to_wreck_or_pickup(view: SeatView, is_wanted: impl Fn(&Actor) -> bool) -> Option<Point> {
    let (SeatView { world, rules, player }, field) = (view, view.world.field(view.rules));
    let way_to = |at| field.offset(player.position, at);
    let wrecks =
        world.players.iter().filter(|other| other.is_down()).map(|wreck| way_to(wreck.position));
    let is_ours = |actor: &&Actor| {
        let living = world.players.iter().filter(|other| other.is_alive());
        let nearest = living
            .min_by_key(|other| field.offset(other.position, actor.position).length_squared());
        nearest.is_some_and(|nearest| nearest.seat == player.seat)
    };
    let pickups = world.actors.iter().filter(|actor| {
        rules.actors[actor.kind].pickup.is_some() && actor.on_screen && is_wanted(actor)
    });
    let pickups = pickups.filter(is_ours).map(|pickup| way_to(pickup.position));
    let nearest = wrecks.min_by_key(|way| way.length_squared());
    nearest
        .or_else(|| pickups.min_by_key(|way| way.length_squared()))
        .map(|way| view.scale().point(way))
}

/// A shot would knock it back up, out of reach.
pub fn is_under_falling_pickup(view: SeatView) -> bool {
    view.world.actors.iter().any(|actor| {
        let way = view.scale().point(actor.position - view.player.position);
        view.rules.actors[actor.kind].juggle.is_some()
            && way.x.abs() < 50.0
            && (-280.0..-60.0).contains(&way.y)
    })
}

/// The x at which a shot fired now would meet the actor.
fn firing_line(view: SeatView, actor: &Actor, from: Point) -> f32 {
    let scale = view.scale();
    let shot_speed = view.weapon().map_or(8.0, |weapon| scale.length(weapon.speed));
    let (at, velocity) = (scale.point(actor.position), scale.point(actor.velocity));
    // Few things keep a sideways speed for long.
    at.x + velocity.x * ((from.y - at.y) / (shot_speed + velocity.y).max(1.0)).min(30.0)
}
