//! Leaderboards. [`judge`] decides whether a replay ranks, and a [`Database`] keeps those that do.

mod database;
mod judging;

pub use database::{Database, Moderation, SecretName};
pub use judging::{RankedRun, day_secret, judge};
