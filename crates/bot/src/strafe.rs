//! Flies a ship that always faces one way. Each tick it tries out a few dozen short plans, and follows
//! the one that best trades safety against getting where it wants to be.

use crate::danger::Hazards;
use crate::point::{Frame, Point};
use crate::{SeatView, goal, routes, targets, terrain};
use wingmate_sim::math::Angle;
use wingmate_sim::rules::Handling;
use wingmate_sim::{Buttons, Controls, Stick, extrapolate};

/// How many ticks ahead it looks.
pub const HORIZON: f32 = 32.0;
/// A plan is to move for one of these many ticks, and then to hold still.
const DASHES: [u32; 3] = [3, 10, 24];
/// A sliding ship gathers speed, and stops dead with one tick of reverse.
const SLIDES: [u32; 7] = [1, 2, 4, 6, 9, 13, 20];

pub fn fly(view: SeatView, hazards: &mut Hazards) -> Controls {
    hazards.gather(view, HORIZON, true);
    let walled_in = view.world.terrain(view.rules).and_then(|_| targets::best(view));
    let detour = routes::round_terrain(view, walled_in).map(|way| view.here() + way);
    let (controls, velocity) =
        best_move(view, hazards, detour.unwrap_or_else(|| goal::choose(view)));
    let bomb = view.tap(Buttons::BOMB).when(hazards.is_doomed(velocity));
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
    let has_walls = !view.is_format_1() && world.walls(rules).is_some();
    let (keys, dashes) = if slides { (3, &SLIDES[..]) } else { (9, &DASHES[..]) };
    let inset = scale.length(view.ship().half_size) + 30.0;
    let focus = Buttons::FOCUS.when(handling.can_focus());
    let mut best = (f32::INFINITY, Controls::default(), Point::default());
    for buttons in [focus, Buttons::NONE].into_iter().skip(usize::from(focus == Buttons::NONE)) {
        for stick in (0..keys).map(|key| Stick::toward((key + 1) % 3 - 1, (key / 3 + 1) % 3 - 1)) {
            let controls = Controls { stick, buttons };
            // People hold a key for a while; so does the bot, unless there is a reason not to.
            let held = player.controls.buttons.has(Buttons::FOCUS) == buttons.has(Buttons::FOCUS);
            let fidget =
                if stick == player.controls.stick.aiming(None) && held { 0.0 } else { 5.0 };
            // A ship that gathers speed is followed leg by leg; any other flies one straight line.
            let (mut ship, mut flown, mut course) =
                (*player, 0, [(Point::default(), 0.0); SLIDES.len() + 1]);
            for (leg, &ticks) in dashes.iter().enumerate() {
                extrapolate(&mut ship, controls, ticks - flown, world, rules);
                flown = ticks;
                let dash = (
                    scale.point(world.field(rules).offset(player.position, ship.position)),
                    ticks as f32,
                );
                let (end, miss) = (here + dash.0, frame.way(goal - here - dash.0));
                let cornered = (end - end.kept_in(size, inset)).length();
                let effort = miss.x.abs() + 0.6 * miss.y.abs() + 1.5 * cornered + dash.1 + fidget;
                let leg = if slides { leg } else { 0 };
                (course[leg], course[leg + 1]) = (dash, (dash.0, HORIZON));
                let course = &course[..leg + 2];
                let walls = if has_walls && effort < best.0 {
                    terrain::cost_along(view, course)
                } else {
                    0.0
                };
                if let Some(cost) = hazards.along(course, effort + walls, best.0) {
                    best = (cost, controls, dash.0 * (1.0 / dash.1));
                }
            }
        }
    }
    (best.1, best.2)
}
