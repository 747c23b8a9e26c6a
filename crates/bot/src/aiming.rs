//! Fights in a ship that aims apart from how it moves: it leads its target, keeps its distance,
//! and circles a crowd.

use crate::danger::Hazards;
use crate::point::Point;
use crate::{SeatView, pickups, routes, strafe, targets, wingmates};
use wingmate_sim::math::Angle;
use wingmate_sim::{Actor, Controls};

/// From an enemy's edge, if its weapon reaches so far.
const DISTANCE: f32 = 150.0;
/// It edges away from whatever hurts to touch and is nearer than this.
const ELBOW_ROOM: f32 = 90.0;
/// So many on the move are a crowd.
const CROWD: usize = 4;

pub fn fly(view: SeatView, hazards: &mut Hazards) -> Controls {
    hazards.gather(view, strafe::HORIZON, true);
    let target = targets::best(view);
    let is_unguarded = |pickup: &Actor| {
        !harmful(view).any(|it| view.scale.point(it.position - pickup.position).length() < 50.0)
    };
    let way = pickups::way_to_wreck_or_pickup(view, is_unguarded)
        .filter(|way| target.is_none() || targets::escort(view).is_none() || way.length() < 80.0)
        .map_or_else(
            || wingmates::way_within_link(view, way_to_post(view, target)),
            |way| way + away_from_harm(view),
        );
    let way = routes::round_terrain(view, target).unwrap_or(way);
    let (controls, velocity) = strafe::best_move(view, hazards, view.here() + way);
    let bomb = hazards.bomb(view, velocity);
    Controls {
        stick: controls.stick.aiming(target.map(|target| aim_at(view, target))),
        buttons: controls.buttons | bomb | view.trigger().when(target.is_some()),
    }
}

pub fn aim_at(view: SeatView, target: &Actor) -> Angle {
    Angle::of(targets::lead(view, target).to_vector())
}

pub fn is_in_range(view: SeatView, target: &Actor) -> bool {
    view.way_to(target.position).length() - view.radius_of(target) < view.reach()
}

fn way_to_post(view: SeatView, target: Option<&Actor>) -> Point {
    let size = view.field_size();
    let is_crowded = harmful(view).filter(|it| it.velocity != Default::default()).count() >= CROWD;
    let to_middle = size * 0.5 - view.here();
    match (target, targets::escort(view)) {
        (Some(target), _) if !is_in_range(view, target) => way_round(view, target),
        (_, Some(escort)) => {
            let to_escort = view.way_to(escort.position);
            let beside = target.map_or(to_escort * -1.0, |it| view.way_to(it.position) - to_escort);
            to_escort + beside.unit() * (view.radius_of(escort) + 35.0) + away_from_harm(view) * 0.5
        }
        // A wide circle draws those who give chase into one bunch, and has no corner to be caught in.
        (Some(_), None) if is_crowded && view.passage.is_none() => {
            let out = Point { x: -to_middle.x / size.x, y: -to_middle.y / size.y }.unit();
            let on = (out + out.turned_right() * 0.7).unit() * 0.34;
            to_middle + Point { x: on.x * size.x, y: on.y * size.y } + away_from_harm(view)
        }
        (Some(target), None) => way_round(view, target),
        (None, None) => to_middle + Point { x: 60.0 * view.places_from_middle(), y: 0.0 },
    }
}

/// To its best distance from the target, and some way round it.
pub fn way_round(view: SeatView, target: &Actor) -> Point {
    let way = view.way_to(target.position);
    let distance = view.radius_of(target) + DISTANCE.min(0.7 * view.reach());
    let (out, size) = ((way * -1.0).unit(), view.field_size());
    let post = way + (out + out.turned_right() * 0.3).unit() * distance;
    let goal = view.here() + post + away_from_harm(view);
    goal.kept_in(size, 20.0) - view.here()
}

fn away_from_harm(view: SeatView) -> Point {
    let room = ELBOW_ROOM.min(0.6 * view.reach());
    let pushes = harmful(view).map(|actor| {
        let way = view.way_to(actor.position);
        way.unit() * (way.length() - view.radius_of(actor) - room).min(0.0)
    });
    let push = pushes.fold(Point::default(), |sum, push| sum + push);
    push.unit() * (1.5 * push.length()).min(150.0)
}

/// Only the oldest, so that its thinking stays bounded.
fn harmful<'a>(view: SeatView<'a>) -> impl Iterator<Item = &'a Actor> {
    let hurts = move |it: &&Actor| it.on_screen && it.is_harmful(view.world.clock, view.rules);
    view.world.actors.iter().filter(hurts).take(128)
}
