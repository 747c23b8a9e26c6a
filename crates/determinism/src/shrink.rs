//! Cuts a failing run down to a short and quiet one that still fails.

use super::Simulation;
use super::rerun::{Fault, Rerun};
use std::ops::Range;

/// The ticks that each of the two passes may play in all its trials.
const TICK_BUDGET: usize = 60_000;
/// A fault of chance, such as a hash map's order, may show in only half of the runs.
const MOST_REPEATS: usize = 64;

/// Returns the inputs, and what is wrong at their last tick.
pub fn shrink<S: Simulation>(
    rerun: Rerun<S>,
    inputs: &[S::Input],
    fault: Fault,
) -> (Vec<S::Input>, String) {
    let inputs = inputs[..fault.tick.min(inputs.len())].to_vec();
    let mut best = Shrinker { rerun, inputs, detail: fault.detail };
    // Each trial of a panic would print its message again.
    if !fault.is_panic && best.repeats() {
        best.sweep(|inputs, span| inputs[span].fill(S::Input::default()));
        best.sweep(|inputs, span| _ = inputs.drain(span));
    }
    (best.inputs, best.detail)
}

struct Shrinker<'a, S: Simulation> {
    rerun: Rerun<'a, S>,
    inputs: Vec<S::Input>,
    detail: String,
}

impl<S: Simulation> Shrinker<'_, S> {
    fn repeats(&mut self) -> bool {
        let tries = (TICK_BUDGET / self.inputs.len().max(1)).clamp(2, MOST_REPEATS);
        [true, false].into_iter().cycle().take(tries).any(|is_eager| {
            self.rerun.is_eager = is_eager;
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
        let Some(fault) = self.rerun.in_lockstep(&trial) else { return false };
        trial.truncate(fault.tick);
        (self.inputs, self.detail) = (trial, fault.detail);
        true
    }
}
