//! Lasers. Guns fire them as they do bullets.

use crate::math::{Fx, Real};

/// A curved laser's points are this many ticks apart.
pub const LASER_POINT_TICKS: u32 = 2;
pub const MAX_LASER_POINTS: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaserKind {
    /// Its head flies as a bullet does, and the rest follows. Otherwise it is a straight beam.
    pub is_curved: bool,
    /// Pixels. A curved one's is as it is at the speed that it is fired at.
    pub length: Fx,
    pub width: Fx,
    /// Ticks for which a straight one only shows where it will be.
    pub warning: u32,
    /// Ticks for which it then burns, or for which a curved one's head flies.
    pub ticks: u32,
    /// Degrees a tick, once the warning is over.
    pub turn: Real,
}
