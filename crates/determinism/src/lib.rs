//! Determinism checks for any [`Simulation`]. [`check`] plays some inputs once, and then again in
//! each way that must make no difference, and shrinks the inputs of any [`Divergence`].

mod rerun;
mod shrink;

use rerun::{Fault, Rerun, guarded};
use std::cell::Cell;
use std::fmt;

/// What [`check`] needs of a simulation.
///
/// ```
/// use wingmate_determinism::{Check, Simulation, check};
///
/// /// Its state is a place and a speed, and its `save` forgets the speed.
/// struct Cart;
///
/// impl Simulation for Cart {
///     type State = [u8; 2];
///     type Input = u8;
///     type Engine = ();
///
///     fn start(&self, seed: u64) -> [u8; 2] {
///         [seed as u8, 0]
///     }
///     fn step(&self, [place, speed]: &mut [u8; 2], push: &u8, _: &mut ()) {
///         *speed = speed.wrapping_add(*push);
///         *place = place.wrapping_add(*speed);
///     }
///     fn hash(&self, state: &[u8; 2]) -> u64 {
///         u16::from_le_bytes(*state).into()
///     }
///     fn save(&self, state: &[u8; 2]) -> Vec<u8> {
///         vec![state[0]]
///     }
///     fn restore(&self, bytes: &[u8]) -> Result<[u8; 2], String> {
///         Ok([*bytes.first().ok_or("it is empty")?, 0])
///     }
/// }
///
/// let mut pushes = (0..1000).map(|tick| (tick % 7) as u8);
/// let found = check(&Cart, 1, |_, _| pushes.next()).unwrap_err();
/// assert_eq!((found.check, found.inputs.len()), (Check::Restored, 1));
/// ```
pub trait Simulation {
    /// A rollback copies it with `clone_from`.
    type State: Clone;
    /// One tick's. The default should mean that nothing happens, as shrinking puts it in.
    type Input: Clone + Default + PartialEq;
    /// Whatever a step uses that must not affect its result, such as scratch memory. May be `()`.
    type Engine: Default;

    fn start(&self, seed: u64) -> Self::State;
    fn step(&self, state: &mut Self::State, input: &Self::Input, engine: &mut Self::Engine);
    fn hash(&self, state: &Self::State) -> u64;
    fn save(&self, state: &Self::State) -> Vec<u8>;
    fn restore(&self, bytes: &[u8]) -> Result<Self::State, String>;

    /// A step that is going to be rolled back.
    fn guess(&self, state: &mut Self::State, input: &Self::Input, engine: &mut Self::Engine) {
        self.step(state, input, engine);
    }

    /// Names the first field that differs, if any. Each restored state is checked with it, so it
    /// also finds a field that is neither saved nor hashed.
    fn difference(&self, _expected: &Self::State, _found: &Self::State) -> Option<String> {
        None
    }

    /// Engines that must play as the default one does, each with a name.
    fn variants(&self) -> Vec<(String, Self::Engine)> {
        Vec::new()
    }

    /// Uses `engine` for something else, such as another game.
    fn distract(&self, _engine: &mut Self::Engine, _seed: u64) {}

    /// Records a run and plays the recording back, showing the state after each tick for as long
    /// as `show` returns true. `None` if there is no such thing as a recording.
    fn play_back(
        &self,
        _seed: u64,
        _inputs: &[Self::Input],
        _show: &mut dyn FnMut(&Self::State) -> bool,
    ) -> Option<Result<(), String>> {
        None
    }
}

/// A way of playing that must agree with the first run at every tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// Which can only fail by panicking.
    FirstRun,
    SecondRun,
    Variant(String),
    /// From bytes, at random ticks, with a new engine each time.
    Restored,
    /// At random ticks it runs ahead on wrong guesses, and goes back.
    RolledBack,
    AfterOtherRuns,
    Recorded,
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Check::FirstRun => "the first run",
            Check::SecondRun => "a second run",
            Check::Variant(name) => return write!(f, "a run on {name}"),
            Check::Restored => "a saved and restored run",
            Check::RolledBack => "a run with rollbacks",
            Check::AfterOtherRuns => "a run after other runs",
            Check::Recorded => "a recorded and verified run",
        })
    }
}

pub struct Divergence<Input> {
    /// The seed that repeats it.
    pub seed: u64,
    pub check: Check,
    /// The shortest inputs found that show it, which they do at their last tick.
    pub inputs: Vec<Input>,
    /// The tick at which it showed before shrinking.
    pub found_at: usize,
    /// The first field that differs, or what else went wrong.
    pub detail: String,
}

impl<Input> fmt::Display for Divergence<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Divergence { seed, check, inputs, found_at, detail } = self;
        let tick = inputs.len();
        write!(f, "with seed {seed}, {check} diverged at tick {tick}")?;
        write!(f, " (at {found_at} before shrinking): {detail}")
    }
}

/// So that `unwrap` prints the finding and not a page of inputs.
impl<Input> fmt::Debug for Divergence<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<Input> std::error::Error for Divergence<Input> {}

#[derive(Debug)]
pub struct Passed<Input> {
    pub inputs: Vec<Input>,
    /// Each of these agreed with the first run at every tick.
    pub checks: Vec<Check>,
}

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
        }
        Ok(())
    });
    if let Err(Fault { tick, detail, .. }) = first_run {
        return Err(Divergence { seed, check: Check::FirstRun, inputs, found_at: tick, detail });
    }

    let variants = sim.variants().into_iter().map(|(name, _)| Check::Variant(name));
    let others = [Check::Restored, Check::RolledBack, Check::AfterOtherRuns, Check::Recorded];
    let mut checks = Vec::new();
    for check in [Check::SecondRun].into_iter().chain(variants).chain(others) {
        let rerun = Rerun::new(sim, seed, &check, &inputs);
        match rerun.against_hashes(&hashes) {
            Ok(applies) => checks.extend(applies.then_some(check)),
            Err(fault) => {
                let found_at = fault.tick;
                let (inputs, detail) = shrink::shrink(rerun, &inputs, fault);
                return Err(Divergence { seed, check, inputs, found_at, detail });
            }
        }
    }
    Ok(Passed { inputs, checks })
}
