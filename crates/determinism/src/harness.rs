//! The short way to test a simulation.

use crate::check::{check, check_every_tick};
use crate::fault::quietly;
use crate::process::{self, Call};
use crate::rerun::FIRST_RUN_WAS_ODD;
use crate::serde_simulation::SerdeSimulation;
use crate::{Check, Divergence, Failure, HashFile, HashFileError, Passed, Trace};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::OnceCell;
use std::fmt::{Debug, Display};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_64;

const UPDATE: &str = "UPDATE_HASHES";
/// Keeps a hash file small enough to commit.
const FIELD_BYTES: usize = 4 << 20;
const MOST_INPUTS_SHOWN: usize = 64;

/// Tests a simulation whose state is `Serialize` and `Clone`. States are compared as
/// [`Fields`](crate::Fields).
///
/// ```
/// use wingmate_determinism::Harness;
///
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Cart {
///     place: u64,
///     #[serde(skip)]
///     speed: u64,
/// }
///
/// fn step(cart: &mut Cart, push: &u64) {
///     cart.speed += push;
///     cart.place += cart.speed;
/// }
///
/// let harness = Harness::new(|_seed| Cart::default(), step).random_inputs(600, |bits| bits % 2);
/// harness.assert();
///
/// let failure = harness.saves().run().unwrap_err();
/// assert!(failure.to_string().ends_with("place is 1, not 2"));
/// ```
#[must_use = "it checks nothing until `assert` or `run` is called"]
pub struct Harness<'a, State, Input> {
    sim: SerdeSimulation<'a, State, Input>,
    seed: u64,
    inputs: Box<dyn Fn(u64) -> Vec<Input> + 'a>,
    has_processes: bool,
    file: Option<(PathBuf, FileUse)>,
}

enum FileUse {
    Compare,
    Write,
}

impl<'a, State, Input> Harness<'a, State, Input>
where
    State: Clone + Serialize,
    Input: Clone + Debug + Default + PartialEq + 'a,
{
    /// `start` is given the seed. An input's default should mean that nothing happens.
    pub fn new(start: impl Fn(u64) -> State + 'a, step: impl Fn(&mut State, &Input) + 'a) -> Self {
        let sim = SerdeSimulation {
            start: Box::new(start),
            step: Box::new(step),
            rules: Vec::new(),
            saves: None,
            error: OnceCell::new(),
        };
        let inputs = Box::new(|_| Vec::new());
        Harness { sim, seed: 1, inputs, has_processes: false, file: None }
    }

    /// Decides the start, the random inputs and the wrong guesses. It is 1 unless set.
    pub fn seed(self, seed: u64) -> Self {
        Harness { seed, ..self }
    }

    /// One for each tick.
    pub fn inputs(self, inputs: impl IntoIterator<Item = Input>) -> Self {
        let inputs: Vec<Input> = inputs.into_iter().collect();
        Harness { inputs: Box::new(move |_| inputs.clone()), ..self }
    }

    /// `make` turns 64 random bits into one tick's input.
    pub fn random_inputs(self, ticks: usize, make: impl Fn(u64) -> Input + 'a) -> Self {
        let inputs = move |seed| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            (0..ticks).map(|_| make(random.next_u64())).collect()
        };
        Harness { inputs: Box::new(inputs), ..self }
    }

    /// Adds a rule that must hold after every tick. `broken` says what is wrong, if anything is.
    pub fn rule(mut self, broken: impl Fn(&State) -> Option<String> + 'a) -> Self {
        self.sim.rules.push(Box::new(broken));
        self
    }

    /// Also saves and restores, as MessagePack. That keeps floats exact and takes any key, but like
    /// JSON it turns `Some(None)` and `Some(())` into `None`.
    pub fn saves(self) -> Self
    where
        State: DeserializeOwned,
    {
        self.saves_with(|state| rmp_serde::to_vec_named(state), |it| rmp_serde::from_slice(it))
    }

    /// Also saves and restores, in a format of your own.
    pub fn saves_with<SaveError: Display, RestoreError: Display>(
        mut self,
        save: impl Fn(&State) -> Result<Vec<u8>, SaveError> + 'a,
        restore: impl Fn(&[u8]) -> Result<State, RestoreError> + 'a,
    ) -> Self {
        self.sim.saves = Some((
            Box::new(move |state| save(state).map_err(|error| error.to_string())),
            Box::new(move |bytes| restore(bytes).map_err(|error| error.to_string())),
        ));
        self
    }

    /// Also compares with fresh processes, as [`check_processes`](crate::check_processes) does.
    pub fn processes(self) -> Self {
        Harness { has_processes: true, ..self }
    }

    /// Also compares with the run in this file, or with `UPDATE_HASHES=1` writes it. A missing file
    /// is a failure, or else a file that was never committed would pass for ever.
    pub fn hash_file(self, path: impl Into<PathBuf>) -> Self {
        let is_update = std::env::var_os(UPDATE).is_some_and(|value| value == "1");
        let file_use = if is_update { FileUse::Write } else { FileUse::Compare };
        Harness { file: Some((path.into(), file_use)), ..self }
    }

    /// Writes this run to the file, if all else passes.
    pub fn write_hash_file(self, path: impl Into<PathBuf>) -> Self {
        Harness { file: Some((path.into(), FileUse::Write)), ..self }
    }

    /// Fails the test if [`run`](Self::run) fails, and shows the inputs and the usual cause.
    #[track_caller]
    pub fn assert(&self) {
        match self.run() {
            Ok(_) => {}
            Err(Failure::Unchecked(reason)) => panic!("{reason}"),
            Err(Failure::Diverged(found)) => {
                let (hidden, shown) =
                    found.inputs.split_at(found.inputs.len().saturating_sub(MOST_INPUTS_SHOWN));
                let hint = usual_cause(&found).map(|cause| format!("\nlook for: {cause}"));
                let hint = hint.unwrap_or_default();
                match hidden.len() {
                    0 => panic!("{found}\ninputs: {shown:?}{hint}"),
                    hidden => panic!("{found}\ninputs, after the first {hidden}: {shown:?}{hint}"),
                }
            }
        }
    }

    pub fn run(&self) -> Result<Passed<Input>, Failure<Input>> {
        let inputs = (self.inputs)(self.seed);
        if inputs.is_empty() {
            let mend = "give it `inputs` or `random_inputs`";
            return Err(Failure::Unchecked(format!("the harness has no ticks to play; {mend}")));
        }
        let passed = self.run_checks(&inputs);
        if let Some(error) = self.sim.error.get() {
            return Err(Failure::Unchecked(format!("the state couldn't be serialised: {error}")));
        }
        passed
    }

    fn run_checks(&self, inputs: &[Input]) -> Result<Passed<Input>, Failure<Input>> {
        // So that other inputs elsewhere aren't taken for nondeterminism.
        let name = format!("inputs {:016x}", XxHash3_64::oneshot(format!("{inputs:?}").as_bytes()));
        let call = match self.has_processes.then(Call::next) {
            Some(Call::Awaited) => process::answer(&self.sim, &name, self.seed, inputs),
            Some(Call::Skipped) => {
                return Ok(Passed { inputs: inputs.to_vec(), checks: Vec::new(), reruns: 0 });
            }
            Some(Call::InParent(call)) => Some(call),
            None => None,
        };
        let (trace, mut passed) = self.check_this_process(&name, inputs)?;
        if let Some(call) = call {
            process::compare_children(&self.sim, call, &name, self.seed, inputs)?;
            passed.checks.push(Check::FreshProcess);
        }
        match &self.file {
            Some((path, FileUse::Compare)) => {
                self.read_trace(path, &name)?.compare(&self.sim, inputs)?;
                passed.checks.push(Check::HashFile);
            }
            Some((path, FileUse::Write)) if self.sim.error.get().is_none() => {
                HashFile { traces: vec![trace] }.write(path).map_err(|it| in_file(path, it))?;
            }
            _ => {}
        }
        Ok(passed)
    }

    fn check_this_process(
        &self,
        name: &str,
        inputs: &[Input],
    ) -> Result<(Trace, Passed<Input>), Divergence<Input>> {
        let (sim, mut rest) = (&self.sim, inputs.iter().cloned());
        // A first run may never repeat, so its fields are kept. `check` prints and shrinks a panic.
        let trace = quietly(|| Trace::record(sim, name, self.seed, inputs, FIELD_BYTES));
        let checked = match check(sim, self.seed, |_, _| rest.next()) {
            Err(found) if found.detail != FIRST_RUN_WAS_ODD => return Err(found),
            checked => checked,
        };
        let trace = trace?;
        let compared = trace.compare(sim, inputs);
        compared.map_err(|found| Divergence { check: Check::SecondRun, ..found })?;
        let passed = checked?;
        check_every_tick(sim, self.seed, inputs)?;
        Ok((trace, passed))
    }

    fn read_trace(&self, path: &Path, name: &str) -> Result<Trace, Failure<Input>> {
        let mend = format!("run the test with {UPDATE}=1 to write it");
        let file = HashFile::read(path).map_err(|error| match error {
            HashFileError::Io(error) if error.kind() == ErrorKind::NotFound => {
                in_file(path, format!("there is no such file; {mend}"))
            }
            error => in_file(path, error),
        })?;
        let trace = file.find(name, self.seed).cloned();
        trace.ok_or_else(|| in_file(path, format!("it is of another seed or other inputs; {mend}")))
    }
}

/// The field that differs is often only an effect, but the check that failed narrows the cause.
fn usual_cause<Input>(found: &Divergence<Input>) -> Option<&'static str> {
    Some(match found.check {
        Check::SecondRun => {
            "the order of a `HashMap` or `HashSet`, a clock, threads, or unseeded chance"
        }
        Check::Restored if found.detail.contains("is_some() is false, not true") => {
            "`Some(None)` or `Some(())` in that field, which MessagePack and JSON turn into `None` \
             (give `saves_with` a format that keeps it, such as bincode); or a field that isn't saved"
        }
        Check::Restored => "a field that isn't saved, such as one with `#[serde(skip)]`",
        Check::RolledBack => "state that a clone shares or leaves out, as in an `Rc` or a static",
        Check::AfterOtherRuns => "a static or a cache that outlives a run",
        Check::FreshProcess => "the environment, a clock, an address, or the number of threads",
        Check::HashFile => "a change to the simulation, or arithmetic that differs between builds",
        Check::FirstRun | Check::Variant(_) | Check::Recorded | Check::Invariant => return None,
    })
}

fn in_file<Input>(path: &Path, problem: impl Display) -> Failure<Input> {
    Failure::Unchecked(format!("{}: {problem}", path.display()))
}
