//! Makes each player's hits those that their screen showed.
//!
//! A client says which those were, and is not believed. Where the true world differs, the room
//! runs that client's prediction for itself, and rules for the screen only if it gets the same.
//! So a lie gains nothing where teammates' inputs made no difference, and little where they did.

use crate::history::History;
use crate::rate_limit::Rate;
use crate::seats::Members;
use crate::seats::member::Member;
use std::collections::VecDeque;
use wingmate_protocol::{REACTION_TICKS, Time};
use wingmate_replay::{most_forced_hits, most_spares};
use wingmate_sim::{
    Change, HazardId, Hit, HitOverrides, MAX_SEATS, Prediction, Rules, Seat, Seats, Stepper, Tick,
    TickInput, World,
};

/// Between the worlds that are kept to go back to. A screen that is further ahead isn't reviewed.
const CHECKPOINT_TICKS: u32 = 90;
/// A member's reviews come far more seldom than this. A long one counts as several.
const REVIEWS: Rate = Rate { interval: Time::millis(500), burst: 16 };
const MOST_PREDICTIONS: usize = 16;
/// Work is counted in steps of one bullet. This is about 10 ms of it.
const WORK_A_REVIEW: usize = 25_000_000;
/// A world whose step takes more isn't reviewed.
const MOST_WORK_A_STEP: usize = 400_000;

#[derive(Default)]
pub struct HitReview {
    /// The last two, oldest first.
    checkpoints: VecDeque<World>,
    /// Since the oldest of those, each with the hazard that its screen showed.
    hits: VecDeque<(Tick, Hit)>,
    spares: [u32; MAX_SEATS],
    forced_hits: [u32; MAX_SEATS],
    stepper: Stepper,
    /// Of the review that is under way, since it last counted as one.
    work: usize,
}

/// The tick that has just been stepped from, and is not yet in the history.
pub struct PendingTick<'a> {
    pub tick: Tick,
    pub input: &'a TickInput,
    pub hits: &'a [Hit],
    pub in_play: Seats,
    pub history: &'a History,
    pub rules: &'a Rules,
}

impl HitReview {
    /// Call it before each step.
    pub fn remember(&mut self, world: &World) {
        if self.checkpoints.back().is_some_and(|it| world.tick.since(it.tick) < CHECKPOINT_TICKS) {
            return;
        }
        self.checkpoints.drain(..self.checkpoints.len().saturating_sub(1));
        if world.present().count() > 1 && work_of_a_step(world) <= MOST_WORK_A_STEP {
            self.checkpoints.push_back(world.clone());
        } else {
            self.checkpoints.clear();
        }
        let oldest = self.checkpoints.front().map_or(world.tick, |world| world.tick);
        self.hits.retain(|&(tick, _)| tick >= oldest);
    }

    /// Call it after each step, with the hits that stand.
    pub fn note_hits(&mut self, tick: Tick, hits: &[Hit]) {
        self.hits.extend(hits.iter().filter(|hit| hit.hazard.is_some()).map(|&hit| (tick, hit)));
    }

    /// The next change that the tick needs, with the world to step it from again. Seats that have
    /// been looked at are added to `reviewed`.
    pub fn next_ruling(
        &mut self,
        now: Time,
        pending: &PendingTick,
        members: &mut Members,
        reviewed: &mut Seats,
    ) -> Option<(Change, World)> {
        for member in members.players_mut() {
            for index in 0..member.seats.len() {
                let seat = member.seats[index].seat;
                let claimed = member.screen.hit_at(pending.tick, seat);
                // One more would keep the run off the boards.
                let is_out_of_rulings = match claimed {
                    None => self.spares[seat.index()] >= most_spares(pending.tick),
                    Some(_) => self.forced_hits[seat.index()] >= most_forced_hits(pending.tick),
                };
                if reviewed.has(seat)
                    || !pending.in_play.has(seat)
                    || is_out_of_rulings
                    || claimed == hazard_of(pending.hits, seat)
                {
                    continue;
                }
                reviewed.add(seat);
                if let Some(shown) = self.reproduce(now, pending, member, seat, claimed) {
                    self.spares[seat.index()] += u32::from(shown.is_none());
                    self.forced_hits[seat.index()] += u32::from(shown.is_some());
                    self.hits.extend(shown.map(|hit| (pending.tick, hit)));
                    let ruling =
                        shown.map_or(Change::Spare(seat), |it| Change::Hit(seat, it.impact));
                    return Some((ruling, self.world_at(pending.tick, pending)?));
                }
            }
        }
        None
    }

    /// What hit `seat` in a prediction that agrees with its claim, if it can have made one.
    fn reproduce(
        &mut self,
        now: Time,
        pending: &PendingTick,
        member: &mut Member,
        seat: Seat,
        claimed: Option<HazardId>,
    ) -> Option<Option<Hit>> {
        member.reviews.spend(now, REVIEWS).then(|| self.work = 0)?;
        let own: Vec<Seat> = member.seats.iter().map(|taken| taken.seat).collect();
        // It also spares itself a hit that it was on no course for a moment ago.
        let moment = if claimed.is_none() { REACTION_TICKS } else { 0 };
        let since = Tick(pending.tick.0.saturating_sub(moment));
        let ticks = member.screen.confirmed_during(since..=pending.tick)?;
        let mut confirmed = self.world_at(*ticks.start(), pending)?;
        for _ in 0..MOST_PREDICTIONS {
            while self.work >= WORK_A_REVIEW {
                member.reviews.spend(now, REVIEWS).then(|| self.work -= WORK_A_REVIEW)?;
            }
            self.predict(confirmed.clone(), &own, pending);
            let hits = self.stepper.events().hits();
            // Nothing hits a ship that has yet to come back.
            let has_ship = confirmed.player(seat).is_some_and(|it| it.present);
            if has_ship && hazard_of(hits, seat) == claimed {
                return Some(hits.iter().copied().find(|hit| hit.seat == seat));
            }
            // On to the next tick that would have been news to it.
            loop {
                let input = ticks
                    .contains(&confirmed.tick.next())
                    .then(|| pending.history.input_at(confirmed.tick))?;
                self.work += work_of_a_step(&confirmed);
                self.stepper.step(&mut confirmed, pending.rules, &input);
                if input != own_controls(&input, &own) || !self.stepper.events().hits().is_empty() {
                    break;
                }
            }
        }
        None
    }

    /// As a screen does, up to and including the pending tick.
    fn predict(&mut self, mut world: World, own: &[Seat], pending: &PendingTick) {
        let mut step = |world: &mut World, input: &TickInput, hits| {
            let prediction = Prediction { hits, ending: None };
            self.work += work_of_a_step(world);
            self.stepper.predict(world, pending.rules, &own_controls(input, own), prediction);
        };
        for tick in (world.tick.0..pending.tick.0).map(Tick) {
            let shown = self.hits.iter().filter(|(at, hit)| *at == tick && own.contains(&hit.seat));
            let shown = HitOverrides::only(shown.map(|&(_, hit)| hit));
            step(&mut world, &pending.history.input_at(tick), shown);
        }
        step(&mut world, pending.input, HitOverrides::sparing_all_but(own));
    }

    fn world_at(&mut self, tick: Tick, pending: &PendingTick) -> Option<World> {
        let mut world = self.checkpoints.iter().rfind(|world| world.tick <= tick)?.clone();
        while world.tick < tick {
            let input = pending.history.input_at(world.tick);
            self.work += work_of_a_step(&world);
            self.stepper.step(&mut world, pending.rules, &input);
        }
        Some(world)
    }
}

fn work_of_a_step(world: &World) -> usize {
    // Each stretch of a laser is tried against each ship, for a hit and for a graze.
    let laser_points: usize = world.lasers().iter().map(|laser| laser.points().count()).sum();
    world.bullets.count() as usize
        + 400 * world.actors.len()
        + 60 * (laser_points + world.tracked_shots().len())
}

fn hazard_of(hits: &[Hit], seat: Seat) -> Option<HazardId> {
    hits.iter().find(|hit| hit.seat == seat)?.hazard
}

/// All of a tick's input that the screen of these seats knows ahead.
fn own_controls(input: &TickInput, own: &[Seat]) -> TickInput {
    let is_own =
        |change: &Change| matches!(change, Change::Controls(seat, _) if own.contains(seat));
    input.changes().iter().copied().filter(is_own).collect()
}
