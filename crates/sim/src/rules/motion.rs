//! The ways in which actors move.

use super::{Between, Formulas};
use crate::math::{Angle, Fx, Vec2};
use alloc::vec::Vec;

/// Motions, one after another. The last goes on for good unless the path `repeats`.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub legs: Vec<Leg>,
    pub repeats: bool,
}

/// Its ranges are drawn once each time that it begins.
#[derive(Clone, Debug)]
pub struct Leg {
    pub motion: Motion,
    /// How many times the arena's scroll is added to the motion.
    pub scroll: Fx,
    /// It aims no further than this from straight down.
    pub arc: Option<Angle>,
    /// A steady speed down the screen, also added.
    pub fall: Between<Fx>,
    pub ticks: Option<Between<u32>>,
    pub formulas: Formulas<Leg>,
}

#[derive(Clone, Debug)]
pub enum Motion {
    /// Nothing but the scroll and the fall.
    Ride,
    /// Swings to either side of where the leg began.
    Sine { amplitude: [Between<Fx>; 2], period: Between<u32> },
    /// Moves sideways by `sweep` times the cosine of an angle that turns at `rate`.
    Swing { rate: Between<Angle>, sweep: Between<Fx> },
    /// Flies along a heading that turns, at a speed that changes, by so much each tick. An `aimed`
    /// heading counts from where its target was when the leg began.
    Fly {
        heading: Between<Angle>,
        aimed: bool,
        turn: Between<Angle>,
        speed: Between<Fx>,
        acceleration: Between<Fx>,
    },
    /// Makes for its target while that is `within` reach, and stops at `distance` from it.
    Seek { speed: Between<Fx>, within: Fx, distance: Fx },
    /// Keeps a post on an ellipse round the actor that spawned it.
    Guard { radius: Vec2, turn: Between<Angle>, speed: Between<Fx> },
}

/// A shove, which takes the place of an actor's momentum.
#[derive(Clone, Debug, Default)]
pub struct Push {
    pub velocity: [Between<Fx>; 2],
    /// Added to `velocity`.
    pub heading: Between<Angle>,
    pub speed: Between<Fx>,
    pub aimed: bool,
    /// Nothing happens unless its target is this near.
    pub within: Option<Fx>,
}

/// What an actor does at one edge of the field, once it has been on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edge {
    #[default]
    Pass,
    Bounce,
    /// It goes no further, but keeps its course.
    Stop,
    /// It is dropped as soon as it is out of sight, however far it may roam elsewhere.
    Leave,
    /// It comes back in from the other side as soon as it is out of sight.
    Wrap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges {
    pub sides: Edge,
    pub top: Edge,
    pub bottom: Edge,
}
