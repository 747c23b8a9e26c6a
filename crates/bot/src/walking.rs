//! Fights on foot, where a ship faces the way that it last went.

use crate::danger::Hazards;
use crate::{SeatView, pickups, routes, strafe, targets, terrain};
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::{Actor, Buttons, Controls, Stick, extrapolate};

/// Past this, it dodges instead of keeping to its way.
const BEARABLE_DANGER: f32 = 400.0;
/// From an enemy's edge, if its weapon reaches so far.
const DISTANCE: f32 = 100.0;
/// Short, since an enemy has moved by the time that a shot has flown for longer.
const MOST_FLIGHT_TICKS: u32 = 30;

/// With no map: it gets in line with an enemy, turns to face it, and fires.
pub fn fight(view: SeatView, hazards: &mut Hazards) -> Controls {
    hazards.gather(view, strafe::HORIZON, true);
    let (target, in_line) = (targets::best(view), enemy_in_reach(view, true));
    let objective =
        pickups::way_to_wreck_or_pickup(view, |_| true).map(|way| view.scale.vector(way));
    let detour = routes::round_terrain(view, target).map(|way| view.scale.vector(way));
    let step = match (in_line, detour.or(objective), target) {
        (Some(way), ..) => step_to_face(view, way, Fx::whole(16)),
        (None, Some(way), _) => way,
        (None, None, Some(target)) => way_into_line(view, target),
        (None, None, None) => targets::escort(view)
            .filter(|escort| view.way_to(escort.position).length() > 70.0)
            .map_or(Vec2::ZERO, |escort| escort.position - view.player.position),
    };
    step_or_dodge(view, hazards, step, view.trigger().when(target.is_some()))
}

/// To the handiest of the four places from which it could hit the target.
fn way_into_line(view: SeatView, target: &Actor) -> Vec2 {
    let field = view.world.field(view.rules);
    let way = field.offset(view.player.position, target.position);
    let spare = view.scale.fx(DISTANCE).min(reach(view).fraction(3, 4));
    let distance = view.rules.actors[target.kind].shape.reach() + spare;
    let posts = [Angle::DOWN, Angle::LEFT, Angle::RIGHT, Angle::UP].map(|side| {
        let post = view.player.position + way + side.vector(distance);
        let inside = post.max(field.corner).min(field.corner + field.size);
        let step = inside - view.player.position;
        // A side with little room is a last resort.
        (step.length() + (post - inside).length() * Fx::whole(8), step)
    });
    posts.into_iter().min_by_key(|&(effort, _)| effort).map_or(way, |(_, step)| step)
}

/// Nothing, if it faces that way already.
pub fn step_to_face(view: SeatView, way: Vec2, length: Fx) -> Vec2 {
    let side = Angle::cardinal(way);
    if side == view.player.stance.facing { Vec2::ZERO } else { side.vector(length) }
}

/// Takes `step` unless that is dangerous. The hazards have been gathered.
pub fn step_or_dodge(view: SeatView, hazards: &Hazards, step: Vec2, buttons: Buttons) -> Controls {
    let SeatView { world, rules, player, scale, .. } = view;
    let (wanted, mut ahead) = (Controls { stick: stick_along(step), buttons }, *player);
    extrapolate(&mut ahead, wanted, 8, world, rules);
    let dash = view.way_to(ahead.position);
    let course = [(dash, 8.0), (dash, 20.0)];
    let walls = view.passage.map_or(0.0, |_| terrain::cost_along(view, &course) * 4.0);
    if hazards.along(&course, walls, BEARABLE_DANGER).is_some() {
        return wanted;
    }
    let goal = scale.point(player.position + step - world.view);
    let (dodge, velocity) = strafe::best_move(view, hazards, goal);
    let bomb = if view.is_format_1() { Buttons::NONE } else { hazards.bomb(view, velocity) };
    Controls { buttons: buttons | bomb, ..dodge }
}

fn muzzle(view: SeatView) -> Fx {
    view.weapon.and_then(|weapon| weapon.muzzles.first()).map_or(Fx::ZERO, |it| -it.offset.y)
}

fn reach(view: SeatView) -> Fx {
    let flight = view.weapon.map(|weapon| {
        weapon.beam.unwrap_or(weapon.speed * Fx::whole(weapon.life.min(MOST_FLIGHT_TICKS) as i32))
    });
    muzzle(view) + flight.unwrap_or_default()
}

/// The way to the nearest enemy that a swing or a shot could reach, if it faced it. One who
/// `is_careful` leaves out those behind walls, and those that a shot would start beyond.
pub fn enemy_in_reach<'a>(view: SeatView<'a>, is_careful: bool) -> Option<Vec2> {
    let weapon = view.weapon.filter(|weapon| !weapon.muzzles.is_empty())?;
    let (field, reach) = (view.world.field(view.rules), reach(view));
    let least = if is_careful && !weapon.melee { muzzle(view) } else { Fx::ZERO };
    // While an escort is in danger, it stops for nothing else.
    let threatens = |enemy, escort| targets::threatens(view, enemy, escort);
    let ward =
        targets::escort(view).filter(|escort| view.targets().any(|it| threatens(it, escort)));
    let is_pressing = |enemy: &&'a Actor| {
        ward.is_none_or(|ward| threatens(enemy, ward) || targets::is_upon_ship(view, enemy))
    };
    let in_reach = view.targets().filter(is_pressing).filter_map(|actor| {
        let way = field.offset(view.player.position, actor.position);
        let along = Angle::cardinal(way).vector(way.abs().x.max(way.abs().y).max(least).min(reach));
        let meets = view.rules.actors[actor.kind].shape.meets(weapon.shape, way - along);
        let is_open =
            || weapon.melee || targets::is_in_the_clear(view, view.player.position + along);
        (meets && (!is_careful || is_open())).then_some(way)
    });
    // With a friend in front of it, the button would talk instead.
    in_reach
        .min_by_key(|way| way.length_squared())
        .filter(|_| view.player.would_use(view.world, view.rules).is_none())
}

/// Keys toward `step`, leaving out an axis that is as good as done.
fn stick_along(step: Vec2) -> Stick {
    let key = |length: Fx| if length.abs() > Fx::ONE { length.0.signum() } else { 0 };
    Stick::toward(key(step.x), key(step.y))
}
