//! Weighs flight plans against walls and dead ends.

use crate::SeatView;
use crate::point::Point;
use wingmate_sim::math::{Axis, Fx, Vec2};

const TICKS_A_STRIDE: f32 = 4.0;
/// For each tick of lead that a course needs, and each pixel of it that a wall stops.
const LEAD_COST: f32 = 10.0;
const BUMP_COST: f32 = 8.0;

/// What walls and dead ends add to the cost of a course.
pub fn cost_along(view: SeatView, course: &[(Point, f32)]) -> f32 {
    let SeatView { world, rules, player, scale, .. } = view;
    let Some(walls) = world.walls(rules).filter(|_| !view.is_format_1()) else { return 0.0 };
    let extent = view.ship().core.extent().min(Vec2::both(Fx::whole(64)));
    let scroll = view.passage.map_or(Point::default(), |_| scale.point(world.drift(rules)) * -1.0);
    let strides = (course.last().map_or(0.0, |&(_, end)| end) / TICKS_A_STRIDE).max(1.0) as u32;
    let (mut at, mut meant, mut cost) = (player.position + walls.origin, Point::default(), 0.0);
    for when in (1..=strides).map(|stride| stride as f32 * TICKS_A_STRIDE) {
        let next = Point::on_course(course, when) + scroll * when;
        let (from, step) = (at, scale.vector(next - meant).at_most(Fx::whole(128)));
        // A ship that terrain has caught flies out through it.
        let is_caught = walls.hold(at - walls.origin, extent);
        for axis in Axis::BOTH {
            let free =
                if is_caught { step[axis] } else { walls.map.sweep(at, extent, axis, step[axis]) };
            at[axis] = at[axis] + free;
        }
        let lead = view.passage.map_or(0.0, |passage| passage.lead_at(at));
        let bump = scale.point(from + step - at).length();
        cost += LEAD_COST * lead / strides as f32 + BUMP_COST * bump * 8.0 / (when + 4.0);
        meant = next;
    }
    cost
}
