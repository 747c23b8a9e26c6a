//! A game as plain data. `wingmate-content` compiles packs into this; a run never changes it.

mod actor;
mod arena;
mod difficulty;
mod map;
mod motion;
mod pattern;
mod power;
mod random_range;
mod script;
mod ship;
mod table;

pub use actor::{ActorKind, Body, Gun, Juggle, PartsInUse, Reactions, Switch, WhenDone};
pub use arena::{Arena, ArenaKind, Field};
pub use difficulty::{Difficulty, Level, Scaling};
pub use map::{Map, Placement};
pub use motion::{Edge, Edges, Leg, Motion, Path, Push};
pub use pattern::{
    Course, Expr, Fire, MAX_PARAMS, MAX_THREADS, Mode, Op, Operator, Patterns, Quantity,
};
pub(crate) use pattern::{Evaluator, MAX_PATTERN_STACK};
pub use power::{MAX_POWERS, Power, Powers, Reward, Sidearms};
pub use random_range::Between;
pub(crate) use script::MAX_SCRIPT_DEPTH;
pub use script::{
    Command, Condition, Direction, Flag, Flank, Label, Phase, Place, Pose, Spawn, Speech, Stage,
    Start, Test, Who,
};
pub use ship::{Bomb, Graze, Handling, Muzzle, Ship, Weapon};
pub use table::{Id, Table};

use crate::math::{Fx, Shape};
use alloc::string::String;

pub type ActorKindId = Id<ActorKind>;
pub type BulletKindId = Id<BulletKind>;
pub type LookId = Id<Look>;
/// Words to show, or the name of a sound. The simulation only passes it on.
pub type Text = String;

/// Kinds of bullet share a 16-bit tag with their flags.
pub const MAX_BULLET_KINDS: usize = 1 << 12;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub name: String,
    pub title: String,
    pub arena: Arena,
    pub ship: Ship,
    pub weapons: Table<Weapon>,
    pub powers: Table<Power>,
    pub defeat: Defeat,
    pub scaling: Scaling,
    pub limits: Limits,
    pub bullets: Table<BulletKind>,
    /// The furthest reach in `bullets`.
    pub largest_bullet: Fx,
    pub actors: Table<ActorKind>,
    /// Must follow from `actors`.
    pub parts_in_use: PartsInUse,
    pub paths: Table<Path>,
    pub guns: Table<Gun>,
    pub patterns: Patterns,
    /// Every script, end to end.
    pub commands: Table<Command>,
    pub phases: Table<Phase>,
    pub stages: Table<Stage>,
    /// Where a run can begin. The first is the start of the game.
    pub starts: Table<Start>,
    pub looks: Table<Look>,
    pub texts: Table<Text>,
    pub speeches: Table<Speech>,
    pub flags: Table<Flag>,
    pub labels: Table<Label>,
    pub maps: Table<Map>,
}

/// The name of a picture. The simulation only passes it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look(pub String);

/// What follows once all who are present are down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Defeat {
    /// Ticks that the world plays on before the run is lost. Nobody is revived meanwhile.
    pub linger: u32,
    /// Ticks from the run's end until its room starts another by itself.
    pub restart: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct BulletKind {
    pub look: LookId,
    pub shape: Shape,
    pub damage: u32,
    /// Flies on after a hit instead of being used up.
    pub pierces: bool,
}

/// Caps that bound a tick's work. At a cap the newest thing is refused, and an event says so.
#[derive(Clone, Debug)]
pub struct Limits {
    pub bullets: u32,
    pub scripted_bullets: u32,
    pub actors: u32,
    pub shots: u32,
    pub guns: u32,
    pub scripts: u32,
    pub script_steps: u32,
    pub pattern_steps: u32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            bullets: 20_000,
            scripted_bullets: 5_000,
            actors: 500,
            shots: 1_000,
            guns: 1_000,
            scripts: 1_000,
            script_steps: 5_000,
            pattern_steps: 250_000,
        }
    }
}
