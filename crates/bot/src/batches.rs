//! Hazards that fly straight, laid out for vector code. Every width gives the same result.

use crate::point::{Point, at_least, at_most};
use fearless_simd::{Level, dispatch, f32x8, prelude::*};

/// It would rather not pass closer than this.
pub const COMFORT: f32 = 9.0;
/// The cost of each squared pixel closer than that, and of a hit.
const UNEASE: f32 = 3.0;
const HIT: f32 = 6000.0;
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
        let when = at_most(at_least(-from.projection_on(velocity), 0.0), end - begin);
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
    #[inline]
    pub fn danger(
        &self,
        from: Point,
        velocity: Point,
        begin: f32,
        end: f32,
        halving: f32,
    ) -> Danger {
        if self.batches.is_empty() {
            return Danger { cost: 0.0, hit: false };
        }
        dispatch!(Level::new(), simd => {
            let splat = |value| f32x8::splat(simd, value);
            let (mut costs, mut gaps) = (splat(0.0), splat(COMFORT));
            for batch in &self.batches {
                let [x, y, vx, vy, reach] = [batch.x, batch.y, batch.vx, batch.vy, batch.reach].map(|row| f32x8::load_array(simd, row));
                let offset = [x + vx * begin - from.x, y + vy * begin - from.y];
                let (when, squared) = closest_approach(offset, [vx - velocity.x, vy - velocity.y], end - begin);
                let comfortable = reach + (COMFORT + 0.01);
                if squared.simd_lt(comfortable * comfortable).any_true() {
                    let (gap, when) = (squared.sqrt() - reach, when + begin);
                    let urgency = (when + 8.0).simd_lt(self.safe_ticks).select(splat(0.0), splat(6.0));
                    costs += harm_of_each(simd, gap) * urgency / (when + halving);
                    gaps = gaps.min(gap);
                }
            }
            if !gaps.simd_lt(COMFORT).any_true() {
                return Danger { cost: 0.0, hit: false };
            }
            Danger { cost: costs.as_slice().iter().sum(), hit: gaps.simd_lt(0.0).any_true() }
        })
    }
}

/// When, from 0 to `limit`, each of some moving points is nearest the origin, and its squared distance then.
#[inline(always)]
pub fn closest_approach<S: Simd>(
    [x, y]: [f32x8<S>; 2],
    [vx, vy]: [f32x8<S>; 2],
    limit: f32,
) -> (f32x8<S>, f32x8<S>) {
    let when = (-(x * vx + y * vy) / (vx * vx + vy * vy + 1e-6)).max(0.0).min(limit);
    let (x, y) = (x + vx * when, y + vy * when);
    (when, x * x + y * y)
}

/// How bad it is to pass this near.
#[inline]
pub fn harm(gap: f32) -> f32 {
    let unease = at_least(COMFORT - gap, 0.0);
    unease * unease * UNEASE + if gap < 1.0 { HIT } else { 0.0 }
}

#[inline(always)]
fn harm_of_each<S: Simd>(simd: S, gaps: f32x8<S>) -> f32x8<S> {
    let unease = (f32x8::splat(simd, COMFORT) - gaps).max(0.0);
    unease * unease * UNEASE
        + gaps.simd_lt(1.0).select(f32x8::splat(simd, HIT), f32x8::splat(simd, 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lasers are weighed one gap at a time, and bullets eight at a time.
    #[test]
    fn a_gap_does_the_same_harm_alone_and_in_a_vector() {
        let gaps = [-3.0, 0.0, 0.99, 1.0, 4.5, COMFORT - 0.1, COMFORT, 1e6];
        dispatch!(Level::new(), simd => {
            let harms = harm_of_each(simd, f32x8::load_array(simd, gaps));
            assert_eq!(harms.as_slice(), gaps.map(harm));
        });
    }
}
