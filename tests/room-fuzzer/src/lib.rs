//! Fuzzes a whole room. A seed makes a [`Schedule`] of comings, goings and faults, and [`play`] takes
//! a real `Room` and real `Session`s through it in virtual time, checking what `docs/developers/netcode.md`
//! promises. [`shrink`] cuts a schedule that fails down to the steps that matter.
//!
//! | Modules | Job |
//! |---|---|
//! | `schedule`, `generator`, `games` | Say what is to happen |
//! | `system` | Makes it happen, with pretend links and a pretend disk |
//! | `checks` | Judge it by what goes into the room and what comes out |
//! | `outcome`, `shrink` | Report on it |

mod checks;
mod games;
mod generator;
mod outcome;
mod schedule;
mod shrink;
mod system;

pub use games::Game;
pub use outcome::{Check, Failure, Outcome, Seen, Tally};
pub use schedule::{Action, Conditions, Schedule, Settings, Step, Way};
pub use shrink::shrink;
pub use system::play;
