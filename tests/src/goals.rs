//! The verdicts of benchmarks. A goal can be printed only by judging it, which counts it.

use std::process::ExitCode;

/// `scripts/bench` counts these in what a benchmark prints.
const MISSED: &str = "**missed**";

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
pub struct Verdicts {
    missed: u32,
}

impl Verdicts {
    /// Returns the goal, marked if `figure` misses it. One that is no number misses any.
    #[must_use = "a miss must be shown"]
    pub fn judge(&mut self, figure: f64, goal: Goal) -> String {
        let (is_met, goal) = match goal {
            Goal::AtLeast(least) => (figure >= least, format!("≥ {least}")),
            Goal::AtMost(most) => (figure <= most, format!("≤ {most}")),
        };
        self.missed += u32::from(!is_met);
        if is_met { goal } else { format!("{goal}: {MISSED}") }
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
