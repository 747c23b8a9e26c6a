//! Plays inputs again in the way that one check asks for.

use crate::fault::{Fault, guarded};
use crate::{Check, Simulation};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use std::cell::Cell;

const TICKS_BETWEEN_RESTORES: u32 = 120;
const TICKS_BETWEEN_ROLLBACKS: u32 = 30;
/// About what a client guesses at a round trip of 150 ms.
const MAX_GUESSED_TICKS: u32 = 13;
const OTHER_RUN_TICKS: usize = 240;

const PAST_ITS_INPUTS: &str = "it plays on past its inputs";
pub const FIRST_RUN_WAS_ODD: &str =
    "the first run was the odd one out, and its state can't be had again";

/// Is shown the state after so many ticks, and says what is wrong with it.
type Judge<'a, State> = dyn FnMut(usize, &State) -> Result<(), String> + 'a;

pub struct Rerun<'a, S: Simulation> {
    sim: &'a S,
    pub seed: u64,
    pub check: &'a Check,
    /// The engine's name, unless it is the default one.
    pub variant: Option<&'a str>,
    /// The first run's. Wrong guesses and other runs draw on them too.
    pub first_inputs: &'a [S::Input],
    /// It restores or rolls back at every tick, which shows a fault at its earliest.
    pub is_eager: bool,
    /// A trial comes after a plain run and not beside it, where stale scratch memory that the two
    /// share would lead both astray alike.
    pub is_in_turn: bool,
}

impl<'a, S: Simulation> Rerun<'a, S> {
    pub fn new(sim: &'a S, seed: u64, check: &'a Check, first_inputs: &'a [S::Input]) -> Self {
        let variant = if let Check::Variant(name) = check { Some(name.as_str()) } else { None };
        Rerun { sim, seed, check, variant, first_inputs, is_eager: false, is_in_turn: false }
    }

    /// False if the check doesn't apply to this simulation.
    pub fn against_hashes(&self, hashes: &[u64]) -> Result<bool, Fault> {
        self.play(self.first_inputs, &mut |tick, state| {
            if hashes.get(tick) == Some(&self.sim.hash(state)) {
                return Ok(());
            }
            let mut plain = Plain::new(self.sim, self.seed, self.first_inputs);
            plain.compare(tick, state)?;
            Err(FIRST_RUN_WAS_ODD.into())
        })
    }

    /// What goes wrong with these inputs in the place of the first run's.
    pub fn trial(&self, inputs: &[S::Input]) -> Option<Fault> {
        match self.check {
            Check::FirstRun | Check::Invariant => self.alone(inputs),
            _ if self.is_in_turn => self.in_turn(inputs),
            _ => self.in_lockstep(inputs),
        }
    }

    /// Makes the calls that the first run makes, since any of them may be the one that panics.
    fn alone(&self, inputs: &[S::Input]) -> Option<Fault> {
        let played = self.play(inputs, &mut |tick, state| {
            self.sim.hash(state);
            if tick == 0 { Ok(()) } else { self.sim.broken_rule(state).map_or(Ok(()), Err) }
        });
        played.err()
    }

    fn in_turn(&self, inputs: &[S::Input]) -> Option<Fault> {
        let (sim, mut kept) = (self.sim, Vec::new());
        let plain = Rerun::new(sim, self.seed, &Check::FirstRun, inputs);
        let played = plain.play(inputs, &mut |_, state| {
            kept.push((sim.hash(state), state.clone()));
            Ok(())
        });
        let mut judge = |tick: usize, state: &S::State| {
            let (hash, expected) = kept.get(tick).ok_or(PAST_ITS_INPUTS)?;
            compare(sim, *hash, expected, state)
        };
        played.and_then(|_| self.play(inputs, &mut judge)).err()
    }

    /// Beside a plain run, so that both states are at hand even if neither would repeat.
    fn in_lockstep(&self, inputs: &[S::Input]) -> Option<Fault> {
        let mut plain = Plain::new(self.sim, self.seed, inputs);
        self.play(inputs, &mut |tick, state| plain.compare(tick, state)).err()
    }

    fn play(&self, inputs: &[S::Input], judge: &mut Judge<S::State>) -> Result<bool, Fault> {
        let tick = Cell::new(0);
        guarded(&tick, || match self.check {
            Check::Recorded => self.play_recording(inputs, &tick, judge),
            Check::Restored if !self.sim.can_restore() => Ok(false),
            _ => self.play_live(inputs, &tick, judge).map(|()| true),
        })
    }

    fn play_live(
        &self,
        inputs: &[S::Input],
        tick: &Cell<usize>,
        judge: &mut Judge<S::State>,
    ) -> Result<(), String> {
        let (sim, mut engine) = (self.sim, self.new_engine());
        if *self.check == Check::AfterOtherRuns {
            sim.distract(&mut engine, self.seed);
            play_another_seed(sim, self.seed, self.first_inputs, &mut engine);
        }
        // A stream apart from any that the simulation draws from the same seed.
        let mut random = SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(self.seed).next_u64());
        let mut state = sim.start(self.seed);
        let mut confirmed = state.clone();
        judge(0, &state)?;
        for input in inputs {
            // Before the guesses, so that inputs which are cut at a panic in one still reach it.
            tick.set(tick.get() + 1);
            if *self.check == Check::RolledBack && self.is_due(TICKS_BETWEEN_ROLLBACKS, &mut random)
            {
                confirmed.clone_from(&state);
                for _ in 0..=below(&mut random, MAX_GUESSED_TICKS) {
                    let guess = below(&mut random, self.first_inputs.len() as u32) as usize;
                    sim.guess(&mut state, &self.first_inputs[guess], &mut engine);
                }
                state.clone_from(&confirmed);
            }
            sim.step(&mut state, input, &mut engine);
            judge(tick.get(), &state)?;
            if *self.check == Check::Restored && self.is_due(TICKS_BETWEEN_RESTORES, &mut random) {
                let restored = sim.restore(&sim.save(&state))?;
                judge(tick.get(), &restored)?;
                // A field that is left out of the hash too might take long to show, or never.
                sim.difference(&state, &restored).map_or(Ok(()), Err)?;
                (state, engine) = (restored, self.new_engine());
            }
        }
        Ok(())
    }

    fn play_recording(
        &self,
        inputs: &[S::Input],
        tick: &Cell<usize>,
        judge: &mut Judge<S::State>,
    ) -> Result<bool, String> {
        let mut judged = Ok(());
        let played = self.sim.play_back(self.seed, inputs, &mut |state| {
            tick.set(tick.get() + 1);
            judged = judge(tick.get(), state);
            judged.is_ok()
        });
        let Some(played) = played else { return Ok(false) };
        judged.and(played)?;
        if tick.get() != inputs.len() {
            let held = tick.replace(tick.get() + 1);
            return Err(format!("the recording holds {held} of {} ticks", inputs.len()));
        }
        Ok(true)
    }

    fn new_engine(&self) -> S::Engine {
        let named = |wanted| self.sim.variants().into_iter().find(|(name, _)| name == wanted);
        self.variant.and_then(named).map(|(_, engine)| engine).unwrap_or_default()
    }

    fn is_due(&self, mean_ticks: u32, random: &mut SplitMix64) -> bool {
        self.is_eager || below(random, mean_ticks) == 0
    }
}

pub fn play_another_seed<S: Simulation>(
    sim: &S,
    seed: u64,
    inputs: &[S::Input],
    engine: &mut S::Engine,
) {
    let mut other = sim.start(!seed);
    for input in inputs.iter().take(OTHER_RUN_TICKS) {
        sim.step(&mut other, input, engine);
    }
}

/// A run with nothing done to it, which goes as far as it is asked to.
struct Plain<'a, S: Simulation> {
    sim: &'a S,
    inputs: &'a [S::Input],
    tick: usize,
    state: S::State,
    engine: S::Engine,
}

impl<'a, S: Simulation> Plain<'a, S> {
    fn new(sim: &'a S, seed: u64, inputs: &'a [S::Input]) -> Self {
        Plain { sim, inputs, tick: 0, state: sim.start(seed), engine: S::Engine::default() }
    }

    fn compare(&mut self, tick: usize, other: &S::State) -> Result<(), String> {
        for input in self.inputs.get(self.tick..tick).ok_or(PAST_ITS_INPUTS)? {
            self.sim.step(&mut self.state, input, &mut self.engine);
        }
        self.tick = tick;
        compare(self.sim, self.sim.hash(&self.state), &self.state, other)
    }
}

fn compare<S: Simulation>(
    sim: &S,
    hash: u64,
    expected: &S::State,
    other: &S::State,
) -> Result<(), String> {
    let found = sim.hash(other);
    if hash == found {
        return Ok(());
    }
    let field = sim.difference(expected, other);
    Err(field.unwrap_or_else(|| format!("its hash is {found:016x}, not {hash:016x}")))
}

/// From 0 up to `bound`; 0 if `bound` is.
fn below(random: &mut SplitMix64, bound: u32) -> u32 {
    (((random.next_u64() >> 32) * u64::from(bound)) >> 32) as u32
}
