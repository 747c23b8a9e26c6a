//! What the script runner runs: stages, waves and bosses.

use super::{ActorKindId, Gun, Id, Path};
use crate::math::{Fx, Vec2};
use alloc::string::String;
use alloc::vec::Vec;

/// How many loops and calls a script can be inside at once.
pub const MAX_SCRIPT_DEPTH: usize = 16;

#[derive(Clone, Debug)]
pub enum Command {
    Wait(Between<u32>),
    /// Until the world has scrolled this far (16.16) since the script or its stage began.
    WaitForDistance(i64),
    /// Until no enemy is left or still to come in a group. Distance doesn't count meanwhile.
    WaitForClear,

    /// Begins a loop, which `Again` closes.
    Repeat(u32),
    Again(Id<Command>),
    Jump(Id<Command>),
    /// Goes to one of these, at random.
    Choose(Vec<Id<Command>>),
    Call(Id<Command>),
    /// Runs a script alongside. `WaitForClear` waits for one that `spawns_group`.
    Start {
        script: Id<Command>,
        spawns_group: bool,
    },
    /// From a call, or else ends the script.
    Return,

    BeginStage(Id<Stage>),
    /// Counts a wave, and revives the fallen.
    Wave,
    Spawn(Spawn),
    Banner {
        title: Id<String>,
        subtitle: Option<Id<String>>,
        ticks: u32,
    },
    Reward(Reward),
    ClearBullets,
    Win,

    // These act on the script's own actor.
    SetGuns(Vec<Id<Gun>>),
    SetPath(Id<Path>),
    /// Waits until it is there.
    MoveTo {
        place: Place,
        ticks: u32,
        eased: bool,
    },
    /// Waits until the phase is beaten or its time is up.
    Phase(Id<Phase>),
    Explode,
    Vanish,
}

/// A value drawn at random each time, unless both ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Between<T> {
    pub low: T,
    pub high: T,
}

impl<T: Copy> Between<T> {
    pub fn exactly(value: T) -> Between<T> {
        Between { low: value, high: value }
    }
}

/// As shares of the field. An axis left out is decided by the command.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub x: Option<Between<Fx>>,
    pub y: Option<Between<Fx>>,
}

#[derive(Clone, Debug)]
pub struct Spawn {
    pub kind: ActorKindId,
    /// An axis left out is that of the script's actor; with none, the middle, just above the top.
    pub place: Place,
    /// Added to the place for each round of the innermost loop.
    pub shift: Vec2,
    /// Swaps left and right, in its place and its motion.
    pub mirrored: bool,
}

/// Given to each player present.
#[derive(Clone, Debug, Default)]
pub struct Reward {
    pub points: u32,
    pub health: u32,
    pub bombs: u32,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub name: String,
    pub health: u32,
    pub ticks: u32,
    /// Ticks that the boss's script rests after it.
    pub rest: u32,
    /// For each player who sees it beaten with no hit and no bomb.
    pub bonus: u32,
    /// For each player, for each bullet in the air when it is beaten.
    pub points_per_bullet: u32,
    pub script: Id<Command>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub name: String,
    pub title: String,
    pub backdrop: Option<super::LookId>,
}

/// A point of the game's own script at which a run can begin.
#[derive(Clone, Debug)]
pub struct Start {
    pub stage: Id<Stage>,
    pub command: Id<Command>,
    pub distance: i64,
    /// The boss skips its phases before this one.
    pub phase: Option<Id<Phase>>,
}
