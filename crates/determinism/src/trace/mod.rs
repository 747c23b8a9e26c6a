//! What one run leaves for another process, build or machine to compare itself with.

mod field_log;

pub(crate) use field_log::{Change, Detail, FieldLog};

use crate::fault::{Fault, guarded};
use crate::{Check, Divergence, Simulation};
use field_log::Recorder;
use std::cell::Cell;

/// The hash of every tick of a run, and as much about its fields as there was room for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    pub(crate) name: String,
    pub(crate) seed: u64,
    /// The start's, and then each tick's.
    pub(crate) hashes: Vec<u64>,
    pub(crate) fields: Option<FieldLog>,
}

impl Trace {
    /// Plays `inputs`, and fails only if that panics. `name` tells this run from others of its seed.
    ///
    /// About `field_bytes` may be spent on [`Simulation::fields`]. If every value fits, a difference
    /// reads `ships[2].x is 3 here and 4 there`. If a hash of each field does, it reads
    /// `ships[..].x differs`. Otherwise only its tick is known.
    pub fn record<S: Simulation>(
        sim: &S,
        name: &str,
        seed: u64,
        inputs: &[S::Input],
        field_bytes: usize,
    ) -> Result<Trace, Divergence<S::Input>> {
        // Both at once, since a second run might not be the same as this one.
        let mut recorders = Vec::from([Detail::Values, Detail::Columns].map(Recorder::new));
        let mut hashes = Vec::new();
        let played = play(sim, seed, inputs, |_, state| {
            hashes.push(sim.hash(state));
            match (!recorders.is_empty()).then(|| sim.fields(state)).flatten() {
                Some(fields) => recorders.retain_mut(|it| it.add(&fields) <= field_bytes),
                None => recorders.clear(),
            }
            Ok(())
        });
        played.map_err(|fault| unshrunk(fault, seed, Check::FirstRun, inputs))?;
        let fields = recorders.into_iter().next().map(Recorder::finish);
        Ok(Trace { name: name.into(), seed, hashes, fields })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn ticks(&self) -> usize {
        self.hashes.len().saturating_sub(1)
    }

    /// Plays `inputs` from the trace's seed, and reports the first tick that differs as a
    /// [`Check::HashFile`]. A run of another length differs where the shorter one ends.
    pub fn compare<S: Simulation>(
        &self,
        sim: &S,
        inputs: &[S::Input],
    ) -> Result<(), Divergence<S::Input>> {
        let lengths = || format!("it has {} ticks here and {} there", inputs.len(), self.ticks());
        let played = play(sim, self.seed, inputs, |tick, state| {
            let (here, there) = (sim.hash(state), *self.hashes.get(tick).ok_or_else(lengths)?);
            if here != there {
                let log = self.fields.as_ref();
                let field = log.and_then(|log| log.difference(tick, &sim.fields(state)?));
                let hashes = || format!("its hash is {here:016x} here and {there:016x} there");
                return Err(field.unwrap_or_else(hashes));
            }
            if tick == inputs.len() && tick < self.ticks() { Err(lengths()) } else { Ok(()) }
        });
        played.map_err(|fault| unshrunk(fault, self.seed, Check::HashFile, inputs))
    }
}

fn play<S: Simulation>(
    sim: &S,
    seed: u64,
    inputs: &[S::Input],
    mut judge: impl FnMut(usize, &S::State) -> Result<(), String>,
) -> Result<(), Fault> {
    let tick = Cell::new(0);
    guarded(&tick, || {
        let (mut state, mut engine) = (sim.start(seed), S::Engine::default());
        judge(0, &state)?;
        inputs.iter().try_for_each(|input| {
            tick.set(tick.get() + 1);
            sim.step(&mut state, input, &mut engine);
            judge(tick.get(), &state)
        })
    })
}

fn unshrunk<I: Clone>(fault: Fault, seed: u64, check: Check, inputs: &[I]) -> Divergence<I> {
    let inputs = inputs.iter().take(fault.tick).cloned().collect();
    Divergence { seed, check, inputs, found_at: fault.tick, detail: fault.detail }
}
