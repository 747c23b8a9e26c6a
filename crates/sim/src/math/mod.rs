//! Integer geometry and randomness.

mod angle;
mod length;
mod random;
mod segment;
mod shape;

pub use angle::Angle;
pub(crate) use angle::Heading;
pub use length::{Axis, Fx, Vec2};
pub use random::Random;
pub use segment::Segment;
pub use shape::Shape;

/// The 32.32 number of pattern expressions. Use its saturating methods, never its operators.
pub type Real = fixed::types::I32F32;
