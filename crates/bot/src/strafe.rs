//! Flies a ship that always faces one way. Each tick it tries out a few dozen short plans, and follows
//! the one that best trades safety against getting where it wants to be.

use crate::curves::Curve;
use crate::danger::Hazards;
use crate::point::{Frame, Point};
use crate::{SeatView, goal, routes, search, targets, terrain, wingmates};
use arrayvec::ArrayVec;
use wingmate_sim::math::Angle;
use wingmate_sim::rules::Handling;
use wingmate_sim::{Buttons, Controls, Stick, extrapolate};

/// How many ticks ahead it looks.
pub const HORIZON: f32 = 32.0;
/// A plan is to move for one of these many ticks, and then to hold still.
const DASHES: [u32; 3] = [3, 10, 24];
/// A sliding ship gathers speed, and stops dead with one tick of reverse.
const SLIDES: [u32; 7] = [1, 2, 4, 6, 9, 13, 20];
/// When the best such plan is more dangerous than this, an expert searches for a better.
const TIGHT_SPOT: f32 = 10.0;

pub fn fly(view: SeatView, hazards: &mut Hazards) -> Controls {
    hazards.gather(view, HORIZON, true);
    let walled_in = view.world.terrain(view.rules).and_then(|_| targets::best(view));
    let detour = routes::round_terrain(view, walled_in).map(|way| view.here() + way);
    let (controls, velocity) =
        best_move(view, hazards, detour.unwrap_or_else(|| goal::choose(view)));
    let bomb = hazards.bomb(view, velocity);
    let fire = view.trigger().when(!goal::is_under_falling_pickup(view));
    Controls { buttons: controls.buttons | fire | bomb, ..controls }
}

/// `goal` is from the field's corner. Also returns the plan's first velocity.
pub fn best_move(view: SeatView, hazards: &Hazards, goal: Point) -> (Controls, Point) {
    let SeatView { world, rules, player, scale, .. } = view;
    let (here, size, handling) = (view.here(), view.field_size(), player.handling(rules));
    let slides = matches!(handling, Handling::Slide { .. });
    // Being in line with a target matters more than the distance to it.
    let turns =
        view.ship().aims || world.map.is_some() || matches!(handling, Handling::Walk { .. });
    let frame = Frame::facing(if turns { Angle::UP } else { player.stance.facing }, size);
    let inset = scale.length(view.ship().half_size) + 30.0;
    let goal = wingmates::way_to_graze(view, hazards, goal - here).map_or(goal, |way| here + way);
    let effort_at = |way: Point| {
        let (end, miss) = (here + way, frame.way(goal - here - way));
        let cornered = (end - end.kept_in(size, inset)).length();
        let crowding = if view.keeps_apart { wingmates::crowding(view, way) } else { 0.0 };
        miss.x.abs() + 0.6 * miss.y.abs() + 1.5 * cornered + crowding
    };
    let field = world.field(rules);
    let has_walls = !view.is_format_1() && world.walls(rules).is_some();
    let dashes = if slides { &SLIDES[..] } else { &DASHES[..] };
    let (mut best, mut danger) =
        ((f32::INFINITY, Controls::default(), (Point::default(), 1.0)), 0.0);
    // The keys that it holds are mostly the best, and so rule out much of the rest.
    let moves = moves(view);
    let is_held = |it: &(Controls, f32)| it.1 == 0.0;
    for &(controls, fidget) in moves
        .iter()
        .find(|it| is_held(it))
        .into_iter()
        .chain(moves.iter().filter(|it| !is_held(it)))
    {
        // A ship that gathers speed is followed leg by leg; any other flies one straight line.
        let (mut ship, mut flown, mut course) =
            (*player, 0, [(Point::default(), 0.0); SLIDES.len() + 1]);
        for (leg, &ticks) in dashes.iter().enumerate() {
            // Its effort would be more than this, wherever it ended.
            if ticks as f32 + fidget >= best.0 {
                break;
            }
            extrapolate(&mut ship, controls, ticks - flown, world, rules);
            flown = ticks;
            let dash = (scale.point(field.offset(player.position, ship.position)), ticks as f32);
            let effort = effort_at(dash.0) + dash.1 + fidget;
            let leg = if slides { leg } else { 0 };
            (course[leg], course[leg + 1]) = (dash, (dash.0, HORIZON));
            let course = &course[..leg + 2];
            if effort >= best.0 {
                continue;
            }
            let walls = if has_walls { terrain::cost_along(view, course) } else { 0.0 };
            if let Some(cost) = hazards.along(course, effort + walls, best.0) {
                (best, danger) = ((cost, controls, dash), cost - effort);
            }
        }
    }
    let (_, controls, dash) = best;
    let is_curving = || hazards.found.iter().any(|it| it.curve != Curve::default());
    if view.searches() && (danger > TIGHT_SPOT || is_curving()) {
        return search::best_move(view, hazards, moves.into_iter(), (controls, dash), effort_at);
    }
    (controls, dash.0 * (1.0 / dash.1))
}

/// The keys that it can hold, and the cost of changing to each.
fn moves(view: SeatView) -> ArrayVec<(Controls, f32), 18> {
    let (held, handling) = (view.player.controls, view.player.handling(view.rules));
    let keys = if matches!(handling, Handling::Slide { .. }) { 3 } else { 9 };
    let focused = if handling.can_focus() { keys } else { 0 };
    (0..focused + keys)
        .map(move |index| {
            let key = if index < focused { index } else { index - focused };
            let stick = Stick::toward((key + 1) % 3 - 1, (key / 3 + 1) % 3 - 1);
            // People hold a key for a while; so does the bot, unless there is a reason not to.
            let is_held = stick == held.stick.aiming(None)
                && held.buttons.has(Buttons::FOCUS) == (index < focused);
            (
                Controls { stick, buttons: Buttons::FOCUS.when(index < focused) },
                if is_held { 0.0 } else { 5.0 },
            )
        })
        .collect()
}
