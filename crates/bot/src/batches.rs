//! Hazards that fly straight, laid out so that the compiler vectorises over them.

use crate::point::Point;

/// It would rather not pass closer than this.
pub const COMFORT: f32 = 9.0;
const LANES: usize = 8;

/// Relative to where the ship is now.
#[derive(Clone, Copy)]
pub struct Hazard {
    pub offset: Point,
    pub velocity: Point,
    pub reach: f32,
}

#[derive(Clone, Copy)]
struct Batch {
    x: [f32; LANES],
    y: [f32; LANES],
    vx: [f32; LANES],
    vy: [f32; LANES],
    reach: [f32; LANES],
}

#[derive(Default)]
pub struct Batches {
    batches: Vec<Batch>,
    /// Hazards can't hurt for this many ticks yet.
    pub safe_ticks: f32,
}

pub struct Danger {
    pub cost: f32,
    pub hit: bool,
}

impl Hazard {
    /// How near it comes to a place, between two ticks.
    #[inline]
    pub fn gap_to(&self, place: Point, begin: f32, end: f32) -> f32 {
        let (from, velocity) = (self.offset + self.velocity * begin - place, self.velocity);
        let when = closest_time(from.x, from.y, velocity.x, velocity.y, end - begin);
        (from + velocity * when).length() - self.reach
    }
}

impl Batches {
    pub fn fill(&mut self, hazards: impl Iterator<Item = Hazard>) {
        let (far, zero) = ([1e6; LANES], [0.0; LANES]);
        self.batches.clear();
        for (index, Hazard { offset, velocity, reach }) in hazards.enumerate() {
            let lane = index % LANES;
            if lane == 0 {
                self.batches.push(Batch { x: far, y: far, vx: zero, vy: zero, reach: zero });
            }
            let batch = &mut self.batches[index / LANES];
            (batch.x[lane], batch.y[lane], batch.reach[lane]) = (offset.x, offset.y, reach);
            (batch.vx[lane], batch.vy[lane]) = (velocity.x, velocity.y);
        }
    }

    /// For a ship that is at `from` at tick `begin`, and keeps `velocity` until tick `end`.
    /// Danger that is `halving` ticks off counts for half.
    pub fn danger(
        &self,
        from: Point,
        velocity: Point,
        begin: f32,
        end: f32,
        halving: f32,
    ) -> Danger {
        let (mut costs, mut gaps) = ([0.0; LANES], [COMFORT; LANES]);
        for batch in &self.batches {
            for lane in 0..LANES {
                let x = batch.x[lane] + batch.vx[lane] * begin - from.x;
                let y = batch.y[lane] + batch.vy[lane] * begin - from.y;
                let (vx, vy) = (batch.vx[lane] - velocity.x, batch.vy[lane] - velocity.y);
                let when = closest_time(x, y, vx, vy, end - begin);
                let gap = Point { x: x + vx * when, y: y + vy * when }.length() - batch.reach[lane];
                let urgency = if begin + when + 8.0 < self.safe_ticks { 0.0 } else { 6.0 };
                costs[lane] += harm(gap) * urgency / (begin + when + halving);
                gaps[lane] = at_most(gaps[lane], gap);
            }
        }
        Danger { cost: costs.iter().sum(), hit: gaps.iter().any(|&gap| gap < 0.0) }
    }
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
