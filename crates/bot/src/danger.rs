//! Finds the hazards round a ship, and weighs flight plans against them.

use crate::SeatView;
use crate::batches::{Batches, Hazard};
use crate::curves::{Curve, Curves};
use crate::lasers::Lasers;
use crate::point::Point;
use crate::skill::Flaws;
use std::collections::VecDeque;
use wingmate_sim::math::{Shape, Vec2};
use wingmate_sim::{Buttons, MAX_SEATS, Tick, has_free_bomb};

/// In a crowd it minds only this many, the nearest, so that its thinking stays bounded.
const MAX_HAZARDS: usize = 256;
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
        let if_near = |offset: Vec2, velocity: Vec2, shape: Shape, order: usize| {
            let (offset, velocity) = (scale.point(offset), scale.point(velocity));
            let hazard = Hazard { offset, velocity, reach: scale.radius(shape) + core };
            let nearest = hazard.gap_to(Point::default(), 0.0, horizon);
            let (curve, order) = (Curve::default(), order as u32);
            (nearest < 3.5 * horizon).then_some(Found {
                hazard,
                is_bullet: false,
                curve,
                nearest,
                order,
            })
        };
        found.clear();
        let sees_curves = view.searches();
        for bullet in world.bullets.iter() {
            let (offset, shape) =
                (bullet.position - player.position, rules.bullets[bullet.kind].shape);
            if let Some(mut near) = if_near(offset, bullet.velocity, shape, found.len()) {
                if sees_curves {
                    near.curve = self.curves.of(bullet, near.hazard.velocity, world.clock);
                }
                found.push(Found { is_bullet: true, ..near });
            }
        }
        let field = world.field(rules);
        for actor in world.actors.iter().filter(|_| craft) {
            let kind = &rules.actors[actor.kind];
            if kind.touch_damage > 0 && !kind.friendly && actor.is_for(player.seat) {
                let offset = field.offset(player.position, actor.position);
                found.extend(if_near(offset, actor.velocity, kind.shape, found.len()));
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
