//! Where a ship that always faces one way would like to be if nothing were in the way.

use crate::point::{Frame, Point};
use crate::{SeatView, pickups, targets, wingmates};
use wingmate_sim::rules::Handling;
use wingmate_sim::{Actor, TICKS_PER_SECOND};

/// It makes for a pickup once that has come this far down the field.
const PICKUP_LINE: f32 = 0.5;

/// An enemy that has stayed behind the ship for this long won't come round by itself.
const LINGERING_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// It weighs the lines of fire through only the oldest so many enemies, so that its thinking stays bounded.
const MOST_IN_LINE: usize = 24;
/// What it would fly to shoot past something that can't be hurt, and to pierce one more enemy.
const BLOCKED_LINE: f32 = 400.0;
const PIERCED_ENEMY: f32 = 60.0;

/// At a teammate's wreck, or a pickup, or else under the handiest enemy, or else at its own post.
pub fn choose(view: SeatView) -> Point {
    let frame = Frame::facing(view.player.stance.facing, view.field_size());
    if let Some(place) = wreck_or_pickup_in(frame, view) {
        return frame.in_field(place);
    }
    let (post, here) = (frame.in_field(post_in(frame, view)), view.here());
    if view.is_format_1() { post } else { here + wingmates::way_within_link(view, post - here) }
}

fn wreck_or_pickup_in(frame: Frame, view: SeatView) -> Option<Point> {
    let slides = matches!(view.player.handling(view.rules), Handling::Slide { .. });
    let is_at_leisure = !view.is_format_1() && !slides && view.targets().next().is_none();
    let is_wanted = |pickup: &Actor| {
        let falls_fast =
            !view.is_format_1() && frame.way(view.scale.point(pickup.velocity)).y > 1.0;
        frame.place(view.scale.point(pickup.position)).y > frame.size.y * PICKUP_LINE
            || is_at_leisure
            || (falls_fast && pickups::gives_power(view, pickup))
    };
    let way = frame.way(pickups::way_to_wreck_or_pickup(view, is_wanted)?);
    Some(frame.place(view.here()) + Point { y: if slides { 0.0 } else { way.y }, ..way })
}

fn post_in(frame: Frame, view: SeatView) -> Point {
    let SeatView { world, rules, player, scale, .. } = view;
    let place_of = |actor: &Actor| frame.place(scale.point(actor.position));
    let fall_of = |actor: &Actor| frame.way(scale.point(actor.velocity)).y;
    let (here, size) = (frame.place(view.here()), frame.size);
    let slides = matches!(player.handling(rules), Handling::Slide { .. });
    // Teammates keep posts across the field, so that they don't all chase one enemy.
    let ((place, team), escort) = (view.place_in_team(), targets::escort(view));
    let aside = view.places_from_middle() * 24.0;
    let own_post = Point {
        x: size.x * (place + 1.0) / (team + 1.0),
        y: size.y * (0.84 - 0.08 * (place % 2.0)),
    };
    let beside = |escort| place_of(escort) + Point { x: 2.0 * aside, y: 30.0 };
    let post = escort.map_or(own_post, beside);
    let post = Point { y: if slides { here.y } else { post.y }, ..post };
    let in_reach = view.targets().filter(|actor| place_of(actor).y < here.y - 40.0);
    let most = if view.is_format_1() { usize::MAX } else { MOST_IN_LINE };
    let lines = in_reach.clone().take(most).map(|actor| {
        let x = firing_line(view, frame, actor, here);
        let effort = (x - here.x).abs() + 1.5 * (x - post.x).abs();
        if view.is_format_1() {
            return (effort, x + aside);
        }
        // Each keeps to its own side of the target, but not so far as to miss.
        let (width, effort) =
            (0.6 * view.radius_of(actor), effort - 2.5 * targets::urgency(view, actor, escort));
        let own = aside.max(-width).min(width);
        let sides = [own, -1.3 * width, 1.3 * width].map(|side| {
            (effort + (side - own).abs() + others_in_line(view, frame, actor, side), x + side)
        });
        sides.into_iter().fold(sides[0], |best, side| if side.0 < best.0 { side } else { best })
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

/// What the others in the line of fire add to the effort, for shots that pass so far beside its middle.
fn others_in_line(view: SeatView, frame: Frame, target: &Actor, side: f32) -> f32 {
    let Some(weapon) = view.weapon else { return 0.0 };
    let enemies =
        view.world.actors.iter().filter(|it| it.on_screen && !view.rules.actors[it.kind].friendly);
    let (mut blockers, mut others) = (0, 0);
    for other in enemies.take(MOST_IN_LINE).filter(|other| other.id != target.id) {
        let is_target = view.is_target(other);
        if is_target && weapon.pierce == 0 {
            continue;
        }
        let way = frame.way(view.scale.point(other.position - target.position));
        if (way.x - side).abs() < view.radius_of(other) + view.scale.radius(weapon.shape) {
            others += u32::from(is_target);
            blockers +=
                u32::from(!is_target && way.y + view.radius_of(other) > view.radius_of(target));
        }
    }
    weapon
        .pierce
        .checked_sub(blockers)
        .map_or(BLOCKED_LINE, |spare| -PIERCED_ENEMY * others.min(spare) as f32)
}
