//! Weighs flight plans against hazards, which it assumes will fly straight.

use crate::SeatView;
use crate::point::Point;

/// It would rather not pass closer than this.
const COMFORT: f32 = 9.0;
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

struct Hazard {
    offset: Point,
    velocity: Point,
    reach: f32,
    /// How near it comes to where the ship is now.
    nearest: f32,
    /// Breaks ties.
    order: usize,
}

#[derive(Default)]
pub struct Hazards {
    found: Vec<Hazard>,
    batches: Vec<Batch>,
    /// Hazards can't hurt for this many ticks yet.
    safe_ticks: f32,
}

impl Hazards {
    /// Notes the bullets, and with `craft` the actors, that come near within `horizon` ticks.
    pub fn gather(&mut self, view: SeatView, horizon: f32, craft: bool) {
        let (SeatView { world, rules, player }, scale) = (view, view.scale());
        let bullets = world
            .bullets
            .iter()
            .map(|b| (b.position - player.position, b.velocity, rules.bullets[b.kind].shape));
        let field = world.field(rules);
        let actors = world.actors.iter().filter_map(|actor| {
            let kind = &rules.actors[actor.kind];
            (craft && kind.touch_damage > 0 && !kind.friendly).then(|| {
                (field.offset(player.position, actor.position), actor.velocity, kind.shape)
            })
        });
        let core = scale.radius(rules.ship.core);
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

    /// Whether a ship that keeps `velocity` is hit in the next few ticks.
    pub fn is_doomed(&self, velocity: Point) -> bool {
        self.danger(Point::default(), velocity, 0.0, 2.0).hit && self.safe_ticks < 2.0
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
                let unease = at_least(COMFORT - gap, 0.0);
                let harm = if gap < 1.0 { 6000.0 } else { 0.0 };
                let urgency = if begin + when + 8.0 < self.safe_ticks { 0.0 } else { 6.0 };
                costs[lane] += (unease * unease * 3.0 + harm) * urgency / (begin + when + 4.0);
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
