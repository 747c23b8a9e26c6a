//! Cuts a failing run down to a short and quiet one that still fails.

use crate::fault::{Fault, quietly};
use crate::rerun::Rerun;
use crate::{Divergence, Simulation};
use std::ops::Range;

/// The ticks that each pass may play in all its trials.
const TICK_BUDGET: usize = 60_000;
/// A fault of chance, such as a hash map's order, may show in only half of the runs.
const MOST_REPEATS: usize = 64;
/// One cut can make room for another, and passes over so few ticks cost little.
const MOST_TICKS_TO_PASS_AGAIN: usize = 32;
/// A trial in turn keeps the state of every tick.
const MOST_STATES_KEPT: usize = 600;

pub fn shrink<S: Simulation>(rerun: Rerun<S>, fault: Fault) -> Divergence<S::Input> {
    let (seed, check, found_at) = (rerun.seed, rerun.check.clone(), fault.tick);
    let inputs = rerun.first_inputs.iter().take(found_at).cloned().collect();
    let mut best = Shrinker { rerun, inputs, fault };
    // Or else each trial of a panic would print its message again.
    quietly(|| best.shrink());
    Divergence { seed, check, inputs: best.inputs, found_at, detail: best.fault.detail }
}

struct Shrinker<'a, S: Simulation> {
    rerun: Rerun<'a, S>,
    inputs: Vec<S::Input>,
    fault: Fault,
}

impl<S: Simulation> Shrinker<'_, S> {
    fn shrink(&mut self) {
        let mut is_worth_a_pass = self.repeats();
        while is_worth_a_pass {
            let before = self.inputs.len();
            self.sweep(|inputs, span| inputs[span].fill(S::Input::default()));
            self.sweep(|inputs, span| _ = inputs.drain(span));
            is_worth_a_pass = self.inputs.len() < before.min(MOST_TICKS_TO_PASS_AGAIN);
        }
    }

    fn repeats(&mut self) -> bool {
        let tries = (TICK_BUDGET / self.inputs.len().max(1)).clamp(2, MOST_REPEATS);
        let in_lockstep = [(true, false), (false, false)].into_iter().cycle().take(tries);
        let in_turn = [(true, true), (false, true)].into_iter();
        let is_short = self.inputs.len() <= MOST_STATES_KEPT;
        in_lockstep.chain(in_turn.filter(|_| is_short)).any(|way| {
            (self.rerun.is_eager, self.rerun.is_in_turn) = way;
            self.adopt_if_failing(self.inputs.clone())
        })
    }

    /// Tries `edit` on each half of the inputs, then on each quarter, and so on down to each tick.
    fn sweep(&mut self, edit: impl Fn(&mut Vec<S::Input>, Range<usize>)) {
        let (mut size, mut spent) = (self.inputs.len(), 0);
        while size > 0 {
            // From the end, so that a cut doesn't move the spans that are still to be tried.
            for start in (0..self.inputs.len()).step_by(size).rev() {
                let mut trial = self.inputs.clone();
                let span = start.min(trial.len())..(start + size).min(trial.len());
                edit(&mut trial, span);
                if trial != self.inputs {
                    spent += trial.len();
                    self.adopt_if_failing(trial);
                }
                if spent > TICK_BUDGET {
                    return;
                }
            }
            size /= 2;
        }
    }

    fn adopt_if_failing(&mut self, mut trial: Vec<S::Input>) -> bool {
        let fault = self.rerun.trial(&trial).filter(|fault| fault.is_like(&self.fault));
        let Some(fault) = fault else { return false };
        trial.truncate(fault.tick);
        (self.inputs, self.fault) = (trial, fault);
        true
    }
}
