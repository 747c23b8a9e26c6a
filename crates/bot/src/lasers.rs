//! Foresees where lasers will lie, and weighs flight plans against that.

use crate::SeatView;
use crate::batches::{COMFORT, harm};
use crate::point::Point;
use wingmate_sim::math::Angle;
use wingmate_sim::rules::LASER_POINT_TICKS;
use wingmate_sim::{Laser, LaserForm};

/// It looks at this many moments, evenly spread up to its horizon.
const MOMENTS: usize = 16;
/// These three bound its thinking. It minds the nearest lasers, and the nearest of their pieces.
const MAX_LASERS: usize = 48;
const MAX_PIECES: usize = 32;
const MAX_SWEEPS: usize = 8;
const RADIANS_A_UNIT: f32 = std::f32::consts::TAU / 4_294_967_296.0;

/// Places are relative to where the ship is now.
#[derive(Default)]
pub struct Lasers {
    /// What will be lit near the ship at each moment.
    moments: [Vec<Piece>; MOMENTS],
    sweeps: Vec<Sweep>,
    ticks_apart: f32,
    is_any_near: bool,
}

#[derive(Clone, Copy)]
struct Piece {
    from: Point,
    along: Point,
    reach: f32,
}

/// The sector that a straight laser has yet to cross.
struct Sweep {
    muzzle: Point,
    direction: Angle,
    /// 1 for clockwise, and otherwise -1.
    sense: f32,
    radians: f32,
    /// There is time to get behind it before it is lit.
    can_cross: bool,
}

impl Lasers {
    pub fn gather(&mut self, view: SeatView, horizon: f32) {
        if !self.is_any_near && view.world.lasers().is_empty() {
            return;
        }
        self.moments.iter_mut().for_each(Vec::clear);
        self.sweeps.clear();
        self.ticks_apart = horizon / MOMENTS as f32;
        let late = view.flaws.map_or(0, |flaws| flaws.late_ticks);
        let seen = view.world.lasers().iter().filter(|it| view.world.clock.since(it.born) >= late);
        let mut seen: Vec<&Laser> = seen.collect();
        if seen.len() > MAX_LASERS {
            let at = view.player.position;
            seen.sort_by_cached_key(|laser| {
                laser.segments().map(|it| (it.nearest_to(at) - at).length_squared()).min()
            });
        }
        for laser in seen.into_iter().take(MAX_LASERS) {
            match &laser.form {
                LaserForm::Straight { length, .. } => {
                    self.foresee_straight(view, laser, view.scale.length(*length));
                }
                LaserForm::Curved { trail, points } => {
                    self.foresee_curved(
                        view,
                        laser,
                        points.saturating_sub(trail.len() as u32),
                        *points,
                    );
                }
            }
        }
        for pieces in self.moments.iter_mut().filter(|pieces| pieces.len() > MAX_PIECES) {
            pieces.sort_by(|a, b| a.gap(Point::default()).total_cmp(&b.gap(Point::default())));
            pieces.truncate(MAX_PIECES);
        }
        self.is_any_near = !self.sweeps.is_empty() || self.moments.iter().any(|it| !it.is_empty());
    }

    fn foresee_straight(&mut self, view: SeatView, laser: &Laser, length: f32) {
        let (muzzle, turn) = (view.way_to(laser.position), turn_of(laser));
        let [lit, until] = [laser.lit, laser.until].map(|at| at.since(view.world.clock) as f32);
        let radians_a_tick = turn.abs() * RADIANS_A_UNIT;
        // So that it can't sweep over the ship between two moments.
        let blur = radians_a_tick * muzzle.length() * self.ticks_apart / 2.0;
        for moment in 0..MOMENTS {
            let when = self.time_of(moment);
            // A warning counts at the last moment: the ship may cross it, but must not stay.
            if (when + self.ticks_apart >= lit || moment == MOMENTS - 1)
                && when - self.ticks_apart < until
            {
                let direction = turned(laser.direction, turn * (when - lit).max(0.0));
                let from = muzzle + view.scale.point(laser.velocity) * when;
                let reach = reach_of(view, laser) + blur;
                self.note(
                    view,
                    moment,
                    Piece { from, along: Point::toward(direction) * length, reach },
                );
            }
        }
        if turn != 0.0 && muzzle.length() < length && self.sweeps.len() < MAX_SWEEPS {
            let (direction, radians) = (laser.direction, radians_a_tick * (until - lit));
            let sweep =
                Sweep { muzzle, direction, sense: turn.signum(), radians, can_cross: false };
            let across = sweep.radians_to(Point::default()) * muzzle.length();
            let can_cross = across + reach_of(view, laser) < view.speed() * lit;
            self.sweeps.push(Sweep { can_cross, ..sweep });
        }
    }

    /// It has `missing` points yet to grow, of `points` in all.
    fn foresee_curved(&mut self, view: SeatView, laser: &Laser, missing: u32, points: u32) {
        let (flies_for, reach) = (laser.until.since(view.world.clock), reach_of(view, laser));
        let grows_for = (missing * LASER_POINT_TICKS).min(flies_for);
        let note = |lasers: &mut Lasers, from: Point, to: Point, begins: f32, ends: f32| {
            let piece = Piece { from, along: to - from, reach };
            for moment in 0..MOMENTS {
                if (begins..ends + lasers.ticks_apart).contains(&lasers.time_of(moment)) {
                    lasers.note(view, moment, piece);
                }
            }
        };
        // Every third point is near enough to the curve.
        let corners = laser.points().step_by(3).chain([laser.position]).map(|at| view.way_to(at));
        for (order, (from, to)) in (1..).zip(corners.clone().zip(corners.skip(1))) {
            note(self, from, to, 0.0, (grows_for + 3 * order * LASER_POINT_TICKS) as f32);
        }
        let (mut head, speed) =
            (view.way_to(laser.position), view.scale.point(laser.velocity).length());
        let stride = 2.0 * self.ticks_apart;
        for begins in (0..MOMENTS / 2).map(|it| it as f32 * stride) {
            if begins < flies_for as f32 {
                let direction = turned(laser.direction, turn_of(laser) * (begins + stride / 2.0));
                let to = head + Point::toward(direction) * (speed * stride);
                note(self, head, to, begins, begins + stride + (points * LASER_POINT_TICKS) as f32);
                head = to;
            }
        }
    }

    fn note(&mut self, view: SeatView, moment: usize, piece: Piece) {
        let within = (1.5 * view.speed() * self.time_of(moment) + COMFORT)
            .min(view.flaws.map_or(f32::INFINITY, |flaws| flaws.sight));
        if piece.gap(Point::default()) < within {
            self.moments[moment].push(Piece { from: piece.from + view.misjudgement(), ..piece });
        }
    }

    fn time_of(&self, moment: usize) -> f32 {
        (moment + 1) as f32 * self.ticks_apart
    }

    pub fn is_any_near(&self) -> bool {
        self.is_any_near
    }

    /// Whether a ship that keeps `velocity` is in one at the first moment.
    pub fn is_about_to_hit(&self, velocity: Point) -> bool {
        self.moments[0].iter().any(|piece| piece.gap(velocity * self.ticks_apart) < 0.0)
    }

    /// The cost of the moments after `begin` and up to `end`, for a ship that is at `place(tick)`,
    /// and that nothing hurts for `safe_ticks`.
    pub fn during(
        &self,
        begin: f32,
        end: f32,
        place: impl Fn(f32) -> Point,
        safe_ticks: f32,
    ) -> f32 {
        let at_moment = |moment: usize| {
            let (when, pieces) = (self.time_of(moment), &self.moments[moment]);
            if pieces.is_empty() || (when + 8.0 < safe_ticks && moment < MOMENTS - 1) {
                return 0.0;
            }
            let at = place(when);
            let gap = pieces.iter().map(|piece| piece.gap(at)).fold(COMFORT, f32::min);
            3.0 * harm(gap) / (when + 4.0)
        };
        let [first, last] = [begin, end].map(|at| ((at / self.ticks_apart) as usize).min(MOMENTS));
        (first..last).map(at_moment).sum()
    }

    /// The cost of ending up where a laser has yet to sweep.
    pub fn sweeps_over(&self, at: Point) -> f32 {
        self.sweeps.iter().map(|sweep| 4.0 * sweep.way_out_from(at)).sum()
    }
}

impl Piece {
    fn gap(&self, at: Point) -> f32 {
        let way = at - self.from;
        let share = way.projection_on(self.along).clamp(0.0, 1.0);
        (way - self.along * share).length() - self.reach
    }
}

impl Sweep {
    /// How far the laser turns before it points at a place.
    fn radians_to(&self, at: Point) -> f32 {
        let bearing = Angle::of((at - self.muzzle).to_vector()) + -self.direction;
        (if self.sense > 0.0 { bearing } else { -bearing }).0 as f32 * RADIANS_A_UNIT
    }

    /// How far round it is to where the laser will never be.
    fn way_out_from(&self, at: Point) -> f32 {
        let radians = self.radians_to(at);
        let left = match radians < self.radians {
            true if self.can_cross => radians,
            true => self.radians - radians,
            false => 0.0,
        };
        // A whole turn has no way out.
        if self.radians < 4.0 || self.can_cross { left * self.muzzle.length() } else { 0.0 }
    }
}

fn reach_of(view: SeatView, laser: &Laser) -> f32 {
    view.scale.length(laser.radius) + view.scale.radius(view.ship().core)
}

/// In an angle's units a tick: as it was last seen to turn, or else as it will once it is lit.
fn turn_of(laser: &Laser) -> f32 {
    let seen = laser.direction + -laser.last_direction;
    (if seen.0 == 0 { laser.turn() } else { seen }).0.cast_signed() as f32
}

fn turned(direction: Angle, by: f32) -> Angle {
    direction + Angle(by as i64 as u32)
}
