//! Compiles BulletML 0.21 for the pattern machine.

mod actions;
mod pattern;
mod schema;

pub use pattern::{Ammunition, compile};
