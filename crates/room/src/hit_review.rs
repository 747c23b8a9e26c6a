//! Makes each player's hits those that their screen showed.
//!
//! A client says which those were, and is not believed. Where the true world differs, the room
//! runs that client's prediction for itself, and rules for the screen only if it gets the same.
//! So a lie gains nothing where teammates' newest inputs made no difference.

use crate::history::History;
use crate::rate_limit::Rate;
use crate::seats::Members;
use crate::seats::member::Member;
use std::collections::VecDeque;
use wingmate_protocol::{REACTION_TICKS, Time};
use wingmate_sim::{
    Change, HazardId, Hit, HitOverrides, Prediction, Rules, Seat, Seats, Stepper, Tick, TickInput,
    World,
};

/// Between the worlds that are kept to go back to. A screen that is further ahead isn't reviewed.
const CHECKPOINT_TICKS: u32 = 90;
/// These three bound the work. A member's reviews come far more seldom than this.
const REVIEWS: Rate = Rate { interval: Time::millis(500), burst: 16 };
const MOST_PREDICTIONS: usize = 16;
const MOST_BULLETS: usize = 100_000;
/// An actor costs a step about as much as this many bullets.
const BULLETS_AN_ACTOR: usize = 100;

#[derive(Default)]
pub struct HitReview {
    /// The last two, oldest first.
    checkpoints: VecDeque<World>,
    /// Since the oldest of those, each with the hazard that its screen showed.
    hits: VecDeque<(Tick, Hit)>,
    stepper: Stepper,
}

/// The tick that has just been stepped from, and is not yet in the history.
pub struct PendingTick<'a> {
    pub tick: Tick,
    pub input: &'a TickInput,
    pub hits: &'a [Hit],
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
        let size = world.bullets.count() as usize + BULLETS_AN_ACTOR * world.actors.len();
        if world.present().count() > 1 && size <= MOST_BULLETS {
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
                if reviewed.has(seat) || claimed == hazard_of(pending.hits, seat) {
                    continue;
                }
                reviewed.add(seat);
                if member.reviews.spend(now, REVIEWS)
                    && let Some(shown) = self.reproduce(pending, member, seat, claimed)
                {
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
        pending: &PendingTick,
        member: &Member,
        seat: Seat,
        claimed: Option<HazardId>,
    ) -> Option<Option<Hit>> {
        let own: Vec<Seat> = member.seats.iter().map(|taken| taken.seat).collect();
        // It also spares itself a hit that it was on no course for a moment ago.
        let moment = if claimed.is_none() { REACTION_TICKS } else { 0 };
        let since = Tick(pending.tick.0.saturating_sub(moment));
        let ticks = member.screen.confirmed_during(since..=pending.tick)?;
        let mut confirmed = self.world_at(*ticks.start(), pending)?;
        for _ in 0..MOST_PREDICTIONS {
            self.predict(confirmed.clone(), &own, pending);
            let hits = self.stepper.events().hits();
            if hazard_of(hits, seat) == claimed {
                return Some(hits.iter().copied().find(|hit| hit.seat == seat));
            }
            // On to the next tick that would have been news to it.
            loop {
                let input = ticks
                    .contains(&confirmed.tick.next())
                    .then(|| pending.history.input_at(confirmed.tick))?;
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
            self.stepper.step(&mut world, pending.rules, &input);
        }
        Some(world)
    }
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
