//! The confirmed world, and the predicted copy that runs ahead of it.

use super::Stats;
use super::fresh_events::FreshEvents;
use super::hit_audit::HitAudit;
use super::smoothing::{Corrections, Places};
use crate::message::MAX_LEAD_TICKS;
use std::collections::VecDeque;
use std::sync::Arc;
use wingmate_sim::{
    Change, Controls, Event, MAX_SEATS, Prediction, Rules, Seat, Seats, StateHash, Stepper, Tick,
    TickInput, World,
};

/// A full snapshot that took longer than this many ticks to arrive can't be compared.
const HASHES_KEPT: usize = 3600;

/// One predicted tick. Teammates are taken to go on as they were.
#[derive(Clone, Default)]
struct Guess {
    /// By seat; only our own count.
    controls: [Controls; MAX_SEATS],
    input: TickInput,
}

pub struct Timeline {
    rules: Arc<Rules>,
    seats: Vec<Seat>,
    stop_at: Option<Tick>,
    confirmed: World,
    /// Of recent confirmed worlds, ending with the present one.
    hashes: VecDeque<StateHash>,
    predicted: World,
    /// From the confirmed tick up to the predicted one.
    guesses: VecDeque<Guess>,
    /// A guess was wrong, so the predicted world has to be made again.
    is_stale: bool,
    stepper: Stepper,
    fresh: FreshEvents,
    audit: HitAudit,
    pub corrections: Corrections,
}

impl Timeline {
    pub fn new(world: World, rules: Arc<Rules>, seats: &[Seat], stop_at: Option<Tick>) -> Timeline {
        Timeline {
            rules,
            seats: seats.into(),
            stop_at,
            hashes: [world.hash()].into(),
            audit: HitAudit::new(hits_on(seats, &world)),
            predicted: world.clone(),
            confirmed: world,
            guesses: VecDeque::new(),
            is_stale: false,
            stepper: Stepper::default(),
            fresh: FreshEvents::default(),
            corrections: Corrections::default(),
        }
    }

    pub fn set_seats(&mut self, seats: &[Seat]) {
        self.seats = seats.into();
        self.audit = HitAudit::new(hits_on(seats, &self.confirmed));
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Those whose newest inputs we can't know.
    fn guessed(&self) -> Seats {
        Seat::all().filter(|seat| !self.seats.contains(seat)).collect()
    }

    pub fn confirmed(&self) -> &World {
        &self.confirmed
    }

    #[cfg(feature = "test-hooks")]
    pub fn confirmed_mut(&mut self) -> &mut World {
        &mut self.confirmed
    }

    pub fn predicted(&self) -> &World {
        &self.predicted
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.fresh.take()
    }

    pub fn hash_at(&self, tick: Tick) -> Option<StateHash> {
        let ticks_ago = self.confirmed.tick.0.checked_sub(tick.0)?;
        self.hashes.iter().rev().nth(ticks_ago as usize).copied()
    }

    pub fn has_stopped(&self) -> bool {
        self.stop_at.is_some_and(|tick| self.confirmed.tick >= tick)
    }

    pub fn can_predict(&self) -> bool {
        self.guesses.len() < MAX_LEAD_TICKS as usize
            && self.stop_at.is_none_or(|tick| self.predicted.tick < tick)
    }

    /// Steps the confirmed world with the server's input for its tick.
    pub fn confirm(&mut self, input: &TickInput, stats: &mut Stats) {
        if self.has_stopped() {
            return;
        }
        self.stepper.step(&mut self.confirmed, &self.rules, input);
        if self.hashes.len() == HASHES_KEPT {
            self.hashes.pop_front();
        }
        self.hashes.push_back(self.confirmed.hash());
        // Prediction spares teammates, so a hit on one is news too.
        let is_news = |event: &Event| matches!(event, Event::ShipHit { seat, .. } if !self.seats.contains(seat));
        self.is_stale |= self.guesses.pop_front().is_none_or(|guess| guess.input != *input)
            || self.stepper.events().as_slice().iter().any(is_news);
        self.fresh.note(self.confirmed.tick, self.stepper.events().as_slice());
        self.audit.confirmed(self.confirmed.tick, hits_on(&self.seats, &self.confirmed), stats);
    }

    /// Takes a full snapshot as the confirmed world.
    pub fn adopt(&mut self, world: World, stats: &mut Stats) {
        let (ahead, behind) =
            (world.tick.since(self.confirmed.tick), self.confirmed.tick.since(world.tick));
        self.guesses.drain(..self.guesses.len().min(ahead as usize));
        for _ in 0..behind.min(MAX_LEAD_TICKS) {
            self.guesses.push_front(self.guesses.front().cloned().unwrap_or_default());
        }
        self.hashes = [world.hash()].into();
        self.audit.confirmed(world.tick, hits_on(&self.seats, &world), stats);
        (self.confirmed, self.is_stale) = (world, true);
    }

    /// Rolls the predicted world back and forward again, if a guess was wrong.
    pub fn correct(&mut self, stats: &mut Stats) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        stats.rollbacks += 1;
        stats.rollback_ticks += self.guesses.len() as u64;
        let (before, shown) = (Places::of(&self.predicted, self.guessed()), self.predicted.tick);
        self.predicted.clone_from(&self.confirmed);
        for index in 0..self.guesses.len() {
            self.step_predicted(index);
        }
        if self.predicted.tick == shown {
            self.corrections.absorb(&before, &self.predicted, &self.rules);
        }
    }

    /// Predicts one new tick.
    pub fn predict(
        &mut self,
        stats: &mut Stats,
        mut pilot: impl FnMut(Seat, &World, &Rules) -> Controls,
    ) {
        let mut guess = Guess::default();
        for &seat in &self.seats {
            guess.controls[seat.index()] = pilot(seat, &self.predicted, &self.rules);
        }
        self.guesses.push_back(guess);
        self.corrections.fade();
        self.step_predicted(self.guesses.len() - 1);
        self.audit.shown(self.predicted.tick, hits_on(&self.seats, &self.predicted), stats);
    }

    fn step_predicted(&mut self, index: usize) {
        let guessed = self.guessed();
        let guess = &mut self.guesses[index];
        // In seat order and only where they differ, as the server will write them.
        let ours = self.predicted.present().filter(|player| self.seats.contains(&player.seat));
        let changed = ours.filter(|player| player.controls != guess.controls[player.seat.index()]);
        guess.input = changed
            .map(|player| Change::Controls(player.seat, guess.controls[player.seat.index()]))
            .collect();
        let prediction = Prediction { guessed, ending: self.confirmed.ending };
        self.stepper.predict(&mut self.predicted, &self.rules, &guess.input, prediction);
        self.fresh.note(self.predicted.tick, self.stepper.events().as_slice());
    }
}

fn hits_on(seats: &[Seat], world: &World) -> u32 {
    seats
        .iter()
        .filter_map(|&seat| world.player(seat))
        .map(|player| player.hits)
        .fold(0, u32::saturating_add)
}
