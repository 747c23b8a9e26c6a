//! Which enemy matters most, and which ally needs guarding.

use crate::SeatView;
use crate::point::Point;
use wingmate_sim::Actor;
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::rules::Target;

/// An enemy this near an ally is a threat to it, whatever it is after.
const THREATENING: f32 = 110.0;
/// It looks for a clear shot at only so many of the best targets.
const MOST_LINES_TRIED: usize = 6;

/// Allies that can be hurt, other than a ship's own followers and the parts of others.
pub fn escorts<'a>(view: SeatView<'a>) -> impl Iterator<Item = &'a Actor> {
    let actors = if view.rules.parts_in_use.allies { &view.world.actors[..] } else { &[] };
    actors.iter().filter(move |actor| {
        let kind = &view.rules.actors[actor.kind];
        kind.is_ally && actor.health > 0 && actor.owner().is_none() && !kind.is_attached
    })
}

/// The oldest in sight.
pub fn escort<'a>(view: SeatView<'a>) -> Option<&'a Actor> {
    escorts(view).find(|escort| escort.on_screen)
}

pub fn threatens(view: SeatView, enemy: &Actor, escort: &Actor) -> bool {
    let is_after_it = match view.rules.actors[enemy.kind].target {
        Target::Allies | Target::Anyone => true,
        Target::Named(label) => view.rules.actors[escort.kind].label == Some(label),
        Target::Players | Target::Enemies => false,
    };
    let gap = view.scale.point(enemy.position - escort.position).length();
    gap < THREATENING * if is_after_it { 3.0 } else { 1.0 }
}

/// How much further it would go for this enemy than for an ordinary one.
pub fn urgency(view: SeatView, enemy: &Actor, escort: Option<&Actor>) -> f32 {
    let threatened = escort.filter(|escort| threatens(view, enemy, escort));
    let gap = |escort: &Actor| view.scale.point(enemy.position - escort.position).length();
    let shields = view.rules.actors[enemy.kind].shields_master;
    threatened.map_or(0.0, |escort| 600.0 - 1.5 * gap(escort)) + if shields { 80.0 } else { 0.0 }
}

/// What is about to touch the ship comes before all else.
pub fn is_upon_ship(view: SeatView, enemy: &Actor) -> bool {
    view.rules.actors[enemy.kind].touch_damage > 0
        && view.way_to(enemy.position).length() - view.radius_of(enemy) < 40.0
}

/// For a ship that can turn to any: the nearest or most urgent, and if it can be, one in the clear.
pub fn best<'a>(view: SeatView<'a>) -> Option<&'a Actor> {
    let escort = escort(view);
    let effort = |enemy: &Actor| {
        let gap = view.way_to(enemy.position).length() - view.radius_of(enemy);
        gap - if is_upon_ship(view, enemy) { 700.0 } else { urgency(view, enemy, escort) }
    };
    let mut ranked: Vec<(f32, &Actor)> = view.targets().map(|it| (effort(it), it)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranked = ranked.into_iter().map(|(_, enemy)| enemy).take(MOST_LINES_TRIED);
    let first = ranked.clone().next();
    ranked.find(|enemy| is_in_the_clear(view, enemy.position)).or(first)
}

/// Whether no wall stands between the ship and a place.
pub fn is_in_the_clear(view: SeatView, at: Vec2) -> bool {
    let Some(walls) = view.world.walls(view.rules) else { return true };
    let (from, way) = (view.player.position, at - view.player.position);
    let strides = (2.0 * way.length().to_f32() / walls.map.tile.x.to_f32()).min(63.0) as u32 + 1;
    let is_wall = |stride| {
        let at = from + way * Fx::ONE.fraction(stride, strides);
        walls.map.is_solid(walls.map.cell_at(at + walls.origin))
    };
    !(1..strides).any(is_wall)
}

/// The way to where a shot fired now would meet it.
pub fn lead(view: SeatView, enemy: &Actor) -> Point {
    let (way, speed) = (view.way_to(enemy.position), view.shot_speed().unwrap_or(8.0).max(1.0));
    let carried = if view.ship().carried { view.world.drift(view.rules) } else { Vec2::ZERO };
    let velocity = view.scale.point(enemy.velocity - carried);
    // A swing is over at once, and a homing shot finds its own way.
    if view.weapon.is_some_and(|weapon| weapon.melee || weapon.homing.0 != 0) {
        return way;
    }
    (0..4).fold(way, |guess, _| way + velocity * (guess.length() / speed).min(60.0))
}
