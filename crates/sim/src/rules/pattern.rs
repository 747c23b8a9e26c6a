//! The pattern machine's program. BulletML and the short gun forms both compile to it.

use super::{BulletKindId, Expr, Id, Table};
use crate::math::Real;
use alloc::boxed::Box;
use alloc::vec::Vec;

/// BulletML has `$1` to `$9`.
pub const MAX_PARAMS: usize = 9;
pub(crate) type Params = arrayvec::ArrayVec<crate::math::Real, MAX_PARAMS>;
/// Words on a thread's stack: one for each loop, call and parameter that it is inside.
pub const MAX_PATTERN_STACK: usize = 48;
/// `top` actions in one pattern.
pub const MAX_THREADS: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Patterns {
    pub ops: Table<Op>,
    /// What `$rand` always is, for packs that want no chance in their patterns.
    pub fixed_rand: Option<Real>,
}

#[derive(Clone, Debug)]
#[repr(u8)] // A plain tag is quicker to read than one that is tucked into a field.
pub enum Op {
    Fire(Box<Fire>),
    /// Whole ticks, as in BulletML.
    Wait(Expr),
    /// Carries its remainder, so it may be shorter than a tick.
    Pause(Expr),
    /// Sets the direction that the next `sequence` adds to, without firing.
    Face(Quantity),
    /// Begins a loop, which `Again` closes. It runs at least once.
    Repeat(Expr),
    Again(Id<Op>),
    Jump(Id<Op>),
    /// Jumps unless the value is above zero.
    If {
        value: Expr,
        otherwise: Id<Op>,
    },
    /// A `tail` call takes its caller's place, so an action can loop by calling itself last.
    Call {
        action: Id<Op>,
        params: Vec<Expr>,
        tail: bool,
    },
    /// From a call, or else ends the thread.
    Return,
    /// Parts a bullet's actions, of which at most one starts in a tick.
    NextAction,
    ChangeDirection {
        to: Quantity,
        term: Expr,
    },
    ChangeSpeed {
        to: Quantity,
        term: Expr,
    },
    Accelerate {
        x: Option<Quantity>,
        y: Option<Quantity>,
        term: Expr,
    },
    Vanish,
    /// As `Fire`, for a kind of bullet that is a laser.
    FireLaser(Box<Fire>),
}

#[derive(Clone, Debug)]
pub struct Fire {
    /// Evaluated in order; the last has the last word.
    pub launches: Vec<Launch>,
    pub kind: BulletKindId,
    /// Where the new bullet's own thread starts.
    pub script: Option<Id<Op>>,
    /// The scroll is added to its velocity.
    pub carried: bool,
}

/// What a `fire` or a `bullet` element says about the new bullet.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// For a reference: these replace the parameters from here on.
    pub params: Option<Vec<Expr>>,
    pub speed: Option<Quantity>,
    pub direction: Option<Quantity>,
}

#[derive(Clone, Debug)]
pub struct Quantity {
    pub mode: Mode,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Aim,
    Absolute,
    Relative,
    Sequence,
}
