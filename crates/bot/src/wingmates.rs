//! How the links between ships bear on where one would like to be.

use crate::SeatView;
use crate::batches::COMFORT;
use crate::danger::Hazards;
use crate::point::Point;
use wingmate_sim::Player;

/// As shares of a link's reach: how far from its wingmate the leader of a pair goes, and the other.
const LEADING: f32 = 0.95;
const FOLLOWING: f32 = 0.6;
/// The same for a bot that keeps apart. A link stretches to 1.25.
const APART: f32 = 1.6;
/// It moves no further than this to graze.
const MOST_DETOUR: f32 = 24.0;

fn reach_between(view: SeatView, other: &Player) -> f32 {
    let link = |ship: &Player| ship.loadout.map_or(0.0, |it| view.scale.length(it.link));
    link(view.player).max(link(other))
}

/// The way to the place nearest a post at which it stays linked. The living fly in pairs, and an
/// odd one follows the last.
pub fn way_within_link(view: SeatView, to_post: Point) -> Point {
    if view.keeps_apart {
        return to_post;
    }
    let living = view.living();
    let place = living.clone().take_while(|it| it.seat != view.player.seat).count();
    let follower = living.clone().nth(place + 1).filter(|_| place % 2 == 0);
    let leader = || living.clone().nth(place.checked_sub(1)?);
    let Some(wingmate) = follower.or_else(leader) else { return to_post };
    let reach =
        reach_between(view, wingmate) * if follower.is_some() { LEADING } else { FOLLOWING };
    let to_wingmate = view.way_to(wingmate.position);
    let out = to_post - to_wingmate;
    if reach > 0.0 && out.length() > reach { to_wingmate + out.unit() * reach } else { to_post }
}

/// For a bot that keeps apart, the cost of being near teammates once it has gone this way.
pub fn crowding(view: SeatView, way: Point) -> f32 {
    let others = view.living().filter(|it| it.seat != view.player.seat);
    let overlap = |other: &Player| {
        (APART * reach_between(view, other) - (view.way_to(other.position) - way).length()).max(0.0)
    };
    4.0 * others.map(overlap).sum::<f32>()
}

/// The way to a goal, moved so that the next bullet to come by it is grazed. Games reward grazing
/// while linked, so an expert does this in any ship that can link.
pub fn way_to_graze(view: SeatView, hazards: &Hazards, to_goal: Point) -> Option<Point> {
    let can_link = view.flaws.is_none() && reach_between(view, view.player) > 0.0;
    let graze = view.ship().graze.as_ref().filter(|_| can_link)?;
    let widest = view.scale.length(graze.radius) - view.scale.radius(view.ship().core);
    let gap = (0.7 * widest).max(widest - 6.0).max(COMFORT / 2.0);
    let bullets = hazards.found.iter().filter(|it| it.is_bullet && gap < widest);
    let passes = bullets.filter_map(|found| {
        let (from, velocity) = (found.hazard.offset - to_goal, found.hazard.velocity);
        let when = -from.projection_on(velocity);
        let nearest = from + velocity * when;
        let detour = nearest.length() - found.hazard.reach - gap;
        let is_worth_it =
            (0.0..40.0).contains(&when) && (-gap / 2.0..MOST_DETOUR).contains(&detour);
        is_worth_it.then(|| (when + detour, to_goal + nearest.unit() * detour))
    });
    passes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way)
}

/// How far a bot that holds a post keeps from the next one's, if ships can link.
pub fn spacing(view: SeatView) -> Option<f32> {
    let reach = reach_between(view, view.player);
    (reach > 0.0).then_some(reach * if view.keeps_apart { APART } else { FOLLOWING })
}
