//! Weighs flight plans against hazards, which it assumes will fly straight.

use crate::point::Point;
use wingmate_sim::{Buttons, Controls, Player, Rules, Stick, World};

/// How many ticks ahead it looks.
const HORIZON: f32 = 32.0;
/// A plan is to move for one of these many ticks, and then to hold still.
const DASHES: [f32; 3] = [3.0, 10.0, 24.0];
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
}

#[derive(Default)]
pub struct Hazards {
    found: Vec<Hazard>,
    batches: Vec<Batch>,
    /// Hazards can't hurt for this many ticks yet.
    safe_ticks: f32,
}

pub struct Choice {
    pub controls: Controls,
    /// Even the best plan is hit in the next few ticks.
    pub doomed: bool,
}

impl Hazards {
    pub fn gather(&mut self, world: &World, rules: &Rules, player: &Player) {
        let bullets =
            world.bullets.iter().map(|b| (b.position, b.velocity, rules.bullets[b.kind].radius));
        let actors = world.actors.iter().filter(|actor| rules.actors[actor.kind].touch_damage > 0);
        let actors = actors.map(|a| (a.position, a.velocity, rules.actors[a.kind].radius));
        self.found.clear();
        for (position, velocity, radius) in bullets.chain(actors) {
            let (offset, velocity) =
                (Point::from(position - player.position), Point::from(velocity));
            let reach = (radius + rules.ship.core).to_f32();
            let when = closest_time(offset.x, offset.y, velocity.x, velocity.y, HORIZON);
            let nearest = (offset + velocity * when).length() - reach;
            if nearest < 110.0 {
                self.found.push(Hazard { offset, velocity, reach, nearest });
            }
        }
        if self.found.len() > MAX_HAZARDS {
            self.found.sort_by(|a, b| a.nearest.total_cmp(&b.nearest));
            self.found.truncate(MAX_HAZARDS);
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
        self.safe_ticks = player.safe_until.since(world.tick) as f32;
    }

    pub fn best_move(&self, rules: &Rules, player: &Player, goal: Point) -> Choice {
        let (here, size) = (Point::from(player.position), Point::from(rules.arena.size));
        let inset = rules.ship.half_size.to_f32();
        let focus = Buttons::FOCUS.when(rules.ship.handling.can_focus());
        let mut best = (f32::INFINITY, Controls::default(), Point::default());
        for buttons in [focus, Buttons::NONE].into_iter().skip(usize::from(focus == Buttons::NONE))
        {
            for stick in (0..9).map(|key| Stick::toward((key + 1) % 3 - 1, (key / 3 + 1) % 3 - 1)) {
                let controls = Controls { stick, buttons };
                let velocity = Point::from(rules.ship_velocity(controls));
                // People hold a key for a while; so does the bot, unless there is a reason not to.
                let held =
                    player.controls.buttons.has(Buttons::FOCUS) == buttons.has(Buttons::FOCUS);
                let fidget = if stick == player.controls.stick && held { 0.0 } else { 5.0 };
                for ticks in DASHES {
                    let end = (here + velocity * ticks).kept_in(size, inset);
                    let cornered = (end - end.kept_in(size, inset + 30.0)).length();
                    let miss = goal - end;
                    let effort =
                        miss.x.abs() + 0.6 * miss.y.abs() + 1.5 * cornered + ticks + fidget;
                    if effort >= best.0 {
                        continue;
                    }
                    let course = (end - here) * (1.0 / ticks);
                    let danger = self.danger(Point::default(), course, 0.0, ticks).cost
                        + self.danger(end - here, Point::default(), ticks, HORIZON).cost;
                    if effort + danger < best.0 {
                        best = (effort + danger, controls, course);
                    }
                }
            }
        }
        let (_, controls, course) = best;
        let imminent = self.danger(Point::default(), course, 0.0, 2.0);
        Choice { controls, doomed: imminent.hit && self.safe_ticks < 2.0 }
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
