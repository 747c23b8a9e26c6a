//! The checks that need only this process.

use crate::fault::guarded;
use crate::rerun::Rerun;
use crate::shrink::shrink;
use crate::{Check, Divergence, Passed, Simulation};
use std::cell::Cell;

/// The ways of playing that any engine must bear.
const WAYS: [Check; 3] = [Check::Restored, Check::RolledBack, Check::AfterOtherRuns];
/// One seed in so many has its checks apart, which tries those ways on the default engine too.
const SEEDS_PER_CASE_APART: u64 = 8;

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

    let variants: Vec<String> = sim.variants().into_iter().map(|(name, _)| name).collect();
    let first = FirstRun { sim, seed, inputs: &inputs, hashes: &hashes };
    let is_combined = !variants.is_empty() && !seed.is_multiple_of(SEEDS_PER_CASE_APART);
    let (checks, reruns) =
        if is_combined { first.check_combined(&variants) } else { first.check_apart(&variants) }?;
    Ok(Passed { inputs, checks, reruns })
}

struct FirstRun<'a, S: Simulation> {
    sim: &'a S,
    seed: u64,
    inputs: &'a [S::Input],
    hashes: &'a [u64],
}

/// The checks that applied, and how many runs they took.
type Checked<Input> = Result<(Vec<Check>, usize), Divergence<Input>>;

impl<S: Simulation> FirstRun<'_, S> {
    /// A run for each check, so that a failure has one cause.
    fn check_apart(&self, variants: &[String]) -> Checked<S::Input> {
        let variants = variants.iter().cloned().map(Check::Variant);
        let mut checks = Vec::new();
        for check in
            [Check::SecondRun].into_iter().chain(variants).chain(WAYS).chain([Check::Recorded])
        {
            let rerun = Rerun::new(self.sim, self.seed, &check, self.inputs);
            match rerun.against_hashes(self.hashes) {
                Ok(applies) => checks.extend(applies.then_some(check)),
                Err(fault) => return Err(shrink(rerun, fault)),
            }
        }
        let reruns = checks.len();
        Ok((checks, reruns))
    }

    /// The same checks in about half the runs: each way of playing is tried on a variant, and a
    /// recording's playback serves as the second run.
    fn check_combined(&self, variants: &[String]) -> Checked<S::Input> {
        let mut checks = vec![Check::SecondRun];
        checks.extend(variants.iter().cloned().map(Check::Variant));
        let mut unused: Vec<&String> = variants.iter().collect();
        unused.rotate_left((self.seed % variants.len() as u64) as usize);
        let mut reruns = 0;
        let mut run = |check: &Check, variant: Option<&String>| {
            let mut rerun = Rerun::new(self.sim, self.seed, check, self.inputs);
            rerun.variant = variant.map(String::as_str).or(rerun.variant);
            match rerun.against_hashes(self.hashes) {
                Ok(applies) => {
                    reruns += usize::from(applies);
                    Ok(applies)
                }
                Err(fault) => Err(self.check_apart(variants).err().unwrap_or_else(|| {
                    let found = shrink(rerun, fault);
                    let on = variant.map_or(String::new(), |name| format!("on {name}, "));
                    Divergence { detail: on + &found.detail, ..found }
                })),
            }
        };
        for way in WAYS {
            if run(&way, unused.last().copied())? {
                unused.pop();
                checks.push(way);
            }
        }
        for variant in unused {
            run(&Check::Variant(variant.clone()), None)?;
        }
        if run(&Check::Recorded, None)? {
            checks.push(Check::Recorded);
        } else {
            run(&Check::SecondRun, None)?;
        }
        Ok((checks, reruns))
    }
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
