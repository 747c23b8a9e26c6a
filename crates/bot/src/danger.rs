//! Finds the hazards round a ship, and weighs flight plans against them.

use crate::SeatView;
use crate::batches::{Batches, Hazard, closest_approach};
use crate::curves::{Curve, Curves};
use crate::lasers::Lasers;
use crate::point::Point;
use crate::skill::Flaws;
use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};
use std::collections::VecDeque;
use wingmate_sim::math::Vec2;
use wingmate_sim::{Bullet, Buttons, MAX_SEATS, Tick, has_free_bomb};

/// In a crowd it minds only this many, the nearest, so that its thinking stays bounded.
const MAX_HAZARDS: usize = 256;
/// It minds what comes within so many pixels for each tick that it looks ahead.
const RANGE_A_TICK: f32 = 3.5;
/// So many near the ship are worth a bomb that costs nothing.
const CROWD: usize = 40;
/// Danger this many ticks off counts for half, since a later plan can still avoid it.
const HALVING_TICKS: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Found {
    pub hazard: Hazard,
    pub is_bullet: bool,
    /// Only a bot that searches looks for one.
    pub curve: Curve,
    /// How near it comes to where the ship is now.
    nearest: f32,
    /// Breaks ties.
    order: u32,
}

/// The hazards round a ship at some tick, for a bot that is slow to take them in.
struct Sighting {
    at: Tick,
    from: Vec2,
    found: Vec<Found>,
}

#[derive(Default)]
pub struct Hazards {
    /// For each seat, oldest first.
    sightings: [VecDeque<Sighting>; MAX_SEATS],
    curves: Curves,
    pub lasers: Lasers,
    pub found: Vec<Found>,
    pub batches: Batches,
}

impl Hazards {
    /// Notes the bullets and lasers, and with `craft` the actors, that come near within `horizon` ticks.
    pub fn gather(&mut self, view: SeatView, horizon: f32, craft: bool) {
        let SeatView { world, rules, player, scale, .. } = view;
        let (core, found) = (scale.radius(view.ship().core), &mut self.found);
        let (range, sees_curves) = (RANGE_A_TICK * horizon, view.searches());
        let hazard_of = |offset: Vec2, velocity: Vec2, reach: f32| Hazard {
            offset: scale.point(offset),
            velocity: scale.point(velocity),
            reach,
        };
        found.clear();
        // Bullets come in runs of one kind.
        let (mut kind, mut reach) = (None, 0.0);
        let within = range + core + 1.5 * scale.length(rules.largest_bullet);
        for_each_passing(view, horizon, within, |bullet, distance| {
            if kind.replace(bullet.kind) != Some(bullet.kind) {
                reach = scale.radius(rules.bullets[bullet.kind].shape) + core;
            }
            if distance - reach < range {
                let hazard = hazard_of(bullet.position - player.position, bullet.velocity, reach);
                let curve =
                    sees_curves.then(|| self.curves.of(bullet, hazard.velocity, world.clock));
                let (curve, nearest, order) =
                    (curve.unwrap_or_default(), distance - reach, found.len() as u32);
                found.push(Found { hazard, is_bullet: true, curve, nearest, order });
            }
        });
        let field = world.field(rules);
        for actor in world.actors.iter().filter(|_| craft) {
            let kind = &rules.actors[actor.kind];
            if kind.touch_damage > 0 && !kind.friendly && actor.is_for(player.seat) {
                let offset = field.offset(player.position, actor.position);
                let hazard = hazard_of(offset, actor.velocity, scale.radius(kind.shape) + core);
                let (nearest, order) =
                    (hazard.gap_to(Point::default(), 0.0, horizon), found.len() as u32);
                if nearest < range {
                    found.push(Found {
                        hazard,
                        is_bullet: false,
                        curve: Curve::default(),
                        nearest,
                        order,
                    });
                }
            }
        }
        if found.len() > MAX_HAZARDS {
            let by_nearness =
                |a: &Found, b: &Found| a.nearest.total_cmp(&b.nearest).then(a.order.cmp(&b.order));
            found.select_nth_unstable_by(MAX_HAZARDS, by_nearness);
            found.truncate(MAX_HAZARDS);
            // So that sums come out the same however the selection was made.
            found.sort_unstable_by(by_nearness);
        }
        if let Some(flaws) = view.flaws {
            self.see_late(view, flaws);
        }
        self.lasers.gather(view, horizon);
        self.batches.fill(self.found.iter().map(|it| it.hazard));
        self.batches.safe_ticks = player.safe_until.since(world.clock) as f32;
    }

    /// Swaps what is there for what it would expect from an earlier look.
    fn see_late(&mut self, view: SeatView, flaws: &Flaws) {
        let (now, sightings) = (view.world.clock, &mut self.sightings[view.player.seat.index()]);
        sightings.retain(|it| it.at < now && now.since(it.at) < 2 * flaws.late_ticks);
        let found = std::mem::take(&mut self.found);
        sightings.push_back(Sighting { at: now, from: view.player.position, found });
        let Some(seen) = sightings.iter().rfind(|it| now.since(it.at) >= flaws.late_ticks) else {
            return;
        };
        let (shift, age) = (view.way_to(seen.from) + view.misjudgement(), now.since(seen.at));
        for mut expected in seen.found.iter().copied() {
            let hazard = &mut expected.hazard;
            hazard.offset = hazard.offset + hazard.velocity * age as f32 + shift;
            if hazard.offset.length() - hazard.reach < flaws.sight {
                self.found.push(expected);
            }
        }
    }

    /// The bomb's button, if a ship that keeps `velocity` is about to be hit, or if a bomb is free
    /// and has a crowd to clear.
    pub fn bomb(&self, view: SeatView, velocity: Point) -> Buttons {
        let is_doomed = self.batches.safe_ticks < 2.0
            && (self.batches.danger(Point::default(), velocity, 0.0, 2.0, HALVING_TICKS).hit
                || self.lasers.is_about_to_hit(velocity));
        let is_worth_it =
            || self.found.len() >= CROWD && has_free_bomb(view.player, view.world, view.rules);
        view.tap(Buttons::BOMB).when(is_doomed || is_worth_it())
    }

    /// `effort` plus the cost of flying straight to each place in turn, and reaching each at its
    /// tick; `None` unless that is under `limit`. Bullets are taken to fly straight.
    pub fn along(&self, course: &[(Point, f32)], effort: f32, limit: f32) -> Option<f32> {
        let (mut from, mut begin, mut cost) = (Point::default(), 0.0, 0.0);
        for &(to, end) in course {
            if end > begin && effort + cost < limit {
                let velocity = (to - from) * (1.0 / (end - begin));
                cost += self.batches.danger(from, velocity, begin, end, HALVING_TICKS).cost;
            }
            (from, begin) = (to, end);
        }
        if self.lasers.is_any_near() && effort + cost < limit {
            let place = |when| Point::on_course(course, when);
            cost += self.lasers.during(0.0, f32::INFINITY, place, self.batches.safe_ticks)
                + self.lasers.sweeps_over(from);
        }
        Some(effort + cost).filter(|&total| total < limit)
    }
}

/// Visits the bullets that come `within` some distance of the ship in so many ticks, each with how near.
#[inline(always)]
fn for_each_passing(view: SeatView, ticks: f32, within: f32, mut visit: impl FnMut(Bullet, f32)) {
    let (level, ship, scale) = (Level::new(), view.player.position, view.scale.of_bits());
    for (rows, bullet) in view.world.bullets.rows() {
        let (mut lanes, mut distances) = (0, [0.0; 16]);
        dispatch!(level, simd => {
            for half in [0, 8] {
                let [x, y, vx, vy] = rows.map(|row| i32x8::from_slice(simd, &row[half..][..8]));
                let [x, y, vx, vy] = [x - ship.x.0, y - ship.y.0, vx, vy].map(|row| row.to_float::<f32x8<_>>() * scale);
                let distance = closest_approach([x, y], [vx, vy], ticks).1.sqrt();
                distance.store_slice(&mut distances[half..][..8]);
                lanes |= distance.simd_lt(within).to_bitmask() << half;
            }
        });
        while lanes != 0 {
            let lane = lanes.trailing_zeros();
            bullet(lane).into_iter().for_each(|bullet| visit(bullet, distances[lane as usize]));
            lanes &= lanes - 1;
        }
    }
}
