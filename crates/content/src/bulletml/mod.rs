//! Compiles BulletML 0.21 for the pattern machine.

mod actions;
mod expression;
mod pattern;
mod schema;

pub use expression::parse_expression;
pub use pattern::{Ammunition, compile};
