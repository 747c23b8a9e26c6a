//! The checks that need only this process.

use crate::fault::guarded;
use crate::rerun::Rerun;
use crate::shrink::shrink;
use crate::{Check, Divergence, Passed, Simulation};
use std::cell::Cell;

/// Plays from `sim.start(seed)` until `next_input` has no more, and then in every other way.
/// `next_input` is shown each state, and the engine as the last step left it.
pub fn check<S: Simulation>(
    sim: &S,
    seed: u64,
    mut next_input: impl FnMut(&S::State, &S::Engine) -> Option<S::Input>,
) -> Result<Passed<S::Input>, Divergence<S::Input>> {
    let (mut inputs, mut hashes, tick) = (Vec::new(), Vec::new(), Cell::new(0));
    let first_run = guarded(&tick, || {
        let (mut state, mut engine) = (sim.start(seed), S::Engine::default());
        hashes.push(sim.hash(&state));
        while let Some(input) = next_input(&state, &engine) {
            inputs.push(input.clone());
            tick.set(inputs.len());
            sim.step(&mut state, &input, &mut engine);
            hashes.push(sim.hash(&state));
            sim.broken_rule(&state).map_or(Ok(()), Err)?;
        }
        Ok(())
    });
    if let Err(fault) = first_run {
        let check = if fault.is_panic { Check::FirstRun } else { Check::Invariant };
        return Err(shrink(Rerun::new(sim, seed, &check, &inputs), fault));
    }

    let variants = sim.variants().into_iter().map(|(name, _)| Check::Variant(name));
    let others = [Check::Restored, Check::RolledBack, Check::AfterOtherRuns, Check::Recorded];
    let mut checks = Vec::new();
    for check in [Check::SecondRun].into_iter().chain(variants).chain(others) {
        let rerun = Rerun::new(sim, seed, &check, &inputs);
        match rerun.against_hashes(&hashes) {
            Ok(applies) => checks.extend(applies.then_some(check)),
            Err(fault) => return Err(shrink(rerun, fault)),
        }
    }
    Ok(Passed { inputs, checks })
}

/// Restores and rolls back at every tick, where [`check`] does so at some.
pub fn check_every_tick<S: Simulation>(
    sim: &S,
    seed: u64,
    inputs: &[S::Input],
) -> Result<(), Divergence<S::Input>> {
    for check in [Check::Restored, Check::RolledBack] {
        let mut rerun = Rerun::new(sim, seed, &check, inputs);
        rerun.is_eager = true;
        if let Some(fault) = rerun.trial(inputs) {
            return Err(shrink(rerun, fault));
        }
    }
    Ok(())
}
