//! The parts that actors are made of.

use super::{Command, Id, LookId, Op};
use crate::math::{Angle, Fx, Real, Vec2};
use alloc::string::String;
use alloc::vec::Vec;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ActorKind {
    pub name: String,
    pub look: LookId,
    pub radius: Fx,
    /// `None` can't be hurt, except during a boss phase, which brings its own health.
    pub health: Option<u32>,
    pub points: u32,
    pub touch_damage: u32,
    /// Having been on screen, it is dropped this far past where it went out of sight.
    pub roam: Fx,
    pub path: Option<Id<Path>>,
    pub guns: Vec<Id<Gun>>,
    pub script: Option<Id<Command>>,
}

/// Motions, one after another. The last goes on for good unless the path `repeats`.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub legs: Vec<Leg>,
    pub repeats: bool,
}

#[derive(Clone, Debug)]
pub struct Leg {
    pub motion: Motion,
    /// How many times the arena's scroll is added to the motion.
    pub scroll: Fx,
    pub ticks: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Motion {
    /// Nothing but the scroll.
    Ride,
    /// Swings to either side of where the leg began.
    Sine { amplitude: Vec2, period: u32 },
    /// Flies along a heading that turns, at a speed that changes, by so much each tick.
    Fly { heading: Angle, turn: Angle, speed: Fx, acceleration: Fx },
}

/// A pattern, mounted on an actor.
#[derive(Clone, Debug, Default)]
pub struct Gun {
    /// One thread starts at each.
    pub entries: Vec<Id<Op>>,
    pub offset: Vec2,
    /// Ticks before it first runs, counted from when its owner is on screen.
    pub delay: u32,
    /// What the pattern takes its own direction, in degrees, and speed to be at first.
    pub heading: Real,
    pub speed: Real,
    /// The pattern's own direction and speed move the owner, and its `vanish` removes the owner.
    pub moves: bool,
    pub when_done: WhenDone,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum WhenDone {
    #[default]
    Stop,
    Repeat {
        rest: u32,
    },
    /// The owner leaves, with no reward.
    Vanish,
}
