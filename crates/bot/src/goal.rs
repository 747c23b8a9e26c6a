//! Where a ship that always faces one way would like to be if nothing were in the way.

use crate::point::{Frame, Point};
use crate::{SeatView, targets};
use wingmate_sim::rules::Handling;
use wingmate_sim::{Actor, TICKS_PER_SECOND};

/// It makes for a pickup once that has come this far down the field.
const PICKUP_LINE: f32 = 0.5;

/// An enemy that has stayed behind the ship for this long won't come round by itself.
const LINGERING_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// At a teammate's wreck, or a pickup, or else under the handiest enemy, or else at its own post.
pub fn choose(view: SeatView) -> Point {
    let frame = Frame::facing(view.player.stance.facing, view.field_size());
    frame.in_field(choose_in(frame, view))
}

fn choose_in(frame: Frame, view: SeatView) -> Point {
    let SeatView { world, rules, player, scale, .. } = view;
    let place_of = |actor: &Actor| frame.place(scale.point(actor.position));
    let fall_of = |actor: &Actor| frame.way(scale.point(actor.velocity)).y;
    let (here, size) = (frame.place(view.here()), frame.size);
    let slides = matches!(player.handling(rules), Handling::Slide { .. });
    let is_at_leisure = !view.is_format_1() && !slides && view.targets().next().is_none();
    let is_wanted = |pickup: &Actor| {
        place_of(pickup).y > size.y * PICKUP_LINE || (is_at_leisure && fall_of(pickup).abs() < 0.1)
    };
    if let Some(way) = way_to_wreck_or_pickup(view, is_wanted).map(|way| frame.way(way)) {
        return Point { y: if slides { here.y } else { here.y + way.y }, ..here + way };
    }

    // Teammates keep posts across the field, so that they don't all chase one enemy.
    let ((place, team), escort) = (view.place_in_team(), targets::escort(view));
    let aside = (place - (team - 1.0) / 2.0) * 24.0;
    let own_post = Point {
        x: size.x * (place + 1.0) / (team + 1.0),
        y: size.y * (0.84 - 0.08 * (place % 2.0)),
    };
    let beside = |escort| place_of(escort) + Point { x: 2.0 * aside, y: 30.0 };
    let post = escort.map_or(own_post, beside);
    let post = Point { y: if slides { here.y } else { post.y }, ..post };
    let in_reach = view.targets().filter(|actor| place_of(actor).y < here.y - 40.0);
    let lines = in_reach.clone().map(|actor| {
        let x = firing_line(view, frame, actor, here);
        let effort = (x - here.x).abs() + 1.5 * (x - post.x).abs();
        if view.is_format_1() {
            return (effort, x + aside);
        }
        // Each keeps to its own side of the target, but not so far as to miss.
        let width = 0.6 * view.radius_of(actor);
        (effort - 2.5 * targets::urgency(view, actor, escort), x + aside.max(-width).min(width))
    });
    let Some((_, x)) = lines.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        let lingers = |actor: &&Actor| {
            let has_stayed =
                world.clock.since(actor.born) > LINGERING_TICKS && fall_of(actor).abs() < 0.1;
            has_stayed || escort.is_some_and(|escort| targets::threatens(view, actor, escort))
        };
        let behind = view.targets().filter(|_| !slides).find(lingers);
        return behind.map_or(post, |actor| place_of(actor) + Point { x: 0.0, y: 80.0 });
    };
    // It comes up the field as far as its shots need.
    let range = view.range().unwrap_or(size.y);
    let lowest = in_reach.map(|actor| place_of(actor).y).reduce(f32::max).filter(|_| !slides);
    let y = lowest.map_or(post.y, |lowest| {
        let has_closed_in = lowest > post.y - 40.0 && escort.is_some();
        (if has_closed_in { lowest + 70.0 } else { post.y }).min(lowest + 0.9 * range)
    });
    Point { x, y }
}

/// The way to the nearest wreck, or else to the nearest pickup that no teammate is nearer to.
pub fn way_to_wreck_or_pickup(view: SeatView, is_wanted: impl Fn(&Actor) -> bool) -> Option<Point> {
    let (SeatView { world, rules, player, .. }, field) = (view, view.world.field(view.rules));
    let way_to = |at| field.offset(player.position, at);
    let wrecks =
        world.present().filter(|other| !other.can_fly()).map(|wreck| way_to(wreck.position));
    let is_ours = |actor: &&Actor| {
        let living =
            world.players.iter().filter(|other| other.is_alive() && actor.is_for(other.seat));
        let nearest = living
            .min_by_key(|other| field.offset(other.position, actor.position).length_squared());
        nearest.is_some_and(|nearest| nearest.seat == player.seat)
    };
    let pickups = world
        .actors
        .iter()
        .filter(|actor| rules.actors[actor.kind].pickup.is_some() && actor.on_screen);
    let pickups = pickups
        .filter(is_ours)
        .filter(|pickup| is_wanted(pickup))
        .map(|pickup| way_to(pickup.position));
    let nearest = wrecks.min_by_key(|way| way.length_squared());
    nearest
        .or_else(|| pickups.min_by_key(|way| way.length_squared()))
        .map(|way| view.scale.point(way))
}

/// A shot would knock it back up, out of reach.
pub fn is_under_falling_pickup(view: SeatView) -> bool {
    view.world.actors.iter().any(|actor| {
        view.rules.actors[actor.kind].juggle.is_some() && {
            let frame = Frame::facing(view.player.stance.facing, view.field_size());
            let way = frame.way(view.scale.point(actor.position - view.player.position));
            way.x.abs() < 50.0 && (-280.0..-60.0).contains(&way.y)
        }
    })
}

/// The x at which a shot fired now would meet the actor.
fn firing_line(view: SeatView, frame: Frame, actor: &Actor, from: Point) -> f32 {
    let shot_speed = view.shot_speed().unwrap_or(8.0);
    let at = frame.place(view.scale.point(actor.position));
    let velocity = frame.way(view.scale.point(actor.velocity));
    // Few things keep a sideways speed for long.
    at.x + velocity.x * ((from.y - at.y) / (shot_speed + velocity.y).max(1.0)).min(30.0)
}
