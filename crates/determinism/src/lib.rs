//! Finds nondeterminism in any simulation, and names the tick, the field and the shortest inputs.
//!
//! - [`Harness`] is the short way, for a state that is `Serialize` and `Clone`.
//! - [`check()`] plays any [`Simulation`] once, and then again in each way that must make no
//!   difference, and shrinks the inputs of any [`Divergence`].
//! - [`check_processes`] compares it with fresh processes.
//! - A [`Trace`] in a [`HashFile`] compares it with another build or machine.

mod check;
mod fault;
mod fields;
mod harness;
mod hash_file;
mod outcome;
mod process;
mod rerun;
mod serde_simulation;
mod shrink;
mod simulation;
mod trace;

pub use check::check;
pub use fields::Fields;
pub use harness::Harness;
pub use hash_file::{HashFile, HashFileError};
pub use outcome::{Check, Divergence, Failure, Passed};
pub use process::check_processes;
pub use simulation::Simulation;
pub use trace::Trace;
