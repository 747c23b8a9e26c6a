//! Weighs flight plans against hazards. It assumes that all but lasers will fly straight.

use crate::SeatView;
use crate::lasers::Lasers;
use crate::point::Point;
use crate::skill::Flaws;
use std::collections::VecDeque;
use wingmate_sim::math::Vec2;
use wingmate_sim::{MAX_SEATS, Tick};

/// It would rather not pass closer than this.
pub const COMFORT: f32 = 9.0;
/// In a crowd it minds only this many, the nearest, so that its thinking stays bounded.
const MAX_HAZARDS: usize = 256;
const LANES: usize = 8;

/// Eight hazards, relative to the ship, laid out so that the compiler vectorises over them.
#[derive(Clone, Copy)]
struct Batch {
    x: [f32; LANES],
    y: [f32; LANES],
    vx: [f32; LANES],
    vy: [f32; LANES],
    reach: [f32; LANES],
}

#[derive(Clone, Copy)]
struct Hazard {
    offset: Point,
    velocity: Point,
    reach: f32,
    /// How near it comes to where the ship is now.
    nearest: f32,
    /// Breaks ties.
    order: usize,
}

/// The hazards round a ship at some tick, for a bot that is slow to take them in.
struct Sighting {
    at: Tick,
    from: Vec2,
    hazards: Vec<Hazard>,
}

#[derive(Default)]
pub struct Hazards {
    /// For each seat, oldest first.
    sightings: [VecDeque<Sighting>; MAX_SEATS],
    lasers: Lasers,
    found: Vec<Hazard>,
    batches: Vec<Batch>,
    /// Hazards can't hurt for this many ticks yet.
    safe_ticks: f32,
}

impl Hazards {
    /// Notes the bullets and lasers, and with `craft` the actors, that come near within `horizon` ticks.
    pub fn gather(&mut self, view: SeatView, horizon: f32, craft: bool) {
        let SeatView { world, rules, player, scale, .. } = view;
        let bullets = world
            .bullets
            .iter()
            .map(|b| (b.position - player.position, b.velocity, rules.bullets[b.kind].shape));
        let field = world.field(rules);
        let actors = world.actors.iter().filter_map(|actor| {
            let kind = &rules.actors[actor.kind];
            (craft && kind.touch_damage > 0 && !kind.friendly && actor.is_for(player.seat)).then(
                || (field.offset(player.position, actor.position), actor.velocity, kind.shape),
            )
        });
        let core = scale.radius(view.ship().core);
        self.found.clear();
        for (offset, velocity, shape) in bullets.chain(actors) {
            let (offset, velocity, reach) =
                (scale.point(offset), scale.point(velocity), scale.radius(shape) + core);
            let when = closest_time(offset.x, offset.y, velocity.x, velocity.y, horizon);
            let nearest = (offset + velocity * when).length() - reach;
            if nearest < 3.5 * horizon {
                self.found.push(Hazard {
                    offset,
                    velocity,
                    reach,
                    nearest,
                    order: self.found.len(),
                });
            }
        }
        if self.found.len() > MAX_HAZARDS {
            let by_nearness = |a: &Hazard, b: &Hazard| {
                a.nearest.total_cmp(&b.nearest).then(a.order.cmp(&b.order))
            };
            self.found.select_nth_unstable_by(MAX_HAZARDS, by_nearness);
            self.found.truncate(MAX_HAZARDS);
            // So that sums come out the same however the selection was made.
            self.found.sort_unstable_by(by_nearness);
        }
        if let Some(flaws) = view.flaws {
            self.see_late(view, flaws);
        }
        self.lasers.gather(view, horizon);
        self.batches.clear();
        self.batches.extend(self.found.chunks(LANES).map(|hazards| {
            let column = |of: fn(&Hazard) -> f32, none| {
                std::array::from_fn(|i| hazards.get(i).map_or(none, of))
            };
            Batch {
                x: column(|hazard| hazard.offset.x, 1e6),
                y: column(|hazard| hazard.offset.y, 1e6),
                vx: column(|hazard| hazard.velocity.x, 0.0),
                vy: column(|hazard| hazard.velocity.y, 0.0),
                reach: column(|hazard| hazard.reach, 0.0),
            }
        }));
        self.safe_ticks = player.safe_until.since(world.clock) as f32;
    }

    /// Swaps what is there for what it would expect from an earlier look.
    fn see_late(&mut self, view: SeatView, flaws: &Flaws) {
        let (now, sightings) = (view.world.clock, &mut self.sightings[view.player.seat.index()]);
        sightings.retain(|it| it.at < now && now.since(it.at) < 2 * flaws.late_ticks);
        let hazards = std::mem::take(&mut self.found);
        sightings.push_back(Sighting { at: now, from: view.player.position, hazards });
        let Some(seen) = sightings.iter().rfind(|it| now.since(it.at) >= flaws.late_ticks) else {
            return;
        };
        let (shift, age) = (view.way_to(seen.from) + flaws.misjudgement(view), now.since(seen.at));
        let expected = seen.hazards.iter().map(|hazard| Hazard {
            offset: hazard.offset + hazard.velocity * age as f32 + shift,
            ..*hazard
        });
        self.found.extend(expected.filter(|it| it.offset.length() - it.reach < flaws.sight));
    }

    /// Whether a ship that keeps `velocity` is hit in the next few ticks.
    pub fn is_doomed(&self, velocity: Point) -> bool {
        (self.danger(Point::default(), velocity, 0.0, 2.0).hit
            || self.lasers.is_about_to_hit(velocity))
            && self.safe_ticks < 2.0
    }

    /// `effort` plus the cost of flying straight to each place in turn, and reaching each at its
    /// tick; `None` unless that is under `limit`.
    pub fn along(&self, course: &[(Point, f32)], effort: f32, limit: f32) -> Option<f32> {
        let (mut from, mut begin, mut cost) = (Point::default(), 0.0, 0.0);
        for &(to, end) in course {
            if end > begin && effort + cost < limit {
                cost += self.danger(from, (to - from) * (1.0 / (end - begin)), begin, end).cost;
            }
            (from, begin) = (to, end);
        }
        if self.lasers.is_any_near() && effort + cost < limit {
            cost += self.lasers.along(course, self.safe_ticks);
        }
        Some(effort + cost).filter(|&total| total < limit)
    }

    /// For a ship that is at `from` at tick `begin`, and keeps `velocity` until tick `end`.
    fn danger(&self, from: Point, velocity: Point, begin: f32, end: f32) -> Danger {
        let (mut costs, mut gaps) = ([0.0; LANES], [COMFORT; LANES]);
        for batch in &self.batches {
            for lane in 0..LANES {
                let x = batch.x[lane] + batch.vx[lane] * begin - from.x;
                let y = batch.y[lane] + batch.vy[lane] * begin - from.y;
                let (vx, vy) = (batch.vx[lane] - velocity.x, batch.vy[lane] - velocity.y);
                let when = closest_time(x, y, vx, vy, end - begin);
                let gap = Point { x: x + vx * when, y: y + vy * when }.length() - batch.reach[lane];
                let urgency = if begin + when + 8.0 < self.safe_ticks { 0.0 } else { 6.0 };
                costs[lane] += harm(gap) * urgency / (begin + when + 4.0);
                gaps[lane] = at_most(gaps[lane], gap);
            }
        }
        Danger { cost: costs.iter().sum(), hit: gaps.iter().any(|&gap| gap < 0.0) }
    }
}

struct Danger {
    cost: f32,
    hit: bool,
}

/// How bad it is to pass this near.
#[inline]
pub fn harm(gap: f32) -> f32 {
    let unease = at_least(COMFORT - gap, 0.0);
    unease * unease * 3.0 + if gap < 1.0 { 6000.0 } else { 0.0 }
}

/// When, from 0 to `limit`, a point at (x, y) moving at (vx, vy) is nearest the origin.
#[inline]
fn closest_time(x: f32, y: f32, vx: f32, vy: f32, limit: f32) -> f32 {
    at_most(at_least(-(x * vx + y * vy) / (vx * vx + vy * vy + 1e-6), 0.0), limit)
}

// Unlike `f32::max` and `min`, these need no care for NaN, and so are one instruction each.
fn at_least(value: f32, floor: f32) -> f32 {
    if value > floor { value } else { floor }
}

fn at_most(value: f32, ceiling: f32) -> f32 {
    if value < ceiling { value } else { ceiling }
}
