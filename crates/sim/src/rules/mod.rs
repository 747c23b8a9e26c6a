//! A game as plain data. `wingmate-content` compiles packs into this; a run never changes it.

mod actor;
mod arena;
mod difficulty;
mod expression;
mod formula;
mod laser;
mod map;
mod motion;
mod pattern;
mod power;
mod prompt;
mod question;
mod random_range;
mod script;
mod ship;
mod table;
mod template;
mod variable;
mod weapon;

pub use actor::{
    ActorKind, BelongsTo, Body, Gun, Juggle, PartsInUse, Reactions, Switch, Target, WhenDone,
};
pub use arena::{Arena, ArenaKind, Field};
pub use difficulty::{Difficulty, Level, Scaling};
pub(crate) use expression::{Answers, Evaluator};
pub use expression::{Expr, Function, Operator};
pub use formula::{Formula, Formulas, Numbers, Setter};
pub use laser::{LASER_POINT_TICKS, LaserKind, MAX_LASER_POINTS};
pub use map::{Map, Placement};
pub use motion::{Edge, Edges, Leg, Motion, Path, Push};
pub(crate) use pattern::MAX_PATTERN_STACK;
pub(crate) use pattern::Params;
pub use pattern::{Fire, Launch, MAX_PARAMS, MAX_THREADS, Mode, Op, Patterns, Quantity};
pub use power::{MAX_POWERS, Power, Powers, Reward, Sidearms};
pub use prompt::{MAX_OFFERS, MAX_OPTIONS, Prompt, PromptOption};
pub use question::{Property, Question, Whom};
pub use random_range::Between;
pub(crate) use script::MAX_SCRIPT_DEPTH;
pub use script::{
    Caption, Command, Condition, Direction, Flag, Flank, GameMode, Hint, Label, Phase, Place, Pose,
    Spawn, Speech, Stage, Start, Who,
};
pub use ship::{Bomb, Graze, Handling, MAX_SHIP_CHOICES, Ship, ShipChoice, ShipScripts};
pub use table::{Id, Table};
pub use template::{PLACEHOLDER, Template, fill_in, grouped, in_figures};
pub use variable::{Assignment, Gauge, Holder, Variable};
pub use weapon::{Muzzle, Weapon};

use crate::math::{Fx, Shape};
use alloc::string::String;
use alloc::vec::Vec;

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
    /// The pack's own. [`World::arena`](crate::World::arena) is that of the stage under way.
    pub arena: Arena,
    /// The first on offer. [`Player::ship`](crate::Player::ship) is the one that a player flies.
    pub ship: Ship,
    /// Worlds keep the state of the parts that came with pack format 2.
    pub has_extras: bool,
    /// With extras, these two begin with `arena` and `ship`.
    pub arenas: Table<Arena>,
    pub ships: Table<Ship>,
    /// Empty unless the pack names its ships, as is the next for its modes.
    pub ship_choices: Vec<ShipChoice>,
    pub modes: Table<GameMode>,
    pub variables: Table<Variable>,
    pub panel: Vec<Gauge>,
    pub prompts: Table<Prompt>,
    /// A pickup that appears on a ship runs its `when_touched` too.
    pub pickups_always_react: bool,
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
    /// Where each command is written, for authors' tools.
    pub origins: Vec<Origin>,
    /// The files that those are in.
    pub files: Table<String>,
    pub names: PackNames,
}

/// What a pack calls the things that have no name of their own here, for authors' tools.
#[derive(Clone, Debug, Default)]
pub struct PackNames {
    /// The first command of each script but the stages, in order. One that is written in place has
    /// the name of its key, such as `when_hit`.
    pub scripts: Vec<(Id<Command>, String)>,
    pub powers: Vec<(Id<Power>, String)>,
    /// Only those that aren't written in place, as with the next.
    pub guns: Vec<(Id<Gun>, String)>,
    pub motions: Vec<(Id<Path>, String)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub file: Id<String>,
    pub line: u32,
}

impl Rules {
    /// The ship that this choice stands for in a stage. One that isn't on offer is the first.
    pub fn ship_in(&self, stage: Id<Stage>, choice: u8) -> Id<Ship> {
        let choice =
            Some(usize::from(choice)).filter(|&it| it < self.ship_choices.len()).unwrap_or(0);
        let changed = self.stages.get(stage).and_then(|stage| stage.ships.get(choice)).copied();
        changed.or(self.ship_choices.get(choice).map(|it| it.ship)).unwrap_or_default()
    }

    /// `ship`, and every other that a run can come to.
    pub fn all_ships(&self) -> impl Iterator<Item = &Ship> {
        [&self.ship].into_iter().chain(self.ships.as_slice().iter().skip(1))
    }

    /// Such as `stages.toml:12`.
    pub fn place_of(&self, command: Id<Command>) -> Option<String> {
        let origin = self.origins.get(command.index())?;
        Some(alloc::format!("{}:{}", self.files.get(origin.file)?, origin.line))
    }
}

/// The name of a picture. The simulation only passes it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look(pub String);

/// What follows once all who are present are down.
#[derive(Clone, Debug, Default)]
pub struct Defeat {
    /// Ticks that the world plays on before the run is lost. Nobody is revived meanwhile.
    pub linger: u32,
    /// Ticks from the run's end until its room starts another by itself.
    pub restart: Option<u32>,
    /// Each player's, the first included. Each of the others brings a wreck back by itself.
    pub lives: u32,
    /// Ticks until it does.
    pub respawn: u32,
    /// How often the party may go back to its checkpoint.
    pub continues: u32,
    /// Going back sets scores to 0. Otherwise they are as at the checkpoint.
    pub resets_score: bool,
    /// Asks whether to go back.
    pub script: Option<Id<Command>>,
    pub formulas: Formulas<Defeat>,
}

#[derive(Clone, Debug, Default)]
pub struct BulletKind {
    pub look: LookId,
    pub shape: Shape,
    pub damage: u32,
    /// Flies on after a hit instead of being used up.
    pub pierces: bool,
    pub solid_to_map: bool,
    pub name: String,
    pub laser: Option<LaserKind>,
    pub formulas: Formulas<BulletKind>,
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
    pub lasers: u32,
    /// Actors that questions, homing shots and beams look at.
    pub searches: u32,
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
            lasers: 200,
            searches: 1_000_000,
        }
    }
}
