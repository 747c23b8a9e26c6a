//! Leaderboards. [`judge`] decides whether a replay ranks, and a [`Database`] keeps those that do.

mod adding;
mod database;
mod judging;
mod moderation;
mod reading;

pub use database::{Database, SecretName};
pub use judging::{RankedRun, day_secret, judge};
pub use moderation::Moderation;
