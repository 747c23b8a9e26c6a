//! What the checks report.

use std::fmt;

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
    /// The first run reached a state that has a [`broken_rule`](crate::Simulation::broken_rule).
    Invariant,
    /// The same executable, started again. Its inputs aren't shrunk.
    FreshProcess,
    /// A trace, as another build or machine made it. Its inputs aren't shrunk.
    HashFile,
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
            Check::Invariant => "the simulation's own rules",
            Check::FreshProcess => "a run in a fresh process",
            Check::HashFile => "the run in the hash file",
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
        match check {
            Check::Invariant => write!(f, "with seed {seed}, a rule was broken at tick {tick}")?,
            _ => write!(f, "with seed {seed}, {check} diverged at tick {tick}")?,
        }
        match check {
            Check::FreshProcess | Check::HashFile => write!(f, ": {detail}"),
            _ => write!(f, " (at {found_at} before shrinking): {detail}"),
        }
    }
}

/// So that `unwrap` prints the finding and not a page of inputs.
impl<Input> fmt::Debug for Divergence<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<Input> std::error::Error for Divergence<Input> {}

/// Why a check that reaches outside this process didn't pass.
pub enum Failure<Input> {
    Diverged(Divergence<Input>),
    /// Says why the check couldn't be made, as when a file is damaged.
    Unchecked(String),
}

impl<Input> From<Divergence<Input>> for Failure<Input> {
    fn from(divergence: Divergence<Input>) -> Self {
        Failure::Diverged(divergence)
    }
}

impl<Input> fmt::Display for Failure<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Diverged(divergence) => divergence.fmt(f),
            Failure::Unchecked(reason) => f.write_str(reason),
        }
    }
}

impl<Input> fmt::Debug for Failure<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<Input> std::error::Error for Failure<Input> {}

#[derive(Debug)]
pub struct Passed<Input> {
    pub inputs: Vec<Input>,
    /// Each of these agreed with the first run at every tick.
    pub checks: Vec<Check>,
    /// How many runs in this process were compared with it. One may serve for two checks.
    pub reruns: usize,
}
