//! Which wreck or pickup to make for.

use crate::SeatView;
use crate::point::Point;
use wingmate_sim::Actor;

/// It goes this much further for a pickup that gives more than points.
const DETOUR_FOR_POWER: f32 = 300.0;
/// It leads a moving pickup by no more than this.
const MOST_LEAD_TICKS: f32 = 90.0;

/// The way to the nearest wreck, or else to the best pickup that no teammate is nearer to.
pub fn way_to_wreck_or_pickup(view: SeatView, is_wanted: impl Fn(&Actor) -> bool) -> Option<Point> {
    let (SeatView { world, rules, player, .. }, field) = (view, view.world.field(view.rules));
    let nearness = |at| field.offset(player.position, at).length_squared();
    let wrecks = world.present().filter(|other| !other.can_fly()).map(|wreck| wreck.position);
    if let Some(wreck) = wrecks.min_by_key(|&at| nearness(at)) {
        return Some(view.way_to(wreck));
    }
    let is_ours = |actor: &&Actor| {
        let living = view.living().filter(|other| actor.is_for(other.seat));
        let nearest = living
            .min_by_key(|other| field.offset(other.position, actor.position).length_squared());
        nearest.is_some_and(|nearest| nearest.seat == player.seat)
    };
    let pickups = world
        .actors
        .iter()
        .filter(|actor| rules.actors[actor.kind].pickup.is_some() && actor.on_screen);
    let pickups = pickups.filter(is_ours).filter(|pickup| is_wanted(pickup));
    if view.is_format_1() {
        return pickups.min_by_key(|it| nearness(it.position)).map(|it| view.way_to(it.position));
    }
    let ways = pickups.filter_map(|pickup| {
        let way = way_to_catch(view, pickup)?;
        Some((way.length() - if gives_power(view, pickup) { DETOUR_FOR_POWER } else { 0.0 }, way))
    });
    ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way)
}

/// Whether it gives more than points.
pub fn gives_power(view: SeatView, pickup: &Actor) -> bool {
    let kind = &view.rules.actors[pickup.kind];
    kind.pickup.as_ref().is_some_and(|reward| {
        let heals = reward.health > 0 && view.player.health < view.player.full_health(view.rules);
        heals
            || reward.bombs + reward.lives > 0
            || reward.power.is_some()
            || !reward.assignments.is_empty()
    })
}

/// `None` if the ship's magnet has it already, or it will have left the field by then.
fn way_to_catch(view: SeatView, pickup: &Actor) -> Option<Point> {
    let (way, velocity) = (view.way_to(pickup.position), view.scale.point(pickup.velocity));
    let magnet = view.player.loadout.filter(|_| !view.rules.actors[pickup.kind].ignores_magnets);
    let magnet = magnet.map_or(0.0, |loadout| view.scale.length(loadout.magnet));
    let reach = magnet.max(view.radius_of(pickup));
    let ticks_to = |way: Point| ((way.length() - reach) / view.speed()).clamp(0.0, MOST_LEAD_TICKS);
    let meeting = (0..3).fold(way, |guess, _| way + velocity * ticks_to(guess));
    let at = view.here() + meeting;
    let is_lost = !view.world.field(view.rules).wraps
        && (at - at.kept_in(view.field_size(), 0.0)).length() > 30.0;
    (way.length() >= magnet && !is_lost).then_some(meeting)
}
