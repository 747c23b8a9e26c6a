//! Finds a course of many legs through a dense pattern, by beam search.

use crate::SeatView;
use crate::batches::{Batches, COMFORT, Hazard};
use crate::danger::Hazards;
use crate::point::Point;
use wingmate_sim::{Controls, extrapolate};

/// The tick at which each leg ends. The first are short, since only they are flown as planned.
const LEGS: [f32; 8] = [2.0, 5.0, 9.0, 14.0, 21.0, 30.0, 42.0, 58.0];
/// How many courses it follows.
const WIDTH: usize = 10;
/// Of courses that end within this many pixels of each other for each tick flown, it follows one.
const SPREAD: f32 = 0.5;
/// Danger this many ticks off counts for half. With a short time it would put off each tight gap,
/// and back into a corner.
const HALVING_TICKS: f32 = 40.0;
/// It keeps this much room between itself and the field's edges, to dodge in.
const ROOM: f32 = 50.0;

#[derive(Clone, Copy)]
struct Course {
    end: Point,
    /// Of the legs so far, and with a guess at the rest.
    cost: f32,
    rank: f32,
    /// Which of the moves it begins with.
    first: usize,
}

/// The best of `moves` to begin with, and its velocity. `effort` is the cost of being somewhere,
/// and each move comes with a cost of its own. `simple` is the best plan of one dash. It is followed
/// to the end whatever its rank, since the search can't see that an early start will pay.
pub fn best_move(
    view: SeatView,
    hazards: &Hazards,
    moves: impl Iterator<Item = (Controls, f32)>,
    simple: (Controls, (Point, f32)),
    effort: impl Fn(Point) -> f32,
) -> (Controls, Point) {
    let moves: Vec<_> = moves.map(|(keys, cost)| (keys, velocity_with(keys, view), cost)).collect();
    let top_speed = moves.iter().map(|it| it.1.length()).fold(0.0, f32::max);
    let (here, size) = (view.here(), view.field_size());
    let wraps = view.world.field(view.rules).wraps;
    let inset = if wraps { -1e4 } else { view.scale.length(view.ship().half_size) };
    let (lasers, horizon) = (&hazards.lasers, LEGS[LEGS.len() - 1]);

    let mut bent: Vec<Hazard> = hazards.found.iter().map(|it| it.hazard).collect();
    let mut batches = Batches::default();
    batches.safe_ticks = hazards.batches.safe_ticks;
    let first = moves.iter().position(|it| it.0 == simple.0).unwrap_or(0);
    let start = Course { end: Point::default(), cost: 0.0, rank: 0.0, first };
    let (mut courses, mut dash) = (Vec::new(), start);
    let (mut longer, mut middle, mut begin) = (Vec::with_capacity(WIDTH * moves.len()), 0.0, 0.0);
    for end in LEGS {
        for (hazard, found) in bent.iter_mut().zip(&hazards.found) {
            *hazard = found.curve.bend(*hazard, middle, begin, end);
        }
        let ticks = end - begin;
        let extend = |course: Course, to: Point, batches: &Batches| {
            let Course { end: from, mut cost, first, .. } = course;
            let (velocity, at) = ((to - from) * (1.0 / ticks), here + to);
            let mut effort = effort(to) + 2.0 * (at - at.kept_in(size, inset + ROOM)).length();
            cost += batches.danger(from, velocity, begin, end, HALVING_TICKS).cost;
            if lasers.is_any_near() {
                let place = |when| from + velocity * (when - begin);
                cost += lasers.during(begin, end, place, batches.safe_ticks);
                effort += lasers.sweeps_over(to);
            }
            cost += effort * ticks / horizon;
            Course { end: to, cost, rank: cost + effort * (1.0 - end / horizon), first }
        };
        for course in courses.drain(..).chain([dash]) {
            let is_near =
                |it: &Hazard| it.gap_to(course.end, begin, end) < top_speed * ticks + COMFORT;
            batches.fill(bent.iter().copied().filter(is_near));
            for (index, &(_, velocity, cost)) in moves.iter().enumerate() {
                let to = (here + course.end + velocity * ticks).kept_in(size, inset) - here;
                let course =
                    if begin == 0.0 { Course { first: index, cost, ..start } } else { course };
                longer.push(extend(course, to, &batches));
            }
        }
        // It came last, so these are the hazards near it.
        dash = extend(dash, Point::on_course(&[simple.1], end), &batches);
        longer.push(dash);
        keep_best_apart(&mut longer, &mut courses, SPREAD * end);
        (middle, begin) = ((begin + end) / 2.0, end);
    }
    let (controls, velocity, _) = moves[courses[0].first];
    (controls, velocity)
}

/// Leaves the best first. Without the gaps, all would soon be in one dead end.
fn keep_best_apart(courses: &mut Vec<Course>, kept: &mut Vec<Course>, gap: f32) {
    while kept.len() < WIDTH
        && let Some(&best) = courses.iter().min_by(|a, b| a.rank.total_cmp(&b.rank))
    {
        kept.push(best);
        courses.retain(|other| (other.end - best.end).dot(other.end - best.end) > gap * gap);
    }
    courses.clear();
}

/// Away from the field's edges.
fn velocity_with(controls: Controls, view: SeatView) -> Point {
    let (mut ship, middle) = (*view.player, view.world.field(view.rules).centre());
    ship.position = middle;
    extrapolate(&mut ship, controls, 1, view.world, view.rules);
    view.scale.point(ship.position - middle)
}
