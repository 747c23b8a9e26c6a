//! The confirmed world, and the predicted copy that runs ahead of it.

use super::fresh_events::FreshEvents;
use super::hit_audit::HitAudit;
use super::rollback_changes::RollbackChanges;
use super::smoothing::{Corrections, Places};
use super::stats::Stats;
use crate::message::MAX_LEAD_TICKS;
use std::collections::VecDeque;
use std::sync::Arc;
use wingmate_sim::{
    Change, Controls, Event, Hit, HitOverrides, MAX_SEATS, Player, Prediction, Rules, Seat,
    StateHash, Stepper, Tick, TickInput, World,
};

/// A full snapshot that took longer than this many ticks to arrive can't be compared.
const HASHES_KEPT: usize = 3600;

/// One predicted tick. Teammates are taken to go on as they were.
#[derive(Clone, Default)]
struct Guess {
    /// By seat; only our own count.
    controls: [Controls; MAX_SEATS],
    input: TickInput,
    /// As they were first shown. The server holds to these, so no rollback changes them.
    hits: [Option<Hit>; MAX_SEATS],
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
    hit_audit: HitAudit,
    changes: RollbackChanges,
    pub corrections: Corrections,
}

impl Timeline {
    pub fn new(world: World, rules: Arc<Rules>, seats: &[Seat], stop_at: Option<Tick>) -> Timeline {
        Timeline {
            rules,
            seats: seats.into(),
            stop_at,
            hashes: [world.hash()].into(),
            hit_audit: HitAudit::default(),
            changes: RollbackChanges::default(),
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
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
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
        let hits = self.stepper.events().hits();
        let was_guessed =
            |guess: Guess| guess.input == *input && guess.hits.iter().flatten().eq(hits);
        self.is_stale |= !self.guesses.pop_front().is_some_and(was_guessed);
        self.fresh.note(self.confirmed.tick, self.stepper.events().as_slice());
        for &hit in hits.iter().filter(|hit| self.seats.contains(&hit.seat)) {
            self.hit_audit.confirmed(self.confirmed.tick, hit, stats);
        }
    }

    /// Takes a full snapshot as the confirmed world.
    pub fn adopt(&mut self, world: World) {
        let (ahead, behind) =
            (world.tick.since(self.confirmed.tick), self.confirmed.tick.since(world.tick));
        self.guesses.drain(..self.guesses.len().min(ahead as usize));
        for _ in 0..behind.min(MAX_LEAD_TICKS) {
            let controls = self.guesses.front().map(|guess| guess.controls).unwrap_or_default();
            self.guesses.push_front(Guess { controls, ..Guess::default() });
        }
        self.hashes = [world.hash()].into();
        self.hit_audit.forget_through(world.tick);
        (self.confirmed, self.is_stale) = (world, true);
    }

    /// Rolls the predicted world back and forward again, if a guess was wrong.
    pub fn correct(&mut self, stats: &mut Stats) {
        if std::mem::take(&mut self.is_stale) {
            self.roll_back(stats);
        }
        self.hit_audit.judge(self.confirmed.tick, self.predicted.tick, stats);
        self.changes.forget_old(self.confirmed.tick, self.predicted.tick);
    }

    fn roll_back(&mut self, stats: &mut Stats) {
        stats.rollbacks += 1;
        stats.rollback_ticks += self.guesses.len() as u64;
        let (before, shown) = (Places::of(&self.predicted, &self.seats), self.predicted.tick);
        self.changes.before_rollback(&self.predicted, &self.seats, &self.rules);
        self.predicted.clone_from(&self.confirmed);
        for index in 0..self.guesses.len() {
            let hits = HitOverrides::only(self.guesses[index].hits.into_iter().flatten());
            self.step_predicted(index, hits, shown.next());
        }
        if self.predicted.tick == shown {
            let moved = self.corrections.absorb(&before, &self.predicted, &self.rules);
            stats.corrected_pixels += f64::from(moved.to_f32());
            self.changes.after_rollback(&self.predicted, &self.seats, &self.rules, stats);
        }
    }

    /// Predicts one new tick, and returns its hits by seat.
    pub fn predict(
        &mut self,
        mut pilot: impl FnMut(Seat, &World, &Rules) -> Controls,
    ) -> [Option<Hit>; MAX_SEATS] {
        let (mut guess, index) = (Guess::default(), self.guesses.len());
        for &seat in &self.seats {
            guess.controls[seat.index()] = pilot(seat, &self.predicted, &self.rules);
        }
        self.guesses.push_back(guess);
        self.corrections.fade();
        let hits = self.sparing_from_sudden_hazards(index);
        self.step_predicted(index, hits, self.predicted.tick.next());
        self.guesses[index].hits =
            HitOverrides::only(self.stepper.events().hits().iter().copied()).forced;
        self.guesses[index].hits
    }

    fn sparing_from_sudden_hazards(&mut self, index: usize) -> HitOverrides {
        let mut hits = HitOverrides::sparing_all_but(&self.seats);
        let sudden = || self.changes.sudden_hazards(self.predicted.tick);
        if sudden().next().is_some() {
            let (input, prediction) = (self.input_of(index), Prediction { hits, ending: None });
            self.stepper.predict(&mut self.predicted.clone(), &self.rules, &input, prediction);
            for hit in self.stepper.events().hits() {
                if sudden().any(|hazard| hit.hazard == Some(hazard)) {
                    hits.spared.add(hit.seat);
                }
            }
        }
        hits
    }

    /// In seat order and only where they differ, as the server will write them.
    fn input_of(&self, index: usize) -> TickInput {
        let controls = |player: &Player| self.guesses[index].controls[player.seat.index()];
        let ours = self.predicted.present().filter(|player| self.seats.contains(&player.seat));
        let changed = ours.filter(|player| player.controls != controls(player));
        changed.map(|player| Change::Controls(player.seat, controls(player))).collect()
    }

    /// `drawn_at` is the tick with which the result will first be on screen.
    fn step_predicted(&mut self, index: usize, hits: HitOverrides, drawn_at: Tick) {
        self.guesses[index].input = self.input_of(index);
        let prediction = Prediction { hits, ending: self.confirmed.ending };
        self.stepper.predict(
            &mut self.predicted,
            &self.rules,
            &self.guesses[index].input,
            prediction,
        );
        let (tick, events) = (self.predicted.tick, self.stepper.events());
        self.fresh.note(tick, events.as_slice());
        self.changes.note_deaths(tick, events.as_slice());
        events.hits().iter().for_each(|&hit| self.hit_audit.shown(tick, hit, drawn_at));
    }
}
